"""`explore.points` in a real JupyterLab. Expected values come from SciPy and statsmodels."""

import numpy as np
import statsmodels.api as sm
from playwright.sync_api import expect
from scipy.stats import linregress

import regression_kit as rk
from tests.browser.driver import explorer

SBP = "w = rk.explore.points('sbp ~ age', rk.load('sbp'){})"


def dragged(e):
    return [np.array(column, float) for column in e.python("w.data.to_numpy().T")]


def assert_exact(e):
    line = linregress(*dragged(e))
    e.shows(slope=line.slope, intercept=line.intercept, r=line.rvalue, se=line.stderr)


def test_a_drag_moves_one_point_and_can_be_undone_redone_and_copied(lab):
    with explorer(lab, SBP.format("")) as e:
        people = rk.load("sbp")
        e.shows(slope=0.97087, intercept=98.715, r=0.65757)  # from R
        e.drag(e.handle, 0, -90)
        age, sbp = dragged(e)
        assert list(age) == list(people.age) and list(sbp[1:]) == list(people.sbp[1:])
        assert sbp[0] > people.sbp[0] + 20
        assert_exact(e)
        e.click("copy")
        copied = e.page.evaluate("navigator.clipboard.readText()")
        assert copied == f"w.reset()\nw.move(0, x=39.0, y={sbp[0]})\nw.ring(0)"
        e.click("undo")
        e.shows(slope=0.97087)
        e.click("redo")
        assert dragged(e)[1][0] == sbp[0]
        e.page.mouse.dblclick(*e.place(0.15, 0.1))
        e.rest()
        assert len(dragged(e)[0]) == 31
        assert_exact(e)
        e.click("reset")
        e.shows(slope=0.97087)


def test_the_keyboard_does_everything_and_no_slip_takes_the_cell_away(lab):
    with explorer(lab, SBP.format("")) as e:
        e.press(e.handle, "ArrowUp", "Shift+ArrowRight", "n", "ArrowDown", "d", "d", "m", "x")
        age, sbp = dragged(e)
        assert (age[0], sbp[0], sbp[1]) == (44, 146, 218)
        e.press(e.handle, "Delete")
        assert len(dragged(e)[0]) == 29
        e.press(e.handle, "a", "a")
        assert len(dragged(e)[0]) == 31
        e.press(e.handle, "Control+z")
        assert len(dragged(e)[0]) == 30
        assert_exact(e)
        assert e.page.locator(".jp-Cell").count() == 1
        expect(e.root.get_by_role("status")).to_contain_text(f"slope {e.text('slope')}.")


def test_a_finger_drags_a_point(lab):
    with explorer(lab, SBP.format(""), touch=True, size=(820, 1100), scale=2) as e:
        e.touch(e.handle, 60, -60)
        age, sbp = dragged(e)
        assert age[0] > 45 and sbp[0] > 160
        assert_exact(e)


def test_all_points_at_one_x_is_undefined_and_recovers(lab):
    source = "w = rk.explore.points(x=[0.1234, 0.1234, 3.0], y=[1.0, 2.5, 4.0])"
    with explorer(lab, source) as e:
        left = e.centre(e.handle)[0]
        e.press(e.handle, "p")
        e.drag(e.handle, left - e.centre(e.handle)[0] + 1, 0)
        assert [e.text(stat) for stat in ("slope", "intercept", "r")] == ["undefined"] * 3
        expect(e.note).to_contain_text("All x values are equal")
        e.drag(e.handle, 200, 30)
        assert_exact(e)
        e.click("delete")
        e.lab.execute(e.page, "w.move(1, x=2.1234)")
        expect(e.root.locator('[data-stat="slope"]')).to_have_text("0.7500")
        assert e.text("se") == "undefined"
        expect(e.control("delete")).to_be_disabled()


def test_the_students_own_line_and_its_place_on_the_error_surface(lab):
    with explorer(lab, SBP.format(", surface=True, squares=True")) as e:
        age, sbp = dragged(e)
        for knob, dx, dy in (("left", 0, 50), ("right", 0, -70), ("surface", 25, -20)):
            before = e.text("own_slope")
            e.drag(e.knob(knob), dx, dy)
            a, b = e.python("[w.own_intercept, w.own_slope]")
            assert e.text("own_slope") != before
            e.shows(own_slope=b, own_intercept=a, own_rss=((sbp - a - b * age) ** 2).sum())


def test_influence_and_the_partition_follow_a_drag(lab):
    with explorer(lab, SBP.format(", influence=True, leave_out=True, partition=True")) as e:
        e.drag(e.handle, -70, -100)
        age, sbp = dragged(e)
        fit = sm.OLS(sbp, sm.add_constant(age)).fit()
        influence = fit.get_influence()
        e.shows(leverage=influence.hat_matrix_diag[0], residual=fit.resid[0])
        e.shows(cooks_distance=influence.cooks_distance[0][0], f=fit.fvalue)
        e.shows(tss=fit.centered_tss, model_ss=fit.ess, rss=fit.ssr)
        e.shows(slope_without=linregress(age[1:], sbp[1:]).slope)


def test_a_polynomial_asks_python_while_the_point_is_still_held(lab):
    with explorer(lab, SBP.format(", controls=['degree'], show=['rss']")) as e:
        e.press(e.control("degree"), "ArrowRight", "ArrowRight")
        before = e.text("rss")
        e.drag(e.handle, 40, -80, release=False)
        expect(e.root.locator('[data-stat="rss"]')).not_to_have_text(before)
        e.page.mouse.up()
        e.rest()
        e.shows(rss=np.polyfit(*dragged(e), 3, full=True)[1][0])


def test_an_r_just_short_of_1_has_more_decimals_during_a_drag_too(lab):
    with explorer(lab, "w = rk.explore.points(x=np.arange(20), y=np.arange(20))") as e:
        assert e.text("r") == "1.000"
        e.drag(e.handle, 0, -12, release=False)
        expect(e.root.locator('[data-stat="r"]')).to_contain_text("0.999")
        e.page.mouse.up()
        e.rest()
        r = e.python("np.corrcoef(w.data.T)[0, 1]")
        assert 0.9995 < r < 1
        e.shows(r=r)
