import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from regression_kit.stats import curves
from regression_kit.stats.curves import SHAPES
from regression_kit.stats.fast.growth import fit_curve
from tests.answers import assert_close


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(SHAPES), st.floats(0.5, 2), st.sampled_from([-1, 1]), st.integers(0, 999))
def test_finds_its_own_start_in_any_units_and_order(shape, rate, sign, seed):
    rng = np.random.default_rng(seed)
    x, b = rng.uniform(1, 9, 300 if seed % 2 else 30), sign * rate
    truth = {"logistic": expit(b * (x - 5)), "exponential": np.exp(b * x), "power": x**b}[shape]
    y = truth + rng.normal(0, 0.05 * truth.std(), len(x))
    fit = fit_curve(x, y, shape)
    assert fit.rss <= np.sum((y - truth) ** 2)

    moved_x = 60 * x[::-1] + (0 if shape == "power" else 2000)
    moved = fit_curve(moved_x, -1e6 * y[::-1], shape)
    assert_close(moved.height(moved_x), -1e6 * fit.height(x[::-1]), 1e-6)
    assert_close(moved.se[-1] * (1 if shape == "power" else 60), fit.se[-1], 1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_coefficients_are_those_of_the_plain_formula(shape):
    x = np.arange(1.0, 13)
    fit = fit_curve(x, 9 * expit(x / 2 - 4) + np.sin(5 * x) / 9, shape)
    assert_close(getattr(curves, shape)(x, *fit.coef), fit.height(x))
