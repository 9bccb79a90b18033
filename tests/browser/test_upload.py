"""The last lesson, on a student's own file."""

import shutil

from playwright.sync_api import expect
from scipy.stats import linregress

from regression_kit.data.bundled import NOTEBOOKS
from tests.browser.driver import Driver

DEPTHS, FROGS = [0.5, 1.5, 2.0, 3.5, 4.0], [0, 8, 9, 12, -2]


def test_a_bad_file_then_a_good_one_survives_run_all(lab):
    shutil.copy(NOTEBOOKS / "19_your_own_data.ipynb", lab.root)
    page = lab.open("19_your_own_data.ipynb")

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            page.locator(".widget-upload").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    upload("cat.png", b"\x89PNG\r\n\x1a\n\x00\x00")
    expect(page.get_by_role("alert").filter(has_text="cat.png was not read")).to_be_visible()
    upload(
        "large.csv", b"note,x,y\n" + b"".join(b"%s,%d,7\n" % (b"a" * 999, k) for k in range(12_000))
    )
    expect(page.get_by_text("large.csv: 12,000 rows.")).to_be_visible()
    rows = "".join(f"{x};{y}\r\n".replace(".", ",") for x, y in zip(DEPTHS, FROGS, strict=True))
    upload("teiche.csv", f"Tiefe (m);Frösche\r\n{rows}".encode("cp1252"))
    expect(page.get_by_text("teiche.csv: 5 rows.")).to_be_visible()
    lab.run(page)
    expect(page.locator(".rk-explorer")).to_have_count(4)
    Driver(lab, page, 2).shows(slope=linregress(DEPTHS, FROGS).slope)
    expect(page.locator(".jp-OutputArea [data-mime-type$='stderr']")).to_have_count(0)
    assert lab.errors(page) == []
    lab.close(page)
