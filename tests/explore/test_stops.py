import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.explore.parts.stops import Stops, rounding_step


@pytest.mark.parametrize(
    ("values", "step"),
    [
        ([58.5, 59.5, 59.5, 60.5, 63.5], 1),
        ([0.1 + 0.2, 0.3, 0.4, 0.5], 0.1),
        ([70, 70.5, 71, 71.5, 72, 72.0889], 0.5),
        ([0, 1, 1, 0], 1),
        ([2e-9, 4e-9, 6e-9], 2e-9),
    ],
)
def test_the_rounding_step(values, step):
    assert rounding_step(np.array(values, float)) == step


def test_rounded_values_are_their_own_stops():
    assert Stops.over(np.array([52.5, 53.5, 54.5, 57.5]), 45) == Stops(52.5, 57.5, 1)


@settings(derandomize=True, deadline=None)
@given(st.floats(-100, 100), st.floats(0.01, 100), st.integers(-30, 30))
def test_stops_cover_their_range_or_stay_within_it(start, length, power):
    low, high = start * 10.0**power, (start + length) * 10.0**power
    outer, inner = Stops.covering(low, high, 78), Stops.within(low, high, 78)
    slack = 1e-6 * outer.step
    assert outer.low <= low + slack and high - slack <= outer.high
    assert low - slack <= inner.low and inner.high <= high + slack
    assert 30 <= len(inner.places) <= len(outer.places) <= min(81, len(inner.places) + 2)
    assert outer.low <= outer.nearest((low + high) / 2) <= outer.high


def test_a_stop_has_no_rounding_noise():
    stops = Stops(-0.3, 0.7, 0.1)
    assert [stops.nearest(value) for value in (0.01, 0.29, 9)] == [0, 0.3, 0.7]
    assert stops.middle == 0.2


def test_stops_too_small_for_plain_decimals_get_captions():
    assert Stops(0, 4e-9, 1e-9).slider("at", "At").captions[2e-9] == "2e-09"
    assert Stops(0, 4, 1).slider("at", "At").captions == {}
