import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from tests import answers
from tests.answers import assert_close


@answers.each_case("boxcox")
def test_equals_r(case):
    got, want = rk.boxcox(case["inputs"]["formula"], answers.table(case)), case["outputs"]
    assert got.power == pytest.approx(want["lambda"], abs=1e-7)
    assert_close(got.log_lik, want["log_lik"])
    assert_close(got.confint(), want["lambda_ci"])
    assert_close(got.profile(case["inputs"]["grid"]), want["grid_log_lik"])
    assert f"{want['lambda']:.3f}" in str(got)


@pytest.mark.parametrize("power", [-1, 0.5, 1, 0.3])
def test_an_exact_law_is_found(power):
    x = np.arange(1.0, 9)
    got = rk.boxcox(x=x, y=x ** (1 / power))
    assert [got.power, *got.confint()] == pytest.approx([power] * 3, abs=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2, 3], [0.7] * 3, "does not vary"),
        ([1, 2], [3, 5], "too few points"),
        ([1, 2, 3, 4, 5], [1001, 1002, 1004, 1008, 1016], "end of the search"),
    ],
)
def test_no_best_power(x, y, words):
    got = rk.boxcox(x=x, y=y)
    assert np.isnan([got.power, got.log_lik, *got.confint()]).all()
    assert words in got.notes[0] and "NaN" in str(got)


def test_refusals():
    with pytest.raises(rk.DataError, match="y is zero or negative in row 1"):
        rk.boxcox(x=[1, 2, 3], y=[1, 0, 2])
    with pytest.raises(rk.DataError, match="intercept"):
        rk.boxcox("dist ~ speed - 1", answers.dataset("cars"))


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(-90, 90))
def test_units_and_order_do_not_matter(seed, power):
    cars = answers.dataset("cars").sample(frac=1, random_state=seed)
    got = rk.boxcox(x=cars.speed + seed, y=cars.dist * 10.0**power)
    assert got.power == pytest.approx(answers.case("boxcox", "cars")["outputs"]["lambda"], abs=1e-6)
