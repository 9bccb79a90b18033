import numpy as np

from regression_kit.stats.canonical import canonical_pairs, decomposed
from tests.answers import assert_close


def test_equals_the_eigenvalues_of_the_covariance_matrices():
    table = np.random.default_rng(7).normal(size=(30, 5))
    s = np.cov(table.T)
    product = np.linalg.solve(s[:2, :2], s[:2, 2:]) @ np.linalg.solve(s[2:, 2:], s[2:, :2])
    r, of_x, of_y = canonical_pairs(decomposed(table[:, :2]), decomposed(table[:, 2:]))
    assert_close(r**2, np.sort(np.linalg.eigvals(product))[::-1])
    assert_close(np.corrcoef(of_x.scores.T, of_y.scores.T)[:2, 2:], np.diag(r))
