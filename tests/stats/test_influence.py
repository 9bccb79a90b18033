import numpy as np

from regression_kit.stats import influence
from regression_kit.stats.least_squares import LeastSquares
from tests.answers import assert_close


def test_the_measures_are_those_of_really_leaving_each_row_out():
    a, y = np.random.default_rng(4).normal(size=(2, 9))
    x = np.column_stack([np.ones(9), a])
    fit = LeastSquares(x, y)
    measures, dfbetas = influence.deletion_measures(fit)
    for i in range(9):
        coef, (rss,), *_ = np.linalg.lstsq(np.delete(x, i, axis=0), np.delete(y, i))
        s, moved = np.sqrt(rss / 6), fit.coef - coef
        miss = influence.deleted_residual(fit.residuals[i], fit.leverage[i])
        assert_close([miss, influence.sigma_without(fit)[i]], [y[i] - x[i] @ coef, s])
        assert_close(measures["cooks_distance"][i], np.sum((x @ moved) ** 2) / (2 * fit.sigma**2))
        assert_close(dfbetas[:, i], moved / s / np.sqrt(np.diag(np.linalg.inv(x.T @ x))))
    contour = influence.cook_contour(measures["cooks_distance"], fit.leverage, 2)
    assert_close(contour, np.abs(measures["standardized"]))
