"""The scales on which growth curves are straight lines, and sliders to tune such a line."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from regression_kit.explore.parts.ladder import Rung
from regression_kit.scenes import Slider
from regression_kit.stats.moments import Array

MOST_STOPS = 80
LOG = Rung(0.0)


@dataclass(frozen=True)
class Straightening:
    """For one of the shapes of `rk.curve`. A value that has no place on the scale becomes NaN."""

    shape: str
    ceiling: float

    @property
    def unit(self) -> str:
        return "logit" if self.shape == "logistic" else "log"

    def x(self, x: Array) -> Array:
        return np.log(np.where(x > 0, x, np.nan)) if self.shape == "power" else x

    def y(self, y: Array) -> Array:
        with np.errstate(all="ignore"):
            z = logit(y / self.ceiling) if self.shape == "logistic" else np.log(y)
        return np.where(np.isfinite(z), z, np.nan)

    def curve(self, x: Array, middle: float, height: float, slope: float) -> Array:
        """The y at each x of the line that has this height at `middle`, on the straight scale."""
        with np.errstate(all="ignore"):
            if self.shape == "power":
                return np.exp(height) * (x / np.exp(middle)) ** slope
            line = height + slope * (x - middle)
            return self.ceiling * expit(line) if self.shape == "logistic" else np.exp(line)

    def x_label(self, name: str, unchanged: str) -> str:
        return LOG.label(name, unchanged) if self.shape == "power" else unchanged

    def y_label(self, name: str) -> str:
        return f"logit({name} / ceiling)" if self.shape == "logistic" else LOG.label(name, name)


def slider_over(name: str, label: str, low: float, high: float) -> Slider:
    """A slider whose round stops cover a range."""
    finest = (high - low) / (MOST_STOPS - 2)
    power = math.floor(math.log10(finest))
    step = next(size for k in (1, 2, 5, 10) if (size := float(f"{k}e{power}")) >= finest)
    ends = (_tidy(step * whole) for whole in (math.floor(low / step), math.ceil(high / step)))
    return Slider(name, label, next(ends), next(ends), step)


def nearest_stop(slider: Slider, value: float) -> float:
    return _tidy(slider.step * round(value / slider.step))


def _tidy(value: float) -> float:
    """Without the rounding noise of 3 * 0.1."""
    return float(f"{value:.12g}")
