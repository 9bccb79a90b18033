"""`explore.jitter` in a real JupyterLab."""

import numpy as np

import regression_kit as rk
from tests.browser.driver import explorer


def test_the_slider_and_its_keys_spread_the_piles(lab):
    heights = rk.load("heights")
    with explorer(lab, "w = rk.explore.jitter('daughter ~ mother', rk.load('heights'))") as e:
        e.shows(dots=len(heights.drop_duplicates()), r=heights.corr().iloc[0, 1])
        e.press(e.control("amount"), "ArrowRight", "ArrowRight")
        assert e.python("w.amount") == 0.1
        e.shows(dots=len(heights), strays=0)
        e.slide("amount", 0.8)
        shown = np.array(e.python("w.data.to_numpy()"))
        strays = (np.abs(shown - heights.to_numpy()) > 0.5).any(axis=1).sum()
        assert strays > 1000
        e.shows(strays=strays, r_jittered=np.corrcoef(shown.T)[0, 1])
