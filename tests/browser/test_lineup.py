"""`explore.lineup` in a real JupyterLab. The real plot is found with NumPy's `polyfit`."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import explorer


def real_panel(e):
    x, y = np.array(e.python("w.data.to_numpy().T"))
    plots = np.array(e.python("[panel.marks[1].y for panel in w.scene.panels]"))
    return 1 + np.abs(plots - (y - np.polyval(np.polyfit(x, y, 1), x))).max(axis=1).argmin()


def test_a_panel_is_picked_by_pointer_or_by_key(lab):
    with explorer(lab, "w = rk.explore.lineup(seed=1)") as e:
        assert e.text("real") == "?"
        e.page.mouse.click(*e.place(0.37, 0.5))
        e.rest()
        e.shows(pick=6, real=real_panel(e))
        e.click("next")
        assert e.text("real") == "?"
        e.press(e.control(f"pick_{real_panel(e)}"), "Enter")
        expect(e.note).to_contain_text("You found the real plot.")
