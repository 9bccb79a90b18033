import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regression_kit as rk
from tests import answers
from tests.answers import assert_close

FIVE = {"mean_x": 1200, "sd_x": 200, "mean_y": 2.5, "sd_y": 1, "r": 0.3}
ASKED = {
    "slope": lambda line: line.slope,
    "intercept": lambda line: line.intercept,
    "prediction": lambda line: line.predict(2),
    "z_x": lambda line: (2 - line.mean_x) / line.sd_x,
    "z_y": lambda line: (line.predict(2) - line.mean_y) / line.sd_y,
    "sat_by_inverting_the_line": lambda line: (3.2 - line.intercept) / line.slope,
    "sat_by_x_on_y_line": lambda line: line.reverse().predict(3.2),
    "sat_at_gpa_1.8": lambda line: line.reverse().predict(1.8),
    "rms_error_gpa": lambda line: line.rms_error,
    "rms_error_sat": lambda line: line.reverse().rms_error,
    "iq_percentile_at_hair_80": lambda line: line.predict_percentile(80),
    "hair_percentile_at_iq_10": lambda line: line.reverse().predict_percentile(10),
    "z": lambda line: (3.7 - line.predict(1300)) / line.rms_error,
    "percentile": lambda line: line.percentile_in_slice(x=1300, y=3.7),
    "percent_above_gpa_4": lambda line: 100 - line.percentile_in_slice(x=1300, y=4),
}


@answers.each_case("worked_examples", lambda case: "r" in case["inputs"])
def test_worked_examples(case):
    line = rk.from_summary(**{name: case["inputs"].get(name, FIVE[name]) for name in FIVE})
    for name, want in case["outputs"].items():
        # Any other name, such as hair_at_45, ends in the x to predict from.
        got = ASKED[name](line) if name in ASKED else line.predict(int(name.split("_")[-1]))
        assert_close(got, want)


def test_the_share_of_error_that_r_squared_removes():
    want = answers.case("worked_examples", "r_squared_improvement")["outputs"]
    line = rk.from_summary(**FIVE | {"r": 0.4**0.5})
    assert_close(100 * line.r_squared, want["percent_less_squared_error"])
    assert_close(100 * (1 - line.rms_error), want["percent_less_rms_error"])


def test_lists_and_series():
    line = rk.from_summary(**FIVE)
    assert_close(line.predict([1000, None]), [2.2, None])
    assert line.predict_percentile(pd.Series({"Ann": 50})).to_dict() == {"Ann": 50}


def test_display():
    assert str(rk.from_summary(**FIVE)).splitlines()[2:] == [
        "y from x:  y = 0.70000 + 0.001500 x,  RMS error 0.9539",
        "x from y:  x = 1050.0 + 60.00 y,  RMS error 190.8",
    ]


def test_a_perfect_correlation_has_no_slices():
    line = rk.from_summary(**FIVE | {"r": -1})
    assert np.isnan(line.percentile_in_slice(x=1200, y=3)) and "undefined" in str(line)


@pytest.mark.parametrize(
    "change", [{"r": 30}, {"sd_x": 0}, {"sd_y": -1}, {"mean_x": np.nan}, {"mean_y": "2.5"}]
)
def test_impossible_summaries(change):
    with pytest.raises(rk.DataError, match=f"{next(iter(change))} must be"):
        rk.from_summary(**FIVE | change)


@pytest.mark.parametrize("percentile", [0, 100, [50, 120]])
def test_impossible_percentiles(percentile):
    with pytest.raises(rk.DataError, match="above 0 and below 100"):
        rk.from_summary(**FIVE).predict_percentile(percentile)


@given(st.floats(1, 99.9), st.floats(400, 1600))
def test_value_and_percentile_in_a_slice_undo_each_other(percentile, x):
    line = rk.from_summary(**FIVE)
    y = line.value_in_slice(x=x, percentile=percentile)
    assert line.percentile_in_slice(x=x, y=y) == pytest.approx(percentile)


def test_a_fraction_is_not_taken_for_a_percentile():
    line = rk.from_summary(**FIVE)
    for ask in (line.predict_percentile, lambda p: line.value_in_slice(x=1200, percentile=p)):
        for fraction in (0.9, [0.1, 0.9], pd.Series([0.9, np.nan])):
            with pytest.raises(rk.DataError, match="write it as 90"):
                ask(fraction)
    low, high = line.predict_percentile([0.5, 99.5])
    assert low + high == pytest.approx(100)
