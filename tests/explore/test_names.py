"""Copied code gives the same state, whatever the explorer and its rows are called."""

import datetime as dt

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk

DAYS = pd.date_range("2024-01-30", periods=5)
INDEXES = {
    "dates": DAYS,
    "times with a zone": DAYS.tz_localize("Europe/Oslo"),
    "plain dates": [dt.date(2024, 1, day) for day in range(1, 6)],
    "months": pd.period_range("2024-01", periods=5, freq="M"),
    "durations": pd.to_timedelta(range(5), unit="h"),
    "two levels": pd.MultiIndex.from_arrays([list("aabbb"), DAYS]),
    "intervals": pd.interval_range(0, 5),
    "marks": ["`a`", "it's", 'b"', "c\\", "$d`"],
    "a missing label": [0.5, float("nan"), 2, 3, float("inf")],
}
EDITS = st.lists(st.tuples(st.sampled_from(["move", "add", "remove", "ring"]), st.integers(0, 9)))


def table(index):
    return pd.DataFrame({"a`b": [1.0, 2, 3, 5, 8], "c d": [2.0, 5, 4, 9, 7]}, index=INDEXES[index])


@pytest.mark.parametrize("index", INDEXES)
@settings(max_examples=8)
@given(edits=EDITS)
def test_edits_replay_in_the_same_explorer_and_in_a_new_one(index, edits):
    worked, new = (
        rk.explore.points(data=table(index), x="a`b", y="c d", leave_out=True) for _ in range(2)
    )
    for method, k in edits[:6]:
        row = worked.data.index[k % len(worked.data)]
        if method == "move":
            worked.move(row, y=k + 0.25)
        elif method == "add":
            worked.add(x=k / 2, y=k)
        elif len(worked.data) > 3:
            getattr(worked, method)(row)
    code, points, numbers = worked.code(), worked.data.to_numpy().tolist(), worked.readouts
    for w in (worked, new) if code else ():
        exec(code, {"w": w})
        assert w.data.to_numpy().tolist() == points
        assert w.readouts == pytest.approx(numbers, nan_ok=True)


@pytest.mark.parametrize("index", INDEXES)
def test_rows_that_were_left_out_or_selected_replay(index):
    rows = table(index).index.to_flat_index().tolist()
    ladder, again = (rk.explore.transform(data=table(index), x="a`b", y="c d") for _ in range(2))
    ladder.left_out = rows[1:3]
    exec(ladder.code(), {"w": again})
    assert again.data["c d"].tolist() == [2, 9, 7]
    matrix, again = (rk.explore.matrix(table(index)) for _ in range(2))
    matrix.leave_out(rows[1:3])
    matrix.logged = ["a`b"]
    exec(matrix.code(), {"w": again})
    assert (again.data["c d"].tolist(), again.logged) == ([2, 9, 7], ("a`b",))


def test_an_explorer_with_no_name_is_made_again_under_a_name_that_is_free(notebook):
    notebook.run("first", "import regression_kit as rk\nexplorer_1 = 'mine'")
    worked = notebook.run("make", "rk.explore.quartet()")
    worked.opened = ["3"]
    worked.remove(2, panel="3")
    again = notebook.run("pasted", worked.code())
    assert notebook.run("look", "explorer_1, explorer_2") == ("mine", again)
    assert again.fit.slope == pytest.approx(0.34539, abs=1e-5)  # from R
    assert repr(again) == repr(worked)
    assert again.code().startswith("explorer_2.reset()")
