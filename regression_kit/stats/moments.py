"""The six numbers that decide every straight line through a cloud of points."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# One number, or an array of them: each formula here also serves many clouds at once.
Numbers = Any


def centre(values: Array) -> tuple[float, Array]:
    """The mean, and the deviations from it, which are exactly 0 if the values are all equal."""
    shifted = values - values[0]
    mean = shifted.mean()
    return values[0] + mean, shifted - mean


def median(values: Array) -> float:
    """The same as `np.median`, in a fifth of the time on a few thousand values."""
    half = len(values) // 2
    split = values.copy()
    split.partition(half)
    return split[half] if len(values) % 2 else (split[half] + split[:half].max()) / 2


def ratio(top: Numbers, bottom: Numbers) -> Numbers:
    """top / bottom, undefined (NaN) unless the bottom is positive."""
    return top / np.where(bottom > 0, bottom, np.nan)


@dataclass(frozen=True)
class Moments:
    """The count, the means, and the sums of squares and products about the means."""

    n: Numbers
    mean_x: Numbers
    mean_y: Numbers
    sxx: Numbers
    sxy: Numbers
    syy: Numbers

    @classmethod
    def of(cls, x: Array, y: Array) -> Self:
        if len(x) == 0:
            return cls(0, 0.0, 0.0, 0.0, 0.0, 0.0)
        (mean_x, dx), (mean_y, dy) = centre(x), centre(y)
        return cls(len(x), mean_x, mean_y, dx @ dx, dx @ dy, dy @ dy)

    def with_point(self, x: Numbers, y: Numbers) -> Self:
        """The moments once one more point has joined the cloud (Welford's update)."""
        n, dx, dy = self.n + 1, x - self.mean_x, y - self.mean_y
        share = self.n / n
        return type(self)(
            n,
            self.mean_x + dx / n,
            self.mean_y + dy / n,
            self.sxx + share * dx * dx,
            self.sxy + share * dx * dy,
            self.syy + share * dy * dy,
        )

    @property
    def sd_x(self) -> Numbers:
        return np.sqrt(ratio(self.sxx, self.n - 1))

    @property
    def sd_y(self) -> Numbers:
        return np.sqrt(ratio(self.syy, self.n - 1))

    @property
    def covariance(self) -> Numbers:
        return ratio(self.sxy, self.n - 1)

    @property
    def r(self) -> Numbers:
        return np.clip(ratio(self.sxy, np.sqrt(self.sxx) * np.sqrt(self.syy)), -1, 1)

    @property
    def slope(self) -> Numbers:
        """The least-squares slope of y on x."""
        return ratio(self.sxy, self.sxx)

    @property
    def intercept(self) -> Numbers:
        return self.mean_y - self.slope * self.mean_x

    @property
    def rss(self) -> Numbers:
        """The sum of squared residuals about the least-squares line."""
        rss = self.syy - self.slope * self.sxy
        # What is left of an exact fit is rounding noise, which may even be negative.
        return np.where(rss < 1e-14 * self.syy, 0.0, rss)

    @property
    def sigma(self) -> Numbers:
        """The residual standard error."""
        return np.sqrt(ratio(self.rss, self.n - 2))

    @property
    def slope_se(self) -> Numbers:
        return ratio(self.sigma, np.sqrt(self.sxx))

    def rss_about(self, height: Numbers, slope: Numbers) -> Numbers:
        """The sum of squared residuals about any line, given its height at the mean of x."""
        tilt = self.syy - 2 * slope * self.sxy + slope**2 * self.sxx
        return np.maximum(tilt, 0) + self.n * (height - self.mean_y) ** 2
