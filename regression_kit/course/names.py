"""The lessons of a course's folder, by the names of their files."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from regression_kit.errors import DataError, unknown_name
from regression_kit.exercises.lesson import lesson_files

# With names of its own, neither edition can replace the other, or be handed out in its place.
SUFFIX = "_solutions.ipynb"
NUMBER = re.compile(r"(?<![^/])(\d+)[_ -]")


def is_lesson(file: str) -> bool:
    return bool(re.fullmatch(r"[^./][^/]*\.ipynb", file)) and not file.endswith(SUFFIX)


def number_of(name: str) -> int | None:
    return int(found[1]) if (found := NUMBER.match(name)) else None


def subject_of(name: str) -> str:
    """What stays the same when a lesson moves to another place in the course."""
    return NUMBER.sub("", name, count=1)


def renumbered(old: Collection[str], new: Collection[str]) -> dict[str, str]:
    """The old names that have a new number, each with its new name.

    >>> renumbered(["01_lines", "02_curves", "03_gone"], ["01_lines", "05_curves"])
    {'02_curves': '05_curves'}
    """
    arrived = {subject_of(name): name for name in new if name not in old}
    left = {subject_of(name): name for name in old if name not in new}
    return {name: arrived[subject] for subject, name in left.items() if subject in arrived}


def lessons_in(folder: Path) -> list[str]:
    """The names of the notebooks, in order. Those without a number come last."""
    names = [path.stem for path in folder.glob("*.ipynb") if is_lesson(path.name)]
    return sorted(names, key=lambda name: (number_of(name) is None, number_of(name) or 0, name))


def lessons_named(course: Path, wanted: Sequence[str] = ()) -> list[str]:
    """The notebooks that are meant, in the course's order. With none given, all of them.

    >>> from regression_kit.places import NOTEBOOKS
    >>> lessons_named(NOTEBOOKS, ["model2", "11", "loess", "00_start_here.ipynb"])
    ['00_start_here', '11_loess', '18_model_ii']
    """
    names = lessons_in(course)
    if not names:
        raise DataError(f"There is no course in {course}. Make one with: regression-kit new DIR")
    chosen = {_notebook(given.removesuffix(".ipynb"), names, course) for given in wanted}
    return [name for name in names if name in chosen] or names


def _notebook(given: str, names: list[str], course: Path) -> str:
    exercises = lesson_files(course).get(given)  # as its exercises are named
    subject = subject_of(exercises.stem) if exercises else given
    for name in names:
        number = number_of(name)
        if given == name or subject == subject_of(name):
            return name
        if given.isdecimal() and int(given) == number:
            return name
    raise unknown_name("lesson", given, names)
