import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.explore.kinds.curve.straightening import (
    Straightening,
    nearest_stop,
    slider_over,
)


@pytest.mark.parametrize("shape", ["exponential", "power", "logistic"])
def test_each_curve_is_its_line_on_the_straight_scale(shape):
    scale, x = Straightening(shape, 50.0), np.array([0.5, 2, 7])
    curve = scale.curve(x, middle=1.0, height=0.3, slope=-0.4)
    assert scale.y(curve) == pytest.approx(0.3 - 0.4 * (scale.x(x) - 1))


def test_values_off_the_scale_are_undefined():
    logits = Straightening("logistic", 4.0).y(np.array([-1, 0, 1, 4, 5.0]))
    np.testing.assert_allclose(logits, [np.nan, np.nan, -np.log(3), np.nan, np.nan])


@settings(derandomize=True, deadline=None)
@given(st.floats(-100, 100), st.floats(0.01, 100), st.integers(-30, 30))
def test_a_slider_covers_its_range_in_few_enough_stops(start, length, power):
    low, high = start * 10.0**power, (start + length) * 10.0**power
    slider = slider_over("name", "Label", low, high)
    slack = 1e-6 * slider.step
    assert slider.low <= low + slack and high - slack <= slider.high
    assert 30 <= round((slider.high - slider.low) / slider.step) <= 80
    assert slider.low <= nearest_stop(slider, (low + high) / 2) <= slider.high
