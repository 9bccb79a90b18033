import numpy as np
import pytest

from regression_kit.stats.fast import loess_errors
from regression_kit.stats.fast.loess import Loess
from tests.answers import assert_close


@pytest.mark.parametrize("span", [0.1, 0.6])
def test_blocks_give_the_statistics_of_the_whole_matrix(span, monkeypatch):
    monkeypatch.setattr(loess_errors, "BLOCK_CELLS", 200)
    x, at = np.random.default_rng(2).lognormal(size=60).round(1), np.array([2.03, 0.52, 30])
    # A smoother is linear in y, so its matrix is what it does to the columns of the identity.
    smooths = [Loess(x, column, span) for column in np.eye(60)]
    matrix = np.array([each.fitted for each in smooths]).T
    rest = (np.eye(60) - matrix) @ (np.eye(60) - matrix).T
    errors = loess_errors.LoessErrors(smooths[0])
    want = [np.trace(matrix), np.sum(matrix**2), np.trace(rest), np.sum(rest**2)]
    assert_close([smooths[0].trace, errors.enp, errors.one_delta, errors.two_delta], want)
    assert_close(
        errors.variance(at) ** 0.5, np.linalg.norm([each.curve(at) for each in smooths], axis=0)
    )
