"""Expected values come from SciPy, and the Box-Cox powers from R."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import regression_kit as rk

FORBES = rk.load("forbes")
RUNGS = {
    -1: (lambda v: -1 / v, lambda z: -1 / z),
    0: (np.log, np.exp),
    0.5: (np.sqrt, np.square),
    1: (np.positive, np.positive),
    2: (np.square, np.sqrt),
}


def forbes(**settings):
    return rk.explore.transform("pres ~ bp", FORBES, **settings)


@pytest.mark.parametrize("x_power", [-1, 0, 1])
@pytest.mark.parametrize("y_power", RUNGS)
def test_the_readouts_and_the_fit_are_those_of_the_transformed_rows(y_power, x_power):
    w, good = forbes(y_power=y_power, x_power=x_power, left_out=11), FORBES.drop(11)
    x, y = RUNGS[x_power][0](good.bp), RUNGS[y_power][0](good.pres)
    line = linregress(x, y)
    misses = good.pres - RUNGS[y_power][1](line.intercept + line.slope * x)
    rms = np.sqrt(np.mean(misses**2))
    assert w.readouts == pytest.approx(
        {"n": 16, "slope": line.slope, "r": line.rvalue, "rms_error": rms}
    )
    assert w.fit.coef.tolist() == pytest.approx([line.intercept, line.slope])


def test_the_box_cox_power_follows_the_rows_in_use():
    w = forbes(best=True)
    assert round(w.readouts["best"], 2) == 0.37
    w.left_out = [11]
    assert round(w.readouts["best"], 2) == 0.10


def test_the_curve_on_the_original_scale_is_the_line_transformed_back():
    curve = forbes(y_power=0, original=True).scene.panels[2].marks[1]
    line = linregress(FORBES.bp, np.log(FORBES.pres))
    assert curve.y == pytest.approx(np.exp(line.intercept + line.slope * curve.x))


def test_the_bend_is_the_parabola_through_the_residuals():
    bend = forbes(bend=True).scene.panels[1].marks[1]
    parabola, line = (np.polyval(np.polyfit(FORBES.bp, FORBES.pres, k), bend.x) for k in (2, 1))
    assert bend.y == pytest.approx(parabola - line, abs=1e-8)


def test_rows_go_by_label_and_the_code_repeats_the_work():
    table = pd.DataFrame({"a b": [1, 2, None, 4, 5], "y%": [2, 3, 4, 9, 7]}, index=list("pqrst"))
    before = table.copy()
    w, again = (rk.explore.transform(data=table, x="a b", y="y%") for _ in range(2))
    w.left_out, w.y_power = ["s"], -0.3
    assert list(w.data.index) == list("pqt") and w.fit.n == 3
    exec(w.code(), {"w": again})
    assert again.readouts == w.readouts
    w.reset()
    assert w.left_out == [] and table.equals(before)


def test_zeros_shorten_a_slider_and_negative_values_remove_it():
    w = rk.explore.transform(x=[-1, 2, 3], y=[0, 1, 5], y_power=0.5)
    assert [(c.name, c.low) for c in w.scene.controls if hasattr(c, "low")] == [("y_power", 0.1)]
    assert "x has negative values" in w.scene.note and "y has zeros" in w.scene.note
    for change in ({"y_power": 0}, {"x_power": 2}):
        with pytest.raises(rk.DataError, match="negative in row 0"):
            w.update(**change)
    assert (w.y_power, w.x_power) == (0.5, 1)


def test_a_line_with_no_way_back_has_no_rms_error():
    w = rk.explore.transform(x=[1, 2, 3, 4], y=[0.1, 0.1, 0.1, 9], y_power=2, original=True)
    assert np.isnan(w.readouts["rms_error"]) and "no value on the original scale" in w.scene.note


@pytest.mark.parametrize(
    ("x", "y", "says"),
    [([2, 2, 2], [1, 2, 4], "x does not vary"), ([1, 2, 3], [5, 5, 5], "y does not vary")],
)
def test_a_constant_column_leaves_r_undefined(x, y, says):
    w = rk.explore.transform(x=x, y=y, y_power=0, bend=True, best=True, original=True)
    assert np.isnan(w.readouts["r"]) and says in w.scene.note
    assert w.plot()._repr_png_()


@pytest.mark.parametrize(("shift", "scale", "n"), [(1.7e9, 1e-30, 50), (0, 1e30, 20_000)])
def test_sizes_and_scales(shift, scale, n):
    x = shift + np.arange(1.0, n + 1)
    y = scale * np.exp(np.random.default_rng(1).normal(np.arange(n) / n, 0.1))
    w = rk.explore.transform(x=x, y=y, y_power=0, bend=True, best=True, original=True)
    assert w.readouts["slope"] == pytest.approx(linregress(x, np.log(y)).slope)


@pytest.mark.parametrize(
    "bad",
    [
        {"y_power": 3},
        {"y_power": "log"},
        {"left_out": [17]},
        {"left_out": range(16)},
        {"controls": ["span"]},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError):
        forbes(**bad)


def test_a_power_too_large_to_compute_with_is_refused():
    with pytest.raises(rk.DataError, match="too large"):
        rk.explore.transform(x=[1, 2, 3], y=[1e90, 2e90, 4e90], y_power=2)
