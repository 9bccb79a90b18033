import numpy as np
import pytest
from scipy.optimize import least_squares

import regression_kit as rk
from tests.answers import assert_close, case, each_case, table

NAMES = {"MA": "major", "SMA": "standardized", "RMA": "ranged"}
SETTINGS = [{"method": name} for name in NAMES.values()] + [{"method": "deming", "ratio": 2.5}]
METHODS = pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting["method"])


@each_case("model2")
@pytest.mark.parametrize("name", NAMES)
def test_equals_r(case, name):
    given, want = case["inputs"], case["outputs"]
    ranges = (given["range_x"], given["range_y"]) if name == "RMA" else None
    fit = rk.model2(given["formula"], table(case), method=NAMES[name], ranges=ranges)
    line = want[name]
    got = [fit.n, fit.r, fit.p, fit.intercept, fit.slope]
    np.testing.assert_allclose(
        got, [want["n"], want["r"], want["p_value"], line["intercept"], line["slope"]], 1e-8
    )
    limits, (first, second) = fit.confint(), np.array(line["slope_ci"], dtype=float)
    if first > second:
        # R's limits are the wrong way round: the plausible slopes lie outside them.
        assert limits[["lower", "upper"]].to_numpy().tolist() == [[-np.inf, np.inf]] * 2
        assert "vertical line is plausible" in str(fit)
    elif np.isnan(first):
        assert "every slope is plausible" in str(fit)
    assert_close(limits.iloc[1, -2:], np.sort([first, second]))


@pytest.mark.parametrize(
    ("method", "want"),
    # From smatr 3.4-8's sma(log10(brain) ~ log10(body), mammals, method = ...).
    [
        ("standardized", [0.824574983795368, 0.99288879942978]),
        ("major", [0.829030465140387, 0.99755590405589]),
    ],
)
def test_the_intercepts_limits_equal_smatrs(method, want):
    fit = rk.model2("log10(brain) ~ log10(body)", rk.load("mammals"), method=method)
    assert_close(fit.confint().iloc[0], want)


@each_case("model2")
def test_deming_with_exact_x_is_least_squares(case):
    fit = rk.model2(case["inputs"]["formula"], table(case), method="deming", ratio=1e30)
    assert_close(fit.slope, case["outputs"]["OLS"]["slope"])
    assert_close(fit.confint().iloc[1], case["outputs"]["OLS"]["slope_ci"])
    assert_close(fit.confint().iloc[0], case["outputs"]["OLS"]["intercept_ci"])


def test_worked_example():
    want, beetles = case("worked_examples", "beetles_major_axis")["outputs"], rk.load("beetles")
    assert_close(rk.model2("WtLoss ~ Humid", beetles).coef, [want["intercept"], want["slope"]])
    fraction = rk.model2("WtLoss ~ I(Humid / 100)", beetles)
    assert_close(fraction.slope / 100, want["slope_if_humidity_is_a_fraction"])
    standardized = rk.model2("WtLoss ~ Humid", beetles, method="standardized")
    assert_close(standardized.slope, want["standard_major_axis_slope"])


@pytest.mark.parametrize("name", ["MA", "SMA"])
def test_limits_of_a_negative_slope_are_in_order(name):
    hard = case("hard_cases", "G12")
    want = {key.removeprefix(name.lower()): v for key, v in hard["expected"]["values"].items()}
    fit = rk.model2("y ~ x", table(hard), method=NAMES[name])
    assert_close(fit.coef, [want["_intercept"], want["_slope"]], 1e-9)
    limits = fit.confint()
    assert_close(limits.loc["x"], want["_slope_ci"], 1e-9)
    assert ((limits.lower < fit.coef) & (fit.coef < limits.upper)).all()


@pytest.mark.parametrize("ratio", [0.05, 1, 7])
def test_deming_equals_a_search_for_the_true_x(ratio):
    data = table(case("hard_cases", "G12"))
    x, y = data.x.to_numpy(), data.y.to_numpy()

    def errors(guess):
        a, b, true_x = guess[0], guess[1], guess[2:]
        return np.append(x - true_x, (y - a - b * true_x) / np.sqrt(ratio))

    found = least_squares(errors, [0, -1, *x], jac="cs", ftol=1e-15, xtol=1e-15, gtol=1e-15).x
    fit = rk.model2("y ~ x", data, method="deming", ratio=ratio)
    assert_close(fit.coef, found[:2], 1e-7)
    major = rk.model2(x=x, y=y / np.sqrt(ratio))
    assert_close(fit.confint(0.9), major.confint(0.9) * np.sqrt(ratio))


def test_ranges_given_as_numbers():
    data = rk.load("mod2ex3")
    fit = rk.model2("No_eggs ~ Mass", data, method="ranged", ranges=(2, 10))
    assert_close(fit.slope, 5 * rk.model2("I(No_eggs / 10) ~ I(Mass / 2)", data).slope)


@METHODS
def test_degenerate_clouds(setting):
    varied = [1.0, 2, 4, 7]
    upright = rk.model2(x=[0.7] * 4, y=varied, **setting)
    assert upright.coef.isna().all() and upright.confint().isna().all(axis=None)
    assert "x does not vary" in str(upright) and "does not vary" in repr(upright.plot())

    level = rk.model2(x=varied, y=[0.7] * 4, **setting)
    assert level.coef.tolist() == [0.7, 0] and np.isnan(level.r)
    assert "y does not vary" in str(level)

    two = rk.model2(x=[1.5, 4], y=[2.2, 7.1], **setting)
    assert_close(two.coef, [-0.74, 1.96])
    assert two.confint().isna().all(axis=None) and "too few points" in str(two)

    exact = rk.model2(x=varied, y=[1 - 0.3 * x for x in varied], **setting)
    assert_close(exact.confint(), [[1, 1], [-0.3, -0.3]])
    assert "exact" in str(exact)


def test_uncorrelated_clouds():
    wide, tall = [0.1, 0.4, 0.7, 1.0, 1.3], [0.4, 0.1, 0, 0.1, 0.4]
    assert rk.model2(x=wide, y=tall).slope == 0
    square = rk.model2(x=[0.1, 0.1, 0.4, 0.4], y=[0.7, 1.0, 0.7, 1.0])
    for fit in (
        rk.model2(x=tall, y=wide),
        rk.model2(x=wide, y=tall, method="standardized"),
        square,
    ):
        assert np.isnan(fit.slope) and "r is 0" in str(fit)


@METHODS
@pytest.mark.parametrize(("shift", "size"), [(1767225600000, 1), (0, 1e90), (0, 1e-90)])
def test_timestamps_and_extreme_scales(setting, shift, size):
    cars = rk.load("cars")
    plain = rk.model2("dist ~ speed", cars, **setting)
    moved = rk.model2(x=shift + size * cars.speed, y=size * cars.dist, **setting)
    assert_close(moved.confint().iloc[1], plain.confint().iloc[1])
    assert_close(moved.predict()["fit"] / size, plain.fitted)
    assert_close(moved.fitted / size, plain.fitted)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"method": "reduced"}, "'standardized'"),
        ({"method": "SMA"}, "Write method='standardized'"),
        ({"method": "RMA"}, "two meanings"),
        ({"method": "deming"}, "needs ratio="),
        ({"method": "deming", "ratio": -1}, "above 0"),
        ({"ratio": 2}, "only with method='deming'"),
        ({"ranges": "relative"}, "only with method='ranged'"),
        ({"method": "ranged", "ranges": (1, 0)}, "above 0"),
        ({"method": "ranged", "ranges": (1, 2, 3)}, "a pair"),
        ({"method": "ranged", "ranges": "relative"}, "x is negative"),
    ],
)
def test_bad_settings(setting, words):
    with pytest.raises(rk.DataError, match=words):
        rk.model2("y ~ x", table(case("hard_cases", "G12")), **setting)
