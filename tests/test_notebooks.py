"""The lessons as saved. nbval runs them, and conftest.py looks for each figure in that run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html_mistune

from regression_kit.course.notebook import WIDGET_VIEW
from tests.lessons import REVIEWS

ROOT = Path(__file__).parents[1]
SLIDE_TYPES = {"slide", "subslide", "fragment", "skip", "notes", None}


@pytest.fixture(scope="module", params=sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda p: p.stem)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(path):
    return nbformat.read(path, as_version=4)


def pictures(cell):
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]


def test_is_valid_and_small(path, notebook):
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000


def test_every_code_cell_was_run_in_order(notebook):
    # nbval compares nothing for a cell that was saved without being run.
    counts = [c.execution_count for c in notebook.cells if c.cell_type == "code" and c.source]
    assert counts == list(range(1, len(counts) + 1))


def test_no_widget_is_saved(path, notebook):
    assert "widgets" not in notebook.metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")


def test_the_cells_with_pictures_are_those_tagged_figure(path, notebook):
    tagged = [cell.source for cell in notebook.cells if "figure" in cell.metadata.get("tags", [])]
    assert tagged or path.stem in REVIEWS
    assert [cell.source for cell in notebook.cells if pictures(cell)] == tagged


def test_every_picture_has_a_description(notebook):
    for cell in notebook.cells:
        for picture in pictures(cell):
            assert picture.metadata.get("image/png", {}).get("alt", "").strip(), cell.source


def test_every_cell_has_a_place_in_the_slideshow(notebook):
    for cell in notebook.cells:
        assert cell.metadata.get("slideshow", {}).get("slide_type", "") in SLIDE_TYPES, cell.source


def test_no_sentence_ends_in_a_number_that_would_begin_a_list(notebook):
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(r"^[^\d\s].*\n(?!1\. )\d+\.(?: .*)?$", prose, re.MULTILINE) == []


def test_relative_links_lead_to_files_that_students_get(path, notebook):
    prose = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    page = BeautifulSoup(markdown2html_mistune(prose), "html.parser")
    for element in page.select("a[href], img[src]"):
        link = urlsplit(element.get("href") or element["src"])
        if link.path and not link.scheme:
            target = (path.parent / unquote(link.path)).resolve()
            assert target.is_file() and target.is_relative_to(path.parent.resolve()), link.path


def test_a_figure_cell_that_loses_its_picture_fails(tmp_path):
    shown = "display({'image/png': 'AAAA'}, raw=True)"
    cells = [nbformat.v4.new_code_cell(s, metadata={"tags": ["figure"]}) for s in (shown, "pass")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.search(r"Cell 1: .* showed no picture", report)
    assert "1 failed, 1 passed" in report
