"""`explore.sampling` in a real JupyterLab. Expected values come from SciPy."""

import numpy as np
from scipy.stats import linregress

from tests.browser.driver import explorer


def assert_exact(e):
    line = linregress(*e.python("w.data.to_numpy().T"))
    slopes, _, lower, upper = np.array(e.python("w.samples.to_numpy().T"))
    covered = 100 * np.mean((lower <= 1) & (upper >= 1))
    e.shows(slope=line.slope, se=line.stderr, sd=slopes.std(ddof=1), coverage=covered)


def test_samples_pile_up_and_linked_errors_spoil_the_coverage(lab):
    with explorer(lab, "w = rk.explore.sampling(intervals=True)") as e:
        e.press(e.control("draw_1"), "Enter")
        e.click("draw_1000")
        e.shows(draws=1002)
        assert_exact(e)
        assert 93 < float(e.text("coverage")) < 97
        e.choose("world", "linked errors")
        e.slide("n", 1)
        assert e.python("len(w.data)") == 200
        assert_exact(e)
        assert float(e.text("coverage")) < 70
        e.click("reset")
        e.shows(draws=1)
