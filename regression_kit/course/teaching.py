"""The notes, in Markdown, that the instructor's edition adds to a lesson."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.course.contents import table
from regression_kit.exercises import Exercise, Lesson
from regression_kit.scenes import number_text

MOST_VALUES = 6  # More numbers than this say less than their diagnosis does.


def teaching_notes(title: str, aims: str, lesson: Lesson) -> str:
    numbers = {each.name: str(number) for number, each in enumerate(lesson.exercises, start=1)}
    plan, start = [], 0
    for minutes, business, exercises in lesson.plan:
        kept = ", ".join(numbers[each.name] for each in exercises if each.name in numbers)
        plan.append([f"{start}–{start + minutes}", business, kept])
        start += minutes
    sections = {
        "Aims": aims,
        "Plan": table(["Minutes", "In class", "Exercises"], plan) if plan else "",
        "Demonstrate": "\n".join(f"- {each}" for each in lesson.demonstrate),
    }
    parts = [
        f"# For the instructor: {title}",
        "This edition holds the answers. These notes are left out of the slides.",
        *(f"## {heading}\n\n{text}" for heading, text in sections.items() if text),
    ]
    return "\n\n".join(parts)


def wrong_answers(exercise: Exercise) -> str:
    lines = []
    for mistake in exercise.answer.mistakes:
        answer = brief(mistake.answer)
        lines.append(f"- `{answer}`: {mistake.says}" if answer else f"- {mistake.says}")
    return "\n".join(["**Likely wrong answers, and what the check says to each**", "", *lines])


def brief(answer: Any) -> str:
    """A number, a letter, some code or a few of them. Nothing for a fit, a function or a column.

    >>> brief({"slope": 2 / 3, "n": 12.0})
    'slope = 0.6667, n = 12'
    """
    if isinstance(answer, str):
        return "; ".join(answer.strip().splitlines())
    if isinstance(answer, Real):
        number = float(answer)
        return number_text(number, 0 if number.is_integer() or abs(number) < 1e-12 else None)
    if isinstance(answer, dict):
        return ", ".join(f"{name} = {brief(value)}" for name, value in answer.items())
    if isinstance(answer, list | tuple | np.ndarray | pd.Series) and np.size(answer) <= MOST_VALUES:
        return ", ".join(map(brief, np.asarray(answer, dtype=object).ravel()))
    return ""
