import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regression_kit as rk


@given(st.integers(0, 10**6) | st.text(), st.floats(0, 10))
def test_each_value_stays_within_the_amount_and_a_seed_repeats(seed, amount):
    got = rk.jitter(range(50), amount, seed)
    assert np.abs(got - np.arange(50)).max() <= amount + 1e-12
    assert got.tolist() == rk.jitter(range(50), amount, seed).tolist()


@pytest.mark.parametrize(
    ("values", "amount"),
    # R's jitter uses a fifth of the smallest gap, or a fiftieth of a lone value.
    [([10, 20, 50], 2), ([0.3, 0.1 + 0.2, 0.8], 0.1), ([100], 2), ([0], 0.02)],
)
def test_the_default_amount_is_rs(values, amount):
    exact = np.repeat(values, 2000)
    noise = rk.jitter(exact, seed=1) - exact
    assert (noise.min(), noise.max()) == pytest.approx((-amount, amount), rel=0.01)


def test_a_series_keeps_its_index_name_and_gaps():
    given = pd.Series([1, None], index=["a", "a"], name="age", dtype="Int64")
    got = rk.jitter(given, 0.5, seed=1)
    assert (got.name, got.index.tolist(), got.isna().tolist()) == ("age", ["a", "a"], [False, True])
    assert given.iloc[0] == 1 != got.iloc[0]


def test_a_table_is_jittered_in_its_numbers_only():
    data = pd.DataFrame({"a": [1, 1], "b": [1, 1], "word": ["p", "q"], "flag": [True, False]})
    data.attrs["labels"] = {"a": "Age"}
    got = rk.jitter(data, 0.5, seed=1)
    assert got[["a", "b"]].stack().nunique() == 4 and data.a.tolist() == [1, 1]
    assert got[["word", "flag"]].equals(data[["word", "flag"]]) and got.attrs == data.attrs


@pytest.mark.parametrize(
    ("values", "amount", "words"),
    [([1], -1, "amount"), (["p"], 1, "text"), (pd.DataFrame({"a": ["p"]}), 1, "no column")],
)
def test_refusals(values, amount, words):
    with pytest.raises(rk.DataError, match=words):
        rk.jitter(values, amount)


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_dates_stay_dates(zone):
    days = ["2022-04-04"] * 3 + ["2022-04-14"] * 3 + ["2022-04-24", None]
    visits = pd.Series(pd.DatetimeIndex(days, tz=zone), list("abcdefgh"), name="visit")
    for amount, hours in [(None, 48), (0.5, 12), (pd.Timedelta(hours=1), 1)]:
        moved = rk.jitter(visits, amount, seed=3)
        assert moved.nunique() == 7 and moved.dt.tz == visits.dt.tz and pd.isna(moved["h"])
        assert hours / 2 < (moved - visits).abs().max() / pd.Timedelta(hours=1) <= hours


def test_lengths_of_time_stay_so_and_are_no_amount_for_numbers():
    laps = pd.to_timedelta([60, 60, 70], "s")
    assert 0 < np.abs(rk.jitter(laps, seed=1) - laps.to_numpy()).max() <= np.timedelta64(2, "s")
    with pytest.raises(rk.DataError, match="plain numbers"):
        rk.jitter([1, 2], laps[0])
