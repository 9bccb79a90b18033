"""A histogram, as marks."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regression_kit.scenes.marks import Array, Boxes, Curve

Z = np.linspace(-4, 4, 81)
BELL = np.exp(-(Z**2) / 2) / np.sqrt(2 * np.pi)  # the normal curve, in standard units


@dataclass(frozen=True, eq=False)
class Histogram:
    """The `heights` of bars between evenly spaced `edges`. A `sideways` one grows to the right.

    >>> Histogram.of(np.array([0.2, 0.4, 2.5, np.nan]), np.arange(4.0)).heights
    array([2., 0., 1.])
    """

    edges: Array
    heights: Array
    sideways: bool = False

    @classmethod
    def of(cls, values: Array, edges: Array, *, each: float = 1.0, sideways: bool = False) -> Self:
        """Each value between the edges adds `each` to the height of its bar."""
        counts, _ = np.histogram(values[np.isfinite(values)], edges)
        return cls(edges, each * counts, sideways)

    def bars(self, floor: float = 0.0, scale: float = 1.0, **style: Any) -> Boxes:
        """An empty bin draws nothing, not even an edge."""
        tops = floor + scale * np.where(self.heights > 0, self.heights, np.nan)
        return Boxes(*self._xy(self.edges[:-1], floor), *self._xy(self.edges[1:], tops), **style)

    def outline(self, **style: Any) -> Curve:
        steps = np.pad(np.repeat(self.heights, 2), 1)
        return Curve(*self._xy(np.repeat(self.edges, 2), steps), **style)

    def normal_curve(self, mean: float, sd: float, total: float, **style: Any) -> Curve:
        """The shape that normal values would give to bars whose heights add up to `total`."""
        width = np.ptp(self.edges) / len(self.heights)
        return Curve(*self._xy(mean + sd * Z, total * width * BELL / sd), **style)

    def _xy(self, along: Any, height: Any) -> tuple[Any, Any]:
        return (height, along) if self.sideways else (along, height)
