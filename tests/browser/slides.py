"""Presents a lesson with jupyterlab-slideshow, and finds what does not fit its slide."""

import shutil

from playwright.sync_api import expect

from regression_kit.places import NOTEBOOKS

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
FIRST_CELLS = f"""{NOTEBOOK}.widgets.flatMap((cell, place) =>
    cell.model.getMetadata("slideshow")?.slide_type === "slide" ? [place] : [])"""
FAULTS = """() => {
    const faults = [];
    for (const cell of document.querySelectorAll(".jp-deck-mod-onscreen")) {
        const box = cell.getBoundingClientRect();
        if (box.top < 0 || box.bottom > innerHeight) faults.push("too tall");
        for (const part of cell.querySelectorAll(".cm-scroller, .jp-RenderedHTMLCommon, pre")) {
            if (part.scrollWidth > part.clientWidth + 2) faults.push("too wide");
        }
        for (const figure of cell.querySelectorAll(".rk-figure, .jp-RenderedImage img")) {
            const { height, bottom } = figure.getBoundingClientRect();
            if (height < 0.38 * innerHeight || bottom > innerHeight) faults.push("figure squeezed");
        }
    }
    return [...new Set(faults)];
}"""


def present(lab, lesson, size, run=True):
    shutil.copytree(NOTEBOOKS, lab.root, dirs_exist_ok=True)
    page = lab.open(lesson, run=run, size=size)
    expect(page.locator(".jp-OutputArea-output", has_text="Loading widget")).to_have_count(0)
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = 0")
    page.evaluate("jupyterapp.commands.execute('deck:start').then(() => null)")
    page.wait_for_function(
        "getComputedStyle(document.querySelector('.jp-Deck')).getPropertyValue('--slide')"
    )
    return page


def stop(lab, page):
    """Presenting is a setting, which would otherwise carry over to the next page."""
    page.evaluate("jupyterapp.commands.execute('deck:stop').then(() => null)")
    page.wait_for_selector("body:not([data-jp-deck-mode='presenting'])", state="attached")
    lab.close(page)


def slides(page):
    """Show each slide in turn. Yields the number of its first cell, and its faults."""
    for place in page.evaluate(FIRST_CELLS):
        page.evaluate(f"{NOTEBOOK}.activeCellIndex = {place}")
        page.wait_for_function(f"{NOTEBOOK}.widgets[{place}].hasClass('jp-deck-mod-visible')")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 120)))")
        yield place, page.evaluate(FAULTS)
