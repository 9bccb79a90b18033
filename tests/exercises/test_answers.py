"""The sorts of answer: every sensible form passes, and nothing gives a traceback."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.exercises import (
    AllThatApply,
    Choice,
    Function,
    Mistake,
    Model,
    Names,
    Number,
    Values,
)

SLOPE = Number(0.54153, [Mistake(0.45822, "swapped"), Mistake(0.24814, "squared")])


@pytest.mark.parametrize(
    "answer",
    [
        *(0.54153, 0.5415, 0.542, 0.541, 0.54, "0.54", " 0.542 "),
        *(np.float32(0.5415), np.array(0.54), np.array([[0.54]]), [0.54]),
        *(pd.Series([0.5415], ["mother"]), pd.DataFrame([[0.5415]])),
        *(Fraction(54, 100), Decimal("0.5415")),
    ],
    ids=repr,
)
def test_a_right_number_passes_in_any_form(answer):
    assert SLOPE.judge(answer)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.458, "swapped"),
        (0.25, "squared"),
        (0.5, "three significant digits"),
        (0.55, "three significant digits"),
        (-0.5415, "sign"),
        (54.15, "100 times too large"),
        ((0, 54), "decimals with a point"),
        (pd.Series([30.0, 0.54]), "2 values"),
        (pd.Series([1.0]).mean, "brackets"),
        ("steep", "the text `steep`"),
        (True, "one number"),
        (1j, "one number"),
        (np.nan, "missing value"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_number_is_told_why(answer, words):
    verdict = SLOPE.judge(answer)
    assert not verdict and words in verdict.message


def test_a_whole_result_is_pointed_only_to_names_that_it_has():
    cars = rk.load("cars")
    fit = rk.lm("dist ~ speed", cars)
    assert "such as `.r` or `.slope`." in SLOPE.judge(fit).message
    assert "such as `.slope`." in SLOPE.judge(rk.lad("dist ~ speed", cars)).message
    assert "Print it" in SLOPE.judge(rk.bootstrap(fit, seed=1)).message


def test_a_rounding_that_a_mistake_shares_asks_for_more_digits():
    r = Number(0.99721, [Mistake(0.99443, "squared")])
    assert r.judge(0.997) and r.judge(0.9972)
    assert r.judge(0.994).message == "squared"
    assert "more digits" in Number(0.9812, [Mistake(0.9794, "other")]).judge(0.98).message


def test_a_coarse_rounding_of_the_right_answer_is_not_called_a_mistake():
    assert "more digits" in Number(0.008912, [Mistake(0.008956, "other")]).judge(0.009).message
    assert Number(6.48).judge(6.5)


def test_a_count_must_be_exact():
    count = Number(1381, within=0)
    assert count.judge(np.int64(1381)) and not count.judge(1380)


@given(st.floats(1e-12, 1e12), st.sampled_from([-1, 1]), st.integers(3, 8))
def test_any_number_passes_when_rounded_and_fails_when_a_tenth_off(size, sign, digits):
    answer = Number(sign * size)
    assert answer.judge(float(f"{sign * size:.{digits}g}"))
    assert not answer.judge(sign * size * 1.1)


def test_values_go_by_label_or_by_order():
    means = pd.Series([62.01, 64.37, 66.9], [58.5, 63.5, 67.5])
    answer = Values(means, [Mistake(means.to_numpy()[::-1], "reversed")])
    assert answer.judge(means[::-1]) and answer.judge([62.0, 64.4, 66.9])
    assert answer.judge(means.to_frame())
    assert answer.judge([66.9, 64.37, 62.01]).message == "reversed"
    assert "3 numbers" in answer.judge([62.01, 64.37]).message


def test_letters():
    one = Choice("b", {"a": "no"})
    assert all(one.judge(answer) for answer in ("b", "B", " (b) ", "b.", ["b"], np.str_("b")))
    assert one.judge("A").message == "no"
    assert '`"a"`, `"b"`' in one.judge(2).message
    several = AllThatApply({"a": "first", "c": "third"}, {"b": "second", "d": "fourth"})
    assert all(several.judge(answer) for answer in ("ac", "C, A", "a and c", ["a", "C"], {*"ac"}))
    assert "third" in several.judge("a").message
    assert "second" in several.judge("abc").message


def test_names():
    answer = Names(["Maine", "Calif"], also=[["Maine", "California"]])
    assert answer.judge("calif, MAINE") and answer.judge(pd.Index(["California", "Maine"]))
    assert "2 names" in answer.judge("Maine").message
    assert Names(11).judge(np.float64(11))


def test_functions():
    answer = Function(np.mean, [([1.0, 2, 6],)], [Mistake(np.median, "median")])
    assert answer.judge(lambda v: sum(v) / len(v))
    assert Function(np.log, [(2,), (7,)]).judge(lambda v: round(np.log(v), 3))
    assert not Function(np.log, [(2,), (7,)]).judge(lambda v: round(np.log(v), 1))
    assert answer.judge(lambda v: sorted(v)[1]).message == "median"
    assert answer.judge(lambda v: ...).status == "not yet"
    assert "return" in answer.judge(lambda v: v.clear()).message
    assert "ZeroDivisionError" in answer.judge(lambda v: 1 / 0).message
    assert "`v = [1, 2, 6]` your function gives `6`, and it should give `3`" in (
        answer.judge(lambda v: max(v)).message
    )


def test_a_model_may_be_spelt_any_way():
    cars = rk.load("cars")
    swapped = Mistake(rk.lm("speed ~ dist", cars), "swapped")
    answer = Model(rk.lm("dist ~ speed + I(speed^2)", cars), [swapped])
    assert answer.judge(rk.lm("dist ~ poly(speed, 2)", cars[::-1]))
    assert answer.judge(rk.lm(x=cars.dist, y=cars.speed)).message == "swapped"
    assert "uses 9 rows" in answer.judge(rk.lm("dist ~ speed", cars[:9])).message


def test_a_model_may_come_from_statsmodels():
    cars = rk.load("cars")
    assert rk.check("polynomial.quadratic", smf.ols("dist ~ speed + I(speed**2)", cars).fit())
    assert rk.check("polynomial.quadratic", smf.glm("dist ~ speed + I(speed**2)", cars).fit())
    line = smf.ols("dist ~ speed", cars)
    assert "straight line" in rk.check("polynomial.quadratic", line.fit()).message
    assert "`.fit()`" in rk.check("polynomial.quadratic", line).message
    means = cars.groupby("speed").dist.agg(["mean", "count"]).reset_index()
    assert rk.check("anova.weights", smf.wls("mean ~ speed", means, weights=means["count"]).fit())
    assert not rk.check("anova.weights", smf.ols("mean ~ speed", means).fit())


def test_a_students_text_stays_text():
    shown = rk.check("start.prediction", "`<img src=x>`\n\n# big")._repr_markdown_()
    assert "`'<img src=x>' # big`" in shown


def test_hints_come_in_stages_and_unknown_ids_are_refused():
    assert "Hint 2" not in rk.hint("start.rows", 1).text
    assert "rk.solution" in rk.hint("start.rows", 2).text
    with pytest.raises(rk.DataError, match=r"Did you mean 'start\.rows'"):
        rk.check("start.row", 1)
    with pytest.raises(rk.DataError, match="Did you mean 'start'"):
        rk.hint("strat.rows")


def test_what_was_built_stays_in_the_notebook_as_a_picture():
    challenge = rk.explore.points("sbp ~ age", rk.load("sbp"))
    challenge.move(17, y=230)
    shown = rk.check("start.weaken", challenge)._repr_markdown_()
    assert "data:image/png;base64," in shown
    other = rk.explore.points("pres ~ bp", rk.load("forbes"))
    assert "own explorer" in rk.check("start.weaken", other).message
