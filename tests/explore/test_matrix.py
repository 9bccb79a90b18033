"""The matrix explorer, against pandas."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.scenes import Text

ROAD = rk.load("road")


def press(w, name):
    buttons = [*w.scene.controls, *(panel.button for panel in w.scene.panels)]
    w.update(**next(button for button in buttons if button.name == name).changes)


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.sets(st.sampled_from(list(ROAD.state)), max_size=20), st.booleans())
def test_r_and_the_data_follow_the_rows_and_the_scale(gone, logged):
    w = rk.explore.matrix(ROAD, ["deaths", "popden"], enlarged=("deaths", "popden"))
    w.leave_out(gone)
    w.logged = ["popden"] * logged
    kept = ROAD[~ROAD.state.isin(gone)]
    r = kept.deaths.corr(np.log10(kept.popden) if logged else kept.popden)
    assert w.readouts == pytest.approx(
        {"n": len(kept), "selected": 0, "left_out": len(gone), "r": r}
    )
    assert w.data.equals(kept) and set(w.left_out) == gone


def test_the_buttons_and_the_code_that_repeats_them():
    w = rk.explore.matrix(ROAD, ["deaths", "rural", "fuel"])
    with pytest.raises(rk.DataError, match="row DC"):
        press(w, "log-1")
    w.select("DC")
    for name in ("leave_out", "log-1", "enlarge-0-1"):
        press(w, name)
    w.select(["Maine", "DC"])
    (panel,) = w.scene.panels
    assert panel.x.label == "log10 of Rural roads (1,000 miles)"
    assert [(m.text, m.y) for m in panel.marks if isinstance(m, Text)] == [("Maine", 1196)]
    assert w.scene.note == "Selected: Maine. Left out: DC."
    again = rk.explore.matrix(ROAD, ["deaths", "rural", "fuel"])
    for call in w.calls(w.state):
        exec(f"again.{call}", {"again": again})
    assert again.state == w.state
    for name in ("shrink", "log-1", "put_back"):
        press(w, name)
    assert len(w.scene.panels) == 9 and w.data.equals(ROAD)


def test_a_dot_keeps_its_row_and_name_in_every_group():
    birds = rk.load("penguins").iloc[::-3]
    w = rk.explore.matrix("body_mass_g ~ bill_depth_mm", birds, by="species")
    for dots in w.scene.panels[1].marks:
        rows = w.data.iloc[dots.rows]
        assert set(rows.species) == {dots.label} and list(rows.body_mass_g) == list(dots.y)
        assert dots.names == [f"row {label}" for label in rows.index]
    w.groups = False
    assert len(w.scene.panels[1].marks) == 1


@pytest.mark.parametrize(
    "index", [[7, 7, 8], list("abc"), pd.date_range("2020", periods=3), [(1, 2), (1, 3), (2, 2)]]
)
def test_any_index_can_be_selected_and_written_as_code(index):
    table = pd.DataFrame({"a": [1, 2, None], "b": 5.0, "c": [3, 1, 2]}, pd.Index(index))
    w = rk.explore.matrix(table, correlations=True, _selected=[1])
    (call,) = w.calls(w.state)
    w.select([])
    exec(f"w.{call}", {"w": w})
    press(w, "leave_out")
    assert list(w.data.c) == [3, 2] and w.plot()._repr_png_()


def test_a_large_table_shares_its_columns_between_panels_and_selections():
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(20_000, 4)))
    w = rk.explore.matrix(table)
    first = w.scene.panels[1].marks[0]
    w.select(range(5000))
    assert w.scene.panels[2].marks[0].y is first.y and first.names is None
    assert "and 4,992 more" in w.scene.note


def test_bad_input_is_refused():
    w = rk.explore.matrix(ROAD)
    for act, message in [
        (lambda: w.select("Main"), "Did you mean 'Maine'"),
        (lambda: w.leave_out(ROAD.state), "every row"),
        (lambda: w.update(enlarged="fuel"), "two different columns"),
        (lambda: w.update(logged="feul"), "Did you mean 'fuel'"),
        (lambda: rk.explore.matrix(ROAD, names="temp"), "a name of its own"),
        (lambda: rk.explore.matrix(ROAD, by="state", groups=False), "At most 6 groups"),
        (lambda: rk.explore.matrix(pd.DataFrame(np.ones((50_001, 2)))), "at most 50,000"),
    ]:
        with pytest.raises(rk.DataError, match=message):
            act()
    assert w.code() == ""


def test_the_words_under_a_logged_column_say_that_it_is_logged():
    w = rk.explore.matrix(rk.load("road"), columns=["popden", "deaths"], logged="popden")
    words = [getattr(mark, "text", "") for mark in w.scene.panels[0].marks]
    assert "log10 of People per square mile" in words
