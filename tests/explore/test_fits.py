"""Every explorer's `fit` reads new rows as a fit of the same formula would."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import regression_kit as rk

CARS = rk.load("cars").assign(third=np.arange(50) % 7, g="a")
START = pd.Timestamp("2020-01-01")
DATED = CARS.assign(speed=START + pd.to_timedelta(CARS.speed, "D"))
STRAIGHT = {
    **{
        name: getattr(rk.explore, name)
        for name in ("points", "correlation", "model2", "bootstrap", "slices", "two_lines")
    },
    "lineup": partial(rk.explore.lineup, seed=1),
    "transform": rk.explore.transform,
    "jitter": partial(rk.explore.jitter, amount=0.3),
    "lurking": partial(rk.explore.lurking, third=CARS.third, removed=0.5),
    "quartet": partial(rk.explore.quartet, by=CARS.g),
    "beyond": rk.explore.beyond,
    "sampling": rk.explore.sampling,
    "lad": partial(rk.explore.bootstrap, method="lad"),
    "standardized": partial(rk.explore.bootstrap, method="standardized"),
    "leaning": partial(rk.explore.model2, lean=0.3, noise=0.5),
}
EACH = pytest.mark.parametrize("explorer", STRAIGHT.values(), ids=STRAIGHT)


def height(fit, new):
    return fit.predict(new).fit.iloc[0]


@EACH
def test_a_transform_is_remembered(explorer):
    w = explorer("dist ~ log(speed)", CARS)
    want = w.fit.intercept + w.fit.slope * np.log(20)
    for new in (20, {"speed": 20}, CARS[CARS.speed == 20], {"log(speed)": np.log(20)}):
        assert height(w.fit, new) == pytest.approx(want)
    np.testing.assert_allclose(w.fit.predict(w.data).fit, w.fit.fitted)


@EACH
def test_dates_stay_dates(explorer):
    w = explorer("dist ~ speed", DATED)
    assert w.data.speed.dtype.kind == "M"
    np.testing.assert_allclose(w.fit.predict(w.data).fit, w.fit.fitted)
    with pytest.raises(rk.DataError, match="as dates"):
        w.fit.predict(2020)


@EACH
def test_bare_values_are_not_a_tables_column(explorer):
    w = explorer(x=np.log(CARS.speed), y=CARS.dist)
    np.testing.assert_allclose(w.fit.predict(w.data).fit, w.fit.fitted)
    with pytest.raises(rk.DataError, match="cannot tell"):
        w.fit.predict(CARS)


@EACH
def test_backticks_in_names(explorer):
    w = explorer(data=CARS.rename(columns={"speed": "`s`", "dist": "d`"}), x="`s`", y="d`")
    assert {"`s`", "d`"} <= set(w.data.columns)
    assert height(w.fit, {"`s`": 20}) == pytest.approx(w.fit.intercept + 20 * w.fit.slope)


def test_the_untouched_fit_equals_r():
    fit = rk.explore.points("dist ~ log(speed)", CARS).fit
    assert fit.formula == "dist ~ log(speed)" and height(fit, 20) == pytest.approx(58.50, abs=0.005)


@pytest.mark.parametrize("degree", [1, 3])
def test_edits_keep_the_transform_and_the_first_mean(degree):
    w = rk.explore.points("dist ~ log(speed / mean(speed))", CARS, degree=degree)
    w.move(3, x=0.7, y=10)
    w.add(x=-1, y=90)
    w.remove(7)
    want = np.polyval(np.polyfit(*w.data.to_numpy().T, degree), np.log(20 / 15.4))
    assert height(w.fit, 20) == pytest.approx(want)
    assert "least squares" in repr(w.fit.plot())


def test_dated_points_are_moved_by_dates():
    w = rk.explore.points("dist ~ speed", DATED, degree=2)
    w.move(0, x=START)
    w.add(x=pd.Timestamp("2020-02-01 06:00"), y=100)
    assert w.data.speed[[0, 1, 50]].tolist() == [START, DATED.speed[1], pd.Timestamp(2020, 2, 1, 6)]
    days = [0, *CARS.speed[1:], 31.25]
    assert height(w.fit, START) == pytest.approx(np.polyfit(days, w.data.dist, 2)[-1])
    for wrong in ({"x": 2020}, {"x": pd.Timedelta(days=3)}, {"y": START}):
        with pytest.raises(rk.DataError, match=r"but the fit used|looks like a year"):
            w.move(0, **wrong)


def test_a_power_of_a_transform():
    w = rk.explore.transform("dist / 3 ~ log(speed)", CARS, x_power=2, y_power=0.5, left_out=[0])
    line = np.polyfit(np.log(CARS.speed[1:]) ** 2, np.sqrt(CARS.dist[1:] / 3), 1)
    assert height(w.fit, 20) == pytest.approx(np.polyval(line, np.log(20) ** 2))
    assert rk.lm(w.fit.formula, CARS[1:]).slope == pytest.approx(line[0])


def test_predicting_x_from_a_transformed_y():
    w = rk.explore.two_lines("log(dist) ~ speed", CARS, direction="x from y")
    want = np.polyval(np.polyfit(np.log(CARS.dist), CARS.speed, 1), np.log(40))
    assert height(w.fit, 40) == height(w.fit, {"dist": 40}) == pytest.approx(want)


@pytest.mark.parametrize(
    ("explorer", "model", "formula"),
    [
        ("plane", rk.lm, "dist ~ log(speed) * `a``b` + I(log(speed)^2)"),
        ("plane", rk.lm, "dist ~ speed + I(speed^2)"),
        ("span", rk.loess, "dist ~ log(speed)"),
        ("curve", rk.curve, "dist ~ I(speed - 4)"),
    ],
)
def test_planes_and_curves(explorer, model, formula):
    data = CARS.rename(columns={"third": "a`b"})
    w, want = getattr(rk.explore, explorer)(formula, data), model(formula, data).fitted
    assert want.notna().all()
    np.testing.assert_allclose(w.fit.predict(data).fit, want)
    np.testing.assert_allclose(w.fit.predict(w.data).fit, want)


def test_a_curve_and_a_smooth_predict_from_their_own_transformed_column():
    x = np.arange(1.0, 13)
    table = pd.DataFrame({"x": [*x, None], "y": [*3 * x**2, 1]})
    curve = rk.explore.curve("y ~ log(x)", table, shape="exponential")
    smooth = rk.explore.span("log(y) ~ log(x)", table)
    for w, want in ((curve, 3 * x**2), (smooth, np.log(3 * x**2))):
        np.testing.assert_allclose(w.fit.predict(w.data).fit, want)
        assert height(w.fit, 4) == height(w.fit, {"log(x)": np.log(4)}) == pytest.approx(want[3])
        assert "1 row was left out" in w.fit.notes[0]


@pytest.mark.parametrize(
    ("name", "setting"), [("points", "band_x"), ("slices", "at"), ("two_lines", "given_x")]
)
def test_a_year_is_not_a_place_among_dates(name, setting):
    with pytest.raises(rk.DataError, match="That year starts at 18262"):
        STRAIGHT[name]("dist ~ speed", DATED, **{setting: 2020})
