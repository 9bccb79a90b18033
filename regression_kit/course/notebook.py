"""A lesson's notebook: how its cells are told apart, and the form in which it is saved."""

import hashlib
import re
from collections import Counter

import nbformat
from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"}
# jupyterlab-slideshow takes its styles from here.
SLIDE_STYLE = {"styles": {"@import": "url('./slides.css')"}}
CHECK = re.compile(r"""\bcheck\(\s*["'](\w+\.\w+)["']""")
QUESTION_HEADING = re.compile(r"^### Exercise (\d+)\. (.*)\n", re.MULTILINE)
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
    """The id of the one exercise that a cell checks."""
    found = set(CHECK.findall(cell.source)) if cell.cell_type == "code" else set()
    return found.pop() if len(found) == 1 else None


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
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = SLIDE_STYLE
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = _id_of(cell.source, seen[cell.source])
        # JupyterLab writes "same slide" in three ways, and the slideshow understands only this one.
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("", "-"):
            cell.metadata.slideshow.slide_type = None
        for key in ("collapsed", "execution", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt
