"""Scenes as JSON text for the browser; web/wire.js reads it."""

import base64
import json
import math
from functools import partial
from typing import Any

import numpy as np

from regression_kit.explore.state import State
from regression_kit.scenes import Axis, Button, Choice, Named, Slider, Toggle

# Arrays that the browser holds, by id(). Keeping each alive stops its id from being used again.
Pool = dict[int, np.ndarray]


def _field(value: Any) -> Any:
    """JSON has no NaN, so an undefined number travels as {"number": null}."""
    if isinstance(value, Named):
        return {"number": float(value) if math.isfinite(value) else None, "as": value.name}
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": None}
    return value


class Packet:
    """One message. An array goes once, however many marks hold it, and not at all if `known`."""

    def __init__(self, known: Pool | None = None) -> None:
        self.known = known or {}
        self.pool: Pool = {}

    def pack(self, value: Any, state: State) -> str:
        """JSON text for a scene, whose controls show `state`, or for other plain data."""
        describe = partial(self._describe, state=state)
        return json.dumps(value, default=describe, allow_nan=False, separators=(",", ":"))

    def arrays(self) -> dict[str, str]:
        return {
            str(key): base64.b64encode(np.ascontiguousarray(array, "<f8").data).decode()
            for key, array in self.pool.items()
        }

    def _describe(self, part: Any, state: State) -> Any:
        if isinstance(part, np.ndarray | np.generic):
            if part.ndim == 0:
                return _field(part.item())
            if id(part) not in self.known:
                self.pool[id(part)] = part  # type: ignore[assignment]
            return {"array": str(id(part))}
        fields = {name: _field(value) for name, value in vars(part).items()}
        fields["type"] = type(part).__name__
        if isinstance(part, Slider | Toggle | Choice):
            fields["value"] = getattr(state, part.name)
        if isinstance(part, Axis):
            fields["ticks"] = list(fields["ticks"].items())
        elif isinstance(part, Slider):
            fields["captions"] = list(part.captions.items())
        elif isinstance(part, Choice):
            values, value = list(part.options), fields["value"]
            fields["value"] = values.index(value) if value in values else -1
            fields["options"] = list(part.options.values())
        elif isinstance(part, Button):
            fields["enabled"] = fields.pop("changes") is not None or bool(part.copy)
        return fields
