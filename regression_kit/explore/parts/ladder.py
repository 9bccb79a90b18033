"""The ladder of powers: a rung of it, the way back, and how to write it."""

from dataclasses import dataclass, replace

import numpy as np

from regression_kit.scenes import Axis
from regression_kit.stats.moments import Array

HIGHEST, STEP = 2.0, 0.1
CAPTIONS = {0.0: "0: log", 0.5: "0.5: root", 1.0: "1: as it is"}
TICK_LETTERS = 6


@dataclass(frozen=True)
class Rung:
    """A power. 0 stands for the log, and a negative power takes a minus sign, to keep the order."""

    power: float

    def of(self, values: Array) -> Array:
        if self.power == 1:
            return values
        return np.sign(self.power) * values**self.power if self.power else np.log(values)

    def undo(self, values: Array) -> Array:
        """Back on the original scale; NaN for what is the power of no number."""
        if self.power == 1:
            return values
        with np.errstate(over="ignore", divide="ignore"):
            if self.power == 0:
                back = np.exp(values)
            else:
                size = np.sign(self.power) * values
                back = np.where(size >= 0, size, np.nan) ** (1 / self.power)
        return np.where(back < 1e150, back, np.nan)  # any larger could not be squared

    def label(self, name: str, unchanged: str) -> str:
        """For an axis."""
        name = name if name.replace(".", "_").isidentifier() else f"({name})"
        if self.power == 0:
            return f"log{name}" if name.startswith("(") else f"log({name})"
        familiar = {-1.0: f"−1/{name}", 0.5: f"√{name}", 1.0: unchanged, 2.0: f"{name}²"}
        other = f"{name}^{self.power:g}" if self.power > 0 else f"−1/{name}^{-self.power:g}"
        return familiar.get(self.power, other)

    @property
    def term(self) -> str:
        """For a formula, with {} in the place of the variable."""
        familiar = {0.0: "log({})", 0.5: "sqrt({})", 1.0: "{}"}
        sign = "-" if self.power < 0 else ""
        return familiar.get(self.power, f"I({sign}{{}}^({self.power!r}))")


def steady(axis: Axis) -> Axis:
    """The axis with room for long numbers, so that its panel keeps its place as they change."""
    ticks = {at: text.rjust(TICK_LETTERS) for at, text in (axis.ticks or {}).items()}
    return replace(axis, ticks=ticks)
