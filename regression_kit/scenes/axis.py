"""An axis: its limits, its label and its ticks."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike


@lru_cache(maxsize=512)
def round_ticks(low: float, high: float, most: int = 8) -> dict[float, str]:
    """Round places between two limits, each with just the digits that tell it from the next."""
    from matplotlib.ticker import MaxNLocator

    places = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    last = math.floor(math.log10(places[1] - places[0]) + 0.01)
    first = math.floor(math.log10(max(abs(low), abs(high))))
    digits = max(0, first - last)
    form = f"z.{max(0, -last)}f" if (first < 7 or digits > 3) and last > -7 else f"z.{digits}e"
    slack = 1e-9 * (high - low)
    inside = places[(low - slack <= places) & (places <= high + slack)]
    return {float(place): format(place, form) if place else "0" for place in inside}


@dataclass(eq=False)
class Axis:
    """`ticks` maps places to their text, and defaults to round numbers.

    An axis that is not `numbered` keeps its grid lines, and takes no room for the text.
    """

    low: float
    high: float
    label: str = ""
    _: KW_ONLY
    ticks: Mapping[float, str] | None = None
    numbered: bool = True

    def __post_init__(self) -> None:
        self.low, self.high = float(self.low), float(self.high)
        if self.ticks is None:
            self.ticks = round_ticks(self.low, self.high)

    @classmethod
    def around(cls, values: ArrayLike, label: str = "", *, pad: float = 0.06, **more: Any) -> Self:
        """An axis that holds the values, with `pad` of their range to spare at each end."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (finite.min(), finite.max()) if finite.size else (0.0, 0.0)
        varies = high - low > 1e-13 * abs(high)
        spare = pad * (high - low) if varies else 0.1 * abs(high) or 1.0
        return cls(low - spare, high + spare, label, **more)

    @classmethod
    def about_zero(cls, values: ArrayLike, label: str = "", *, pad: float = 0.08) -> Self:
        """An axis with 0 in the middle, for residuals."""
        return cls.around(np.append(values, np.negative(values)), label, pad=pad)

    def holds(self, values: ArrayLike) -> bool:
        return not (np.any(np.less(values, self.low)) or np.any(np.greater(values, self.high)))

    def widened(self, values: ArrayLike) -> Self:
        """This axis if it holds the values, so that it stays still; otherwise one that does."""
        if self.holds(values):
            return self
        return self.around(np.append(values, [self.low, self.high]), self.label, pad=0.04)
