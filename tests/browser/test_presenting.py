"""An instructor's path through docs/teaching.md, with a real restart of the server."""

from playwright.sync_api import expect

from regression_kit.course.command import main
from tests.browser.sitting import sitting

SIDEWAYS = "[...document.querySelectorAll('.jp-Deck, .jp-Deck *')].some(part => part.scrollLeft)"


def test_the_instructors_edition_is_opened_run_presented_and_left(chromium, tmp_path):
    main(["solutions", str(tmp_path / "answers"), "--lesson", "1", "3"])
    with sitting(chromium, tmp_path, "answers") as teacher:
        page, press = teacher.page, teacher.page.keyboard.press
        expect(teacher.notebook).to_contain_text("For the instructor: 1. Heights and jitter")
        teacher.open("03_least_squares_solutions.ipynb")
        teacher.run_all()
        expect(teacher.cell("rk.progress")).to_contain_text("11 of 11 exercises passed")
        starting = teacher.saved("03_least_squares_solutions.ipynb").cells
        (picture,) = next(cell.outputs for cell in starting if cell.source.startswith("mine = "))
        assert teacher.explorer("mine = ").text("own_rss") in picture.data["text/plain"]

        slide = teacher.present()
        expect(slide).to_contain_text("3. Least squares")
        for x, y in ((1100, 700), (4, 300)):  # the slide's white space, and the page's margin
            page.mouse.click(x, y)
            press("ArrowRight")
            expect(slide).to_contain_text("By the end of this lesson")
            press("PageUp")
            expect(slide).to_contain_text("3. Least squares")
        link = page.locator(".jp-deck-mod-onscreen a[href*='01_heights']")
        for _ in range(30):
            if (knobs := page.locator(".jp-deck-mod-onscreen .rk-knob")).count():
                knobs.first.focus()  # a clicker must work after a drag too
            if not link.count():
                press("PageDown")
        here = slide.text_content()
        link.click()
        expect(slide).to_contain_text("1. Heights and jitter")
        page.go_back()
        expect(slide).to_have_text(here)
        expect(page.locator(".jp-NotebookPanel:visible")).to_have_count(1)
        press("PageDown")
        expect(slide).to_contain_text("The formula")
        assert not page.evaluate(SIDEWAYS)

    with sitting(chromium, tmp_path, "answers") as teacher:
        teacher.menu("View", "File Browser")
        teacher.open("glossary.md")
        teacher.page.get_by_role("link", name="Lesson 3", exact=True).first.click()
        expect(teacher.notebook).to_contain_text("For the instructor: 3. Least squares")
        expect(teacher.page.locator(".jp-Deck")).to_have_count(0)
