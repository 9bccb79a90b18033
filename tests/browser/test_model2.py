"""`explore.model2` in a real JupyterLab. Expected values come from NumPy."""

import numpy as np

from tests.browser.driver import explorer

FISH = "w = rk.explore.model2('No_eggs ~ Mass', rk.load('mod2ex3'){})"


def assert_major_axis(e):
    x, y = np.array(e.python("w.data.to_numpy().T"), float)
    run, rise = np.linalg.eigh(np.cov(x, y))[1][:, -1]
    e.shows(slope=rise / run, y_on_x=np.polyfit(x, y, 1)[0], r=np.corrcoef(x, y)[0, 1])


def test_the_lines_follow_both_sliders_and_a_drag(lab):
    with explorer(lab, FISH.format("")) as e:
        e.slide("lean", 0.5)
        e.shows(slope=2.301728, y_on_x=1.869955)  # from R's lmodel2
        e.press(e.control("noise"), *["ArrowRight"] * 10)
        assert e.python("w.noise") == 0.5
        e.shows(true_slope=1.869955)
        assert_major_axis(e)
        e.drag(e.handle, 30, -60)
        assert e.python("w.data.No_eggs[0]") > 70
        assert_major_axis(e)
        e.click("reset")
        e.shows(slope=1.869955)


def test_a_line_is_turned_by_eye_before_the_others_show(lab):
    with explorer(lab, FISH.format(", own_line=True, controls=['lines']")) as e:
        e.drag(e.knob("knob"), 0, -100)
        assert e.python("w.own_slope") > 1
        e.shows(own_slope=e.python("w.own_slope"))
        e.click("lines")
        e.shows(major=2.301728, standardized=2.119366)
