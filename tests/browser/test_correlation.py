"""`explore.correlation` in a real JupyterLab. Expected values come from NumPy."""

import numpy as np

from tests.browser.driver import explorer


def columns(e):
    return np.array(e.python("w.data.to_numpy().T"), float)


def test_products_follow_a_drag_and_become_r_in_standard_units(lab):
    with explorer(lab, "w = rk.explore.correlation('sbp ~ age', rk.load('sbp'))") as e:
        e.drag(e.handle, -200, -120)
        e.press(e.handle, "ArrowUp")
        x, y = columns(e)
        product, r = (x[0] - x.mean()) * (y[0] - y.mean()), np.corrcoef(x, y)[0, 1]
        assert product < -500
        e.shows(product=product, covariance=np.cov(x, y)[0, 1], sd_y=y.std(ddof=1), r=r)
        e.click("standard")
        e.shows(covariance=r, sd_x=1, sd_y=1, r=r)


def test_a_round_of_the_game(lab):
    with explorer(lab, "w = rk.explore.correlation(seed=4)") as e:
        e.click("game")
        first = columns(e)
        r = np.corrcoef(first)[0, 1]
        e.slide("guess", 0.75)
        e.press(e.control("guess"), "ArrowRight")
        guess = e.python("w.guess")
        assert 0.45 <= guess <= 0.65 and e.text("r") == "hidden"
        e.click("reveal")
        e.shows(guess=guess, r=r, miss=abs(guess - r))
        e.click("next")
        assert e.text("r") == "hidden" and not np.array_equal(columns(e), first)
        e.shows(guess=0, mean_miss=abs(guess - r))
