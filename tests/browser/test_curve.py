"""`explore.curve` in a real JupyterLab. Expected values come from the logistic formula and R."""

import numpy as np

import regression_kit as rk
from tests.browser.driver import explorer


def test_the_sliders_tune_the_curve_on_both_scales(lab):
    year, people = rk.load("uspop").to_numpy().T
    with explorer(lab, "w = rk.explore.curve('population ~ year', rk.load('uspop'))") as e:
        start = e.python("[w.height, w.slope, w.ceiling]")
        e.slide("height", 0.4)
        e.slide("ceiling", 0.6)
        e.press(e.control("slope"), *["ArrowRight"] * 6)
        height, slope, ceiling = e.python("[w.height, w.slope, w.ceiling]")
        assert height < start[0] and slope > start[1] and ceiling > start[2]
        line = height + slope * (year - 1895)
        e.shows(own_error=np.sqrt(np.mean((people - ceiling / (1 + np.exp(-line))) ** 2)))
        logits = np.log(people / (ceiling - people))
        e.shows(own_straight_error=np.sqrt(np.mean((logits - line) ** 2)))
        e.click("direct_fit")
        e.shows(direct_ceiling=440.83)
