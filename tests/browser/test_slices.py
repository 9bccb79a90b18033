"""`explore.slices` in a real JupyterLab. Expected values come from pandas and NumPy."""

import numpy as np

import regression_kit as rk
from tests.browser.driver import explorer

SOURCE = """w = rk.explore.slices('daughter ~ mother', rk.load('heights'), band=True,
    controls=['width', 'multiple', 'normal'], show=['n', 'mean', 'sd', 'inside'])"""


def test_the_strip_follows_the_pointer_the_keys_and_the_sliders(lab):
    mother, daughter = (column for _, column in rk.load("heights").items())

    def assert_slice(*mothers):
        inside = daughter[mother.isin(mothers)]
        e.shows(n=len(inside), mean=inside.mean(), sd=inside.std())

    with explorer(lab, SOURCE) as e:
        assert_slice(62.5)
        e.drag(e.knob("at"), 90, 0)
        at = e.python("w.at")
        assert at > 64
        assert_slice(at)
        e.press(e.knob("at"), "ArrowLeft")
        assert_slice(at - 1)
        e.press(e.control("width"), "ArrowRight", "ArrowRight")
        assert_slice(at - 2, at - 1, at)
        e.click("normal")
        e.slide("multiple", 0.7)
        misses = daughter - np.polyval(np.polyfit(mother, daughter, 1), mother)
        reach = e.python("w.multiple") * np.sqrt((misses**2).mean())
        e.shows(inside=100 * (misses.abs() <= reach).mean())
