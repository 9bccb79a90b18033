"""Textbook calculations that belong to no one estimator."""

import numpy as np
import pytest

import regression_kit as rk
from tests.answers import assert_close, case


def example(name):
    found = case("worked_examples", name)
    return found["inputs"], found["outputs"]


def test_the_normal_table_and_its_rule_of_thumb():
    standard = rk.from_summary(mean_x=0, sd_x=1, mean_y=0, sd_y=1, r=0)
    areas = example("normal_table")[1] | example("rule_of_thumb")[1]
    z = [float(name.partition("_")[2]) for name in areas]
    assert_close(2 * standard.percentile_in_slice(x=0, y=z) - 100, list(areas.values()))


def test_five_distances():
    given, want = example("five_distances")
    fit = rk.lm("y ~ 1", {"y": given["distances"]})
    got = [fit.residuals.sum(), fit.residuals.abs().sum(), fit.rss]
    assert_close(got, [want["sum"], want["sum_absolute"], want["sum_of_squares"]])


def test_grade_inflation():
    given, want = example("grade_inflation")
    semester = np.arange(10)
    fit = rk.lm(x=semester, y=given["gpa_fall_1993"] + given["slope_per_semester"] * semester)
    far_off = [want["semesters_to_spring_2058"], want["semesters_to_4"]]
    assert_close(fit.predict(far_off).fit, [want["gpa_spring_2058"], 4])


def test_aspirin_and_antacid():
    given, want = example("aspirin")
    s, t = np.indices((3, 3)).reshape(2, -1)
    pain = given["intercept"] + given["per_aspirin"] * s + given["per_antacid"] * t
    coef = rk.lm("pain ~ s + t", {"pain": pain, "s": s, "t": t}).coef
    assert_close(-coef["s"] / coef["t"], want["antacid_that_cancels_one_aspirin"])


def test_the_blood_pressure_data():
    want, people = example("sbp_data")[1], rk.load("sbp")
    got = {"n": len(people), "youngest_age": people.age.min()}
    for column, values in people.items():
        got[f"mean_{column}"] = values.mean()
        got |= {f"{column}_{row}": values[row - 1] for row in (1, 2, 30)}
    assert got == pytest.approx(want)
