"""Checks, hints and solutions, by an exercise's id: "lesson.name"."""

import pkgutil
from collections import Counter, defaultdict
from importlib import import_module
from typing import Any

from regression_kit.errors import DataError, unknown_name
from regression_kit.exercises import lessons
from regression_kit.exercises.exercise import Exercise, Lesson
from regression_kit.exercises.feedback import Note, Verdict

MARKS = {"right": "✓ passed", "wrong": "✗ not right yet", "not yet": "not answered"}

# What has happened in this kernel. The work itself lives in the notebook's cells.
_verdicts: dict[str, Verdict] = {}
_hints_taken: Counter[str] = Counter()
_added: defaultdict[str, list[Exercise]] = defaultdict(list)


def lesson_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(lessons.__path__)]


def lesson_named(name: str) -> Lesson:
    if name not in lesson_names():
        raise unknown_name("lesson", name, lesson_names())
    return import_module(f"{lessons.__name__}.{name}").LESSON


def exercises_of(lesson: str) -> dict[str, Exercise]:
    known = list(dict.fromkeys([*lesson_names(), *_added]))
    if lesson not in known:
        raise unknown_name("lesson", lesson, known)
    bundled = lesson_named(lesson).exercises if lesson in lesson_names() else []
    return {f"{lesson}.{each.name}": each for each in [*bundled, *_added.get(lesson, [])]}


def add_exercise(lesson: str, exercise: Exercise) -> None:
    """Set an exercise, in this kernel, for a new lesson or one of the course's.

    It takes the place of any exercise of that lesson with the same name.

    >>> from regression_kit.exercises import Exercise, Number, add_exercise
    >>> half = Exercise("half", "Halve 7", Number(3.5), hints=["7 / 2"], code="h = 3.5", why="")
    >>> add_exercise("sums", half)
    >>> rk.check("sums.half", 3.5).passed
    True
    """
    if not isinstance(exercise, Exercise):
        raise DataError(f"Give one Exercise, not a {type(exercise).__name__}.")
    for name in (lesson, exercise.name):
        if not (isinstance(name, str) and name.isidentifier()):
            raise DataError(f"{name!r} cannot be part of an id. Use one word, such as 'week_3'.")
    if isinstance(exercise.hints, str) or not exercise.hints:
        raise DataError("Give the exercise a list of one or more hints: hints=['...'].")
    _added[lesson].append(exercise)
    _verdicts.pop(f"{lesson}.{exercise.name}", None)
    _hints_taken.pop(f"{lesson}.{exercise.name}", None)


def _find(exercise: str) -> Exercise:
    exercises = exercises_of(str(exercise).partition(".")[0])
    if exercise not in exercises:
        raise unknown_name("exercise", exercise, exercises)
    return exercises[exercise]


def check(exercise: str, answer: Any = ...) -> Verdict:
    """Judge an answer, and name the mistake behind a wrong one. The result is true if it passed.

    >>> rk.check("start.prediction", 147.3).passed
    True
    >>> rk.check("start.prediction", ...)
    Not yet answered. Put your answer in place of `...` and run the cell again.
    """
    _verdicts[exercise] = _find(exercise).judge(answer, f'rk.hint("{exercise}")')
    return _verdicts[exercise]


def hint(exercise: str, stage: int | None = None) -> Note:
    """One more hint each time it is run, or the hints up to `stage`.

    >>> print(rk.hint("start.prediction", 1).text[:16])
    **Hint 1 of 2.**
    """
    found = _find(exercise)
    if stage is None:
        stage = _hints_taken[exercise] = min(_hints_taken[exercise] + 1, len(found.hints))
    return found.hint(stage, f'rk.hint("{exercise}")', f'rk.solution("{exercise}")')


def solution(exercise: str) -> Note:
    """The worked solution.

    >>> "fit.intercept + fit.slope * 50" in rk.solution("start.prediction").text
    True
    """
    return _find(exercise).solution()


def progress(lesson: str) -> Note:
    """Which of a lesson's exercises passed when they were last checked in this kernel.

    >>> "exercises passed" in rk.progress("start").text
    True
    """
    exercises = exercises_of(lesson)
    statuses = [_verdicts[key].status if key in _verdicts else "not yet" for key in exercises]
    rows = [
        f"| {number} | {exercise.title} | {MARKS[status]} |"
        for number, (exercise, status) in enumerate(
            zip(exercises.values(), statuses, strict=True), start=1
        )
    ]
    heading = f"**{statuses.count('right')} of {len(rows)} exercises passed**"
    return Note("\n".join([heading, "", "| | exercise | result |", "|--:|:--|:--|", *rows]))
