"""Brings a begun lesson up to date, cell by cell. Nothing that the student typed is dropped."""

import re
from collections import defaultdict

from nbformat import NotebookNode, from_dict

from regression_kit.course.notebook import (
    QUESTION_HEADING,
    checked_by,
    has_tag,
    is_unedited,
    prose,
)

NOTICE = "update"  # the tag of our own remarks, which last until the next update
OUR_ID = re.compile("[0-9a-f]{8}")  # JupyterLab gives a new cell a longer one


def is_behind(theirs: NotebookNode, ours: NotebookNode) -> bool:
    """Whether it has cells of another version, as when an old copy has been put back."""
    current = {cell.id for cell in ours.cells}
    return any(is_unedited(cell) and cell.id not in current for cell in _cells(theirs))


def merged(theirs: NotebookNode, ours: NotebookNode, copy: str) -> NotebookNode | None:
    """Our cells with the student's among them, or None if that is what they have.

    `copy` says where their notebook will be kept as it was.
    """
    theirs, wanted = from_dict(theirs), {_key(cell) for cell in ours.cells}
    gone = {checked_by(cell) for cell in theirs.cells if has_tag(cell, "exercise")} - wanted
    matches: dict[str | None, NotebookNode] = {}
    # The student's own cells follow the same cell of ours as before. Those that followed a cell
    # that has changed wait for its new version, whose variables they may need.
    own: defaultdict[tuple[str | None, bool], list[NotebookNode]] = defaultdict(list)
    last, waits = None, False
    for cell in _cells(theirs):
        if _key(cell) in wanted and _key(cell) not in matches:
            last, waits = _key(cell), False
            matches[last] = cell
            continue
        waits = waits or bool(OUR_ID.fullmatch(cell.get("id", "")))
        if not is_unedited(cell):
            own[last, waits].append(_harmless(cell, gone))

    reworded = _reworded(theirs, ours)
    cells, last = own[None, False], None
    for cell in ours.cells:
        if (key := _key(cell)) not in matches:
            cells.append(cell)
            continue
        cells += [*own[last, True], *_either(matches[key], cell, key in reworded), *own[key, False]]
        last = key
    cells += own[last, True]
    if [cell.source for cell in cells] == [cell.source for cell in _cells(theirs)]:
        return None
    answered = [key for key in reworded if key in matches and not is_unedited(matches[key])]
    notice = _notice([reworded[key] for key in answered], copy)
    return from_dict(
        ours | {"cells": [notice, *cells], "metadata": ours.metadata | theirs.metadata}
    )


def _cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if not (has_tag(cell, NOTICE) and is_unedited(cell))]


def _key(cell: NotebookNode) -> str | None:
    """What makes a cell of theirs and a cell of ours the same cell."""
    return (has_tag(cell, "exercise") and checked_by(cell)) or cell.get("id")


def _either(theirs: NotebookNode, ours: NotebookNode, reworded: bool) -> list[NotebookNode]:
    """Their cell, unless it is an untouched starter that we have changed."""
    began_alike = theirs.get("id") == ours.id
    if is_unedited(theirs) and not began_alike:
        return [ours]
    cell = from_dict(theirs | {"id": ours.id, "metadata": ours.metadata | theirs.metadata})
    if "answers" in ours.metadata:
        cell.metadata.answers = ours.metadata.answers
    if reworded:
        cell.update(outputs=[], execution_count=None)  # the verdict on another question
    remark = f"This exercise now starts from the lines below. Yours follow.\n\n{_fenced(ours)}"
    return [cell] if began_alike else [prose(remark, tags=[NOTICE]), cell]


def _harmless(cell: NotebookNode, gone: set[str | None]) -> NotebookNode:
    """The student's cell, folded away if it would ask an old question or stop Run All."""
    if cell.cell_type == "code" and any(f'"{key}"' in cell.source for key in gone):
        caption, text = "Your work on an exercise that has been taken out", _fenced(cell)
    elif _is_question(cell):
        caption, text = "Your notes, in an earlier wording of this question", cell.source
    else:
        return cell
    folded = prose(f"<details><summary>{caption}</summary>\n\n{text}\n\n</details>")
    return from_dict(folded | {"id": f"kept-{cell.get('id', folded.id)}"[:64]})


def _is_question(cell: NotebookNode) -> bool:
    is_ours = cell.cell_type == "markdown" and OUR_ID.fullmatch(cell.get("id", ""))
    return bool(is_ours and QUESTION_HEADING.search(cell.source))


def _fenced(cell: NotebookNode) -> str:
    return f"````python\n{cell.source}\n````"


def _reworded(theirs: NotebookNode, ours: NotebookNode) -> dict[str | None, str]:
    """The headings of the questions that the student has not seen in these words, by their ids."""
    seen = " ".join(word for cell in theirs.cells for word in cell.source.split())
    questions = [cell for cell in ours.cells if "question" in cell.metadata]
    parts = {cell.metadata.question: cell.source.partition("\n") for cell in questions}
    return {
        key: heading.removeprefix("### ")
        for key, (heading, _, wording) in parts.items()
        if " ".join(wording.split()) not in seen
    }


def _notice(reworded: list[str], copy: str) -> NotebookNode:
    lines = [
        "**This lesson has been updated.** All that you typed is still here. Where you had edited "
        "a cell that has changed, the new cell comes first, and then yours. The notebook as it "
        f"was is in `{copy}`. You may delete this note."
    ]
    if reworded:
        lines += ["", "These questions have changed since you answered. Read them again:", ""]
        lines += [f"- {heading}" for heading in reworded]
    return prose("\n".join(lines), tags=[NOTICE])
