import numpy as np
import pytest
from scipy import stats

from regression_kit.stats import correlation
from regression_kit.stats.moments import Moments
from tests.answers import assert_close

X, Y = np.random.default_rng(6).integers(6, size=(2, 20)).astype(float)


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_r_and_fishers_interval_equal_scipys(alternative):
    r, want = correlation.pearson(Moments.of(X, Y)), stats.pearsonr(X, Y, alternative=alternative)
    assert_close(r, want.statistic)
    assert_close(
        correlation.fisher_interval(r, 18, 0.9, alternative), want.confidence_interval(0.9)
    )


def test_ranks_and_kendalls_z_allow_for_ties():
    assert_close(correlation.ranks(X), stats.rankdata(X))
    tau, p = stats.kendalltau(X, Y, alternative="less")
    assert_close(correlation.kendall_z(tau, X, Y), stats.norm.ppf(p))
