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
from regression_kit.course.names import SUFFIX, lessons_named
from regression_kit.course.running import RunError, as_bytes, run, tidy
from regression_kit.course.teaching import teaching_notes, wrong_answers
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.errors import DataError
from regression_kit.exercises import Build
from regression_kit.exercises.checker import exercises_of, lesson_named
from regression_kit.exercises.feedback import HEADINGS

CHECK = re.compile(r'^rk\.check\("((\w+)\.\w+)", (\w+)\)\Z', re.MULTILINE)
LESSON_LINK = re.compile(r"\[([^][]*)\]\((\d\d_\w+)\.ipynb\)")
GLOSSARY = "glossary.md"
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
    there = {*files, *os.listdir(folder)}
    beside[GLOSSARY] = _linked_to(there, beside[GLOSSARY].decode()).encode()
    return write_files(folder, files | beside)


def answered(lesson: NotebookNode) -> NotebookNode:
    """A copy with each worked solution in the place of its blank."""
    lesson = nbformat.from_dict(lesson)
    for cell in _tagged(lesson, "exercise"):
        check = _check(cell)
        exercise = exercises_of(check[2])[check[1]]
        solution = cleandoc(exercise.code)
        if isinstance(exercise.answer, Build):
            earlier = lesson.cells[: lesson.cells.index(cell) + 1]
            cell.source = _on_a_twin(check[3], f"{solution}\n{check[0]}", earlier)
            continue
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
            cell.source = LESSON_LINK.sub(rf"[\1](\2{SUFFIX})", cell.source)
    lesson.cells = cells
    return lesson


def _linked_to(files: set[str], markdown: str) -> str:
    """Each link leads to the edition of its lesson that is there, or becomes plain text."""

    def link(found: re.Match[str]) -> str:
        there = [name for name in (f"{found[2]}.ipynb", found[2] + SUFFIX) if name in files]
        return f"[{found[1]}]({there[0]})" if there else found[1]

    return LESSON_LINK.sub(link, markdown)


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


def _on_a_twin(name: str, code: str, cells: list[NotebookNode]) -> str:
    """Solve a challenge in a second explorer, so that the class still sees the first unsolved."""
    *_, making = (
        ast.get_source_segment(cell.source, statement.value)
        for cell in cells
        if cell.cell_type == "code" and f"{name} = " in cell.source
        for statement in ast.parse(cell.source).body
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name
    )
    code = re.sub(rf"(?<![\w.]){name}(?=[.)])", "solved", code)
    return f"# A twin, so that the explorer above stays as it starts.\nsolved = {making}\n{code}"


def _check(cell: NotebookNode) -> re.Match[str]:
    if found := CHECK.search(cell.source):
        return found
    raise DataError(f'This exercise must end in rk.check("lesson.name", answer): {cell.source!r}')


def _tagged(lesson: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in lesson.cells if tag in cell.metadata.get("tags", [])]


def _note(text: str) -> NotebookNode:
    metadata = {"slideshow": {"slide_type": "skip"}, "tags": ["instructor"]}
    return nbformat.v4.new_markdown_cell(text, metadata=metadata)
