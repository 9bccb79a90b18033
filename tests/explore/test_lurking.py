"""The lurking explorer, against statsmodels and the formula for a partial correlation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.scenes import Curve


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(0, 999), st.integers(5, 60), st.sampled_from([1e-30, 1, 1e30]))
def test_taking_all_of_it_out_gives_the_partial_correlation(seed, n, scale):
    z, x, y = np.random.default_rng(seed).normal(size=(3, n)).cumsum(axis=0)
    (_, xy, xz), (_, _, yz), _ = np.corrcoef([x, y, z])
    w = rk.explore.lurking(x=scale * x, y=y, third=scale * z, reveal=True)
    assert w.readouts["r"] == pytest.approx(xy)
    w.removed = 1
    assert w.readouts["r"] == pytest.approx((xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2)))
    assert w.readouts["r_before"] == pytest.approx(xy) and w.fit.r == pytest.approx(w.readouts["r"])


def test_groups_slide_together_and_keep_their_own_slopes():
    birds, formula = rk.load("penguins"), "bill_depth_mm ~ bill_length_mm"
    w = rk.explore.lurking(formula, birds, third="species", reveal=True)
    slopes = [smf.ols(formula, rows).fit().params.iloc[1] for _, rows in birds.groupby("species")]
    means = birds.groupby("species").bill_depth_mm.mean()
    for removed in (0, 0.4, 1):
        w.removed = removed
        lines = [mark for mark in w.scene.panels[0].marks if isinstance(mark, Curve)]
        assert [np.diff(m.y)[0] / np.diff(m.x)[0] for m in lines] == pytest.approx(slopes)
        wanted = means + removed * (birds.bill_depth_mm.mean() - means)
        assert list(w.data.groupby("species").bill_depth_mm.mean()) == pytest.approx(list(wanted))
    within = smf.ols(f"{formula} + species", birds).fit().params["bill_length_mm"]
    assert w.readouts["slope"] == pytest.approx(within)


X, Y = np.array([1.0, 2, 4, 5, 7, 9]), np.array([2.0, 1, 5, 4, 9, 7])


@pytest.mark.parametrize(
    "third",
    [
        [3] * 6,
        ["a"] * 6,
        list("aaaaab"),
        [True, False] * 3,
        [1, None, 2, 2, 2, 9],
        ["a", None, "b", "b", "a", "a"],
        pd.Categorical(list("aabbbb"), list("cab")),
        pd.date_range("2020", periods=6),
    ],
    ids=str,
)
def test_any_sort_of_third_variable(third):
    table = pd.DataFrame({"a b": X, "$y$": Y, "<z>": third})
    w = rk.explore.lurking(data=table, x="a b", y="$y$", third="<z>", reveal=True, removed=1)
    kept = table.dropna()
    z = kept["<z>"]
    if z.dtype.kind in "fiM":
        design = np.column_stack([np.ones(len(z)), (z - z.min()) / ((z.max() - z.min()) or 1)])
    else:
        design = pd.get_dummies(z).to_numpy(float)
    values = kept.iloc[:, :2].to_numpy()
    left = values - design @ np.linalg.lstsq(design, values)[0]
    assert w.fit.r == pytest.approx(np.corrcoef(left.T)[0, 1]) and w.plot()._repr_png_()


def test_nothing_left_is_undefined_and_not_rounding_noise():
    w = rk.explore.lurking(x=X, y=Y, third=0.1 * X + 7, removed=1)
    assert np.isnan(w.readouts["r"]) and "x does not vary once" in w.scene.note


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "Name one third variable"),
        ({"third": ["frac", "ratio"]}, "Name one third variable"),
        ({"third": "frak"}, "Did you mean 'frac'"),
        ({"third": "state"}, "At most 6 groups"),
        ({"third": "expend"}, "expend"),
        ({"third": "frac", "removed": 50}, "at most 1"),
    ],
)
def test_bad_input_is_refused(keywords, message):
    with pytest.raises(rk.DataError, match=message):
        rk.explore.lurking("sat ~ expend", rk.load("sat"), **keywords)


def test_a_sorted_table_shows_no_streak_within_a_group():
    x = np.arange(200.0)
    w = rk.explore.lurking(x=x, y=np.sin(x), third=["a", "b"] * 100, reveal=True)
    for dots in w.scene.panels[1].marks[:2]:
        assert abs(np.corrcoef(dots.x, dots.y)[0, 1]) < 0.3
