import numpy as np
import pytest
from scipy.optimize import curve_fit
from scipy.special import expit

import regression_kit as rk
from tests.answers import assert_close, case, dataset, each_case, table

CALLS = {
    "exponential_early_census": ("population ~ I(year - 1790)", {"shape": "exponential"}),
    "exponential_census": ("population ~ I(year - 1790)", {"shape": "exponential"}),
    "exponential_decay": ("Voltage ~ Time", {"shape": "exponential"}),
    "logistic_census": ("population ~ I(year - 1790)", {}),
    "logistic_proportions": ("Menarche / Total ~ Age", {"ceiling": 1}),
    "logistic_rat42": ("y ~ x", {}),
    "power_law": ("Volume ~ Girth", {"shape": "power"}),
}
X = np.arange(1.0, 13)
NOISE = np.random.default_rng(3).normal(size=12)


@each_case("nls")
def test_equals_r(case):
    (formula, setting), want = CALLS[case["id"]], case["outputs"]
    fit = rk.curve(formula, table(case), **setting)
    coef, se = fit.coef.to_numpy(copy=True), fit.se.to_numpy(copy=True)
    if case["id"] == "exponential_early_census":  # R fitted a * b^x.
        coef[1], se[1] = np.exp(coef[1]), np.exp(coef[1]) * se[1]
    elif case["id"] == "logistic_rat42":  # NIST's b2 is -a.
        coef[1] *= -1
    else:
        assert_close(fit.t, want["statistic"], 1e-6)
        np.testing.assert_allclose(fit.p, want["p_value"], 1e-4)
    np.testing.assert_allclose([coef, se], [want["estimate"], want["std_error"]], 1e-6)
    assert (fit.n, fit.df_residual, fit.notes) == (want["n"], want["df_residual"], [])
    np.testing.assert_allclose([fit.sigma, fit.rss], [want["sigma"], want["rss"]], 1e-8)
    assert_close(fit.fitted, want["fitted"], 1e-6)


def test_nist_rat42():
    fit = rk.curve("y ~ x", dataset("nist/Rat42"))
    certified = [7.2462237576e01, -2.6180768402e00, 6.7359200066e-02]
    np.testing.assert_allclose(fit.coef, certified, 1e-8)
    np.testing.assert_allclose(fit.se, [1.7340283401e00, 8.8295217536e-02, 3.4465663377e-03], 1e-8)
    assert_close(fit.rss, 8.0565229338, 1e-10)


@pytest.mark.parametrize("name", ["logistic_census", "exponential_census"])
def test_calendar_years_and_timestamps(name):
    data, want = rk.load("uspop"), case("nls", name)["outputs"]
    shape = name.removesuffix("_census")
    years = rk.curve("population ~ year", data, shape=shape)
    stamps = rk.curve(x=1767225600000 + data.year, y=1e-90 * data.population, shape=shape)
    for fit, size in [(years, 1), (stamps, 1e-90)]:
        assert_close(fit.fitted / size, want["fitted"], 1e-6)
        assert_close(fit.coef["b"], want["estimate"][-1], 1e-6)
        assert_close(fit.se["b"], want["std_error"][-1], 1e-6)
    assert np.isnan(stamps.coef["a"]) == (shape == "exponential") == ("to store" in str(stamps))


@pytest.mark.parametrize(
    ("shape", "function", "truth"),
    [
        ("logistic", lambda x, k, a, b: k * expit(a + b * x), (20, 5, -0.9)),
        ("logistic", lambda x, k, a, b: k * expit(a + b * x), (-20, -5, 0.9)),
        ("exponential", lambda x, a, b: a * np.exp(b * x), (30, -0.8)),
        ("exponential", lambda x, a, b: a * np.exp(b * x), (-2, 0.3)),
        ("power", lambda x, a, b: a * x**b, (20, -1.5)),
    ],
)
def test_falling_curves_and_y_below_zero(shape, function, truth):
    y = function(X, *truth) + NOISE
    assert y.min() < 0
    fit = rk.curve(x=X, y=y, shape=shape)
    want, covariance = curve_fit(function, X, y, truth, ftol=1e-14, xtol=1e-14)
    np.testing.assert_allclose([fit.coef, fit.se], [want, np.sqrt(covariance.diagonal())], 1e-5)
    slopes = [
        (function(4, *want + 1e-7 * e) - function(4, *want)) / 1e-7 for e in np.eye(len(want))
    ]
    assert_close(fit.predict(4)["se"], [np.sqrt(slopes @ covariance @ slopes)], 1e-4)


def test_a_power_curve_takes_x_of_zero_but_not_below():
    fit = rk.curve(x=X - 1, y=3 * (X - 1) ** 0.5, shape="power")
    assert_close(fit.coef, [3, 0.5])
    assert fit.fitted[0] == 0 and fit.t.isna().all() and "exact" in str(fit)
    with pytest.raises(rk.DataError, match="new x is negative"):
        fit.predict(-1)
    with pytest.raises(rk.DataError, match="x is negative in row 0"):
        rk.curve(x=X - 2, y=X, shape="power")
    falling = rk.curve(x=X - 1, y=100 / X**2, shape="power")
    assert falling.coef.isna().all() and "x = 0" in falling.notes[0]


@pytest.mark.parametrize(
    ("x", "y", "setting", "words"),
    [
        (X, np.exp(X / 3), {}, "no sign of a ceiling"),
        (X, np.exp(X**2 / 30), {}, "no sign of a ceiling"),
        (X, X > 5, {}, "sudden jump"),
        (X, X > 5, {"ceiling": 1}, "sudden jump"),
        (X, X + 5, {"ceiling": 1}, "units agree"),
        (X, X == 12, {"shape": "exponential"}, "sudden jump"),
        (X, 0 * X + 3, {}, "y does not vary"),
        (X, 0 * X, {"shape": "power"}, "y does not vary"),
        (0 * X + 3, X, {"shape": "exponential"}, "x does not vary"),
        (0 * X, X, {"shape": "power"}, "x does not vary"),
        (X % 2, X, {}, "needs 3 different values"),
    ],
)
def test_no_curve_is_best(x, y, setting, words):
    fit = rk.curve(x=x, y=1.0 * y, **setting)
    assert words in " ".join(fit.notes)
    assert fit.coef.isna().all() and fit.se.isna().all() and fit.fitted.isna().all()
    assert fit.predict(3, "confidence").isna().all(axis=None)
    assert "NaN" in str(fit) and "undefined" in repr(fit.plot())


def test_two_points_and_constant_y():
    two = rk.curve(x=[0, 1], y=[2, 6], shape="exponential")
    assert_close(two.coef, [2, np.log(3)])
    assert two.confint().isna().all(axis=None) and "too few points" in str(two)
    assert_close(rk.curve(x=X, y=0 * X + 0.7, shape="exponential").coef, [0.7, 0])


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"shape": "gompertz"}, "'logistic'"),
        ({"ceiling": 0}, "above 0"),
        ({"shape": "power", "ceiling": 1}, "only with shape='logistic'"),
    ],
)
def test_bad_settings(setting, words):
    with pytest.raises(rk.DataError, match=words):
        rk.curve(x=X, y=X, **setting)


@pytest.mark.parametrize(
    ("formula", "name", "shape", "want"),
    # From R's confint(nls(...)), which interpolates, and so is good to about four digits.
    [
        (
            "population ~ year",
            "uspop",
            "logistic",
            [[381.494, 536.939], [-46.5863, -39.1108], [0.0196131, 0.0237188]],
        ),
        ("dist ~ speed", "cars", "power", [[0.167714, 1.77200], [1.17422, 1.96929]]),
        ("dist ~ speed", "cars", "exponential", [[6.05489, 13.8919], [0.0719165, 0.112898]]),
    ],
)
def test_limits_equal_r(formula, name, shape, want):
    np.testing.assert_allclose(rk.curve(formula, rk.load(name), shape=shape).confint(), want, 5e-4)


def test_a_ceiling_that_the_data_do_not_bound():
    limits = rk.curve("dist ~ speed", rk.load("cars")).confint()
    assert limits.upper["K"] == np.inf and limits.lower["a"] == -np.inf
    assert np.isfinite(limits.loc["b"]).all()
