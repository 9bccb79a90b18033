import numpy as np
import pytest
from scipy import special, stats

from regression_kit.stats.boxcox import PowerSearch, box_cox
from tests.answers import assert_close

Y = np.random.default_rng(5).gamma(2, size=40)


@pytest.mark.parametrize("power", [-2, 0, 1e-12, 0.5])
def test_the_transformation_equals_scipys(power):
    assert_close(box_cox(np.log(Y), power), special.boxcox(Y, power), 1e-13)


def test_with_no_predictor_the_power_and_its_limits_equal_scipys():
    search, (_, power, limits) = PowerSearch(np.ones((40, 1)), Y), stats.boxcox(Y, alpha=0.1)
    assert_close([search.power, *search.limits(0.9)], [power, *limits], 1e-6)
