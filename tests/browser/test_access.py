"""Every explorer passes axe-core in both themes, and answers to the keyboard and to a finger."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import IMPORTS, Driver
from tests.gallery import GALLERY, source

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FIRST_STOPS = ".rk-knob, input, button:not([aria-disabled=true])"


@pytest.fixture(scope="module")
def page(lab):
    cells = (f"w{k} = {source(name)}\nw{k}" for k, name in enumerate(GALLERY))
    page = lab.open(lab.write(IMPORTS, *cells), touch=True)
    expect(page.locator(".rk-explorer")).to_have_count(len(GALLERY))
    yield page
    assert lab.errors(page) == []
    lab.close(page)


def revision(e, k):
    return e.python(f"w{k}._scene['revision']")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed: run `npm install`")
    page.emulate_media(color_scheme=theme)
    page.wait_for_selector(
        f"body[data-jp-theme-light={str(theme == 'light').lower()}]", state="attached"
    )
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run('.rk-explorer')")
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert any(each["id"] == "color-contrast" for each in found["passes"])


@pytest.mark.parametrize("k", range(len(GALLERY)), ids=GALLERY)
def test_tab_reaches_everything_and_a_key_or_a_finger_gets_an_answer(lab, page, k):
    e = Driver(lab, page, k)
    stops = e.root.locator(".rk-knob, input, select, button")
    e.root.focus()
    for place in range(stops.count()):
        page.keyboard.press("Tab")
        expect(stops.nth(place)).to_be_focused()

    before, first = revision(e, k), e.root.locator(FIRST_STOPS).first
    e.press(first, "ArrowRight", "Space")
    assert revision(e, k) > before

    before = revision(e, k)
    if first.evaluate("part => part.type === 'range' || 'knob' in part.dataset"):
        e.touch(first, 30, -20)
    else:
        first.tap()
        e.rest()
    assert revision(e, k) > before
    e.root.locator('[data-control="reset"]').tap()
    e.rest()
    assert e.python(f"w{k}.code()") == ""
