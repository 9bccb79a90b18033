"""Expected values come from each curve's formula, from NumPy's `polyfit`, and from R's `nls`."""

import numpy as np
import pytest

import regression_kit as rk

US = rk.load("uspop")
SHAPES = ["exponential", "power", "logistic"]
BOTH = {"straightened_fit": True, "direct_fit": True}


def rms(misses):
    return np.sqrt(np.mean(np.square(misses)))


def census(shape, **settings):
    return rk.explore.curve("population ~ year", US, shape=shape, **settings)


def test_the_students_exponential_and_both_fits():
    w = census("exponential", height=4.0, slope=0.015, **BOTH)
    line, logs = 4 + 0.015 * (US.year - 1895), np.log(US.population)
    best = np.polyfit(US.year, logs, 1)
    assert w.readouts == pytest.approx(
        {
            "own_error": rms(US.population - np.exp(line)),
            "own_straight_error": rms(logs - line),
            "straightened_slope": best[0],
            "straightened_error": rms(US.population - np.exp(np.polyval(best, US.year))),
            "direct_slope": 0.014184,
            "direct_error": 10.218,
        },
        rel=1e-4,
    )


def test_the_ceiling_moves_the_logits_and_not_the_axes():
    w = census("logistic", height=-2.0, slope=0.02, direct_fit=True)
    top = w.scene.panels[0].y.high
    w.ceiling = 600
    line, logits = -2 + 0.02 * (US.year - 1895), np.log(US.population / (600 - US.population))
    assert w.readouts["own_error"] == pytest.approx(rms(US.population - 600 / (1 + np.exp(-line))))
    assert w.scene.panels[1].marks[0].y == pytest.approx(logits.to_numpy())
    assert w.readouts["direct_ceiling"] == pytest.approx(440.83, abs=0.01)
    assert w.scene.panels[0].y.high == top


def test_a_power_curve_passes_through_a_zero_that_has_no_log():
    x = np.array([0, 0.5, 1, 2.0])
    w = rk.explore.curve(x=x, y=3 * x**2, shape="power", height=np.log(3), slope=2, **BOTH)
    assert w.readouts["own_error"] == pytest.approx(0, abs=1e-12)
    assert w.readouts["straightened_slope"] == pytest.approx(2)
    assert "want of a log: row 0" in w.scene.note


def test_a_given_ceiling_has_no_slider_and_the_ends_have_no_logit():
    girls = rk.load("menarche").eval("p = Menarche / Total")
    before = girls.copy()
    w = rk.explore.curve("p ~ Age", girls, ceiling=1, straightened_fit=True)
    inside = girls.query("0 < p < 1")
    slope = np.polyfit(inside.Age, np.log(inside.p / (1 - inside.p)), 1)[0]
    assert w.readouts["straightened_slope"] == pytest.approx(slope)
    assert "rows 0, 1, 2 and 24" in w.scene.note
    assert "ceiling" not in [control.name for control in w.scene.controls]
    assert girls.equals(before) and w.data.equals(girls)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([2, 2, 2], [1, 2, 4]),
        ([0, 0, 0], [1, 2, 4]),
        ([1, 2, 3], [5, 5, 5]),
        ([1, 2, 3, 4], [-1, 0, 0, 2]),
        (1.7e9 + np.arange(5), [1e-30, 3e-30, 4e-30, 8e-30, 9e-30]),
        ([1, 2, 3, 4], [1e90, 1e40, 1e-20, 1e-90]),
        (np.arange(20_000), 1 + np.arange(20_000) ** 0.5),
    ],
)
def test_awkward_data_draw_at_the_ends_of_every_slider(shape, x, y):
    w = rk.explore.curve(x=x, y=y, shape=shape, **BOTH)
    for slider in (control for control in w.scene.controls if hasattr(control, "step")):
        assert slider.low <= getattr(w.start, slider.name) <= slider.high
        for end in (slider.low, slider.high):
            w.update(**{slider.name: end})
            assert w.scene.note or np.isfinite(list(w.readouts.values())).all()


@pytest.mark.parametrize(
    "bad",
    [
        {"shape": "cubic"},
        {"shape": "power", "x": [-1, 2, 3]},
        {"shape": "exponential", "ceiling": 9},
        {"ceiling": 0},
        {"slope": "steep"},
        {"controls": ["span"]},
        {"y": [0, -1, -2]},
    ],
)
def test_bad_input_is_refused(bad):
    with pytest.raises(rk.DataError):
        rk.explore.curve(**{"x": [1, 2, 3], "y": [1, 2, 4]} | bad)
