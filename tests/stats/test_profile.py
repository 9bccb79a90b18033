import numpy as np
import pytest

from regression_kit.stats.profile import profile_limit


def test_a_linear_model_reaches_t_and_a_level_valley_has_no_limit():
    towards = np.array([0.6, 0.8])
    assert profile_limit(lambda b: (b, np.eye(2)), towards, 2.5) == pytest.approx(2.5)
    assert profile_limit(lambda b: (np.tanh(b), np.diag(np.cosh(b) ** -2)), towards, 2.5) == np.inf
