"""The instructor's edition: each lesson answered and run, with notes on how to teach it."""

import ast
import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from regression_kit.course.contents import Chapter, relinked
from regression_kit.course.copying import remembered
from regression_kit.course.folder import Report, make_writable, write_files
from regression_kit.course.names import SUFFIX, lessons_named
from regression_kit.course.notebook import as_bytes, checked_by, has_tag, prose
from regression_kit.course.questions import with_check
from regression_kit.course.running import run_all
from regression_kit.course.source import files_beside, read_course, with_links
from regression_kit.course.teaching import teaching_notes, wrong_answers
from regression_kit.errors import DataError
from regression_kit.exercises.building import Build
from regression_kit.exercises.exercise import Exercise
from regression_kit.exercises.feedback import RECORD
from regression_kit.exercises.lesson import ANYONE


def write_solutions(folder: Path, course: Path, wanted: Sequence[str] = ()) -> Report:
    """Write the wanted lessons, or all. If one of them fails, no lesson is written."""
    names = lessons_named(course, wanted)
    make_writable(folder)
    chapters = read_course(course)
    beside = files_beside(course, chapters)
    links = {each.name: each.name + SUFFIX.removesuffix(".ipynb") for each in chapters}
    chosen = [each for each in chapters if each.name in names]
    editions = {each.name: edition(each, links) for each in chosen}
    for name, fault in run_all(editions, beside).items():
        raise DataError(f"No lesson was written, since in {name} {fault}")
    for chapter in chosen:
        _refuse_failures(chapter, editions[chapter.name])
    files = {name + SUFFIX: as_bytes(notebook) for name, notebook in editions.items()}
    # The glossary leads to whichever edition of a lesson is there.
    there = {Path(name).stem for name in [*files, *os.listdir(folder)]}
    links = {name: stem for name in links for stem in (links[name], name) if stem in there}
    files |= with_links(beside, links)
    return write_files(
        folder, files, lambda f: not wanted and f.endswith(SUFFIX), remembered(course)
    )


def edition(chapter: Chapter, links: dict[str, str]) -> NotebookNode:
    """A copy with the worked solutions, and the instructor's notes, which stay off the slides."""
    notebook = nbformat.from_dict(chapter.notebook)
    cells, notes = [], {"tags": ["instructor"]}
    # With no prediction to wait for, JupyterLab hides nothing.
    for cell in (cell for cell in notebook.cells if not has_tag(cell, "prediction")):
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, links)
        elif "rk.review(" in cell.source:
            cell.source = cell.source.replace(", ...)", f', "{ANYONE}")')
        elif has_tag(cell, "exercise") and (key := checked_by(cell) or "") in chapter.lesson.by_id:
            exercise = chapter.lesson.by_id[key]
            cell.source = _answered(key, exercise, cells)
            cells += [prose(wrong_answers(exercise), **notes)] if exercise.answer.mistakes else []
    aims = "\n\n".join(cell.source for cell in cells if has_tag(cell, "aims"))
    notebook.cells = [prose(teaching_notes(chapter.title, aims, chapter.lesson), **notes), *cells]
    return notebook


def _answered(key: str, exercise: Exercise, cells: list[NotebookNode]) -> str:
    name, solution = exercise.variable, exercise.worked
    if isinstance(exercise.answer, Build) and (making := _making(name, cells)):
        solution = re.sub(rf"(?<![\w.]){name}(?=[.)])", "solved", solution)
        twin = f"# A twin, so that the explorer above stays as it starts.\nsolved = {making}"
        return with_check(f"{twin}\n{solution}", key, "solved")
    # The starter's statements stay, unless they are blanks or the solution has them too.
    given = [
        text
        for text, statement in list(_statements(cells[-1].source))[:-1]
        if not any(map(_is_blank, ast.walk(statement))) and f"\n{text}\n" not in f"\n{solution}\n"
    ]
    return with_check("\n".join([*given, solution]), key, name)


def _is_blank(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and str(node.value).strip() in ("...", "Ellipsis")


def _making(name: str, cells: list[NotebookNode]) -> str | None:
    """The code that last made an explorer."""
    makings = [
        text.partition("=")[2].strip()
        for cell in cells
        if cell.cell_type == "code"
        for text, statement in _statements(cell.source)
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name
    ]
    return makings[-1] if makings else None


def _statements(source: str) -> Iterator[tuple[str, ast.stmt]]:
    """Each with its text. A cell that is not plain Python, such as one with a magic, has none."""
    with contextlib.suppress(SyntaxError):
        for statement in ast.parse(source).body:
            yield ast.get_source_segment(source, statement) or "", statement


def _refuse_failures(chapter: Chapter, notebook: NotebookNode) -> None:
    for cell in (cell for cell in notebook.cells if has_tag(cell, "exercise")):
        records = (output.get("data", {}).get(RECORD, {}) for output in cell.get("outputs", []))
        passed = any(record.get("status") in ("right", "noted") for record in records)
        if (key := checked_by(cell)) in chapter.lesson.by_id and not passed:
            raise DataError(
                f"No lesson was written, since in exercises/{chapter.name}.py the solution of "
                f"{key} fails its own check."
            )
