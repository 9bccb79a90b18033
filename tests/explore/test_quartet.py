"""Expected values come from SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import regression_kit as rk
from regression_kit.explore.state import Grip
from regression_kit.scenes import Points

ANSCOMBE = rk.load("anscombe")


def pictured(w):
    return [any(isinstance(mark, Points) for mark in panel.marks) for panel in w.scene.panels]


def test_the_pictures_start_hidden_and_open_one_by_one():
    w = rk.explore.quartet()
    assert pictured(w) == [False] * 4
    for panel in w.scene.panels:
        words = [mark.text for mark in panel.marks]
        assert words == ["x: mean 9.00, SD 3.32", "y: mean 7.50, SD 2.03", "slope 0.50, r = 0.82"]
    w.update(**w.scene.panels[2].button.changes)
    assert pictured(w) == [False, False, True, False] and w.readouts["set"] == 3
    w.revealed = True
    assert pictured(w) == [True] * 4
    w.reset()
    assert pictured(w) == [False] * 4


@pytest.mark.parametrize("k", "1234")
def test_an_edit_changes_its_own_set_alone(k):
    w = rk.explore.quartet(revealed=True)
    w.move(0, x=17, y=3, panel=k)
    line = linregress([17, *ANSCOMBE[f"x{k}"][1:]], [3, *ANSCOMBE[f"y{k}"][1:]])
    summary = {"slope": line.slope, "intercept": line.intercept, "r": line.rvalue}
    assert w.readouts == pytest.approx({"set": int(k), "n": 11} | summary)
    assert w.fit.slope == pytest.approx(line.slope)
    for name, table in w.tables.items():
        assert (table.y.tolist() == ANSCOMBE[f"y{name}"].tolist()) == (name != k)


def test_a_grip_on_another_set_moves_that_line_and_takes_over_the_readouts():
    w = rk.explore.quartet(revealed=True)
    ahead = w.ahead(w.state, Grip("4", 7, np.array([19.0]), np.array([2.0])))
    slope = linregress(ANSCOMBE.x4, ANSCOMBE.y4.where(ANSCOMBE.x4 == 8, 2)).slope
    lines = [panel.marks[1].slope.name for panel in w.scene.panels]
    assert [name in ahead for name in lines] == [False, False, False, True]
    assert ahead[lines[3]] == pytest.approx(slope) and ahead["slope"] == pytest.approx(slope)
    assert ahead["set"] == 4 and all(each.value.name in ahead for each in w.scene.readouts)


def test_set_4_has_no_line_without_its_lone_point():
    w = rk.explore.quartet(revealed=True)
    w.remove(7, panel="4")
    assert np.isnan(w.readouts["slope"]) and "x does not vary" in w.scene.note


def test_any_table_of_groups_keeps_its_labels_and_other_columns():
    table = pd.DataFrame(
        {
            "dose (mg)": [1, 2, 3, 1, 2, None, 4, 5],
            "y": [1, 3, 2, 9, 7, 5, 1, 5],
            "batch": [10, 10, 10, 2, 2, 2, 2, None],
        },
        index=list("abcdefgh"),
    )
    before = table.copy()
    w = rk.explore.quartet(data=table, x="dose (mg)", y="y", by="batch")
    assert [panel.title for panel in w.scene.panels] == ["Set 1: 2", "Set 2: 10"]
    assert w.tables["2"].equals(table.loc[list("deg")])
    assert w.readouts["slope"] == pytest.approx(linregress([1, 2, 4], [9, 7, 1]).slope)
    assert "2 rows were left out" in w.scene.note
    w.move("b", y=0, panel="10")
    assert table.equals(before)


@pytest.mark.parametrize("by", [None, np.arange(20_000) % 20])
def test_one_set_or_many(by):
    x, y = np.random.default_rng(1).normal(1.7e9, 1, (2, 20_000))
    w, rows = rk.explore.quartet(x=x, y=y, by=by), slice(None, None, 1 if by is None else 20)
    assert w.readouts["r"] == pytest.approx(linregress(x[rows], y[rows]).rvalue, abs=1e-6)


@pytest.mark.parametrize(
    ("by", "says"),
    [
        (np.arange(42) // 2, "at most 20 sets"),
        (["a"] * 41 + ["b"], "'b' has one row"),
        ("kind", "kind"),
    ],
)
def test_groups_that_cannot_be_shown_are_refused(by, says):
    table = pd.DataFrame({"x": np.arange(42), "y": np.arange(42) % 5})
    with pytest.raises(rk.DataError, match=says):
        rk.explore.quartet("y ~ x", table, by=by)
