import numpy as np
import pandas as pd
import pytest

import regression_kit as rk
from tests import answers
from tests.answers import assert_close

CARS = rk.load("cars")


@answers.each_case("terms")
def test_equal_to_sandwich_and_car(case):
    data, want = answers.table(case), case["outputs"]["robust"]
    fit = rk.lm(data=data, errors="robust", **case["inputs"])
    assert_close(fit.vcov, want["vcov"])
    np.testing.assert_allclose(fit.table(0.9), want["table"], rtol=1e-8)
    np.testing.assert_allclose([fit.f_test.f, fit.f_test.p], want["f_test"], rtol=1e-8)
    np.testing.assert_allclose(fit.drop1()[["f", "p"]], want["drop1"], rtol=1e-8)
    assert_close(fit.predict(data[:3]).se, want["se_fit"])


@pytest.mark.parametrize("seed", range(5))
def test_hc3_is_the_scatter_of_the_fits_that_leave_out_a_row(seed):
    random = np.random.default_rng(seed)
    data = pd.DataFrame(random.lognormal(size=(10, 4)), columns=["y", "a", "b", "w"])
    fit = rk.lm("y ~ a + b", data, weights="w", errors="robust")
    others = [rk.lm("y ~ a + b", data.drop(row), weights="w").coef for row in data.index]
    moves = np.array(others) - fit.coef.to_numpy()
    assert_close(fit.vcov, moves.T @ moves)
    at_zero = fit.predict({"a": 0, "b": 0}, interval="confidence")
    assert_close(at_zero.loc[0, ["lower", "upper"]], fit.confint().iloc[0])
    repeated = rk.lm("y ~ a + I(2 * a) + b", data, weights="w", errors="robust")
    assert_close(repeated.drop1().p, [np.nan, np.nan, fit.p["b"]])


def test_the_summary_names_and_shows_the_robust_errors():
    text = rk.lm("dist ~ speed", CARS, errors="robust").summary()
    assert "robust (HC3)" in text and "0.42754" in text and "Robust F-statistic: 84.60" in text


def test_groups_with_no_scatter_have_no_test():
    data = {"y": [0.1, 0.1, 0.3, 0.3, 1, 2], "g": list("aabbcc")}
    assert np.isnan(rk.lm("y ~ g", data, errors="robust").f_test.p)
    assert np.isnan(rk.lm(x=[1, 2, 3, 4], y=[2, 4, 6, 8], errors="robust").f_test.p)


def test_what_cannot_be_robust_is_refused():
    fit, level = rk.lm("dist ~ speed", CARS, errors="robust"), rk.lm("dist ~ 1", CARS)
    for call in (fit.anova, lambda: level.anova(fit), lambda: fit.predict(9, "prediction")):
        with pytest.raises(rk.DataError, match="scatter to be the same"):
            call()
    with pytest.raises(rk.DataError, match="leverage of 1 in row 3"):
        rk.lm(x=[1, 1, 1, 5], y=[1, 2, 4, 3], errors="robust")
    with pytest.raises(rk.DataError, match="'classical', 'robust'"):
        rk.lm("dist ~ speed", CARS, errors="HC1")
