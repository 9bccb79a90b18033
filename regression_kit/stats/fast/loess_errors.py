"""Exact standard errors for loess, from the matrix L with fitted = L @ y (Cleveland and Grosse).

L is never built whole. Tied rows share a row and a column of it, and it is taken a block at a time.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_kit.stats.fast.local_fit import kernels
from regression_kit.stats.fast.loess import Loess
from regression_kit.stats.moments import Array, ratio

BLOCK_CELLS = 2_000_000


@dataclass(frozen=True)
class LoessErrors:
    """As in R, the degrees of freedom are those of the first pass, before any robustness."""

    smooth: Loess

    def _variance(self, at: Array, weights: Array) -> Array:
        """The variance of the smooth at increasing x, if each y has a variance of 1."""
        smooth, variance = self.smooth, np.empty(len(at))
        weight, squares = smooth.sorted.total(np.array([weights, weights**2]))
        for block, index, kernel, degree in kernels(smooth.windows(at), weight):
            variance[block] = np.where(degree < 0, np.nan, np.vecdot(kernel**2, squares[index]))
        return variance

    @cached_property
    def enp(self) -> float:
        """R's equivalent number of parameters: the sum of the squares of L."""
        x = self.smooth.sorted
        return float(self._variance(x.distinct, np.ones(len(x.x))) @ x.counts)

    @cached_property
    def one_delta(self) -> float:
        """The expected sum of squared residuals over sigma²: the sum of the squares of I - L."""
        left = len(self.smooth.y) - 2 * self.smooth.trace + self.enp
        return left if left > 1e-8 else 0.0

    @cached_property
    def two_delta(self) -> float:
        """The sum of the squares of (I - L)(I - L)ᵀ."""
        n, m = len(self.smooth.y), len(self.smooth.sorted.distinct)
        step = max(1, min(BLOCK_CELLS // m, m // 2))
        # Differences between tied rows pass straight into the residuals, and each adds 1.
        total = float(n - m)
        for first in range(0, m, step):
            rows = self._residual_rows(slice(first, first + step))
            total += np.sum((rows @ rows.T) ** 2)
            for later in range(first + step, m, step):
                total += 2 * np.sum((rows @ self._residual_rows(slice(later, later + step)).T) ** 2)
        return total

    def _residual_rows(self, which: slice) -> Array:
        """Rows of I - L, for the distinct x, each scaled by the root of its count."""
        x, root = self.smooth.sorted.distinct, np.sqrt(self.smooth.sorted.counts)
        rows = np.zeros((len(x[which]), len(x)))
        for block, index, kernel, _ in kernels(self.smooth.windows(x[which]), self.smooth.plain[0]):
            np.put_along_axis(rows[block], index, kernel, axis=1)
        return np.eye(*rows.shape, k=which.start) - root[which, None] * rows * root

    @property
    def df(self) -> float:
        """The degrees of freedom of t in an interval."""
        return self.one_delta**2 / self.two_delta if self.one_delta else np.nan

    @cached_property
    def sigma(self) -> float:
        """The residual standard error. A robust fit takes it from Cleveland's pseudovalues."""
        smooth = self.smooth
        residuals = smooth.y - smooth.smooth
        if smooth.passes:
            scale = smooth.scale()
            if not scale:
                return np.nan
            # The mean slope of the bisquare's pull on a residual, which the weights flattened.
            slope = np.mean(np.sqrt(smooth.weights) * (1 - 5 * (residuals / scale) ** 2))
            pseudo = smooth.smooth + smooth.weights * residuals / (slope or np.nan)
            refit = Loess(smooth.sorted.x, pseudo, smooth.span, smooth.degree)
            residuals = pseudo - refit.fitted
        return float(np.sqrt(ratio(residuals @ residuals, self.one_delta)))

    def variance(self, at: Array) -> Array:
        """The variance of the smooth at any x, in units of sigma²."""
        centres, place = np.unique(at, return_inverse=True)
        return self._variance(centres, self.smooth.weights)[place]
