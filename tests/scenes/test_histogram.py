import numpy as np
import pytest
from scipy.stats import norm

from regression_kit.scenes import Histogram

VALUES, EDGES = np.array([1, 1.5, 5, 9, np.nan]), np.array([0.0, 2, 4, 6])


def test_bars_stand_on_their_floor_and_an_empty_bin_draws_nothing():
    bars = Histogram.of(VALUES, EDGES).bars(floor=10, scale=3)
    assert (list(bars.x0), list(bars.x1), bars.y0) == ([0, 2, 4], [2, 4, 6], 10)
    np.testing.assert_array_equal(bars.y1, [16, np.nan, 13])


def test_a_sideways_outline_starts_and_ends_on_the_floor():
    outline = Histogram.of(VALUES, EDGES, each=25, sideways=True).outline()
    assert list(outline.x) == [0, 50, 50, 0, 0, 25, 25, 0]
    assert list(outline.y) == [0, 0, 2, 2, 4, 4, 6, 6]


def test_the_normal_curve_is_on_the_scale_of_the_bars():
    curve = Histogram.of(VALUES, EDGES).normal_curve(3, 0.5, total=40)
    assert curve.y == pytest.approx(40 * 2 * norm.pdf(curve.x, 3, 0.5))
