import numpy as np
import pytest
from scipy import special

from regression_kit.stats.curves import exponential, logistic, logit, nonlinear_least_squares
from tests.answers import assert_close


@pytest.mark.filterwarnings("error")
def test_logistic_and_logit_equal_scipys_out_to_the_ends():
    z, share = np.array([-900, -40, 0.3, 900]), np.array([0, 1e-30, 0.3, 1, 2])
    np.testing.assert_allclose(logistic(z), special.expit(z), 1e-14)
    np.testing.assert_allclose(logit(share), special.logit(share), 1e-14)


def test_the_descent_finds_an_exact_curve():
    x = np.arange(5.0)
    found = nonlinear_least_squares(
        lambda coef: exponential(x, *coef) - 3 * 2**x,
        lambda coef: np.column_stack([np.exp(coef[1] * x), x * exponential(x, *coef)]),
        np.ones(2),
    )
    assert_close(found, [3, np.log(2)])
