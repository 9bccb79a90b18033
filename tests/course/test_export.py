"""Handing in: File > Save and Export Notebook As > HTML, on the server that the command starts."""

import json
import sys
from contextlib import closing
from http.client import HTTPConnection

import nbformat
from bs4 import BeautifulSoup

from regression_kit.course.running import WIDGET_VIEW, run
from regression_kit.course.solutions import answered
from regression_kit.data.bundled import NOTEBOOKS
from tests.browser.lab import HOST, PATIENCE, serving

ALT = 'A "plain" <figure>'
PLAIN = "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()"


def test_a_lesson_handed_in_as_html_keeps_its_results_answers_and_pictures(tmp_path):
    lesson = answered(nbformat.read(NOTEBOOKS / "00_start_here.ipynb", as_version=4))
    explorers = sum("figure" in cell.metadata.get("tags", []) for cell in lesson.cells)
    lesson.cells.append(nbformat.v4.new_code_cell(PLAIN, metadata={"alt": ALT}))
    run(lesson, tmp_path)
    assert WIDGET_VIEW in json.dumps(lesson) and "widgets" not in lesson.metadata
    (tmp_path / "course").mkdir()
    nbformat.write(lesson, tmp_path / "course/mine.ipynb")

    command = [sys.executable, "-c", "from regression_kit.course.command import main; main()"]
    with (
        serving([*command, f"--dir={tmp_path / 'course'}"], tmp_path) as (port, token),
        closing(HTTPConnection(HOST, port, timeout=PATIENCE)) as server,
    ):
        headers = {"Authorization": f"token {token}"}
        server.request("GET", "/nbconvert/html/mine.ipynb?download=true", headers=headers)
        page = BeautifulSoup(server.getresponse().read(), "html.parser")

    assert "8 of 8 exercises passed" in page.text
    assert "predicted = fit.intercept + fit.slope * 50" in page.text
    assert page.text.count("✓ Right.") == 8
    *kit, plain = [picture["alt"] for picture in page.select("img[src^='data:image/png']")]
    assert len(kit) == explorers + 1  # and what was built in exercise 4
    assert all("Systolic blood pressure" in alt for alt in kit)
    assert plain == ALT
