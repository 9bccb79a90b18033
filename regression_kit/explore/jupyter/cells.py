"""The widgets that each cell of a notebook has made.

They are let go when their cell is run again; Jupyter would keep each one for ever.
"""

import base64
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import JSON
from ipywidgets import DOMWidget, Widget

from regression_kit.explore.jupyter.internals import (
    close_but_keep_display,
    forget_result,
    running_cell,
)


class Cells:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.widgets: defaultdict[str, list[DOMWidget]] = defaultdict(list)
        self.source = ""  # of the cell that is running
        self.work: dict[DOMWidget, list[str]] = {}  # what had been done when it began

    def before_run(self, cell: Any) -> None:
        for widget in self.widgets.pop(cell.cell_id, []):
            for part in _parts(widget):
                close_but_keep_display(part)
            forget_result(self.shell, widget)
        self.source = cell.raw_cell
        self.work = {w: w.calls(w.state) for w in self.touched() if hasattr(w, "calls")}

    def touched(self) -> list[DOMWidget]:
        return [each for made in self.widgets.values() for each in made if not each.untouched]

    def rewrite(self, source: str) -> None:
        """Change the text of the cell that is running. Its output stays."""
        if source != self.source:
            self.source = source
            self.shell.set_next_input(source, replace=True)


def _parts(widget: Widget) -> Iterator[Widget]:
    """The widgets that this one is made of, and last itself."""
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
    yield widget


def reopen(widget: DOMWidget) -> None:
    """Before it is shown, in case its cell has been run again."""
    for part in _parts(widget):
        part.open()


@cache
def _cells_of(shell: Any) -> Cells:
    cells = Cells(shell)
    shell.events.register("pre_run_cell", cells.before_run)
    return cells


def cells() -> Cells | None:
    """None unless a notebook's cell is running."""
    return _cells_of(get_ipython()) if running_cell() else None


def close_on_rerun(widget: DOMWidget) -> None:
    if cell := running_cell():
        _cells_of(get_ipython()).widgets[cell].append(widget)


def stills() -> JSON:
    """What to save in the place of each changed widget, for course/jupyter/lab/saving.js."""
    found = {}
    for widget in _cells_of(get_ipython()).touched():
        if widget.comm:
            data, metadata = widget._repr_mimebundle_()
            if png := data.get("image/png"):
                data = data | {"image/png": base64.b64encode(png).decode()}
            found[widget.model_id] = {"data": data, "metadata": metadata}
    return JSON(found)
