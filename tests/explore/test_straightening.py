import numpy as np
import pytest

from regression_kit.explore.kinds.curve.straightening import (
    Straightening,
)


@pytest.mark.parametrize("shape", ["exponential", "power", "logistic"])
def test_each_curve_is_its_line_on_the_straight_scale(shape):
    scale, x = Straightening(shape, 50.0), np.array([0.5, 2, 7])
    curve = scale.curve(x, middle=1.0, height=0.3, slope=-0.4)
    assert scale.y(curve) == pytest.approx(0.3 - 0.4 * (scale.x(x) - 1))


def test_values_off_the_scale_are_undefined():
    logits = Straightening("logistic", 4.0).y(np.array([-1, 0, 1, 4, 5.0]))
    np.testing.assert_allclose(logits, [np.nan, np.nan, -np.log(3), np.nan, np.nan])
