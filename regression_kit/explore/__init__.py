"""Live figures. Each takes a formula and a table, or x= and y=, and is an ipywidgets widget."""

from regression_kit.explore.explorer import Explorer
from regression_kit.explore.points import PointsExplorer as points

__all__ = [
    "Explorer",
    "points",
]
