"""The kit's own course, as the tests of its lessons need it."""

import nbformat

from regression_kit.exercises.lesson import lesson_files, load_lesson
from regression_kit.places import NOTEBOOKS

FILES = lesson_files(NOTEBOOKS)
NAMES = list(FILES)
REVIEWS = [name for name in NAMES if name.startswith("review_")]
TAUGHT = [name for name in NAMES if name not in REVIEWS]


def lesson_named(name):
    return load_lesson(FILES[name])


def cells_of(name):
    return nbformat.read(NOTEBOOKS / f"{FILES[name].stem}.ipynb", 4).cells


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]
