"""The lessons, by whichever name someone gives on the command line."""

from collections.abc import Sequence

from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.errors import unknown_name
from regression_kit.exercises import checker

# With names of its own, neither edition can replace the other, or be handed out in its place.
SUFFIX = "_solutions.ipynb"


def lessons_named(wanted: Sequence[str] = ()) -> list[str]:
    """The notebooks that are meant, in the course's order. With none given, all of them.

    >>> lessons_named(["model2", "11", "loess", "00_start_here.ipynb"])
    ['00_start_here', '11_loess', '18_model_ii']
    """
    names = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
    return sorted({_notebook(given, names) for given in wanted}) or names


def _notebook(given: str, names: list[str]) -> str:
    for name in names:
        number, _, subject = name.partition("_")
        if given.removesuffix(".ipynb") in (name, subject, number, number.removeprefix("0")):
            return name
    if given in checker.lesson_names():  # as its exercises are named
        return checker.lesson_named(given).notebook
    raise unknown_name("lesson", given, names)
