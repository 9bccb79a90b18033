"""Cleveland's smoothers, lowess and loess: a weighted polynomial in a sliding window."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

from regression_kit.stats.local_fit import LocalFits, by_definition, kernels
from regression_kit.stats.moments import Array, median
from regression_kit.stats.windows import Index, SortedX, Windows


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
        self.level = median(y)
        self.y = y.take(self.sorted.order) - self.level
        self.anchors = anchors(self.sorted.distinct, delta)
        self.anchored = self.windows(self.anchors)
        fits = LocalFits(self.anchored)

        self.weights = np.ones(len(x))
        self.plain = self.rows = self.sorted.total(np.array([self.weights, self.y]))
        self._leverage = self._fit(fits)
        self.passes = 0  # the robustness passes that were made
        while self.passes < iterations and self._reweight():
            self._fit(fits)
            self.passes += 1
        self.fitted = self.sorted.unsort(self.smooth) + self.level

    def _size(self, n: int) -> int:
        return min(n, max(self.fewest, int(min(self.span, 1) * n + self.rounding)))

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

    def scale(self, sizes: Array) -> float:
        """Six times the median of the absolute residuals, or 0 if that is only rounding noise."""
        scale, noise = 6 * median(sizes), 1e-10 * np.abs(self.heights).max()
        return scale if scale > max(noise, self.least_scale * sizes.sum() / len(sizes)) else 0.0

    def _reweight(self) -> bool:
        """Give each row the bisquare of its residual, unless most residuals are zero."""
        size = np.abs(self.y - self.smooth)
        if not (scale := self.scale(size)):
            return False
        size /= scale
        # R rounds off both ends of the bisquare.
        size[size > 0.999] = 1
        size[size <= 0.001] = 0
        rows = np.empty((2, len(size)))
        self.weights = np.square(1 - size * size, out=rows[0])
        np.multiply(self.weights, self.y, out=rows[1])
        self.rows = self.sorted.total(rows)
        return True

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
        weight, total = self.rows
        degree = next(kernels(windows, weight)).degree[0]
        if degree < 1:
            polynomial = Polynomial(Loess.curve(self, centre))
        else:
            used = tricube * weight > 0
            mean, root = total[used] / weight[used], np.sqrt(tricube * weight)[used]
            fit, _ = Polynomial.fit(windows.x[used], mean, degree, w=root, rcond=0, full=True)
            polynomial = fit + self.level
        weights = self.sorted.unsort(self.sorted.spread(tricube) * self.weights)
        return Window(float(windows.radius[0]), weights, polynomial)

    def held_out_error(self, most: int | None = None) -> float:
        """The root mean square of each y less the smooth, at its x, of all the other rows.

        Those smooths make no robustness passes, since the weights would have seen the point.
        With `most`, only that many rows take a turn at being left out, evenly spaced in x order.
        """
        n = len(self.y)
        if n < 2:
            return np.nan
        count = min(n, most or n)
        rows = (2 * np.arange(count) + 1) * n // (2 * count)
        place = self.sorted.spread(np.arange(len(self.sorted.distinct)))[rows]
        places, back = np.unique(place, return_inverse=True)
        # The row itself is nearest of all, so the others' window is that of one row more.
        windows = self.windows(self.sorted.distinct[places], self._size(n - 1) + 1)
        height, leverage = (values[back] for values in LocalFits(windows)(self.plain))
        # Taking a point out of a least-squares fit divides its residual by 1 - leverage. That
        # is unsafe where the point holds up the fit nearly alone.
        unsafe = leverage > 0.9
        residuals = (self.y[rows] - height) / np.where(unsafe, 1, 1 - leverage)
        if unsafe.any():
            some = windows.only(back[unsafe])
            residuals[unsafe] = self._refit_without(some, place[unsafe], self.y[rows[unsafe]])
        return float(np.sqrt(np.mean(residuals**2)))

    def _refit_without(self, windows: Windows, place: Index, y: Array) -> Array:
        height, own = by_definition(windows, self.plain, without=place)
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
    values, last, chosen = x.data, len(x) - 1, [i := 0]
    while i < last:
        i = bisect_right(values, values[i] + delta, i + 2) - 1
        chosen.append(i)
    return x[chosen]
