import pytest

import regression_kit as rk
from tests import answers
from tests.answers import assert_close


@answers.each_case("nested")
def test_nested_fits_equal_r(case):
    small, large = (rk.lm(formula, answers.table(case)) for formula in case["inputs"].values())
    table, want = small.anova(large), case["outputs"]
    assert_close(table.df_residual, want["df_residual"])
    assert_close(table.rss, want["rss"])
    for column in ["df", "sum_sq", "f", "p"]:
        assert_close(table[column], [None, want["p_value" if column == "p" else column]])
    assert large.anova(small).equals(table)


def test_a_line_is_nested_in_an_orthogonal_polynomial():
    cars = answers.dataset("cars")
    table = rk.lm("dist ~ speed", cars).anova(rk.lm("dist ~ poly(speed, 2)", cars))
    assert_close(table.f.iloc[1], answers.case("nested", "cars_quadratic")["outputs"]["f"])


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("Ozone ~ Wind", "Ozone ~ Wind + Solar.R", "different rows: 116 and 111"),
        ("Ozone ~ Wind", "log(Ozone) ~ Wind + Temp", "same response"),
        ("Ozone ~ Wind", "Ozone ~ Temp + Month", "not a special case"),
        ("Ozone ~ Wind", "Ozone ~ Wind + Temp + Month - 1", "not a special case"),
        ("Ozone ~ Wind", "Ozone ~ I(2 * Wind)", "same model"),
    ],
)
def test_fits_that_cannot_be_compared(first, second, words):
    data = answers.dataset("airquality")
    with pytest.raises(rk.DataError, match=words):
        rk.lm(first, data).anova(rk.lm(second, data))


def test_weights_must_match():
    cars = answers.dataset("cars")
    with pytest.raises(rk.DataError, match="weights"):
        rk.lm("dist ~ 1", cars).anova(rk.lm("dist ~ speed", cars, weights="speed"))


def test_the_table_says_that_it_is_sequential_and_shows_every_column():
    table = rk.lm("sat ~ expend + frac", rk.load("sat")).anova()
    assert repr(table).splitlines()[0].split() == [
        "sequential",
        "df",
        "sum_sq",
        "mean_sq",
        "f",
        "p",
    ]
    assert "sequential" in table.round(3).to_html()
