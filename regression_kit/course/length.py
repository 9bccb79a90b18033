"""How long a lesson takes a novice, from its size."""

from itertools import takewhile

from nbformat import NotebookNode

from regression_kit.course.notebook import checked_by, has_tag
from regression_kit.exercises.lesson import Lesson
from regression_kit.exercises.plotting import Plot
from regression_kit.exercises.writing import Sentence

WORDS_A_MINUTE = 120
# Minutes, besides the reading.
CODE, EXPLORER, PREDICTION, EXERCISE, PLOT_OR_SENTENCE = 1, 3, 1, 3, 6
EXTRAS = "## Going further"


def time_line(cells: list[NotebookNode], lesson: Lesson) -> str:
    """It is rounded to 5 minutes."""
    main = list(takewhile(lambda cell: not cell.source.startswith(EXTRAS), cells))
    minutes, more = (5 * round(_minutes(part, lesson) / 5) for part in (main, cells[len(main) :]))
    extras = f", and {more} more for *Going further*" if more else ""
    return f"**Time:** about {minutes} minutes on your own{extras}."


def _minutes(cells: list[NotebookNode], lesson: Lesson) -> float:
    total = 0.0
    for cell in cells:
        if cell.cell_type == "markdown":
            total += len(cell.source.split()) / WORDS_A_MINUTE
        elif exercise := lesson.by_id.get(checked_by(cell) or ""):
            total += PLOT_OR_SENTENCE if isinstance(exercise.answer, Plot | Sentence) else EXERCISE
        elif checked_by(cell):
            total += PREDICTION
        elif not has_tag(cell, "hide-input"):
            total += EXPLORER if ".explore." in cell.source else CODE
    return total
