"""How explorers are named in code that is written for the student."""

import ast
import inspect
from itertools import count
from typing import Any

from executing import Source
from IPython.core.getipython import get_ipython

# The functions that stand between a cell's call and the widget that it gives.
MAKERS = ("__call__", "widget_around", "__init__")


def _variables() -> dict[str, Any]:
    return getattr(get_ipython(), "user_ns", {})


def variable_name(widget: object) -> str | None:
    """What the notebook calls this widget. IPython's own `_` and `_7` do not last."""
    named = [name for name, value in list(_variables().items()) if value is widget]
    return next((name for name in named if not name.startswith("_")), None)


def unused_name() -> str:
    names = (f"explorer_{number}" for number in count(1))
    return next(name for name in names if name not in _variables())


def making_call() -> str:
    """The call, as a cell has it, that is making a widget. Empty if no cell made it."""
    frame = inspect.currentframe()
    frame = frame and frame.f_back
    while frame and frame.f_code.co_name in MAKERS:
        frame = frame.f_back
    if frame is None or frame.f_locals is not _variables():
        return ""
    running = Source.executing(frame)
    is_call = isinstance(running.node, ast.Call)
    return (is_call and ast.get_source_segment(running.source.text, running.node)) or ""
