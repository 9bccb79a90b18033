"""Regression and correlation, to be learnt by hand: `import regression_kit as rk`."""

from regression_kit.data.bundled import catalogue, load
from regression_kit.errors import DataError

__all__ = [
    "DataError",
    "catalogue",
    "load",
]
