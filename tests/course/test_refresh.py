import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_kit.course.command import main

pytestmark = pytest.mark.slow
EXPLORER = """
import secrets
view = {"model_id": secrets.token_hex(), "version_major": 2}
display(
    {"application/vnd.jupyter.widget-view+json": view, "image/png": "AAAA", "text/plain": "r = 1"},
    metadata={"image/png": {"alt": "A rising line"}},
    raw=True,
)
"""


def test_saves_the_same_bytes_each_time_with_pictures_and_without_widgets(tmp_path):
    saved = []
    for name in ("first.ipynb", "second.ipynb"):
        cells = [
            new_markdown_cell("Twice"),
            new_markdown_cell("Twice"),
            new_code_cell(EXPLORER),
            new_code_cell("display({'image/png': 'AAAA'}, raw=True)", metadata={"alt": "A cloud"}),
            new_code_cell("print(1, flush=True); print(2)"),
        ]
        kernel = {"name": name, "display_name": "The author's own"}
        metadata = {"kernelspec": kernel, "widgets": {"state": name}}
        nbformat.write(new_notebook(cells=cells, metadata=metadata), tmp_path / name)
        main(["refresh", str(tmp_path), "--lesson", name])
        saved.append((tmp_path / name).read_text())
    assert saved[0] == saved[1]

    notebook = nbformat.reads(saved[0], as_version=4)
    explorer, plain, printed = (cell.outputs for cell in notebook.cells[2:])
    assert explorer[0].data == {"image/png": "AAAA", "text/plain": "r = 1"}
    assert explorer[0].metadata == {"image/png": {"alt": "A rising line"}}
    assert plain[0].metadata == {"image/png": {"alt": "A cloud"}}
    assert [output.text for output in printed] == ["1\n2\n"]
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "gave a warning"),
        ("import os; os._exit(1)", "ended the kernel"),
    ],
)
def test_a_faulty_notebook_is_left_as_it_was(tmp_path, capsys, source, reason):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(source)]), path)
    before = path.read_bytes()
    with pytest.raises(SystemExit, match="1"):
        main(["refresh", str(tmp_path)])
    (line,) = capsys.readouterr().err.splitlines()
    assert "lesson.ipynb" in line and source in line and reason in line
    assert path.read_bytes() == before
