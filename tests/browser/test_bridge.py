"""Computing ahead, and what an explorer says when Python is slow, stopped or gone."""

import contextlib
import os
import signal

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import linregress

from tests.browser.driver import IMPORTS, Driver, explorer

HEIGHTS = "w = rk.explore.points('daughter ~ mother', rk.load('heights'))"
SBP = "w = rk.explore.points('sbp ~ age', rk.load('sbp'), controls=['squares', 'degree'])"


@contextlib.contextmanager
def python_stopped(e):
    """Once the answers in flight are in, freeze the kernel: what still works was computed ahead."""
    kernel = e.python("__import__('os').getpid()")
    for _ in range(12):
        e.python("0")
    os.kill(kernel, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(kernel, signal.SIGCONT)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP to freeze the kernel")
@pytest.mark.parametrize("source", [HEIGHTS, SBP], ids=["heights", "sbp"])
def test_a_drag_needs_no_answer_from_python_and_its_preview_is_right(lab, source):
    with explorer(lab, source, delay=True) as e:
        before = e.text("slope")
        e.page.mouse.move(*e.centre(e.handle))
        with python_stopped(e):
            e.drag(e.handle, 130, -150, release=False)
            e.frames()
            assert e.root.get_attribute("data-state") == "preview"
            preview = {stat: e.text(stat) for stat in ("slope", "intercept", "r", "se")}
            assert preview["slope"] != before
            e.page.mouse.up()
            expect(e.note).to_contain_text("the kernel is busy")
        e.rest()
        line = linregress(*np.array(e.python("w.data.to_numpy().T"), float))
        exact = [line.slope, line.intercept, line.rvalue, line.stderr]
        assert [float(text) for text in preview.values()] == pytest.approx(exact, rel=2e-3)
        expect(e.note).not_to_contain_text("busy")


def test_after_a_restart_the_numbers_fade_and_the_note_says_what_to_do(lab):
    with explorer(lab, SBP) as e:
        e.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        e.control("add").click()
        expect(e.note).to_contain_text("run the cells down to this one again")
        assert e.root.get_attribute("data-state") == "stale"
        expect(e.root.locator('[data-stat="slope"]')).to_have_css("opacity", "0.4")


def test_two_views_agree_and_a_reloaded_page_carries_on(lab):
    page = lab.open(lab.write(f"{IMPORTS}\n{SBP}\nw", "w"), size=(1280, 1500))
    first, second = Driver(lab, page), Driver(lab, page, 1)
    first.drag(first.handle, 90, -80)
    first.click("squares")
    slope = first.text("slope")
    assert slope == second.text("slope") != "0.9709"
    expect(second.control("squares")).to_be_checked()
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
    page.reload()
    again = Driver(lab, page)
    assert again.text("slope") == slope
    again.click("undo")
    assert again.text("slope") == "0.9709"
    lab.close(page)


def test_running_a_cell_again_lets_go_of_its_old_explorer(lab):
    with explorer(lab, SBP) as e:
        count = "len(__import__('ipywidgets').widgets.widget._instances)"
        widgets = e.python(count)
        for _ in range(3):
            lab.run(e.page)
        assert e.python(count) == widgets
        e.press(e.handle, "ArrowUp")
        assert e.python("w.edits") == {"move": 1}


def test_a_scaled_page_drags_true_and_labels_stay_text(lab):
    table = "pd.DataFrame({'<img src=x onerror=alert(1)>': [1, 2, 4, 6], '$y$': [2, 1, 5, 4]})"
    source = f"t = {table}; w = rk.explore.points(data=t, x=t.columns[0], y='$y$')"
    with explorer(lab, source) as e:
        e.root.evaluate("root => root.style.transform = 'scale(0.6)'")
        x, y = e.centre(e.handle)
        e.drag(e.handle, 80, -50)
        assert e.centre(e.handle) == pytest.approx((x + 80, y - 50), abs=1.5)
        assert "<img src=x" in e.root.locator("canvas").get_attribute("aria-label")
        assert e.root.locator("img").count() == 0


def test_an_explorer_that_was_slow_to_load_still_hears_python(lab):
    page = lab.open(lab.write(f"{IMPORTS}\n{SBP}\nw", "w.move(1, y=150)"), run=False)
    page.evaluate(
        "const wait = AbortSignal.timeout; AbortSignal.timeout = () => wait.call(AbortSignal, 0); 0"
    )
    lab.run(page)
    e = Driver(lab, page)
    expect(e.root.locator('[data-stat="r"]')).to_have_text("0.841")
    e.click("undo")
    e.shows(r=0.65757)
    assert "Failed to initialize model" in str(lab._errors[page])  # so the fault did occur
    lab.close(page)
