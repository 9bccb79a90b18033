"""A student's paths from one day to the next, each with a real restart of the server."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from scipy.stats import linregress

import regression_kit as rk
from regression_kit.course.notebook import WIDGET_VIEW
from tests.browser.sitting import sitting

FIRST, OWN_DATA = "00_start_here.ipynb", "19_your_own_data.ipynb"
CHALLENGE, CHECK = "challenge = rk.explore", 'rk.check("start.weaken"'


def r_of_the_kept_move(source):
    people = rk.load("sbp").astype(float)
    people.loc[0] = [float(n) for n in re.search(r"move\(0, x=(.+), y=(.+)\)", source).groups()]
    return linregress(people.age, people.sbp).rvalue


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_passed_challenge_is_still_passed_the_next_day(browser, request, tmp_path):
    browser = request.getfixturevalue(browser)
    with sitting(browser, tmp_path) as student:
        student.run_all()
        e = student.explorer(CHALLENGE)
        e.drag(e.handle, -260, -170)
        assert float(e.text("r")) < 0.35
        student.page.keyboard.press("Shift+Enter")
        expect(student.notebook.locator(".jp-Cell.jp-mod-active")).to_contain_text("Try it.")
        student.run(CHECK)
        expect(student.cell(CHECK)).to_contain_text("✓ Right.")
        student.explorer(CHALLENGE).handle.focus()
        student.save()
        assert student.errors == []

    cells = student.saved(FIRST).cells
    r = r_of_the_kept_move(next(cell.source for cell in cells if CHECK in cell.source))
    (picture,) = next(cell.outputs for cell in cells if CHALLENGE in cell.source)
    assert r < 0.35 and f"r = {r:.3f}" in picture.data["text/plain"]
    assert WIDGET_VIEW not in picture.data  # so other programs show the picture too

    with sitting(browser, tmp_path) as student:
        expect(student.cell(CHALLENGE).locator("img")).to_be_visible()
        expect(student.page.get_by_text("Error displaying widget")).to_have_count(0)
        student.run_all()
        expect(student.cell(CHECK)).to_contain_text("✓ Right.")
        expect(student.cell("rk.progress")).to_contain_text("1 of 9 exercises passed")
        expect(student.explorer(CHALLENGE).root.locator('[data-stat="r"]')).to_have_text(f"{r:.3f}")
        assert student.errors == []


def test_a_students_own_table_comes_back_and_is_handed_in(chromium, tmp_path):
    depths, frogs = [0.5, 1.5, 2.0, 3.5, 4.0], [0, 8, 9, 12, -2]
    slope = f"{linregress(depths, frogs).slope:.4f}"

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            student.cell("mine = ").locator(".widget-upload").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    with sitting(chromium, tmp_path) as student:
        page = student.page
        student.open(OWN_DATA)
        student.run_all()
        upload("cat.png", b"\x89PNG\r\n\x1a\n\x00\x00")
        expect(page.get_by_role("alert").filter(has_text="cat.png was not read")).to_be_visible()
        long_rows = b"".join(b"%s,%d,%d\n" % (b"a" * 999, 2 * k, k % 7) for k in range(12_000))
        upload("large.csv", b"note,x,y\n" + long_rows)
        expect(page.get_by_text("large.csv: 12,000 rows.")).to_be_visible()
        rows = "".join(
            f"{k};{y};{x}\r\n".replace(".", ",")
            for k, (x, y) in enumerate(zip(depths, frogs, strict=True))
        )
        upload("teiche.csv", f"ID;Frösche;Tiefe (m)\r\n{rows}".encode("cp1252"))
        expect(page.get_by_text("teiche.csv: 5 rows.")).to_be_visible()
        page.get_by_label("Response y").select_option(label="Frösche")
        page.get_by_label("Predictor x").select_option(label="Tiefe (m)")
        expect(student.cell("mine = ")).to_contain_text("x='Tiefe (m)', y='Frösche'")
        student.save()

    with sitting(chromium, tmp_path) as student:
        student.page.get_by_role("tab", name=OWN_DATA).click()
        expect(student.cell("mine = ")).to_contain_text("teiche.csv: 5 rows")
        student.ready()
        student.run_all()
        e = student.explorer("w = rk.explore")
        assert e.text("slope") == slope
        student.save()
        e.drag(e.handle, 40, -90)  # and no save: the export must see to that
        dragged = e.text("slope")
        expect(student.notebook.locator("[data-mime-type$='stderr']")).to_have_count(0)
        exported = BeautifulSoup(student.hand_in().read_bytes(), "html.parser").body
        assert student.errors == []

    descriptions = [picture["alt"] for picture in exported.select("img[src^='data:image/png']")]
    assert len(descriptions) == 7
    assert f"slope = {dragged}" in descriptions[3] and dragged != slope
    assert "Frösche" in [heading.text for heading in exported.select("table th")]
    assert "Exercise 11. Write your report" in [heading.text for heading in exported.select("h3")]
    assert not re.search(r"base64|</?(p|h\d|th|div|img)\b", exported.text)
