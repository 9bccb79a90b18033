import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.parts.strips import Strips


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
