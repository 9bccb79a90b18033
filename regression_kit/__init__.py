"""Regression and correlation, to be learnt by hand: `import regression_kit as rk`."""

from regression_kit.data.bundled import catalogue, load
from regression_kit.data.jitter import jitter
from regression_kit.errors import DataError
from regression_kit.models.lm import lm

__all__ = [
    "DataError",
    "catalogue",
    "jitter",
    "lm",
    "load",
]
