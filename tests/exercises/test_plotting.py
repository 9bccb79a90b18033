"""A student's own matplotlib figure, drawn in each of the usual ways."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import pyplot as plt

import regression_kit as rk
from regression_kit.exercises import Mistake, Plot, plotting

TABLE = pd.DataFrame({"age": [3, 1, 2, 5, 4], "mass": [9, 1, 4, 25, 16], "ears": [2, 2, 1, 2, 0]})
X, Y = TABLE.age, TABLE.mass
LABELS = {"xlabel": "Age (years)", "ylabel": "Mass (kg)"}
KEY = {"units": ("year", "kg"), "columns": TABLE}


@pytest.fixture(autouse=True)
def _no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def drawn(x, y, **labels):
    ax = plt.subplots()[1]
    ax.scatter(x, y)
    ax.set(**LABELS | labels)
    return ax


def test_any_handle_on_a_right_plot_passes():
    answer = Plot(X, Y, **KEY)
    assert answer.judge(TABLE.plot.scatter("age", "mass", **LABELS))
    fig, ax = plt.subplots()
    ax.set(**LABELS)
    lines = ax.plot(X[::-1], Y[::-1], "o")
    assert all(answer.judge(each) for each in (ax, fig, plt, lines, lines[0], (fig, ax)))
    ax = drawn(X[:2], Y[:2])
    assert answer.judge(ax.scatter(X[2:], Y[2:]))  # in two colours
    ax = drawn(X, Y)
    ax.scatter([5], [25], s=200)  # one point ringed
    assert answer.judge(ax)
    assert Plot(np.log(X), np.log(Y)).judge(drawn(X, Y, xscale="log", yscale="log"))


@pytest.mark.parametrize(
    ("x", "y", "labels", "said"),
    [
        (Y, X, {}, plotting.SWAPPED),
        (X, Y, {"ylabel": ""}, "y axis has no label"),
        (X, Y, {"xlabel": "age"}, "x axis does not give its units"),
        (X, TABLE.ears, {}, "y axis shows `ears`"),
        (X, Y**2, {}, "Squared."),
        (X + 7, Y, {}, "on the x axis"),
        (X[1:], Y[1:], {}, "4 points, and it should have 5"),
        (sorted(X), Y, {}, "not in their pairs"),
        ([], [], {}, "no points"),
    ],
)
def test_a_wrong_plot_gets_its_diagnosis(x, y, labels, said):
    verdict = Plot(X, Y, [Mistake((X, Y**2), "Squared.")], **KEY).judge(drawn(x, y, **labels))
    assert verdict.status == "wrong" and said in verdict.message
    assert verdict.mistake == (verdict.message if len(x) else "")


def test_the_kits_own_figure_is_not_the_students():
    assert "draw yourself" in Plot(X, Y).judge(rk.lm(x=X, y=Y).plot()).message


def test_a_line_counts_however_it_is_drawn():
    straight, curved = Plot(X, Y, line=6 * X - 7), Plot(X, Y, line=X**2)
    assert straight.judge(drawn(X, Y)).message == plotting.NO_LINE
    for draw, answer, said in [
        (lambda ax: ax.plot(X, 6 * X - 7), straight, ""),
        (lambda ax: ax.plot([0, 6], [-7, 29]), straight, ""),
        (lambda ax: ax.axline((0, -7), slope=6), straight, ""),
        (lambda ax: ax.axhline(0), Plot(X, Y, line=0 * X), ""),
        (lambda ax: ax.plot(X, 5 * X), straight, plotting.OTHER_LINE),
        (lambda ax: ax.plot(sorted(X), sorted(Y)), curved, ""),
        (lambda ax: ax.plot(X, Y), curved, plotting.ZIGZAG),
    ]:
        draw(ax := drawn(X, Y))
        assert answer.judge(ax).message == said


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_jitter_is_asked_for_and_any_seed_will_do(seed):
    heights, random = rk.load("heights"), np.random.default_rng(seed)
    answer = Plot(heights.mother, heights.daughter, jitter=0.5)
    for amount, said in [(0.5, ""), (0.2, ""), (0, plotting.HIDDEN), (4, plotting.SHAKEN)]:
        shaken = heights + random.uniform(-amount, amount, heights.shape)
        assert answer.judge(plotting.Drawing(*shaken.to_numpy().T, ("a", "b"))).message == said
