"""Regression and correlation, to be learnt by hand: `import regression_kit as rk`."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from regression_kit.data.bundled import catalogue, load
from regression_kit.data.files.read import read_table
from regression_kit.data.files.write import write_table
from regression_kit.data.jitter import jitter
from regression_kit.errors import DataError
from regression_kit.exercises.checker import check, hint, progress, solution
from regression_kit.exercises.practice.problem import practice
from regression_kit.models.bootstrap import bootstrap
from regression_kit.models.boxcox import boxcox
from regression_kit.models.canonical import canonical
from regression_kit.models.correlation import correlation
from regression_kit.models.curve import curve
from regression_kit.models.from_summary import from_summary
from regression_kit.models.lad import lad
from regression_kit.models.lm import lm
from regression_kit.models.model2 import model2
from regression_kit.models.pairs import pairs
from regression_kit.models.smooth import loess, lowess

__all__ = [
    "DataError",
    "bootstrap",
    "boxcox",
    "canonical",
    "catalogue",
    "check",
    "correlation",
    "curve",
    "from_summary",
    "hint",
    "jitter",
    "lad",
    "lm",
    "load",
    "loess",
    "lowess",
    "model2",
    "pairs",
    "practice",
    "progress",
    "read_table",
    "solution",
    "write_table",
]


if TYPE_CHECKING:
    from regression_kit import explore as explore
else:

    def __getattr__(name: str) -> ModuleType:
        """`rk.explore` loads on first use, since widgets are slow to import."""
        if name == "explore":
            return import_module(f"{__name__}.explore")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "explore"]
