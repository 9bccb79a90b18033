"""Dragging lives only in the kernel, so a check writes it into its own cell, as code."""

import re

from regression_kit.explore.jupyter.cells import cells
from regression_kit.explore.jupyter.names import variable_name
from regression_kit.explore.jupyter.widget import ExplorerWidget

ANSWER = "# Your answer, which the check keeps here."
ATTEMPT = "# Your work so far, which the check keeps here."


def keep(explorer: ExplorerWidget, passed: bool) -> None:
    """Keep what had been done before the cell ran. The cell's own lines will do the rest again."""
    notebook, name = cells(), variable_name(explorer)
    if notebook and name and explorer in notebook.work:
        notebook.rewrite(with_work(notebook.source, name, notebook.work[explorer], passed))


def with_work(source: str, name: str, calls: list[str], passed: bool) -> str:
    """A cell's source, headed by these calls. Only another answer takes the place of an answer.

    >>> print(with_work("rk.check('start.weaken', w)", "w", ["move(17, y=230)"], passed=True))
    if w.untouched:  # Your answer, which the check keeps here.
        w.move(17, y=230)
    rk.check('start.weaken', w)
    """
    condition = f"if {name}.untouched:  "
    kept = re.search(rf"^{re.escape(condition)}#.*\n(    {name}\..*\n)+", source, re.MULTILINE)
    if kept and ANSWER in kept[0] and not passed:
        return source
    lines = [condition + (ANSWER if passed else ATTEMPT), *(f"    {name}.{c}" for c in calls), ""]
    # A magic such as %%time must stay on the first line.
    top = source.find("\n") + 1 if source.startswith("%%") else 0
    start, end = kept.span() if kept else (top, top)
    return source[:start] + "\n".join(lines if calls else []) + source[end:]
