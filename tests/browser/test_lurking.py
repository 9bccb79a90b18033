"""`explore.lurking` in a real JupyterLab, against pandas."""

import regression_kit as rk
from tests.browser.driver import explorer

SOURCE = (
    "w = rk.explore.lurking('body_mass_g ~ bill_depth_mm', rk.load('penguins'), third='species')"
)


def r_after(removed):
    birds = rk.load("penguins")
    sizes = birds[["body_mass_g", "bill_depth_mm"]]
    return (sizes - removed * sizes.groupby(birds.species).transform("mean")).corr().iloc[0, 1]


def test_taking_the_groups_out_turns_r_round(lab):
    with explorer(lab, SOURCE) as e:
        e.click("reveal")
        e.slide("removed", 0.7)
        removed = e.python("w.removed")
        assert 0.6 < removed < 0.8
        e.shows(r_before=r_after(0), r=r_after(removed))
        e.press(e.control("removed"), "End")
        e.shows(r=r_after(1))
        e.click("reset")
        e.shows(r=r_after(0))
