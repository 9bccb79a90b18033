import numpy as np
import pytest

import regression_kit as rk
from regression_kit.models.result import shown, shown_p, text_table


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.5, "1.500"),
        (-0.0, "0"),
        (999.99, "1000"),
        (123456.7, "123457"),
        (1.23456e-7, "1.235e-07"),
        (3e12, "3.000e+12"),
        (np.nan, "NaN"),
        (-np.inf, "-inf"),
    ],
)
def test_shown(value, text):
    assert shown(value) == text


def test_noise_decides_neither_a_zero_nor_a_tie():
    assert shown(3e-16, scale=1) == "0"
    assert shown(0.125 + 1e-15, 2) == shown(0.125 - 1e-15, 2)
    assert shown_p(1e-40) == "< 2e-16"


def test_text_table():
    assert text_table([["", "a"], ["one", "10"]]) == ["      a", "one  10"]


def test_a_summary_displays_without_quotes():
    fit = rk.lm("y ~ a + b", {"y": [1, 2, 4, 3], "a": [1, 2, 3, 4], "b": [0, 1, 1, 0]})
    assert repr(fit.summary()) == str(fit) == repr(fit)
    assert not hasattr(fit, "slope")
