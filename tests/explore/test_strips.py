import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.explore.parts.strips import Stops, Strips, rounding_step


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


def test_a_value_on_an_edge_belongs_to_the_strip_on_its_right():
    x = np.arange(100) / 10
    strips = Strips(x, x)
    for k in range(1, 99):
        assert list(strips.x[strips.rows(k * 0.1, 0.2)]) == [x[k - 1], x[k]]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers(0, 999), st.integers(-9, 9), st.sampled_from([0, -3, 1e6]), st.integers(8, 45))
def test_strips_at_the_stops_hold_every_point_once(seed, power, offset, most):
    x = (np.random.default_rng(seed).exponential(size=50) + offset) * 10.0**power
    stops, strips = Stops.over(x, most), Strips(x, x)
    assert 2 <= len(stops.places) <= most + 6
    assert strips.summaries(stops.places, stops.step)[0].sum() == 50
