"""The checker, and what a lesson's file in lessons/ needs to set its exercises."""

from regression_kit.exercises.building import Build, Slip
from regression_kit.exercises.checker import add_exercise
from regression_kit.exercises.choices import AllThatApply, Choice, Names
from regression_kit.exercises.exercise import Exercise, Lesson, Mistake
from regression_kit.exercises.making import Function, Model
from regression_kit.exercises.numbers import Number, Parts, Values

__all__ = [
    "AllThatApply",
    "Build",
    "Choice",
    "Exercise",
    "Function",
    "Lesson",
    "Mistake",
    "Model",
    "Names",
    "Number",
    "Parts",
    "Slip",
    "Values",
    "add_exercise",
]
