"""The curves of `stats/smooth.py`, in all windows at once, and with the rules for hard cases."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

from regression_kit.stats.fast.local_fit import LocalFits, by_kernels, kernels
from regression_kit.stats.fast.windows import SortedX, Windows
from regression_kit.stats.influence import deleted_residual
from regression_kit.stats.moments import Array, Index, rms
from regression_kit.stats.smooth import bisquare, outlier_scale, weighted_polynomial, window_size


class Window(NamedTuple):
    """What a smoother sees at one x."""

    radius: float
    weights: Array  # of each row: tricube times robustness
    polynomial: Polynomial  # call it with x; its degree is what the window supports


class Loess:
    """The loess smooth of y on x, as R's direct surface. R's robust family is 3 `iterations`.

    With `delta`, fits are made about that far apart in x, and `fitted` is interpolated.

    >>> x = np.arange(10.0)
    >>> Loess(x, x**2, span=0.5).curve(np.array([2.5]))
    array([6.25])
    """

    # A point on the rim has no weight, whichever way its distance was rounded.
    reach = 1 - 1e-9
    least_sd = 0.0  # as a share of the range of x
    least_scale = 0.0  # of the robustness weights, as a share of the mean absolute residual
    fewest = 1  # rows in a window
    rounding = 1e-5  # so that span · n is not rounded down from just under a whole number

    def __init__(
        self,
        x: Array,
        y: Array,
        span: float = 0.75,
        degree: int = 2,
        iterations: int = 0,
        delta: float = 0.0,
    ) -> None:
        self.span, self.degree, self.sorted = span, degree, SortedX(x)
        self.size = self._size(len(x))
        # y is measured from its median, so that a large offset costs no digits.
        self.level = float(np.median(y))
        self.y = y.take(self.sorted.order) - self.level
        self.anchors = anchors(self.sorted.distinct, delta)
        self.anchored = self.windows(self.anchors)
        fits = LocalFits(self.anchored)

        self.weights = np.ones(len(x))
        self.plain = self.rows = self.sorted.total(np.array([self.weights, self.y]))
        self._leverage = self._fit(fits)
        self.passes = 0  # the robustness passes that were made
        while self.passes < iterations and (scale := self.scale()):
            self.weights = bisquare((self.y - self.smooth) / scale)
            self.rows = self.sorted.total(np.array([self.weights, self.weights * self.y]))
            self._fit(fits)
            self.passes += 1
        self.fitted = self.sorted.unsort(self.smooth) + self.level

    def _size(self, n: int) -> int:
        return min(n, max(self.fewest, window_size(self.span, n, self.rounding)))

    def windows(self, at: Array, size: int | None = None) -> Windows:
        """The windows centred on the increasing values `at`."""
        radius = self.sorted.radius(at, size or self.size) * max(1, self.span) ** 0.5
        least_sd = self.least_sd * self.sorted.range
        return Windows(self.sorted.distinct, at, radius, self.degree, self.reach, least_sd)

    def _fit(self, fits: LocalFits) -> Array:
        heights, leverage = fits(self.rows)
        self.empty = np.count_nonzero(np.isnan(heights))  # windows that hold only outliers
        self.heights = self._fill(self.anchors, heights) if self.empty else heights
        self.smooth = self._for_rows(self.heights)
        return leverage

    def _for_rows(self, at_anchors: Array) -> Array:
        if len(self.anchors) < len(self.sorted.distinct):
            at_anchors = np.interp(self.sorted.distinct, self.anchors, at_anchors)
        return self.sorted.spread(at_anchors)

    def scale(self) -> float:
        """The outlier scale of the residuals, or 0 if that is only rounding noise."""
        residuals = self.y - self.smooth
        scale, noise = outlier_scale(residuals), 1e-10 * np.abs(self.heights).max()
        return scale if scale > max(noise, self.least_scale * np.abs(residuals).mean()) else 0.0

    def _fill(self, at: Array, heights: Array) -> Array:
        """Where nothing in a window has weight, join the means of y at the x on either side."""
        empty = np.isnan(heights)
        heights[empty] = np.interp(at[empty], self.sorted.distinct, self.means)
        return heights

    @cached_property
    def means(self) -> Array:
        return self.plain[1] / self.plain[0]

    @property
    def robustness(self) -> Array:
        """The weight of each row in the last pass: 1 for a point on the curve, 0 for an outlier."""
        return self.sorted.unsort(self.weights)

    @property
    def rms_error(self) -> float:
        return rms(self.y - self.smooth)

    @property
    def trace(self) -> float:
        """The equivalent number of parameters: the sum of the leverages in the first pass.

        Between anchors, leverages are interpolated as the fitted values are.
        """
        return float(self._for_rows(self._leverage).sum())

    def curve(self, at: Array) -> Array:
        """The height of the smooth at any x."""
        centres, place = np.unique(at, return_inverse=True)
        heights, _ = LocalFits(self.windows(centres))(self.rows)
        return self._fill(centres, heights)[place] + self.level

    def window(self, at: float) -> Window:
        """The radius, weights and local polynomial at one x."""
        centre = np.array([at], dtype=float)
        windows = self.windows(centre)
        tricube = windows.tricube(windows.offsets(windows.x))[0]
        weights = self.sorted.spread(tricube) * self.weights
        degree = next(kernels(windows, self.rows[0])).degree[0]
        if degree < 1:
            polynomial = Polynomial(Loess.curve(self, centre))
        else:
            polynomial = weighted_polynomial(self.sorted.x, self.y, weights, degree) + self.level
        return Window(float(windows.radius[0]), self.sorted.unsort(weights), polynomial)

    def held_out_error(self) -> float:
        """The root mean square of each y less the smooth, at its x, of all the other rows.

        Those smooths make no robustness passes, since the weights would have seen the point.
        """
        if len(self.y) < 2:
            return np.nan
        place = self.sorted.spread(np.arange(len(self.sorted.distinct)))
        # The row itself is nearest of all, so the others' window is that of one row more.
        windows = self.windows(self.sorted.distinct, self._size(len(self.y) - 1) + 1)
        height, leverage = (values[place] for values in LocalFits(windows)(self.plain))
        misses = deleted_residual(self.y - height, leverage)
        # That formula is unsafe where the point holds up the fit nearly alone.
        if (unsafe := leverage > 0.9).any():
            some = place[unsafe]
            misses[unsafe] = self._refit_without(windows.only(some), some, self.y[unsafe])
        return rms(misses)

    def _refit_without(self, windows: Windows, place: Index, y: Array) -> Array:
        height, own = by_kernels(windows, self.plain, without=place)
        height -= own * y
        x = windows.x
        for i in np.isnan(height).nonzero()[0]:
            beside = [j for j in (place[i] - 1, place[i] + 1) if 0 <= j < len(x)]
            height[i] = np.interp(x[place[i]], x[beside], self.means[beside])
        return y - height


class Lowess(Loess):
    """The lowess smooth of y on x, as R's: local lines at the anchors, joined by straight lines.

    >>> x = np.arange(10.0)
    >>> Lowess(x, 2 * x + 1).curve(np.array([2.5, 11]))
    array([ 6., nan])
    """

    reach, least_sd, least_scale, fewest, rounding = 0.999, 0.001, 1e-7, 2, 1e-7

    def __init__(
        self,
        x: Array,
        y: Array,
        span: float = 2 / 3,
        iterations: int = 3,
        delta: float | None = None,
    ) -> None:
        self.delta = 0.01 * float(x.max() - x.min()) if delta is None else delta
        super().__init__(x, y, min(span, 1), 1, iterations, self.delta)

    def curve(self, at: Array) -> Array:
        """The height of the smooth at any x within the data, and NaN beyond them."""
        return np.interp(at, self.anchors, self.heights, left=np.nan, right=np.nan) + self.level


def anchors(x: Array, delta: float) -> Array:
    """Where to fit: from each anchor, the furthest x within `delta`, or else the next x."""
    if delta == 0:
        return x
    chosen = [0]
    while (i := chosen[-1]) < len(x) - 1:
        chosen.append(max(i + 1, int(x.searchsorted(x[i] + delta, "right")) - 1))
    return x[chosen]
