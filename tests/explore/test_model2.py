"""`explore.model2`, against singular vectors and NumPy's own least squares."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.explore.state import Grip
from regression_kit.scenes import Gaps, Handle, Line, Points, Text
from tests.explore.awkward import TABLES, assert_draws

FISH = rk.load("mod2ex3")


def fish(**more):
    return rk.explore.model2("No_eggs ~ Mass", FISH, **more)


def marks(w, kind):
    return [mark for mark in w.scene.panels[0].marks if isinstance(mark, kind)]


def leaning_slope(x, y, lean):
    """The long axis of the cloud, once each variable is in units of its own error."""
    units = np.sqrt([lean, 1 - lean])
    cloud = np.column_stack([x - x.mean(), y - y.mean()]) / units
    run, rise = np.linalg.svd(cloud, full_matrices=False)[2][0] * units
    return rise / run


def test_the_four_lines_are_those_of_lmodel2():
    shown = fish(lines=True).readouts
    assert shown["y_on_x"] == pytest.approx(1.869955)
    assert shown["major"] == pytest.approx(2.301728)
    assert shown["standardized"] == pytest.approx(2.119366)
    assert shown["x_on_y"] == pytest.approx(1 / np.polyfit(FISH.No_eggs, FISH.Mass, 1)[0])


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.floats(0.01, 0.99), st.floats(0, 1.5))
def test_the_line_and_the_fit_belong_to_the_points_on_show(lean, noise):
    w = fish(lean=lean, noise=noise)
    dots = marks(w, Points)[0]
    assert w.data.Mass.tolist() == dots.x.tolist()
    assert w.readouts["slope"] == pytest.approx(leaning_slope(dots.x, dots.y, lean))
    assert w.fit.slope == pytest.approx(w.readouts["slope"])
    assert w.readouts["true_slope"] == pytest.approx(1.869955)


@pytest.mark.parametrize(("lean", "slope"), [(0, 1.869955), (0.5, 2.301728), (1, 2.402044)])
def test_the_residuals_are_vertical_perpendicular_and_horizontal(lean, slope):
    w = fish(lean=lean)
    gaps = marks(w, Gaps)[0]
    square_to = {0: (1, 0), 0.5: (1, slope), 1: (0, 1)}[lean]
    assert np.dot((gaps.run, gaps.rise), square_to) == pytest.approx(0, abs=1e-5)
    assert (w.fit.slope, gaps.to.slope) == pytest.approx((slope, slope), rel=1e-5)
    assert w.scene.panels[0].equal


def test_unequal_axes_are_owned_up_to():
    w = rk.explore.model2("WtLoss ~ Humid", rk.load("beetles"), lean=0.5)
    assert not w.scene.panels[0].equal and "different scales" in w.scene.note


def test_error_attenuates_even_when_x_was_simulated_from_the_same_seed():
    x = np.random.default_rng(1).normal(size=20_000)
    w = rk.explore.model2(x=x, y=x, noise=0.5, seed=1)
    assert w.readouts["slope"] == pytest.approx(1 / 1.25, abs=0.01)


def test_a_point_with_error_lands_where_it_is_dropped_as_was_foreseen():
    w = fish(noise=1, lean=0.3, lines=True)
    grip = Grip("points", 4, 20.0, 90.0)
    foreseen = w.ahead(w.state, grip)
    w.update(**w.grip(w.state, grip))
    assert w.data.loc[4].tolist() == pytest.approx([20, 90])
    assert w.readouts == pytest.approx({name: foreseen[name] for name in w.readouts})
    w.add(x=30, y=50)
    assert w.data.iloc[-1].tolist() == [30, 50]


def test_the_axes_stay_still_as_error_is_added():
    limits = {(p.x.low, p.x.high) for k in (0, 0.7, 1.5) for p in fish(noise=k).scene.panels}
    assert len(limits) == 1


def test_a_line_drawn_by_eye_hides_the_answers_until_asked():
    w = fish(own_line=True, controls=["lines"])
    (line,), (words,), (knob,) = marks(w, Line), marks(w, Text), marks(w, Handle)
    assert line.slope == w.own_slope
    assert (words.text, words.x, words.y) == ("my line", knob.x, knob.y)
    assert list(w.readouts) == ["own_slope", "r"]


@pytest.mark.parametrize(
    ("x", "y", "why"),
    [
        ([2, 2, 2], [1, 2, 4], "does not vary"),
        ([1, 2, 4], [3, 3, 3], "does not vary"),
        ([-1, 1, 0, 0], [0, 0, -1, 1], "could point anywhere"),
    ],
)
def test_an_undefined_line_says_why(x, y, why):
    w = rk.explore.model2(x=x, y=y, lean=0.5, lines=True)
    assert np.isnan(list(w.readouts.values())).any() and why in w.scene.note
    assert w.plot().axes


@pytest.mark.parametrize(("shift", "scale"), [(1.7e9, 1), (0, 1e-12), (0, 1e12)])
def test_scales_gaps_and_odd_names_change_nothing(shift, scale):
    table = pd.concat([FISH, FISH.iloc[:1] * np.nan]) * scale + shift
    table.columns = ["<b>", "$y$"]
    before = table.copy()
    w = rk.explore.model2(data=table, x="<b>", y="$y$", lean=0.5)
    assert w.fit.slope == pytest.approx(2.301728)
    w.noise = 1
    assert table.equals(before)


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables_are_drawn(name):
    assert_draws(rk.explore.model2("y ~ x", TABLES[name], lean=0.5, noise=1, lines=True))


@pytest.mark.parametrize("bad", [{"lean": 45}, {"noise": -1}, {"controls": ["x"]}, {"seed": 0.5}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError, match=next(iter(bad))):
        fish(**bad)
