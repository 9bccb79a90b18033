import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.stats import model2
from regression_kit.stats.moments import Moments
from tests.answers import assert_close


def cloud(seed):
    x, noise = np.random.default_rng(seed).normal(size=(2, 12))
    return x, x + noise


def test_a_grid_of_dragged_points_is_one_call():
    x, y = cloud(1)
    across, up = np.meshgrid([-9.0, 0, 30], [-20.0, 1, 8])
    grid = Moments.of(x, y).with_point(across, up)
    for i in np.ndindex(3, 3):
        covariance = np.cov(np.append(x, across[i]), np.append(y, up[i]))
        (run, rise), (sxx, sxy, _, syy) = np.linalg.eigh(covariance)[1][:, 1], covariance.flat
        assert_close(model2.major_slope(grid)[i], rise / run)
        assert_close(model2.standardized_slope(grid)[i], np.sign(sxy) * np.sqrt(syy / sxx))


def test_extreme_ratios_give_the_two_regression_lines():
    x, y = cloud(2)
    slopes = model2.deming_slope(Moments.of(x, y), np.array([np.inf, 1e20, 1e-20, 0]))
    assert_close(slopes, [np.polyfit(x, y, 1)[0]] * 2 + [1 / np.polyfit(y, x, 1)[0]] * 2, 1e-13)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(0, 999), st.floats(1e-3, 1e3), st.floats(1e-6, 1e6), st.sampled_from([-1, 1]))
def test_swapping_and_rescaling(seed, ratio, size, sign):
    x, y = cloud(seed)
    m, swapped, moved = Moments.of(x, y), Moments.of(y, x), Moments.of(x + 50, sign * size * y)
    slope = model2.deming_slope(m, ratio)
    assert_close(model2.deming_slope(swapped, 1 / ratio), 1 / slope)
    assert_close(model2.deming_slope(moved, ratio * size**2), sign * size * slope)
    ranged = model2.deming_slope(m, model2.ranged_ratio(2, 1))
    assert_close(model2.deming_slope(moved, model2.ranged_ratio(2, size)), sign * size * ranged)
    assert_close(model2.standardized_slope(moved), sign * size * model2.standardized_slope(m))
    limits = sign * size * np.array(model2.deming_limits(m, ratio))
    assert_close(model2.deming_limits(moved, ratio * size**2), limits[::sign])
