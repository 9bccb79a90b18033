"""The instructor's edition: each lesson answered and run, with notes on how to teach it."""

import ast
import os
import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from inspect import cleandoc
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from regression_kit.course.folder import Report, files_in, make_writable, write_files
from regression_kit.course.names import lessons_named
from regression_kit.course.running import RunError, as_bytes, run, tidy
from regression_kit.course.teaching import teaching_notes, wrong_answers
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.errors import DataError
from regression_kit.exercises.checker import exercises_of, lesson_named
from regression_kit.exercises.feedback import HEADINGS

# With names of its own, neither edition can replace the other, or be handed out in its place.
SUFFIX = "_solutions.ipynb"
CHECK = re.compile(r'^rk\.check\("((\w+)\.\w+)", \w+\)\Z', re.MULTILINE)
LESSON_LINK = re.compile(r"(?<=\]\()(\d\d_\w+)\.ipynb")
MOST_KERNELS = 8  # A container may count all its host's cores, without having their memory.


def write_solutions(folder: Path, wanted: Sequence[str] = ()) -> Report:
    """Write the wanted lessons, or all. If one of them fails, no lesson is written."""
    names = lessons_named(wanted)
    make_writable(folder)
    lessons = [nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4) for name in names]
    editions = [annotated(answered(lesson)) for lesson in lessons]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)) as pool:
        runs = pool.map(_executed, names, editions)
        contents = list(tqdm(runs, total=len(names), unit="lesson", leave=False, disable=None))
    files = {name + SUFFIX: content for name, content in zip(names, contents, strict=True)}
    # The slides' style and the glossary go beside the lessons, which refer to them.
    beside = {name: data for name, data in files_in(NOTEBOOKS).items() if ".ipynb" not in name}
    return write_files(folder, files | beside)


def answered(lesson: NotebookNode) -> NotebookNode:
    """A copy with each worked solution in the place of its blank."""
    lesson = nbformat.from_dict(lesson)
    for cell in _tagged(lesson, "exercise"):
        check = _check(cell)
        solution = cleandoc(exercises_of(check[2])[check[1]].code)
        set_up = _set_up(cell.source[: check.start()], solution)
        gap = "\n\n\n" if isinstance(ast.parse(solution).body[-1], ast.FunctionDef) else "\n"
        cell.source = "\n".join([*set_up, solution]) + gap + check[0]
    return lesson


def annotated(lesson: NotebookNode) -> NotebookNode:
    """A copy with the instructor's notes, which stay off the slides."""
    lesson = nbformat.from_dict(lesson)
    exercises = _tagged(lesson, "exercise")
    aims = "\n\n".join(cell.source for cell in _tagged(lesson, "aims"))
    title = lesson.cells[0].source.partition("\n")[0].lstrip("# ")
    cells = [_note(teaching_notes(title, aims, lesson_named(_check(exercises[0])[2])))]
    for cell in lesson.cells:
        cells.append(cell)
        if cell in exercises:
            check = _check(cell)
            cells.append(_note(wrong_answers(exercises_of(check[2])[check[1]])))
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = LESSON_LINK.sub(rf"\1{SUFFIX}", cell.source)
    lesson.cells = cells
    return lesson


def _executed(name: str, edition: NotebookNode) -> bytes:
    try:
        with tempfile.TemporaryDirectory() as scratch:  # for any file that the lesson saves
            run(edition, Path(scratch))
        tidy(edition)
    except RunError as error:
        raise DataError(f"{name} failed, so no lesson was written: {error}") from None
    failed = [_check(cell)[1] for cell in _tagged(edition, "exercise") if not _passed(cell)]
    if failed:
        raise DataError(
            f"In {name}, the solution fails its own check for {', '.join(failed)}. "
            "No lesson was written."
        )
    return as_bytes(edition)


def _passed(cell: NotebookNode) -> bool:
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
    return bool(texts) and texts[-1].startswith(HEADINGS["right"])


def _set_up(source: str, solution: str) -> list[str]:
    """The statements that students are given: those with no `...`, unless the solution has them."""
    given = [
        ast.get_source_segment(source, statement) or ""
        for statement in ast.parse(source).body
        if not any(getattr(node, "value", None) is ... for node in ast.walk(statement))
    ]
    return [statement for statement in given if f"\n{statement}\n" not in f"\n{solution}\n"]


def _check(cell: NotebookNode) -> re.Match[str]:
    if found := CHECK.search(cell.source):
        return found
    raise DataError(f'This exercise must end in rk.check("lesson.name", answer): {cell.source!r}')


def _tagged(lesson: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in lesson.cells if tag in cell.metadata.get("tags", [])]


def _note(text: str) -> NotebookNode:
    metadata = {"slideshow": {"slide_type": "skip"}, "tags": ["instructor"]}
    return nbformat.v4.new_markdown_cell(text, metadata=metadata)
