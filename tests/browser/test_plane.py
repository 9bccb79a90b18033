"""`explore.plane` in a real JupyterLab. Expected values come from statsmodels."""

import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

import regression_kit as rk
from tests.browser.driver import explorer

SOURCE = """w = rk.explore.plane(
    "sat ~ expend + frac", rk.load("sat"), x2=False, controls=["x2", "interaction", "held", "view"]
)"""


def test_terms_are_added_the_slice_slides_and_the_box_turns(lab):
    def fit(right):
        return smf.ols(f"sat ~ {right}", rk.load("sat")).fit()

    with explorer(lab, SOURCE) as e:
        e.click("front")
        e.drag(e.place(0.3, 0.5), 60, 40)
        assert e.python("[w.view, w.code()]") == [[30, 20], ""]
        e.press(e.knob("view"), "ArrowRight")
        assert e.python("w.view")[0] > 30

        e.shows(x1=fit("expend").params["expend"])
        assert e.text("x2") == "left out"
        e.click("x2")
        plane = fit("expend + frac")
        e.shows(x1=plane.params["expend"], x2=plane.params["frac"], r_squared=plane.rsquared)

        e.click("interaction")
        e.slide("held", 0.8)
        b, held = fit("expend * frac").params, e.python("w.held")
        assert held > 55
        e.shows(interaction=b["expend:frac"], slope=b["expend"] + b["expend:frac"] * held)

        e.click("edge")
        expect(e.control("edge")).to_have_attribute("aria-pressed", "true")
        e.click("reset")
        assert e.python("[w.view, w.x2]") == ["corner", False]


@pytest.mark.parametrize("width", [650, 800, 1280])
def test_it_fits_a_low_window_and_reset_stays_with_the_other_buttons(lab, width):
    with explorer(lab, SOURCE) as e:
        before = e.page.viewport_size
        try:
            e.page.set_viewport_size({"width": width, "height": 700})
            e.rest()
            e.frames()
            room = e.page.locator(".jp-WindowedPanel-outer").first.bounding_box()
            assert e.root.bounding_box()["height"] <= room["height"]
            assert e.control("reset").bounding_box()["y"] == e.control("edge").bounding_box()["y"]
        finally:
            e.page.set_viewport_size(before)
