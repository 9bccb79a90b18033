"""A course of three short lessons, as an instructor might write it."""

import uuid

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_kit.course.folder import put
from regression_kit.course.source import students_files

SUMS, LESSON = "exercises/01_sums.py", "01_sums.ipynb"
EXERCISES = """from regression_kit.exercises import *

half = Exercise(
    "half",
    "Halve it",
    question="What is half of 7?",
    variable="half",
    answer=Number(3.5, [Mistake(14, "That is twice 7.")]),
    hints=["Divide."],
    code="half = 7 / 2",
    why="Two of them make 7.",
)
even = Exercise(
    "even",
    "Find the even one",
    question="Which is even?",
    answer=pick_one(Wrong("Three", "3 is odd."), Right("Four"), Wrong("Five", "5 is odd.")),
    hints=["Halve each."],
    why="It is twice 2.",
)
LESSON = Lesson(
    "sums",
    [half, even],
    asks="How do numbers split?",
    topics={"Halving": "Halves"},
    plan=[(10, "Talk.", [half, even])],
)
"""
CELLS = {
    "01_sums": [
        "# 1. Sums",
        ">import regression_kit as rk",
        "## Halves",
        '>rk.check("sums.half", ...)',
        "## Even numbers",
        ">numbers = [3, 4, 5]",
        '>rk.check("sums.even", ...)',
        "**Next:** [2. Lines](02_lines.ipynb), which are straight.",
        '>rk.progress("sums")',
    ],
    "02_lines": ["# 2. Lines", "**Next:** [3. Curves](03_curves.ipynb), which bend."],
    "03_curves": ["# 3. Curves", "See [lesson 2](02_lines.ipynb)."],
}


def cell(text):
    return new_code_cell(text[1:]) if text.startswith(">") else new_markdown_cell(text)


def write_small(folder):
    for name, texts in CELLS.items():
        notebook = new_notebook(cells=[cell(text) for text in texts])
        if name == "01_sums":
            notebook.cells.insert(1, new_markdown_cell("", metadata={"tags": ["map"]}))
        put(folder / f"{name}.ipynb", nbformat.writes(notebook).encode())
    put(folder / SUMS, EXERCISES.encode())
    put(folder / "topics.md", b"")
    put(folder / "glossary.md", "**Line.** Größe. [Lesson 2](02_lines.ipynb).".encode())
    return written(folder)


def written(folder):
    """As `refresh` leaves it, but for the outputs."""
    for name, content in students_files(folder).items():
        put(folder / name, content)
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def sources(path):
    return [each.source for each in nbformat.read(path, 4).cells]


def work(path, changes, added=()):
    """Edit or delete cells, and add cells below others, as JupyterLab does: ids do not change."""
    notebook = nbformat.read(path, 4)
    for old, new in changes.items():
        (found,) = [each for each in notebook.cells if old in each.source]
        if new is None:
            notebook.cells.remove(found)
        else:
            found.source = found.source.replace(old, new)
    for above, source in dict(added).items():
        (place,) = [k for k, each in enumerate(notebook.cells) if above in each.source]
        notebook.cells.insert(place + 1, new_code_cell(source, id=str(uuid.uuid4())))
    nbformat.write(notebook, path)
