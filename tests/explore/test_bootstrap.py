"""`explore.bootstrap`, against refits of its own resamples, and against `rk.bootstrap`."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.scenes import Points
from tests.explore.awkward import TABLES, assert_draws

BEETLES = rk.load("beetles")


def beetles(**more):
    return rk.explore.bootstrap("WtLoss ~ Humid", BEETLES, **more)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(1, 5000), st.integers(0, 99))
def test_the_line_and_the_dots_belong_to_the_latest_resample(draws, seed):
    w = beetles(draws=draws, seed=seed)
    rows = w.resample
    assert len(rows) == 9 and rows.equals(BEETLES.loc[rows.index])
    assert w.readouts["slope"] == pytest.approx(np.polyfit(rows.Humid, rows.WtLoss, 1)[0])
    rings, dots = (mark for mark in w.scene.panels[0].marks if isinstance(mark, Points))
    assert set(rings.x) == set(BEETLES.Humid) - set(rows.Humid)
    assert (dots.size / rings.size) ** 2 == pytest.approx(rows.groupby("Humid").size().to_numpy())


@pytest.mark.parametrize("method", ["least_squares", "lad", "major", "standardized"])
def test_the_numbers_are_those_of_the_same_seed_in_code(method):
    w = beetles(draws=1020, method=method, level=0.9, seed=7)
    slopes = rk.bootstrap(w.fit, 1020, seed=7).samples["Humid"]
    expected = [np.std(slopes, ddof=1), *np.percentile(slopes, [5, 95])]
    assert [w.readouts[name] for name in ("se", "lower", "upper")] == pytest.approx(expected)


@pytest.mark.parametrize(("method", "se"), [("lad", 0.0049), ("major", 0.0033)])
def test_standard_errors_are_near_those_of_r(method, se):
    assert beetles(draws=5000, method=method).readouts["se"] == pytest.approx(se, rel=0.08)


def test_limits_wait_until_a_slope_can_lie_beyond_them():
    assert beetles(draws=39).readouts["lower"] == "not yet"
    assert beetles(draws=40).readouts["lower"] < -0.0532


def test_resamples_with_no_line_are_counted():
    w = rk.explore.bootstrap("y4 ~ x4", rk.load("anscombe"), draws=2000)
    left_out = int(w.scene.note.partition(": ")[2].partition(".")[0])
    assert left_out / 2000 == pytest.approx((10 / 11) ** 11, abs=0.03)


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables_are_drawn(name):
    w = rk.explore.bootstrap("y ~ x", TABLES[name], draws=50)
    assert_draws(w)
    assert np.isfinite(w.readouts["se"]) or "does not vary" in w.scene.note


def test_size_has_its_limits():
    with pytest.raises(rk.DataError, match="at most 200"):
        rk.explore.bootstrap("y ~ x", TABLES["many"], draws=201)
    with pytest.raises(rk.DataError, match="at most 20,000"):
        rk.explore.bootstrap(x=range(20_001), y=range(20_001))


@pytest.mark.parametrize("bad", [{"draws": -1}, {"method": "x"}, {"methods": ["x"]}, {"level": 95}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError, match=next(iter(bad))):
        beetles(**bad)


def test_an_axis_with_no_slope_says_why():
    w = rk.explore.bootstrap(x=[1, 2, 3, 4], y=[1, 2, 2, 1], method="standardized", draws=50)
    assert "r is 0" in w.scene.note and np.isnan([w.readouts["estimate"], w.readouts["se"]]).all()
