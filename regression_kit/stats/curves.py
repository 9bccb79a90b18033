"""Exponential, power and logistic curves, by least squares on y.

Inside, every curve is ±exp(k) · g(a + b t). Here g is exp or the logistic function, and t is x (or
log x) measured from its median in units of its range, so calendar years cost no digits. Only a
logistic with a free ceiling needs k.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from regression_kit.stats.moments import Array, ratio
from regression_kit.stats.profile import profile_limit

SHAPES = ("logistic", "exponential", "power")
# Starts are sought on at most this many averages of neighbouring points.
MOST_BINS = 120


@dataclass(frozen=True, eq=False)
class Growth:
    """A fitted curve. Unless it is `settled`, no curve is best, and its results are NaN."""

    shape: str
    free_ceiling: bool
    origin: float
    width: float
    x: Array
    y: Array
    scale: float  # multiplies the curve: its sign, and the size of y or the fixed ceiling
    inner: Array  # a, b and perhaps k
    settled: bool = False

    def _t(self, x: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            return ((np.log(x) if self.shape == "power" else x) - self.origin) / self.width

    def _evaluate(self, t: Array, inner: Array) -> tuple[Array, Array]:
        """The heights, and their derivatives by each of the inner parameters."""
        z = inner[0] + inner[1] * t
        if self.shape == "logistic":
            height = self.scale * np.exp(inner[2:].sum()) * expit(z)
            by_a = height * expit(-z)
        else:
            by_a = height = self.scale * np.exp(z)
        # A rising power curve is 0 at x = 0, where t is -inf, whatever its parameters.
        by_b = by_a * np.where(by_a == 0, 0, t)
        return height, np.array([by_a, by_b, height][: len(inner)]).T

    def height(self, x: Array) -> Array:
        """The curve at any x."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self._evaluate(self._t(x), self._best)[0]

    @property
    def _best(self) -> Array:
        return self.inner if self.settled else np.full(len(self.inner), np.nan)

    @property
    def coef(self) -> Array:
        """K (if it is free), a and b. An `a` beyond the range of floating point is NaN."""
        b = self._best[1] / self.width
        a = self._best[0] - b * self.origin
        if self.shape == "logistic":
            return np.array([*self.scale * np.exp(self._best[2:]), a, b])
        size = a + np.log(abs(self.scale))
        return np.array([np.copysign(np.exp(size), self.scale) if abs(size) < 700 else np.nan, b])

    @property
    def levels_off_too_late(self) -> bool:
        """Whether the search ran off towards an infinite ceiling, far above all the data."""
        z = self.inner[0] + self.inner[1] * self._t(self.x)
        return self.free_ceiling and bool(z.max() < -3)

    @cached_property
    def rss(self) -> float:
        rss = float(np.sum((self.y - self.height(self.x)) ** 2))
        return 0.0 if rss < 1e-26 * (self.y @ self.y) else rss

    @property
    def sigma(self) -> float:
        return float(np.sqrt(ratio(self.rss, len(self.y) - len(self.inner))))

    @cached_property
    def _root(self) -> Array:
        """The covariance of the inner parameters is sigma² · root @ root.T."""
        if not self.settled:
            return np.full((len(self.inner),) * 2, np.nan)
        return np.linalg.inv(np.linalg.qr(self._evaluate(self._t(self.x), self.inner)[1], "r"))

    @property
    def se(self) -> Array:
        """The standard errors of `coef`, from the tangent plane at the fit."""
        a, b, *k = self._root
        spreads = np.linalg.norm([*k, a - b * self.origin / self.width, b], axis=1)
        spreads[-1] /= self.width
        if self.free_ceiling or self.shape != "logistic":
            spreads[0] *= abs(self.coef[0])  # It was fitted as a logarithm.
        return self.sigma * spreads

    def limits(self, t: float) -> Array:
        """For each of `coef`, the two values at which the least rss is t² sigma² above the best."""
        if not self.sigma > 0:
            return np.outer(self.coef, [1, 1]) + self.sigma
        along, root = self._t(self.x), self.sigma * self._root

        def gaps(step: Array) -> tuple[Array, Array]:
            height, slopes = self._evaluate(along, self.inner + root @ step)
            return (height - self.y) / self.sigma, slopes @ self._root

        # Each coefficient, or its logarithm, changes steadily in one direction.
        a, b, *k = root
        directions = np.array([*k, a - b * self.origin / self.width, b])
        sizes = np.linalg.norm(directions, axis=1, keepdims=True)
        ends = sizes * [
            [-profile_limit(gaps, -towards, t), profile_limit(gaps, towards, t)]
            for towards in directions / sizes
        ]
        ends[-1] /= self.width
        limits = self.coef[:, None] + ends
        if self.free_ceiling or self.shape != "logistic":
            with np.errstate(over="ignore"):
                limits[0] = np.sort(self.coef[0] * np.exp(ends[0]))
        return limits

    def spread(self, x: Array) -> Array:
        """The standard error of the height at any x, in units of sigma."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.linalg.norm(self._evaluate(self._t(x), self._best)[1] @ self._root, axis=1)

    def refit(self, counts: Array) -> Array:
        """`coef` when each point is counted this many times."""
        times = counts.astype(int)
        resample = replace(self, x=self.x.repeat(times), y=self.y.repeat(times))
        near = resample._descend()[1]
        return (near if near.settled else resample._search()).coef

    @np.errstate(all="ignore")
    def _descend(self) -> tuple[float, "Growth"]:
        """Go downhill from here. Gives the sum of squares reached, and the curve."""
        from scipy.optimize import leastsq

        t, unit = self._t(self.x), np.abs(self.y).max() or 1.0

        def gaps(inner: Array) -> Array:
            return (self._evaluate(t, inner)[0] - self.y) / unit

        def slopes(inner: Array) -> Array:
            return self._evaluate(t, inner)[1] / unit

        limits = {"ftol": 1e-15, "xtol": 1e-15, "maxfev": 1000}
        inner = leastsq(gaps, self.inner, Dfun=slopes, full_output=True, **limits)[0]
        left, tangent = gaps(inner), slopes(inner) * (1 + np.abs(inner))
        if not (np.isfinite(left).all() and np.isfinite(tangent).all()):
            return np.inf, replace(self, settled=False)
        # At a true minimum every parameter matters, and Gauss and Newton would move none of
        # them. On the way to infinity, the next step is always as long as the last.
        step, _, _, sizes = np.linalg.lstsq(tangent, left, rcond=0)
        settled = bool(sizes[-1] > 1e-9 * np.sqrt(len(t)) and np.abs(step).max() < 1e-4)
        return float(left @ left), replace(self, inner=inner, settled=settled)

    def _search(self) -> "Growth":
        """The best of the descents from a few promising curves."""
        ends = [start._descend() for start in self._starts()]
        # Of two ends that are equally low, one that settled is the better.
        best = min(ends, key=lambda end: end[0] * (1 - 1e-10 * end[1].settled), default=None)
        return best[1] if best else replace(self, settled=False)

    def _starts(self) -> list["Growth"]:
        """Try a grid of steepnesses and midpoints, each with the scale that suits it best."""
        t, y, count = _binned(self._t(self.x), self.y)
        places = np.unique(t)
        if len(places) < len(self.inner):
            return []
        steepest = 10 / max(np.diff(places).min(), 1e-9)
        b = np.geomspace(0.05, steepest, 30)
        b = np.concatenate([-b[::-1], b])[:, None]
        if self.shape == "logistic":
            between = np.quantile(places, np.linspace(0, 1, min(2 * len(places) - 1, 41)))
            beyond = np.array([1, 3])
            a = np.hstack([-b * between, -(b * t).max(1, keepdims=True) - beyond])
            a = np.hstack([a, beyond - (b * t).min(1, keepdims=True)])
            curves = expit(a[..., None] + b[..., None] * t)
        else:
            a = -(b * t).max(axis=1, keepdims=True)
            curves = np.exp(a[..., None] + b[..., None] * t)
        along, size = curves @ (count * y), curves**2 @ count
        fixed = self.shape == "logistic" and not self.free_ceiling
        scale = np.full_like(along, self.scale) if fixed else along / size
        gain = scale * (2 * along - scale * size)

        column, profile = gain.argmax(axis=1), np.pad(gain.max(axis=1), 1, constant_values=-np.inf)
        peaks = ((profile[1:-1] > profile[:-2]) & (profile[1:-1] >= profile[2:])).nonzero()[0]
        best = peaks[np.argsort(-profile[1:-1][peaks])[:3]]
        # A curve as steep as a jump has no slope to follow, so also start from gentler ones.
        rows = {
            *best,
            *(i + step * np.sign(29.5 - i).astype(int) for i in best[:1] for step in (4, 10)),
        }
        return [
            replace(
                self, scale=scale[i, j], inner=np.array([a[i, j], b[i, 0], 0][: len(self.inner)])
            )
            for i in sorted(rows)
            if scale[i, j := column[i]]
        ]


def _binned(t: Array, y: Array) -> tuple[Array, Array, Array]:
    """The means of t and y in runs of neighbours, and the count in each run."""
    order = t.argsort()[np.count_nonzero(np.isinf(t)) :]
    starts = np.unique(np.linspace(0, len(order), MOST_BINS, endpoint=False).astype(int))
    count = np.diff(starts, append=len(order))
    if len(order) == 0:
        return t[:0], y[:0], y[:0]
    mean_t, mean_y = np.add.reduceat([t[order], y[order]], starts, axis=1) / count
    return mean_t, mean_y, count


def fit_curve(x: Array, y: Array, shape: str, ceiling: float | None = None) -> Growth:
    """The least-squares curve of one of the `SHAPES`. A power curve needs x of at least 0.

    >>> x = np.arange(1.0, 6)
    >>> fit_curve(x, 3 * x**2, "power").coef.round(9)
    array([3., 2.])
    """
    along = np.log(x[x > 0]) if shape == "power" else x
    origin, width = (np.median(along), np.ptp(along)) if len(along) else (0, 0)
    free = shape == "logistic" and ceiling is None
    blank = Growth(shape, free, origin, width or 1.0, x, y, ceiling or 1.0, np.zeros(2 + free))
    return blank._search()
