import numpy as np
import pandas as pd
from scipy import stats

from regression_kit.stats.distributions import normal_cdf, normal_quantile, normal_scores
from tests.answers import assert_close


def test_the_normal_equals_scipys_far_into_the_tails():
    z = np.array([-30, -8, -1, 0.3, 4, np.nan])
    np.testing.assert_allclose(normal_cdf(z), stats.norm.cdf(z), 1e-12)
    np.testing.assert_allclose(normal_quantile(stats.norm.cdf(z)), z, 1e-11)


def test_a_number_stays_a_number_and_a_series_keeps_its_labels():
    assert type(normal_cdf(0.0)) is float
    assert normal_quantile(pd.Series([0.5], ["a"])).equals(pd.Series([0.0], ["a"]))


def test_normal_scores_pass_over_missing_values():
    places = np.array([2.625, np.nan, 0.625, 1.625]) / 3.25
    assert_close(normal_scores(np.array([5, np.nan, 1, 1])), stats.norm.ppf(places))
