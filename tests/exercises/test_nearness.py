"""Rounding, in both directions: it never costs a right answer, nor rescues a wrong one."""

import numpy as np
import pytest

import regression_kit as rk
from regression_kit.exercises import Mistake, Number, Parts, Values
from regression_kit.exercises.checker import exercises_of
from tests.lessons import NAMES

# 2084.8 is 2080 to three digits, but nobody rounds a year so.
ROUNDS_TO_THE_KEY = {("lurking.grades", "The slope is given, so r plays no part.")}


def rounded(values, digits):
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))(np.asarray(values, float))


@pytest.mark.parametrize("digits", [3, 4])
@pytest.mark.parametrize("lesson", NAMES)
def test_every_number_of_a_lesson_survives_rounding_and_no_mistake_does(lesson, digits):
    for key, exercise in exercises_of(lesson).items():
        whole = exercise.answer
        for answer in whole.parts.values() if isinstance(whole, Parts) else [whole]:
            if not isinstance(answer, Number | Values):
                continue
            right = answer.value if isinstance(answer, Number) else answer.values
            assert answer.judge(rounded(right, digits)), key
            for mistake in answer.mistakes:
                verdict = answer.judge(rounded(mistake.answer, digits))
                assert not verdict or (key, mistake.says) in ROUNDS_TO_THE_KEY, key
                named = {each.says for each in answer.mistakes if each.says in verdict.message}
                assert named <= {mistake.says}, key


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("testing.correlation", 4.00),
        ("robust.missed", 0.967**30),
        ("forbes.pressure", np.exp(3.19)),
        ("forbes.slope", 0.0205 / 2.303),
        ("testing.claim", 0.0876),  # t = 1.77
        ("anova.interval", [53.2 - 1.68 * 15.6, 53.2 + 1.68 * 15.6]),
        ("growth.half_way", 20.84 / 1.595),
        ("growth.power", 10**0.75),
        ("multiple.vif", 1 / (1 - 0.762)),
    ],
)
def test_rounding_on_the_way_is_allowed(key, answer):
    assert rk.check(key, answer)


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("model2.limits", [1.0, 1.1]),
        ("anscombe.dino", -0.064),  # the r of the set "away"
        ("growth.half_way", 13.08),  # an age in the table
        ("robust.missed", 0.36),
        ("robust.missed", np.exp(-1)),
        ("least_squares.share", 0.97),
        ("lurking.averages", 1),
        ("least_squares.shift", [137.5, 1]),
        ("anova.excel", [-1, 0.297, 0.00326]),
        ("testing.interval", [-0.061, -0.046]),  # so is the interval on 8 degrees of freedom
    ],
)
def test_too_few_digits_or_a_number_from_nearby_fails(key, answer):
    assert not rk.check(key, answer)


def test_bootstrap_limits_pass_for_any_seed_but_only_at_their_level():
    fit = rk.model2("daughter ~ mother", rk.load("heights"), method="standardized")
    for seed in range(8):
        boot = rk.bootstrap(fit, seed=seed)
        right = boot.confint().loc["mother"]
        assert rk.check("model2.limits", right) and rk.check("model2.limits", rounded(right, 3))
        for level in (0.9, 0.99):
            verdict = rk.check("model2.limits", boot.confint(level).loc["mother"])
            assert not verdict and f"{level:.0%}" in verdict.message


def test_a_mistake_is_named_only_where_nothing_else_explains_the_number():
    answer = Number(6.48, [Mistake(6, "whole"), Mistake(4.74, "first"), Mistake(4.71, "second")])
    assert answer.judge(4.74).message == "first"
    assert "More than one slip" in answer.judge(4.7).message
    assert answer.judge(6).message == "If you have rounded, give more digits. If not: whole"
