"""The numbers that textbooks print for a simple regression, and our summary of them."""

import numpy as np
import pytest

import regression_kit as rk
from regression_kit.stats.distributions import t_critical
from regression_kit.stats.moments import Moments
from tests import answers
from tests.answers import assert_close


def quantities(fit):
    table = fit.anova()
    found = {
        name: getattr(fit, name)
        for name in ["n", "intercept", "slope", "r", "r_squared", "adj_r_squared", "df_residual"]
    }
    for name in ["se", "t", "p"]:
        found[f"intercept_{name}"], found[f"slope_{name}"] = getattr(fit, name)
    for name, column in {"df": "df", "ss": "sum_sq", "ms": "mean_sq"}.items():
        found[f"{name}_model"], found[f"{name}_error"] = table[column]
        found[f"{name}_total"] = table[column].sum()
    quartiles = np.quantile(fit.residuals, [0, 0.25, 0.5, 0.75, 1])
    found |= {
        f"residual_{name}": value
        for name, value in zip(["min", "q1", "median", "q3", "max"], quartiles, strict=True)
    }
    return found | {
        "residual_se": fit.sigma,
        "s": fit.sigma,
        "rms_error_n": fit.rms_error,
        "f": fit.f_test.f,
        "f_p": fit.f_test.p,
        "anova_f": table.f.iloc[0],
        "r_squared_percent": 100 * fit.r_squared,
        "adj_r_squared_percent": 100 * fit.adj_r_squared,
        "largest_residual": fit.residuals.max(),
        "largest_rstudent": fit.influence().studentized.max(),
    }


def check(name, got):
    for key, want in answers.case("worked_examples", name)["outputs"].items():
        assert got[key] == pytest.approx(want, rel=1e-8, abs=1e-12 if want == 0 else 0), key


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("beetles_summary", "WtLoss ~ Humid"),
        ("beetles_add_one", "WtLoss ~ I(Humid + 1)"),
        ("sbp_regression", "sbp ~ age"),
    ],
)
def test_summaries(name, formula):
    check(name, quantities(rk.lm(formula, answers.table(answers.case("worked_examples", name)))))


@answers.each_case("worked_examples", lambda case: case["id"].startswith("five_points"))
def test_five_points(case):
    x, y = (np.array(case["inputs"][name], float) for name in "xy")
    cloud = Moments.of(x, y)
    sums = {"sum_x": 5 * cloud.mean_x, "sum_y": 5 * cloud.mean_y, "sp_xy": cloud.sxy}
    check(case["id"], quantities(rk.lm(x=x, y=y)) | sums | {"ss_x": cloud.sxx, "ss_y": cloud.syy})


def test_forbes():
    forbes = answers.dataset("forbes")
    logged = quantities(rk.lm("log10(pres) ~ bp", forbes))
    logged = {f"log10_{name}": value for name, value in logged.items()}
    check("forbes", quantities(rk.lm("pres ~ bp", forbes)) | logged)


def test_anscombe():
    got = {}
    for k in range(1, 5):
        found = quantities(rk.lm(f"y{k} ~ x{k}", answers.dataset("anscombe")))
        got |= {f"{name}_{k}": value for name, value in found.items()}
        got[f"var_y_{k}"] = found["ss_total"] / 10
    check("anscombe", got)


def test_extrapolating_from_two_heights():
    fit = rk.lm("height_m ~ year", answers.case("worked_examples", "two_heights")["inputs"])
    heights = {f"height_{year}": fit.predict(year).fit[0] for year in (1977, 1980)}
    check("two_heights", heights | {"growth_per_year": fit.slope})


def test_intervals():
    fit = rk.lm("WtLoss ~ Humid", answers.dataset("beetles"))
    got = {"t_critical": t_critical(0.95, fit.df_residual)}
    got["slope_lower"], got["slope_upper"] = fit.confint().loc["Humid"]
    got["fit"], got["se_fit"], got["conf_lower"], got["conf_upper"] = fit.predict(
        4, "confidence"
    ).loc[0]
    *_, got["pred_lower"], got["pred_upper"] = fit.predict(4, "prediction").loc[0]
    check("beetles_intervals", got)


def test_blood_pressure():
    sbp = answers.dataset("sbp")
    fit, without = rk.lm("sbp ~ age", sbp), rk.lm("sbp ~ age", sbp.drop(1))
    found = rk.correlation("sbp ~ age", sbp)
    check(
        "sbp_correlation",
        {"r": found.r, "p": found.p, "t": found.statistic, "r_from_r_squared": fit.r},
    )
    got = {f"{name}_without": value for name, value in quantities(without).items()}
    check("sbp_outlier", got | {"rstudent_of_47_220": fit.influence().studentized[1]})


def test_liquor_and_churches():
    data, want = answers.dataset("churches"), answers.case("worked_examples", "churches")["outputs"]
    partial = rk.correlation("liquor ~ churches", data, given="city_size")
    pairs = ["liquor ~ churches", "liquor ~ city_size", "churches ~ city_size"]
    fewer = [
        rk.correlation(pairs[0], data[data.restored == 0], given=held).r
        for held in (None, "city_size")
    ]
    got = [*(rk.correlation(pair, data).r for pair in pairs), partial.r, partial.p, *fewer]
    assert_close(got, list(want.values()))


def test_the_summary_is_laid_out_like_rs():
    assert repr(rk.lm("dist ~ speed", answers.dataset("cars"))) == (
        "Linear model: dist ~ speed  (50 rows)\n"
        "\n"
        "Residuals:\n"
        "     Min      1Q  Median     3Q    Max\n"
        "  -29.07  -9.525  -2.272  9.215  43.20\n"
        "\n"
        "Coefficients:\n"
        "             Estimate  Std. Error  t value  Pr(>|t|)\n"
        "(Intercept)   -17.579      6.7584   -2.601    0.0123  *\n"
        "speed          3.9324     0.41551    9.464  1.49e-12  ***\n"
        "---\n"
        "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1\n"
        "\n"
        "Residual standard error: 15.38 on 48 degrees of freedom\n"
        "Multiple R-squared: 0.6511,  Adjusted R-squared: 0.6438\n"
        "F-statistic: 89.57 on 1 and 48 DF,  p-value: 1.49e-12"
    )


def test_a_slope_of_zero_shows_no_rounding_noise():
    x = np.array([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3])
    text = str(rk.lm(x=x + 0.7, y=x**2))
    assert "e-" not in text and "R-squared: 0," in text and "F-statistic: 0 " in text


def test_a_tiny_real_slope_is_shown():
    assert "2.0000e-30" in str(rk.lm(x=[0, 1e30, 2e30], y=[0, 3, 4]))
