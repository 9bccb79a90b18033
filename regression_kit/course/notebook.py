"""A lesson's notebook: how its cells are told apart, and the form in which it is saved."""

import hashlib
import re
from collections import Counter

import nbformat
from nbformat import NotebookNode

from regression_kit.errors import DataError
from regression_kit.exercises.exercise import fingerprint

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"}
# jupyterlab-slideshow takes its styles from here.
SLIDE_STYLE = {"styles": {"@import": "url('./slides.css')"}}
CHECK = re.compile(r"""\b(?:check|predict)\(\s*["'](\w+\.\w+)["']""")
QUESTION_HEADING = re.compile(r"^### Exercise (\d+)\. (.*)\n", re.MULTILINE)
RECORD_KEY = "regression-kit-record"  # of the metadata in which jupyter/lab/recording.js writes
VEIL = "after:"  # This and an id make the tag of a cell that stays hidden until the prediction.
MOST_TWINS = 20  # cells of one notebook with the same text


def from_bytes(content: bytes) -> NotebookNode | None:
    """None for a file that is damaged."""
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        return None


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def checked_by(cell: NotebookNode) -> str | None:
    """The id of the one exercise that a cell checks, or prediction that it makes."""
    found = set(CHECK.findall(cell.source)) if cell.cell_type == "code" else set()
    return found.pop() if len(found) == 1 else None


def closing_place(cells: list[NotebookNode]) -> int:
    closing = ("## Your results", "rk.progress(")
    return next((k for k, cell in enumerate(cells) if cell.source.startswith(closing)), len(cells))


def refuse_edit(cell: NotebookNode, text: str, wanted: str, key: str) -> None:
    """Writing one of our cells again would undo a change that was made to it in the notebook."""
    if cell.metadata.get("written") not in (None, fingerprint(text)) and (
        fingerprint(text) != fingerprint(wanted)
    ):
        raise DataError(
            f"The text of {key} was edited in the notebook. Make that change in the file of "
            "exercises, and delete the edited cell."
        )


def prose(text: str, **metadata: object) -> NotebookNode:
    """A Markdown cell that stays off the slides."""
    metadata["slideshow"] = {"slide_type": "skip"}
    return nbformat.v4.new_markdown_cell(text, metadata=metadata, id=_id_of(text))


def _id_of(source: str, twin: int = 1) -> str:
    """Made from the text, so it stays the same when other cells come and go."""
    return hashlib.sha256(f"{twin} {source}".encode()).hexdigest()[:8]


def is_unedited(cell: NotebookNode) -> bool:
    """Jupyter keeps a cell's id when its text changes, and then the two no longer match."""
    return any(cell.get("id") == _id_of(cell.source, k + 1) for k in range(MOST_TWINS))


def tidy(notebook: NotebookNode) -> None:
    """Remove whatever depends on the run or the machine, or would hide a picture."""
    notebook.nbformat_minor = 5
    for key in ("widgets", RECORD_KEY):
        notebook.metadata.pop(key, None)
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = SLIDE_STYLE
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = _id_of(cell.source, seen[cell.source])
        # JupyterLab writes "same slide" in three ways, and the slideshow understands only this one.
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("", "-"):
            cell.metadata.slideshow.slide_type = None
        if has_tag(cell, "hide-input"):  # the tag by which the website folds it
            cell.metadata.jupyter = {"source_hidden": True}
        for key in ("collapsed", "execution", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt
