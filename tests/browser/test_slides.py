"""The lessons as slides."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import linregress

from tests.browser.driver import Driver
from tests.browser.slides import NOTEBOOK, present, slides, stop
from tests.lessons import FILES, TAUGHT


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)], ids=str)
def test_a_point_is_dragged_on_a_slide_and_its_keys_do_not_turn_it(lab, size):
    page = present(lab, "00_start_here.ipynb", size)
    try:
        cell = page.evaluate(f"""{NOTEBOOK}.activeCellIndex = {NOTEBOOK}.widgets.findIndex(
            cell => cell.model.sharedModel.source.startsWith("challenge ="))""")
        e = Driver(lab, page, 1)
        box = e.root.bounding_box()
        assert box["width"] > 0.85 * size[0] and box["height"] > 0.8 * size[1]
        e.drag(e.handle, -150, -120)
        e.press(e.handle, "ArrowRight", "ArrowDown")
        line = linregress(*np.array(e.python("challenge.data.to_numpy().T"), float))
        assert line.slope < 0.95
        e.shows(slope=line.slope, r=line.rvalue)
        assert page.evaluate(f"{NOTEBOOK}.activeCellIndex") == cell
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".jp-deck-mod-onscreen")).to_contain_text("What happened")
    finally:
        stop(lab, page)


@pytest.mark.parametrize("lesson", [f"{FILES[name].stem}.ipynb" for name in TAUGHT])
def test_every_slide_fits(lab, lesson):
    page = present(lab, lesson, (1280, 720))
    try:
        assert {cell: faults for cell, faults in slides(page) if faults} == {}
        assert lab.errors(page) == []
    finally:
        stop(lab, page)
