"""Lets go of an explorer when its cell is run again; ipywidgets would keep each one for ever."""

from collections import defaultdict
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import DOMWidget


class _Cells:
    def __init__(self) -> None:
        self.widgets: defaultdict[str, list[DOMWidget]] = defaultdict(list)

    def before_run(self, cell: Any) -> None:
        for widget in self.widgets.pop(cell.cell_id, []):
            widget.close()
            widget.layout.close()
            # Closing also takes away a widget's display, but a student may still hold this one.
            vars(widget).pop("_repr_mimebundle_", None)


@cache
def _cells_of(shell: Any) -> _Cells:
    cells = _Cells()
    shell.events.register("pre_run_cell", cells.before_run)
    return cells


def running_cell() -> str | None:
    """The id of the notebook cell that is running, if one is."""
    return getattr(get_ipython(), "parent_header", {}).get("metadata", {}).get("cellId")


def close_on_rerun(widget: DOMWidget) -> None:
    if cell := running_cell():
        _cells_of(get_ipython()).widgets[cell].append(widget)


def variable_name(widget: DOMWidget) -> str:
    """What the notebook calls this widget, for code that is to be pasted into it."""
    variables = dict(getattr(get_ipython(), "user_ns", {}))
    names = (name for name, value in variables.items() if value is widget and name[0] != "_")
    return next(names, "w")
