"""The bands of `explore.points` in a real JupyterLab. Expected values come from statsmodels."""

import statsmodels.api as sm

import regression_kit as rk
from tests.browser.driver import explorer


def test_the_knob_and_the_slider_read_off_both_intervals(lab):
    source = "w = rk.explore.points('sbp ~ age', rk.load('sbp'), bands=True, controls=['level'])"
    with explorer(lab, source) as e:
        e.drag(e.knob("band_x"), 120, 0)
        e.press(e.knob("band_x"), "ArrowLeft")
        e.slide("level", 0.6)
        x, level = e.python("[w.band_x, w.level]")
        assert x > 55 and level < 0.9
        people = rk.load("sbp")
        fit = sm.OLS(people.sbp, sm.add_constant(people.age)).fit()
        row = fit.get_prediction([1, x]).summary_frame(1 - level).iloc[0]
        e.shows(band_x=x, predicted=row["mean"], confidence=row.mean_ci_upper - row["mean"])
        e.shows(prediction=row.obs_ci_upper - row["mean"])
