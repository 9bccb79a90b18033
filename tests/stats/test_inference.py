import numpy as np
import pytest

from regression_kit.stats import inference
from tests.answers import assert_close


def test_by_hand():
    assert inference.r_squared(30, 10) == 0.75
    assert inference.adjusted_r_squared(0.58, 15, 10) == pytest.approx(0.37)
    assert inference.limits(10, 2, inference.confidence_se(3, 0.25)) == (7, 13)
    assert_close(inference.prediction_se(10, 0.44, np.array([1, 5, 0])), [12, 8, np.nan])


def test_f_is_undefined_with_no_error_left():
    f = inference.f_statistic(30, 2, np.array([10, 0, 10]), np.array([4, 4, 0]))
    assert_close(f, [6, np.nan, np.nan])
