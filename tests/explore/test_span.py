"""The span explorer, against loess computed from its definition."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.explore.wire import Packet
from regression_kit.scenes import Band, Curve, Points

CRASH = rk.load("mcycle")
X, Y = CRASH.times.to_numpy(), CRASH.accel.to_numpy()


def tricube(x, at, span):
    distance = np.abs(x - at)
    radius = np.sort(distance)[int(span * len(x) + 1e-5) - 1]
    return (1 - np.minimum(distance / radius, 1) ** 3) ** 3


def local(x, y, at, span, degree):
    return np.polyfit(x - at, y, degree, w=np.sqrt(tricube(x, at, span)))[-1]


def errors(span, degree):
    """The RMS error and the held-out error of the crash data."""
    seen = [local(X, Y, at, span, degree) for at in X]
    unseen = [local(np.delete(X, i), np.delete(Y, i), at, span, degree) for i, at in enumerate(X)]
    return [np.sqrt(np.mean((Y - fitted) ** 2)) for fitted in (seen, unseen)]


def marks(scene, kind):
    return [mark for mark in scene.panels[0].marks if isinstance(mark, kind)]


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.integers(10, 50), st.integers(0, 2), st.integers(3, 57))
def test_the_numbers_and_the_curve_follow_the_definition(stop, degree, at):
    span = stop / 50
    w = rk.explore.span("accel ~ times", CRASH)
    w.update(span=span, degree=degree, at=at)
    shown = w.readouts
    assert [shown["rms_error"], shown["held_out_error"]] == pytest.approx(errors(span, degree))
    assert shown["height"] == pytest.approx(local(X, Y, at, span, degree))
    assert shown["rows"] == 133 * stop // 50
    curve = marks(w.scene, Curve)[0]
    assert set(X) <= set(curve.x) and np.all(np.diff(curve.x) > 0)
    assert curve.y == pytest.approx([local(X, Y, x, span, degree) for x in curve.x])
    assert w.scene.panels[1].marks[-1].about.y is curve.y


def test_the_window_shows_its_weights():
    w = rk.explore.span("accel ~ times", CRASH, span=0.3, at=34)
    weights, inside = tricube(X, 34, 0.3), marks(w.scene, Points)[1]
    assert list(inside.x) == list(X[weights > 1e-12])
    assert np.corrcoef(inside.size, np.sqrt(weights[weights > 1e-12]))[0, 1] == pytest.approx(1)
    (hill,) = marks(w.scene, Band)
    assert hill.x[-1] - 34 == pytest.approx(np.sort(abs(X - 34))[38])
    assert hill.x[hill.high.argmax()] == 34


@pytest.mark.parametrize("robust", [False, True])
def test_the_fit_is_that_of_loess(robust):
    w = rk.explore.span("accel ~ times", CRASH, span=0.3, robust=robust)
    fit = rk.loess("accel ~ times", CRASH, span=0.3, robust=robust)
    assert repr(w.fit) == repr(fit) and w.fit.fitted.equals(fit.fitted)
    assert ("without its robustness passes" in w.scene.note) == robust
    assert w.data.equals(CRASH)


def test_moving_the_window_refits_nothing():
    w = rk.explore.span("accel ~ times", CRASH)
    fit, residuals = w.fit, w.scene.panels[1]
    assert w.draw(w.state_with({"at": 12})).panels[1] is residuals
    w.at = 12
    assert w.fit is fit


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("skewed", [False, True])
def test_a_large_cloud_is_previewed_closely_and_cheaply_and_is_exact_at_rest(skewed, robust):
    rng = np.random.default_rng(1)
    x = rng.lognormal(size=6000) if skewed else rng.normal(size=6000)
    y = np.sin(2 * x) + rng.normal(0, 0.5, 6000)
    w = rk.explore.span(x=x, y=y, degree=1, robust=robust)
    for span in (0.04, 0.5):
        state, known = w.state_with({"span": span}), Packet()
        known.pack(w.scene, w.state)
        preview, packet = w.draw(state), Packet(known.pool)
        packet.pack(preview, state)
        assert sum(array.size for array in packet.pool.values()) < 600
        w.span = span
        fit = rk.loess(x=x, y=y, span=span, degree=1, robust=robust)
        assert w.readouts["rms_error"] == fit.rms_error
        assert w.readouts["held_out_error"] == fit.held_out_error
        assert {r.name: r.value for r in preview.readouts} == pytest.approx(w.readouts, rel=0.005)


AWKWARD = {
    "three rows": ([1, 2, 4], [3, 1, 2]),
    "constant x": ([5] * 6, [1, 2, 3, 4, 5, 9]),
    "constant y": (range(9), [0.1] * 9),
    "ties": ([1, 2] * 20, range(40)),
    "gaps": ([1, 2, None, 4, 5, 6, 900], [1, None, 3, 4, 2, 6, 7]),
    "tiny": (1e-40 * X, 1e-60 * Y),
    "huge": (1e40 * X, 1e60 * Y),
    "offset": (1.7e9 + X, Y),
    "dates": (pd.date_range("2020-01-01", periods=133), Y),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_control_works_to_its_ends_on_awkward_tables(name):
    table = pd.DataFrame(dict(zip(["a $b$", "<i>"], AWKWARD[name], strict=True)))
    before = table.copy()
    w = rk.explore.span(data=table, x="a $b$", y="<i>", line=True)
    span, at = w.scene.controls[:2]
    assert 20 <= (at.high - at.low) / at.step <= 80
    for degree in (0, 1, 2):
        for end in ("low", "high"):
            w.update(span=getattr(span, end), at=getattr(at, end), degree=degree, robust=degree > 0)
            assert np.isfinite(list(w.readouts.values())).all()
    assert w.plot()._repr_png_() and table.equals(before)


def test_an_exact_fit_shows_no_rounding_noise():
    w = rk.explore.span(x=X, y=0.1 * X + 3)
    assert w.readouts["rms_error"] == w.readouts["held_out_error"] == 0


@pytest.mark.parametrize(
    "bad",
    [{"span": v} for v in (0, -1, 1.5, 0.001, np.nan, "wide")] + [{"degree": 3}, {"at": 500}],
    ids=str,
)
def test_a_bad_setting_is_refused_and_changes_nothing(bad):
    with pytest.raises(rk.DataError, match=next(iter(bad))):
        rk.explore.span("accel ~ times", CRASH, **bad)
    w = rk.explore.span("accel ~ times", CRASH)
    with pytest.raises(rk.DataError):
        w.update(**bad)
    assert w.code() == "" and w.fit.span == 0.75
