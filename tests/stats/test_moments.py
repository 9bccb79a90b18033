import numpy as np
from scipy import stats

from regression_kit.stats.moments import Moments, rms
from tests.answers import assert_close

X, YS = np.array([1, 2, 3, 4, 10.0]), np.random.default_rng(1).normal(size=(3, 5))


def test_a_cloud_in_each_row_gives_the_line_of_each():
    m = Moments.of(X[None], YS)
    for i, y in enumerate(YS):
        line = stats.linregress(X, y)
        fitted = line.intercept + line.slope * X
        assert_close([m.slope[i], m.intercept[i], m.r[i]], line[:3])
        assert_close([m.t[i], m.predict(10)[i]], [line.slope / line.stderr, fitted[-1]])
        assert_close([m.mss[i], m.rms_error[i]], [5 * fitted.var(), np.std(y - fitted)])


def test_leverage_and_rms_by_hand():
    assert_close(Moments.of(X, YS[0]).leverage(X), 1 / 5 + np.array([9, 4, 1, 0, 36]) / 50)
    assert rms(np.array([1, -7.0])) == 5


def test_the_sd_of_the_slope_is_sigma_over_the_root_of_sxx():
    assert_close(Moments.of(X, YS[0]).slope_sd(5.0), np.sqrt(0.5))  # Sxx is 50.


def test_equal_values_have_no_spread_and_so_no_slope():
    m = Moments.of(np.full(5, 0.1), YS[0])
    assert m.sxx == 0 and np.isnan([m.slope, m.r, m.leverage(1)]).all()
