import tracemalloc

import numpy as np
import pandas as pd
import pytest

import regression_kit as rk
from tests.answers import assert_close, case, each_case, table

SMOOTHERS = pytest.mark.parametrize("smoother", [rk.lowess, rk.loess])


@each_case("lowess")
def test_lowess_equals_r(case):
    given, want, data = case["inputs"], case["outputs"], table(case)
    delta = None if given["delta_is_default"] else given["delta"]
    x, y = given["x"], given["y"]
    fit = rk.lowess(x=x, y=y, data=data, span=given["f"], iterations=given["iter"], delta=delta)
    assert fit.n == want["n"]
    assert_close(fit.fitted, np.interp(data[x], want["x"], want["y"]))
    assert_close(fit.predict(want["x"])["fit"], want["y"])


@each_case("loess", lambda case: case["inputs"]["statistics"] == "exact")
def test_loess_equals_r(case):
    given, want = case["inputs"], case["outputs"]
    robust = given["family"] == "symmetric"
    formula = f"{given['y']} ~ {given['x']}"
    fit = rk.loess(formula, table(case), span=given["span"], degree=given["degree"], robust=robust)
    assert_close(fit.fitted, want["fitted"])
    got = {"s": fit.sigma, "enp": fit.enp, "trace_hat": fit.trace, "n": fit.n}
    got |= {"one_delta": fit._errors.one_delta, "two_delta": fit._errors.two_delta}
    for name, value in got.items():
        assert_close(value, want[name])
    if robust:
        assert_close(fit.robustness, want["robustness_weights"])
    predicted = fit.predict(given["new_x"], se=True)
    assert_close(predicted["fit"], want["predict"]["fit"])
    assert_close(predicted["se"], want["predict"]["se_fit"])
    assert_close(fit.df_residual, want["predict"]["df"])


def test_loess_intervals_use_t_with_r_degrees_of_freedom():
    from scipy.stats import t

    reference = case("loess", "cars_degree_2_gaussian")
    want, s = reference["outputs"]["predict"], reference["outputs"]["s"]
    fit, new = rk.loess("dist ~ speed", rk.load("cars")), reference["inputs"]["new_x"]
    for interval, extra in [("confidence", 0), ("prediction", s)]:
        margin = t.ppf(0.95, want["df"]) * np.hypot(want["se_fit"], extra)
        assert_close(fit.predict(new, interval, 0.9)["upper"], want["fit"] + margin)


@pytest.mark.parametrize(("name", "words"), [("G01", "too few different"), ("G02", "no scale")])
def test_hard_cases(name, words):
    hard = case("hard_cases", name)
    fit = rk.lowess("y ~ x", table(hard), span=0.3, iterations=3, delta=0)
    np.testing.assert_allclose(fit.fitted, hard["expected"]["values"]["fitted"], 1e-7, 1e-12)
    assert words in str(fit)


def test_loess_drops_to_the_degree_that_tied_x_support():
    data = table(case("hard_cases", "G01"))
    for span in (0.3, 0.75, 1):
        fit = rk.loess("y ~ x", data, span=span)
        assert_close(fit.fitted, data.groupby("x").y.transform("mean"))
        assert "lower degree" in str(fit)
        assert_close(fit.sigma, rk.lm("y ~ factor(x)", data).sigma)
    between = rk.loess("y ~ x", data, span=0.3).predict(1.5)["fit"]
    assert_close(between, [data.y[:12].mean()])


def test_robust_loess_keeps_its_first_pass_when_the_scale_is_zero():
    data = table(case("hard_cases", "G02"))
    plain, robust = (rk.loess("y ~ x", data, span=0.3, robust=r) for r in (False, True))
    assert_close(robust.fitted, plain.fitted)
    assert robust.sigma == plain.sigma
    assert "stopped after 0 of 3" in str(robust)


def test_robust_smooths_ignore_an_outlier_from_an_exact_line():
    x = np.arange(30.0)
    y = np.where(x == 14, 500, 2 * x)
    for fit in (rk.lowess(x=x, y=y), rk.loess(x=x, y=y, robust=True)):
        assert_close(fit.fitted, 2 * x)
        assert fit.robustness[14] == 0


def test_a_window_that_holds_only_outliers():
    x = np.repeat(np.arange(10.0), 2)
    y = x + np.tile([-0.1, 0.1], 10) * np.where(x == 4, 500, 1)
    for fit in (rk.lowess(x=x, y=y, span=0.1), rk.loess(x=x, y=y, span=0.1, robust=True)):
        assert_close(fit.fitted, x)
        assert "1 of 10 windows hold only outliers" in str(fit)
    assert fit.predict([3, 4], se=True)["se"].isna().tolist() == [False, True]


@SMOOTHERS
@pytest.mark.parametrize(
    ("shift", "stretch", "size"), [(1767225600000, 60000, 1), (0, 1e-90, 1e90), (0, 1e90, 1e-90)]
)
def test_timestamps_and_extreme_scales(smoother, shift, stretch, size):
    cars = rk.load("cars")
    plain = smoother("dist ~ speed", cars)
    moved = smoother(x=shift + stretch * cars.speed, y=size * cars.dist)
    assert_close(moved.fitted / size, plain.fitted)
    assert_close(moved.held_out_error / size, plain.held_out_error)


@SMOOTHERS
def test_constant_columns_and_two_points(smoother):
    y = [1.0, 2, 3, 4, 5]
    fit = smoother(x=[0.7] * 5, y=y)
    assert_close(fit.fitted, [3] * 5)
    assert "x does not vary" in str(fit)
    assert (smoother(x=y, y=[0.7] * 5, span=1).fitted == 0.7).all()
    assert_close(smoother(x=[1, 4], y=[2, 7], span=1).fitted, [2, 7])


def test_loess_through_every_point_has_no_standard_errors():
    fit = rk.loess(x=[1, 2, 4, 7, 11], y=[3, 1, 4, 1, 5], span=0.8)
    assert_close(fit.fitted, [3, 1, 4, 1, 5])
    assert fit.predict(3, "confidence")[["se", "lower"]].isna().all(axis=None)
    assert "passes through every point" in str(fit)


def test_prediction_beyond_the_data_and_at_missing_values():
    x = np.arange(20.0)
    new = pd.Series([25, np.nan, 3.5], index=list("abc"))
    got = rk.loess(x=x, y=x**2).predict(new, "prediction")
    assert_close(got["fit"], [np.nan, np.nan, 12.25])
    assert got.loc["a"].dropna().tolist() == ["beyond the data: loess stops at the ends"]
    assert_close(rk.loess(x=x, y=x**2).predict([0, 19])["fit"], [0, 361])
    got = rk.lowess(x=x, y=3 * x).predict(new)
    assert_close(got["fit"], [np.nan, np.nan, 10.5])
    assert got["note"].str.contains("beyond").to_dict() == {"a": True, "b": False, "c": False}
    assert rk.loess(x=x, y=x**2).predict([np.nan], se=True).isna().all(axis=None)


@SMOOTHERS
def test_rows_keep_their_labels_and_gaps_are_noted(smoother):
    data = rk.load("cars").astype(float).iloc[::-1]
    data.loc[3, "dist"] = np.nan
    fit = smoother("dist ~ speed", data)
    assert fit.residuals.index.equals(data.index.drop(3))
    assert "1 row was left out" in str(fit)
    assert "residuals" in repr(fit.plot())


@pytest.mark.parametrize(
    ("smoother", "setting"),
    [
        (rk.lowess, {"span": 0}),
        (rk.lowess, {"span": 60}),
        (rk.lowess, {"iterations": 1.5}),
        (rk.lowess, {"delta": -1}),
        (rk.loess, {"span": 75}),
        (rk.loess, {"span": 0.01}),
        (rk.loess, {"degree": 3}),
        (rk.loess, {"robust": "no"}),
    ],
)
def test_bad_settings_are_named(smoother, setting):
    with pytest.raises(rk.DataError, match=next(iter(setting))):
        smoother("dist ~ speed", rk.load("cars"), **setting)


@SMOOTHERS
def test_large_data_need_little_memory(smoother):
    x = np.random.default_rng(1).uniform(size=100_000)
    tracemalloc.start()
    fit = smoother(x=x, y=3 * x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 120e6
    assert_close(fit.fitted, 3 * x)


def test_limits_of_size():
    x = np.arange(20_001.0)
    with pytest.raises(rk.DataError, match="20,000 different values"):
        rk.loess(x=x, y=x).predict(1, se=True)
    with pytest.raises(rk.DataError, match="5,000 different values"):
        rk.loess(x=x[:5001], y=x[:5001]).predict(1, "confidence")
    with pytest.raises(rk.DataError, match="up to 1,000,000 rows"):
        rk.lowess(x=np.ones(1_000_001), y=np.ones(1_000_001))


def test_robust_sigma_where_the_weights_have_flattened_the_pull():
    x = [-0.29, -0.26, -0.24, 1.12, 0.13, 0.36, 0.01, -0.9, 0.17, 0.73]
    y = [-0.9, -0.9, -0.61, 0.07, 1.18, 0.96, -1.33, 1.45, -0.76, 0.27]
    assert_close(rk.loess(x=x, y=y, robust=True).sigma, 0.3717190415)  # from R


def test_an_undefined_sigma_has_a_note():
    rng = np.random.default_rng(0)
    for _ in range(60):
        x, y = rng.normal(size=(2, rng.integers(5, 14)))
        fit = rk.loess(x=x, y=y, robust=True)
        assert np.isfinite(fit.sigma) or fit.notes
