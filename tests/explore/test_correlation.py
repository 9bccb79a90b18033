"""`explore.correlation` and its game. Expected values come from NumPy and SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import regression_kit as rk
from regression_kit.explore.state import Grip
from regression_kit.scenes import Boxes, Rule

people = rk.load("sbp")
AWKWARD = {
    "three rows": ([1, 2, 4], [2, 1, 5]),
    "ties": ([1, 1, 1, 2, 2], [3, 3, 4, 4, 4]),
    "timestamps": (1.7e9 + np.arange(6), [1, 3, 2, 5, 4, 6]),
    "tiny and huge": (1e-12 * np.arange(5), 1e15 * np.array([2, 1, 4, 3, 6])),
    "many": tuple(np.random.default_rng(1).normal(size=(2, 20_000))),
}


def marks(w, kind):
    return [mark for mark in w.scene.panels[0].marks if isinstance(mark, kind)]


def press(w, name):
    (button,) = (control for control in w.scene.controls if control.name == name)
    w.update(**button.changes)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 29), st.integers(0, 90), st.integers(80, 250))
def test_the_rectangles_add_up_to_the_covariance(row, x, y):
    w = rk.explore.correlation()
    w.move(row, x=x, y=y)
    age, sbp = w.data.to_numpy(float).T
    every, ringed = marks(w, Boxes)
    areas = (every.x1 - every.x0) * (every.y1 - every.y0)
    assert areas.sum() / 29 == pytest.approx(np.cov(age, sbp)[0, 1])
    assert (ringed.x1, ringed.y1) == (x, y)
    assert w.readouts == pytest.approx(
        {
            "product": (x - age.mean()) * (y - sbp.mean()),
            "products": areas.sum(),
            "covariance": np.cov(age, sbp)[0, 1],
            "sd_x": age.std(ddof=1),
            "sd_y": sbp.std(ddof=1),
            "r": stats.pearsonr(age, sbp).statistic,
        }
    )


def test_in_standard_units_the_covariance_and_the_slope_are_r():
    w = rk.explore.correlation("sbp ~ age", people, standard=True)
    z, r = stats.zscore(people.to_numpy(), ddof=1), people.age.corr(people.sbp)
    expected = {"product": z[0].prod(), "products": 29 * r, "covariance": r, "r": r}
    assert w.readouts == pytest.approx(expected | {"sd_x": 1, "sd_y": 1})
    grid = [rule.x for rule in marks(w, Rule) if rule.dash == "dotted" and rule.x is not None]
    assert grid == pytest.approx(people.age.mean() + np.arange(-3, 4) * people.age.std())
    w.line = True
    assert w.readouts["slope"] == pytest.approx(r)
    w.standard = False
    assert w.readouts["slope"] == pytest.approx(stats.linregress(people.age, people.sbp).slope)


def test_the_numbers_computed_ahead_are_those_of_the_move():
    w = rk.explore.correlation(standard=True, line=True)
    ahead = w.ahead(w.state, Grip("points", 3, np.array([20.0, 70.0]), np.array([200.0, 100.0])))
    w.move(3, x=70, y=100)
    assert {name: ahead[name][1] for name in w.readouts} == pytest.approx(w.readouts)


def test_products_that_cancel_leave_no_rounding_noise():
    time = np.linspace(0, 4, 13)
    w = rk.explore.correlation(x=time, y=4.9 * time * (4 - time))
    assert w.readouts["covariance"] == w.readouts["r"] == 0


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tables(case):
    x, y = AWKWARD[case]
    w = rk.explore.correlation(x=x, y=y, standard=True, line=True)
    assert w.readouts["r"] == pytest.approx(stats.pearsonr(x, y).statistic, rel=1e-6)
    assert ("only the ringed" in w.scene.note) == (case == "many")


def test_a_gap_is_reported_and_the_table_is_left_alone():
    table = pd.DataFrame({"a $b$": [1, 2, None, 4], "<y>": [2.0, 1.0, 7.0, 5.0]})
    before = table.copy()
    w = rk.explore.correlation(data=table, x="a $b$", y="<y>")
    w.move(0, y=0)
    assert len(w.data) == 3 and "left out" in w.scene.note
    assert table.equals(before)


@pytest.mark.parametrize("standard", [False, True])
@pytest.mark.parametrize("constant", ["a", "b"])
def test_a_constant_column_has_no_r(constant, standard):
    table = pd.DataFrame({"a": [1, 2, 3], "b": [2, 1, 5]}).assign(**{constant: 0.1})
    w = rk.explore.correlation("b ~ a", table, standard=standard)
    assert np.isnan(w.readouts["r"])
    assert w.scene.note.startswith(f"{constant} does not vary")
    assert w.plot()._repr_png_()


@pytest.mark.parametrize(
    "bad",
    [
        {"guess": 2},
        {"guesses": [0.5, "high"]},
        {"controls": ["squares"]},
        {"seed": 1.5},
        {"standard": "yes"},
        {"game": True, "revealed": True},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError):
        rk.explore.correlation(**bad)


def test_the_game_hides_r_until_a_guess_is_made_and_keeps_the_score():
    w, misses = rk.explore.correlation(game=True, seed="class"), []
    for guess in (0.5, -0.25, 0.9):
        r = stats.pearsonr(w.data.x, w.data.y).statistic
        assert "r = hidden" in repr(w) and f"{r:.3f}" not in repr(w)
        assert len(w.scene.panels[1].marks[-1].x) == len(misses)  # nor is it in the record
        w.guess = guess
        press(w, "reveal")
        w.guess = 0  # too late to change
        misses.append(abs(guess - r))
        expected = {"guess": guess, "r": r, "miss": misses[-1], "mean_miss": np.mean(misses)}
        assert w.readouts == pytest.approx(expected)
        press(w, "next")
    again = rk.explore.correlation(game=True, seed="class")
    exec(w.code(), {"w": again})
    assert again.data.equals(w.data) and again.readouts == w.readouts
    assert not rk.explore.correlation(game=True, seed=2, guesses=w.guesses).data.equals(w.data)


@pytest.mark.parametrize("seed", range(5))
def test_a_short_game_has_rising_and_falling_clouds(seed):
    w = rk.explore.correlation(game=True, seed=seed)
    seen = []
    for turn in range(6):
        w.guesses = [0] * turn
        seen.append(w.fit.r)
    assert min(seen) < -0.5 and max(seen) > 0.5
