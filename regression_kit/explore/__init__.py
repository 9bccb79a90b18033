"""Live figures. Each takes a formula and a table, or x= and y=, and is an ipywidgets widget."""

from regression_kit.explore.explorer import Explorer
from regression_kit.explore.jitter import JitterExplorer as jitter
from regression_kit.explore.points import PointsExplorer as points
from regression_kit.explore.slices import SlicesExplorer as slices

__all__ = [
    "Explorer",
    "jitter",
    "points",
    "slices",
]
