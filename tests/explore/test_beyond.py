"""The extrapolation explorer, against SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import linregress

import regression_kit as rk
from regression_kit.scenes import Points

WOMEN = rk.load("swim_records").query("sex == 'F'").sample(frac=1, random_state=1)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(1911, 2002), st.integers(1908, 2004))
def test_the_line_sees_only_the_early_rows(until, at):
    w = rk.explore.beyond("time ~ year", WOMEN)
    w.update(until=until, at=at, reveal=True)
    early = WOMEN.year <= until
    line = linregress(WOMEN.year[early], WOMEN.time[early])
    squares = (WOMEN.time - line.intercept - line.slope * WOMEN.year) ** 2
    assert w.readouts == pytest.approx(
        {
            "slope": line.slope,
            "r": line.rvalue,
            "predicted": line.intercept + line.slope * at,
            "rms_error": squares[early].mean() ** 0.5,
            "error_beyond": squares[~early].mean() ** 0.5,
        }
    )
    assert w.data.equals(WOMEN[early]) and w.fit.slope == pytest.approx(line.slope)
    assert w.scene.panels[0].y.holds(w.readouts["predicted"])


def test_the_later_rows_stay_hidden_until_revealed():
    w = rk.explore.beyond("time ~ year", WOMEN, until=1930, at=1930)
    assert max(np.max(m.x) for m in w.scene.panels[0].marks if isinstance(m, Points)) == 1930
    assert w.readouts["error_beyond"] == "hidden"


@pytest.mark.parametrize(
    "x",
    [[5] * 4, [1, 1, 2, None], 1e-50 * np.arange(4), pd.date_range("2020", periods=4)],
    ids=str,
)
def test_both_ends_of_the_slider_on_awkward_tables(x):
    w = rk.explore.beyond(x=x, y=[3, 1, 4, 1], reveal=True)
    slider = w.scene.controls[0]
    w.until = slider.low
    assert np.isnan(w.readouts["slope"]) and "two different values" in w.scene.note
    assert w.plot()._repr_png_()
    w.until = slider.high
    assert np.isnan(w.readouts["error_beyond"]) and w.scene.note


@pytest.mark.parametrize("bad", [{"until": 5}, {"until": "1950"}, {"at": 2500}], ids=str)
def test_a_place_off_the_axis_is_refused(bad):
    with pytest.raises(rk.DataError, match=next(iter(bad))):
        rk.explore.beyond("time ~ year", WOMEN, **bad)


def test_a_level_start_says_why_r_is_undefined():
    w = rk.explore.beyond(x=[1, 2, 3, 4], y=[5, 5, 5, 9], until=3)
    assert np.isnan(w.readouts["r"]) and "y does not vary" in w.scene.note
