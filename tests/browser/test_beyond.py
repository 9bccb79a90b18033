"""`explore.beyond` in a real JupyterLab, against SciPy."""

from scipy.stats import linregress

import regression_kit as rk
from tests.browser.driver import explorer

SOURCE = """w = rk.explore.beyond('time ~ year', rk.load('swim_records').query('sex == "F"'))"""


def test_the_line_follows_the_knob_and_the_later_points_appear(lab):
    women = rk.load("swim_records").query("sex == 'F'")
    with explorer(lab, SOURCE) as e:
        assert e.text("error_beyond") == "hidden"
        e.drag(e.knob("until"), -220, 0)
        e.press(e.control("at"), "ArrowLeft")
        e.click("reveal")
        until = e.python("w.until")
        assert 1920 < until < 1940
        early, later = women[women.year <= until], women[women.year > until]
        line = linregress(early.year, early.time)
        misses = later.time - line.intercept - line.slope * later.year
        e.shows(slope=line.slope, r=line.rvalue, predicted=line.intercept + line.slope * 2002)
        e.shows(error_beyond=(misses**2).mean() ** 0.5)
