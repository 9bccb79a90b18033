"""Edits from code, undo, and the code that makes the edits again."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import linregress

import regression_kit as rk
from tests import answers

PLACES = st.floats(-50, 50).map(lambda value: round(value, 3))
EDITS = st.tuples(st.sampled_from(["move", "add", "remove", "undo", "redo"]), PLACES, PLACES)


def ponds(index=("a", "b", "c", "d")):
    table = {"depth (m)": [1, 2, 4, 7], "frogs": [3.0, 5, 4, 9], "owner": list("wxyz")}
    return pd.DataFrame(table, index=list(index))


def explore(table):
    return rk.explore.points(data=table, x="depth (m)", y="frogs")


def test_edits_go_by_label_and_leave_the_callers_table_alone():
    table = ponds()
    w = explore(table)
    assert w.data.equals(table)
    w.move("b", y=6.5)
    w.add(x=8, y=1)
    w.remove("a")
    assert table.equals(ponds()) and w.first_data.equals(table)
    assert w.data.index.tolist() == ["b", "c", "d", "added 1"]
    assert w.data.owner.tolist()[:3] == ["x", "y", "z"]
    assert w.fit.slope == pytest.approx(linregress([2, 4, 7, 8], [6.5, 4, 9, 1]).slope)
    assert w.edits == {"move": 1, "add": 1, "remove": 1}


@settings(max_examples=30)
@given(st.lists(EDITS, max_size=8), st.sampled_from(["abcd", (5, 3, 9, 1), "aabb", (0.5, 1, 2, 3)]))
def test_the_copied_code_makes_the_same_data(edits, index):
    edited, w = explore(ponds(index)), explore(ponds(index))
    for method, x, y in edits:
        row = edited.data.index[int(abs(x)) % len(edited.data)]
        if method == "move":
            edited.move(row, x=x, y=y)
        elif method == "add":
            edited.add(x=x, y=y)
        elif method != "remove":
            getattr(edited, method)()
        elif len(edited.data) > 2:
            edited.remove(row)
    exec(edited.code(), {"w": w})
    assert w.data.reset_index(drop=True).equals(edited.data.reset_index(drop=True))


def test_undo_redo_and_an_undone_reset():
    w = explore(ponds())
    w.move("a", y=0)
    w.move("a", y=1)
    heights = []
    for step in (w.undo, w.undo, w.undo, w.redo, w.redo, w.redo, w.reset, w.undo):
        step()
        heights.append(w.data.frogs["a"])
    assert heights == [0, 3, 3, 0, 1, 1, 3, 1]


def test_a_transformed_column_is_dragged_as_it_is_shown():
    w = rk.explore.points("log10(pres) ~ bp", rk.load("forbes"))
    w.move(11, y=1.41)
    assert w.data.columns.tolist() == ["bp", "log10(pres)"]
    assert w.fit.slope == pytest.approx(linregress(*w.data.to_numpy().T).slope)


def test_all_x_equal_is_undefined_and_recovers():
    case = answers.case("hard_cases", "G17")
    w = rk.explore.points(**case["input"]["data"])
    first, second = case["input"]["options"]["moves"]
    w.move(first["position"], x=first["x"], y=first["y"])
    assert np.isnan([w.readouts[name] for name in ("slope", "intercept", "r")]).all()
    assert "All x values are equal" in repr(w) and np.isnan(w.fit.slope)
    w.plot()
    w.move(second["position"], x=second["x"], y=second["y"])
    expected = case["expected"]["values"]
    assert w.fit.coef.to_dict() == pytest.approx(expected["coef_after_second_move"])
    assert w.readouts["r"] == pytest.approx(expected["r_after_second_move"])


def test_bad_edits_are_refused_and_change_nothing():
    w = rk.explore.points(x=[1, 2], y=[3, 5])
    for edit, words in (
        (lambda: w.move(7, x=1), "no row 7"),
        (lambda: w.move(0, y=np.nan), "y must be a number"),
        (lambda: w.move(0, y=1e200), "y must be a number"),
        (lambda: w.add(x="3", y=1), "x must be a number"),
        (lambda: w.remove(0), "needs 2 points"),
    ):
        with pytest.raises(rk.DataError, match=words):
            edit()
    assert w.code() == "" and w.readouts["slope"] == 2 and np.isnan(w.readouts["se"])


def test_saved_data_read_back(tmp_path):
    w = explore(ponds().assign(owner="=1+1"))
    w.move("d", x=6.25)
    w.save(tmp_path / "ponds.csv")
    assert rk.read_table(tmp_path / "ponds.csv")["depth (m)"].tolist() == [1, 2, 4, 6.25]
    assert ",=1+1" not in (tmp_path / "ponds.csv").read_text("utf-8")
