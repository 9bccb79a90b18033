"""`explore.matrix` in a real JupyterLab, against pandas."""

import numpy as np
from playwright.sync_api import expect

import regression_kit as rk
from tests.browser.driver import explorer


def test_brush_leave_out_log_and_enlarge(lab):
    road = rk.load("road").set_index("state")
    with explorer(lab, "w = rk.explore.matrix(rk.load('road'), ['deaths', 'fuel', 'rural'])") as e:
        e.click("log-2")
        expect(e.note).to_contain_text("rural is 0 or negative in row DC")
        x, y = e.place(0.4, 0.025)  # the top of the panel of deaths against fuel
        e.drag((x, y), 150, 45)
        assert e.python("w.selected") == [road.deaths.idxmax()]
        expect(e.note).to_contain_text("Selected: Calif.")
        for name in ("leave_out", "log-1", "enlarge-0-1"):
            e.click(name)
        kept = road.drop("Calif")
        e.shows(n=25, left_out=1, selected=0, r=kept.deaths.corr(np.log10(kept.fuel)))
        e.press(e.knob("cursor"), "ArrowRight", " ")
        (chosen,) = e.python("w.selected")
        assert chosen == kept.fuel.sort_values().loc["Alabama":].index[1]
        e.click("put_back")
        e.shows(n=26, r=road.deaths.corr(np.log10(road.fuel)))
        e.click("shrink")
        expect(e.control("log-1")).to_have_attribute("aria-pressed", "true")
