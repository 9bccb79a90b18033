"""The layers of `explore.points`: their numbers and their marks, against statsmodels."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.explore.state import Grip
from regression_kit.scenes import Boxes, Ellipse, Flare, Gaps, Handle, Line, Points, Rule, Text

people = rk.load("sbp")
LAYERS = ["squares", "own_line", "surface", "means", "influence", "leave_out", "partition", "bands"]
MOVES = given(st.integers(0, 29), st.integers(5, 90), st.integers(80, 250))
QUICK = settings(derandomize=True, max_examples=15, deadline=None)


def points(**options):
    return rk.explore.points("sbp ~ age", people, **options)


def moved(row, x, y, **options):
    w = points(**options)
    w.move(row, x=x, y=y)
    return w


def ols(table):
    return sm.OLS(table.sbp.to_numpy(), sm.add_constant(table.age.to_numpy())).fit()


def marks(w, kind, panel=0):
    return [mark for mark in w.scene.panels[panel].marks if isinstance(mark, kind)]


def labelled(w):
    return {line.label: line for line in marks(w, Line) if line.label}


def squares_about(table, height, slope):
    return ((table.sbp - height - slope * (table.age - table.age.mean())) ** 2).sum()


def shows(w, **expected):
    assert {name: w.readouts[name] for name in expected} == pytest.approx(expected)


def test_the_own_line_starts_at_the_mean_and_swings_about_its_other_knob():
    w = points(own_line=True, squares=True, best_line=False)
    assert w.readouts == pytest.approx(
        {"own_slope": 0, "own_intercept": people.sbp.mean(), "own_rss": ols(people).centered_tss}
    )
    left, right = marks(w, Handle)
    w.update(**w.grip(w.state, Grip("right", None, right.x, 170.0)))
    b, a = np.polyfit([left.x, right.x], [left.y, 170], 1)
    shows(w, own_slope=b, own_intercept=a, own_rss=((people.sbp - a - b * people.age) ** 2).sum())
    (squares,) = marks(w, Gaps)
    assert squares.squares and squares.to is labelled(w)["my line"]
    assert list(labelled(w)) == ["my line"]


@QUICK
@MOVES
def test_each_contour_joins_lines_of_one_score_and_its_label_says_which(row, x, y):
    w = moved(row, x, y, surface=True)
    least, excess = ols(w.data).ssr, {}
    for ring in marks(w, Ellipse, -1):
        scores = [
            squares_about(
                w.data, ring.y + ring.radius_y * np.sin(turn), ring.x + ring.radius_x * np.cos(turn)
            )
            for turn in (0, 1, 2.5, 4)
        ]
        assert scores == pytest.approx([scores[0]] * 4)
        excess[round(ring.y + ring.radius_y, 6)] = scores[0] - least
    labels = [text for text in marks(w, Text, -1) if text.text.endswith(" above the least")]
    assert labels
    for text in labels:
        more = float(text.text.split()[0].replace(",", ""))
        assert more == pytest.approx(excess[round(text.y, 6)])


def test_the_bottom_of_the_surface_is_the_least_squares_line():
    w, fit = points(surface=True), ols(people)
    (bottom,) = marks(w, Points, -1)
    w.update(**w.grip(w.state, Grip("surface", None, bottom.x, bottom.y)))
    shows(w, own_intercept=fit.params[0], own_slope=fit.params[1], own_rss=fit.ssr)


def test_the_means_cross_on_the_line():
    w = points(means=True)
    upright, level = marks(w, Rule)
    assert (upright.x, level.y) == pytest.approx(tuple(people.mean()))
    assert labelled(w)["least squares"].height(upright.x) == pytest.approx(level.y)


@QUICK
@MOVES
def test_influence(row, x, y):
    w = moved(row, x, y, influence=True)
    fit, without = ols(w.data), ols(w.data.drop(row))
    measures = fit.get_influence()
    assert w.readouts == pytest.approx(
        {
            "slope": fit.params[1],
            "slope_without": without.params[1],
            "residual": fit.resid[row],
            "leverage": measures.hat_matrix_diag[row],
            "studentized": measures.resid_studentized_external[row],
            "cooks_distance": measures.cooks_distance[0][row],
        }
    )
    assert labelled(w)["without it"].height(0) == pytest.approx(without.params[0])
    (pull,) = marks(w, Boxes)
    area = (pull.x1 - pull.x0) * (pull.y1 - pull.y0)
    assert area / (29 * w.data.age.var()) == pytest.approx(fit.params[1] - without.params[1])


@QUICK
@MOVES
def test_the_partition(row, x, y):
    w = moved(row, x, y, partition=True)
    fit = ols(w.data)
    shows(w, tss=fit.centered_tss, model_ss=fit.ess, rss=fit.ssr, f=fit.fvalue)
    bars = [bar.y1 - bar.y0 for bar in marks(w, Boxes, -1)]
    assert bars == pytest.approx([fit.centered_tss, fit.ess, fit.ssr])
    assert w.scene.panels[-1].y.holds(fit.centered_tss)
    model, residual = marks(w, Gaps)
    assert model.y.height(model.x) - model.to.height(model.x) == pytest.approx(
        fit.fittedvalues - w.data.sbp.mean()
    )
    assert residual.y - residual.to.height(residual.x) == pytest.approx(fit.resid)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_both_bands_and_the_intervals_at_the_knob(level):
    w = points(bands=True, level=level)
    w.update(**w.grip(w.state, Grip("band_x", None, 62.0, 0.0)))
    across, up = w.scene.panels[0].x, w.scene.panels[0].y
    x = np.array([62, across.low, across.high])
    frame = ols(people).get_prediction(sm.add_constant(x)).summary_frame(1 - level)
    limits = [
        frame[[f"{kind}_ci_lower", f"{kind}_ci_upper"]].to_numpy() for kind in ("obs", "mean")
    ]
    for band, bar, ends in zip(marks(w, Flare), marks(w, Gaps), limits, strict=True):
        half = np.hypot(band.waist, band.spread * (x - band.line.x))
        assert band.line.height(x)[:, None] + np.outer(half, [-1, 1]) == pytest.approx(ends)
        assert [bar.to.y, bar.y] == pytest.approx(ends[0])
        assert up.holds(ends)
    one, mean = (np.ptp(ends[0]) / 2 for ends in limits)
    shows(w, band_x=62, predicted=frame["mean"][0], prediction=one, confidence=mean)


def test_the_axis_stays_still_under_the_controls_and_reaches_y_range():
    w, seen = points(controls=["bands", "level"], y_range=(100, 300)), set()
    for changes in ({}, {"bands": True}, {"level": 0.5}, {"level": 0.99}):
        w.update(**changes)
        up = w.scene.panels[0].y
        seen.add((up.low, up.high))
    assert len(seen) == 1 and up.holds([60, 300])


@pytest.mark.parametrize("layer", [*LAYERS, "lad"])
def test_a_layer_keeps_to_one_row_of_readouts(layer):
    assert len(points(**{layer: True}).readouts) <= 6


@pytest.mark.parametrize("layer", LAYERS)
def test_the_numbers_computed_ahead_are_those_of_the_move(layer):
    w = points(**{layer: True})
    ahead = w.ahead(w.state, Grip("points", 3, np.array([20.0, 70.0]), np.array([200.0, 100.0])))
    w.move(3, x=70, y=100)
    assert {name: np.ravel(ahead[name])[-1] for name in w.readouts} == pytest.approx(w.readouts)


@pytest.mark.parametrize("y", [100, 144.5, 230])
@pytest.mark.parametrize("layer", ["own_line", "influence", "partition", "lad"])
def test_labels_at_one_end_face_away_from_each_other(layer, y):
    w = moved(0, 12, y, **{layer: True})
    across, lines = w.scene.panels[0].x, labelled(w).values()
    assert len(lines) == 3
    for one, other in combinations(lines, 2):
        if abs(one.at - other.at) < 0.3:
            x = across.low + one.at * (across.high - across.low)
            lower, upper = sorted([one, other], key=lambda line: line.height(x))
            assert lower.below and not upper.below


@pytest.mark.parametrize(
    ("x", "y", "layer", "undefined", "reason"),
    [
        ([9, 1, 1, 1], [5, 1, 2, 4], "influence", "cooks_distance", "alone sets the slope"),
        ([1, 2, 3, 4], [9, 2, 3, 4], "influence", "studentized", "other points lie exactly"),
        ([1, 2, 3, 4], [0.1, 0.2, 0.3, 0.4], "influence", "cooks_distance", "exactly on a line"),
        ([1, 2, 3, 4], [0.1, 0.2, 0.3, 0.4], "partition", "f", "exactly on a line"),
        ([1, 2], [3, 5], "bands", "prediction", "Two points"),
        ([2, 2, 2], [1, 2, 4], "surface", "slope", "All x values are equal"),
    ],
)
def test_an_undefined_number_has_its_reason(x, y, layer, undefined, reason):
    w = rk.explore.points(x=x, y=y, **{layer: True})
    assert np.isnan(w.readouts[undefined]) and reason in w.scene.note


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2], [3, 5]),
        ([2, 2, 2], [1, 2, 4]),
        ([1, 2, 3], [4, 4, 4]),
        (1.7e9 + np.arange(5), 1e-12 * np.array([2, 1, 4, 3, 6])),
    ],
)
def test_all_layers_at_once_can_be_drawn_for_awkward_points(x, y):
    w = rk.explore.points(x=x, y=y, **dict.fromkeys(LAYERS, True))
    assert w.readouts["tss"] == pytest.approx(len(y) * np.var(y), rel=1e-9, abs=0)
    assert w.plot()._repr_png_()


def test_a_level_line_shows_no_rounding_noise():
    time = np.linspace(0, 4, 13)
    w = rk.explore.points(x=time, y=4.9 * time * (4 - time), partition=True)
    assert w.readouts["slope"] == w.readouts["model_ss"] == w.readouts["f"] == 0


@pytest.mark.parametrize(
    "bad", [{"y_range": "wide"}, {"y_range": (0, np.nan)}, {"level": 95}, {"band_x": "old"}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError):
        points(**bad)


def test_the_best_lines_label_keeps_clear_of_the_knobs():
    w = rk.explore.points("WtLoss ~ Humid", rk.load("beetles"), own_line=True)
    panel = w.scene.panels[0]
    ends = [mark.x for mark in panel.marks if isinstance(mark, Handle)]
    left, right = (np.array(ends) - panel.x.low) / (panel.x.high - panel.x.low)
    assert left + 0.05 < labelled(w)["least squares"].at < right - 0.05
