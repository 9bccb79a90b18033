"""Runs a notebook, and saves it in a form that is the same every time and shows its pictures."""

import hashlib
import os
import tempfile
from collections import Counter
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from regression_kit.course.kernel import OwnPython

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"}
# jupyterlab-slideshow takes its styles from here.
SLIDE_STYLE = {"styles": {"@import": "url('./slides.css')"}}


class RunError(Exception):
    """The notebook's outputs are not fit to be saved."""


def run(notebook: NotebookNode, folder: Path) -> None:
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=OwnPython(), transport_encryption="auto"),
        resources={"metadata": {"path": str(folder)}},
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    # An empty profile keeps the author's own IPython settings out of the outputs.
    with tempfile.TemporaryDirectory() as profile:
        try:
            client.execute(env=os.environ | {"IPYTHONDIR": profile}, cleanup_kc=True)
        except (CellExecutionError, DeadKernelError) as error:
            raise RunError(str(error)) from None


def tidy(notebook: NotebookNode) -> None:
    """Remove whatever depends on the run or the machine, or would hide a picture."""
    notebook.nbformat_minor = 5
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = SLIDE_STYLE
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        # Ids made from the source stay the same when other cells come and go.
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        # JupyterLab writes "same slide" in three ways, and the slideshow understands only this one.
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("", "-"):
            cell.metadata.slideshow.slide_type = None
        for key in ("collapsed", "execution", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RunError(f"this cell wrote to stderr:\n{cell.source}\n\n{output.text}")
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata.alt


def as_bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()
