"""`explore.bootstrap` in a real JupyterLab. Expected values come from NumPy and R."""

import numpy as np
import pytest

from tests.browser.driver import explorer


def test_one_resample_and_then_a_thousand(lab):
    with explorer(lab, "w = rk.explore.bootstrap('WtLoss ~ Humid', rk.load('beetles'))") as e:
        e.shows(draws=0, estimate=-0.053222)
        e.press(e.control("draw_1"), "Enter")
        e.shows(draws=1, slope=np.polyfit(*e.python("w.resample.to_numpy().T"), 1)[0])
        e.click("draw_1000")
        e.choose("method", "LAD")
        e.shows(draws=1001, estimate=-0.054488)
        assert float(e.text("se")) == pytest.approx(0.0049, rel=0.12)
        e.click("reset")
        assert e.text("se") == "not yet"
