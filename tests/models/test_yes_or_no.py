import numpy as np
import pytest

import regression_kit as rk

X = np.linspace(1, 5, 60)
YES = np.random.default_rng(1).random(60) < X / 6
CODINGS = pytest.mark.parametrize("y", [YES, YES * 1, YES + 1, YES * 100.0])


@CODINGS
@pytest.mark.parametrize("setting", [{}, {"ceiling": 1}, {"shape": "power"}])
def test_it_is_not_a_growth_curve(y, setting):
    with pytest.raises(rk.DataError, match="not logistic regression"):
        rk.curve(x=X, y=y, **setting)


@CODINGS
def test_other_fits_say_what_they_do(y):
    assert "linear probability model" in rk.lm(x=X, y=y).notes[0]
    assert "its median" in rk.lad(x=X, y=y).notes[0]
    assert "iterations=0" in rk.lowess(x=X, y=y).notes[-1]
    assert not rk.loess(x=X, y=y).notes
    with pytest.raises(rk.DataError, match="only two values"):
        rk.boxcox(x=X, y=y + 1)


def test_a_few_measurements_that_happen_to_repeat_are_not_codes():
    assert not rk.lm(x=[1, 2, 3, 4], y=[3, 5, 3, 5]).notes
