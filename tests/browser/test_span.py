"""`explore.span` in a real JupyterLab, against loess computed from its definition."""

from playwright.sync_api import expect

from tests.browser.driver import explorer
from tests.explore.test_span import X, Y, errors, local

SAME = "span=w.span, degree=1, robust=True"


def assert_exact(e):
    span, degree, at = e.python("[w.span, w.degree, w.at]")
    rms_error, held_out_error = errors(span, degree)
    height = local(X, Y, at, span, degree)
    e.shows(rms_error=rms_error, held_out_error=held_out_error, height=height)
    return span, degree, at


def test_the_span_and_the_window_by_pointer_and_keys(lab):
    with explorer(lab, "w = rk.explore.span('accel ~ times', rk.load('mcycle'), at=20)") as e:
        e.slide("span", 0.3, release=False)
        span = float(e.control("span").input_value())
        expect(e.root.locator('[data-stat="rows"]')).to_have_text(str(int(133 * span)))
        e.shows(rms_error=errors(span, 2)[0])  # before the thumb is let go
        e.page.mouse.up()
        e.rest()
        assert assert_exact(e) == (span, 2, 20) and span < 0.4
        e.drag(e.knob("at"), 150, 0)
        e.choose("degree", "line")
        _, degree, at = assert_exact(e)
        assert degree == 1 and at > 30
        e.press(e.knob("at"), "ArrowLeft")
        e.press(e.control("span"), "ArrowRight")
        assert assert_exact(e) == (round(span + 0.02, 2), 1, at - 1)
        e.click("robust")
        e.shows(rms_error=e.python(f"rk.loess(x=w.data.times, y=w.data.accel, {SAME}).rms_error"))
        e.click("reset")
        assert assert_exact(e) == (0.75, 2, 20)
