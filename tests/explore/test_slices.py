import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import linregress, norm

import regression_kit as rk
from regression_kit.explore.kinds.slices import READOUTS, SWITCHES
from regression_kit.scenes import Boxes, Curve, Points
from tests.explore.awkward import TABLES, assert_draws

HEIGHTS = rk.load("heights")
LINE = linregress(HEIGHTS.mother, HEIGHTS.daughter)
MISSES = HEIGHTS.daughter - LINE.intercept - LINE.slope * HEIGHTS.mother
RMS = np.sqrt((MISSES**2).mean())


def heights(**settings):
    return rk.explore.slices("daughter ~ mother", HEIGHTS, show=READOUTS, **settings)


def marks(w, panel, kind):
    return [mark for mark in w.scene.panels[panel].marks if isinstance(mark, kind)]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(57, 70), st.integers(1, 6), st.floats(0.1, 3))
def test_the_readouts_are_those_of_the_rows_in_the_strip(inch, width, multiple):
    at = inch + 0.5
    w = heights(at=at, width=width, multiple=multiple)
    inside = HEIGHTS.mother.between(at - width / 2, at + width / 2, inclusive="left")
    y, near = HEIGHTS.daughter[inside], MISSES.abs() <= multiple * RMS
    assert w.slice.equals(HEIGHTS[inside])
    assert w.readouts == pytest.approx(
        {
            "n": len(y),
            "mean": y.mean(),
            "sd": y.std(),
            "range": y.max() - y.min(),
            "predicted": LINE.intercept + LINE.slope * HEIGHTS.mother[inside].mean(),
            "rms_error": RMS,
            "inside": 100 * near.mean(),
            "inside_slice": 100 * near[inside].mean(),
        }
    )


def test_the_means_are_those_of_groupby():
    dots = marks(heights(means=True), 0, Points)[-1]
    means = HEIGHTS.groupby("mother").daughter.mean()
    assert list(dots.x) == list(means.index) and dots.y == pytest.approx(means.to_numpy())


def test_the_histogram_and_the_normal_curve_share_a_scale():
    w = heights(at=63.5, normal=True)
    (bars,), (curve,) = marks(w, 1, Boxes), marks(w, 1, Curve)
    shares = 100 * HEIGHTS.daughter[HEIGHTS.mother == 63.5].value_counts(normalize=True)
    assert bars.x1 == pytest.approx(shares.reindex(bars.y0 + 0.5).to_numpy(), nan_ok=True)
    assert curve.x == pytest.approx(
        100 * norm.pdf(curve.y, LINE.intercept + LINE.slope * 63.5, RMS)
    )
    left, right = (panel.y for panel in w.scene.panels)
    assert (left.low, left.high) == (right.low, right.high)


def test_jitter_starts_on_only_for_piled_data_and_changes_no_number():
    assert heights().jitter and not rk.explore.slices("sbp ~ age", rk.load("sbp")).jitter
    assert heights().readouts == heights(jitter=False).readouts


@pytest.mark.parametrize(("at", "n", "why"), [(54.5, 0, "No point"), (52.5, 1, "One point")])
def test_thin_slices_are_undefined(at, n, why):
    w = heights(at=at)
    assert w.readouts["n"] == n and np.isnan(w.readouts["sd"])
    assert np.isnan(w.readouts["mean"]) == (n == 0) and why in w.scene.note


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables(name):
    table = TABLES[name].copy()
    w = rk.explore.slices("y ~ x", table, show=READOUTS, **dict.fromkeys(SWITCHES, True))
    assert_draws(w)
    assert w.readouts["mean"] == pytest.approx(w.slice.y.mean(), rel=1e-9, abs=0)
    assert np.nansum(marks(w, 1, Boxes)[0].x1) == pytest.approx(100)
    assert table.equals(TABLES[name])


def test_an_exact_line_has_every_point_in_its_band():
    w = rk.explore.slices("y ~ x", TABLES["exact line"], show=["inside", "rms_error"])
    assert w.readouts == {"inside": 100, "rms_error": 0}


@pytest.mark.parametrize(
    "bad", [{"width": 0}, {"at": "left"}, {"multiple": 9}, {"controls": ["mean"]}, {"line": "no"}]
)
def test_bad_settings(bad):
    with pytest.raises(rk.DataError):
        heights(**bad)
