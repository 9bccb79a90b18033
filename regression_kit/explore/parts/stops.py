"""The stops of a slider whose range depends on the data."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from regression_kit.scenes import Axis, Slider, round_ticks
from regression_kit.stats.moments import Array

Rounding = Callable[[float], int]


def tidy(value: float) -> float:
    """Without the rounding noise of 3 * 0.1."""
    return float(f"{value:.15g}")


def rounding_step(values: Array) -> float:
    """The usual gap between distinct values. A few oddly precise values do not change it."""
    gaps = np.sort(np.diff(np.unique(values)))
    gaps = gaps[gaps > 1e-13 * np.abs(values).max()]  # 0.1 + 0.2 is the same value as 0.3
    step = gaps[(len(gaps) - 1) // 2] if len(gaps) else 0.1 * abs(values[0]) or 1.0
    return float(f"{step:.9g}")


@dataclass(frozen=True)
class Stops:
    """Evenly spaced places, from `low` to `high`. `most` is about how many there may be.

    >>> Stops.within(0.6, 4.2, most=5), Stops.covering(0.6, 4.2, most=5)
    (Stops(low=1.0, high=4.0, step=1.0), Stops(low=0.0, high=5.0, step=1.0))
    """

    low: float
    high: float
    step: float

    @classmethod
    def between(
        cls, low: float, high: float, most: int, first: Rounding = round, last: Rounding = round
    ) -> Self:
        """Round numbers, from the one nearest to `low` to the one nearest to `high`."""
        ticks = list(round_ticks(low, high, most))
        step = float(f"{ticks[1] - ticks[0]:.1g}")
        start, end = first(round(low / step, 8)), last(round(high / step, 8))
        return cls(tidy(start * step), tidy(end * step), step)

    @classmethod
    def within(cls, low: float, high: float, most: int) -> Self:
        """Round numbers that go past neither end."""
        return cls.between(low, high, most, math.ceil, math.floor)

    @classmethod
    def covering(cls, low: float, high: float, most: int) -> Self:
        """Round numbers that reach both ends."""
        return cls.between(low, high, most, math.floor, math.ceil)

    @classmethod
    def along(cls, values: Array) -> Self:
        """Round numbers within the range of some values, which need not vary."""
        extent = Axis.around(values, pad=0)
        return cls.within(extent.low, extent.high, 60)

    @classmethod
    def over(cls, values: Array, most: int) -> Self:
        """A stop within half a step of each value: their own grid, if it is coarse enough."""
        low, high, step = float(values.min()), float(values.max()), rounding_step(values)
        steps = (values - low) / step
        if steps.max() <= most and np.allclose(steps, steps.round(), rtol=0, atol=1e-4):
            return cls(low, max(high, low + step), step)
        return cls.between(low, high, most)

    @property
    def places(self) -> Array:
        return self.low + self.step * np.arange(round((self.high - self.low) / self.step) + 1.0)

    @property
    def middle(self) -> float:
        return self.nearest(self.places[len(self.places) // 2])

    def nearest(self, value: float) -> float:
        place = self.places[np.abs(self.places - value).argmin()]
        return tidy(round(float(place), 11 - math.floor(math.log10(self.step)))) + 0.0

    def slider(self, name: str, label: str) -> Slider:
        slider = Slider(name, label, self.low, self.high, self.step)
        if not 1e-6 < self.step < 1e6:  # Plain decimals would be all 0, or too long to read.
            slider.captions = round_ticks(self.low, self.high, len(self.places))
        return slider
