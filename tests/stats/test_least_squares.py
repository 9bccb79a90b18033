import numpy as np

from regression_kit.stats.least_squares import LeastSquares
from tests.answers import assert_close


def test_equals_the_normal_equations():
    a, b, y, w = np.random.default_rng(2).uniform(1, 2, (4, 12))
    x = np.column_stack([np.ones(12), a, b])
    inverse = np.linalg.inv(x.T * w @ x)
    coef = inverse @ (x.T * w) @ y
    rss, tss = w @ (y - x @ coef) ** 2, w @ (y - np.average(y, weights=w)) ** 2
    fit = LeastSquares(x, y, w)
    assert_close(fit.coef, coef)
    assert_close(fit.covariance, rss / 9 * inverse)
    assert_close(fit.leverage, np.diag(x @ inverse @ x.T * w))
    assert_close([fit.rss, fit.mss, fit.f], [rss, tss - rss, (tss - rss) / 2 / (rss / 9)])
