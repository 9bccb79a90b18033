"""The explorer of docs/extending.md in a real JupyterLab, against SciPy."""

from scipy.stats import linregress

import regression_kit as rk
from tests.browser.driver import explorer
from tests.extending import EXPLORER


def test_the_manuals_explorer_follows_its_slider_and_resets(lab):
    people = rk.load("sbp")
    with explorer(lab, EXPLORER) as e:
        e.slide("share", 0.3)
        e.press(e.control("share"), "ArrowRight")
        share = e.python("w.share") / 100
        assert 0.4 <= share <= 0.6
        kept = people[people.age.between(*people.age.quantile([0.5 - share / 2, 0.5 + share / 2]))]
        line = linregress(kept.age, kept.sbp)
        e.shows(slope=line.slope, r=line.rvalue)
        e.click("reset")
        e.shows(slope=linregress(people.age, people.sbp).slope)
