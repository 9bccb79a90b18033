"""What an exported lesson holds. tests/browser/test_coming_back.py goes through the menu."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import execute
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_kit.course.export import DescribedPictures, ReadableLesson
from regression_kit.course.notebook import WIDGET_VIEW
from regression_kit.course.solutions import edition
from regression_kit.course.source import read_course
from regression_kit.places import NOTEBOOKS

ALT = 'A "plain" <figure>'
PLAIN = "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()"
IMPORT = new_code_cell("import regression_kit as rk")
HOSTILE = (
    '<script>steal()</script><img src="x" onerror="steal()"><iframe src="x"></iframe>'
    '<a href="javascript:steal()">a</a><a href=" DATA:text/html,steal()">b</a>'
    '<p style="position: fixed; background-image: url(steal)">c</p>'
)


def exported(notebook, sanitize=True, ours=(DescribedPictures, ReadableLesson)):
    exporter = HTMLExporter(preprocessors=list(ours), sanitize_html=sanitize)
    return BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser").main


@pytest.mark.slow
def test_a_lesson_keeps_its_results_answers_and_pictures_whether_sanitized_or_not(tmp_path):
    lesson = edition(read_course(NOTEBOOKS)[0], links={})
    explorers = sum("figure" in cell.metadata.get("tags", []) for cell in lesson.cells)
    lesson.cells.append(new_code_cell(PLAIN, metadata={"alt": ALT}))
    execute(lesson, cwd=tmp_path, store_widget_state=False)
    assert WIDGET_VIEW in nbformat.writes(lesson) and "widgets" not in lesson.metadata
    for page in (exported(lesson), exported(lesson, sanitize=False)):
        assert "9 of 9 exercises passed" in page.text
        assert "predicted = fit.intercept + fit.slope * 50" in page.text
        assert page.text.count("✓ Right.") == 9
        *kit, plain = [picture["alt"] for picture in page.select("img[src^='data:image/png']")]
        assert len(kit) == explorers + 2  # and what was built, and drawn, in two exercises
        assert sum("Systolic blood pressure" in alt for alt in kit) == 3
        assert plain == ALT
        assert page.select("math msqrt mfrac") and "$" not in page.text


def test_sanitizing_still_takes_out_whatever_could_run():
    output = new_output("display_data", {"text/html": HOSTILE})
    cells = [IMPORT, new_markdown_cell(HOSTILE), new_code_cell("", outputs=[output])]
    page = str(exported(new_notebook(cells=cells)))
    assert [word for word in ("steal", "iframe", "fixed") if word in page] == []


def test_a_slip_in_a_formula_is_shown_as_it_was_typed():
    page = exported(new_notebook(cells=[IMPORT, new_markdown_cell("So $x^$ it is.")]))
    assert "So $x^$ it is." in page.text


def test_other_notebooks_are_exported_as_without_the_kit():
    notebook = new_notebook(cells=[new_markdown_cell("# Title\n\n$x^2$")])
    assert exported(notebook) == exported(notebook, ours=())
