"""Tables that an explorer must draw, each with the columns x and y."""

import json

import numpy as np
import pandas as pd

_x, _noise = np.random.default_rng(1).normal(size=(2, 20_000))
_y = _x + _noise

TABLES = {
    name: pd.DataFrame({"x": x, "y": y})
    for name, (x, y) in {
        "three rows": ([1, 2, 4], [3, 1, 8]),
        "gaps": ([1, 2, None, 4, 5], [2, None, 3, 9, 4]),
        "ties": (_x[:300].round(), _y[:300].round()),
        "two values": (1 * (_x[:50] > 0), _y[:50]),
        "constant x": ([0.1] * 5, [1, 2, 3, 4, 6]),
        "constant y": ([1, 2, 3, 4, 6], [0.1] * 5),
        "exact line": (_x[:30], 0.1 + 0.3 * _x[:30]),
        "timestamps": (1.7e9 + np.arange(200.0), _y[:200]),
        "huge and tiny": (1e30 * _x[:99], 1e-30 * _y[:99]),
        "many": (_x, _y),
    }.items()
}


def assert_draws(w):
    """The scene has reached the browser as JSON, and paints as a still."""
    assert json.loads(w._scene["scene"])["panels"]
    assert len(w.plot().axes) == len(w.scene.panels)
