"""Least absolute deviations, solved exactly.

Some best fit passes through as many points as it has coefficients: its pins. So start anywhere,
let go of one pin, and swing the fit about the others for as long as the sum of absolute residuals
falls. It stops on a new point, which becomes a pin. When letting go of no pin helps, the fit is
the best. This is the simplex method, with the long steps of Barrodale and Roberts.
"""

from functools import cached_property

import numpy as np

from regression_kit.errors import DataError
from regression_kit.stats.moments import Array
from regression_kit.stats.windows import Index

# Gains smaller than this share of the total weight are rounding noise.
NOISE = 1e-12


class Lad:
    """The fit with the least Σ weight · |y - matrix @ coef|. An intercept is a first column of 1s.

    `coef` is NaN if the rows cannot settle it, as when x does not vary.

    >>> x, y = np.arange(5.0), np.array([1, 3, 5, 70, 9.0])
    >>> fit = Lad.line(x, y)
    >>> fit.coef, fit.unique
    (array([1., 2.]), True)
    """

    def __init__(self, matrix: Array, y: Array, weights: Array | None = None) -> None:
        n, p = matrix.shape
        # Equal rows become one, and sorting makes the choice among equal fits ignore row order.
        self._order = np.lexsort((y, *matrix.T))
        table = np.column_stack([matrix, y])[self._order]
        self._starts = np.append(True, (table[1:] != table[:-1]).any(axis=1)).nonzero()[0]
        table = table[self._starts]
        self._weights = self._merge(np.ones((1, n)) if weights is None else weights[None])

        # Columns are measured from their medians, in units of their largest values.
        self._shift = np.zeros(p + 1)
        if (matrix[:, 0] == 1).all():
            self._shift[1:] = np.partition(table[:, 1:], len(table) // 2, axis=0)[len(table) // 2]
        table -= self._shift
        largest = np.abs(table).max(axis=0)
        self._unit = np.where(largest > 0, largest, 1)
        # The last p rows have no weight. They pin each coefficient at 0, as a place to start.
        table = np.vstack([table / self._unit, np.eye(p, p + 1)])
        self._x, self._y = table[:, :p].copy(), table[:, p].copy()
        self._nudged = _nudge(self._y)

        self._pins, self._tied = self._descend(self._weights, len(table) - p + np.arange(p)[None])
        self.coef = self._coefficients(self._pins)[0]

    @classmethod
    def line(cls, x: Array, y: Array, weights: Array | None = None) -> "Lad":
        """The fit of a straight line, whose `coef` are the intercept and the slope."""
        return cls(np.column_stack([np.ones(len(x)), x]), y, weights)

    def refit(self, counts: Array) -> Array:
        """The coefficients for each row of `counts`, which says how often each point is drawn."""
        if np.isnan(self.coef).any():
            return np.full((len(counts), len(self.coef)), np.nan)
        pins, _ = self._descend(self._merge(counts), self._pins.repeat(len(counts), axis=0))
        return self._coefficients(pins)

    def predict(self, matrix: Array) -> Array:
        """matrix @ coef, without the digits that a distant origin would cost."""
        scaled = (matrix - self._shift[:-1]) / self._unit[:-1]
        return scaled @ self._scaled(self._pins)[0] * self._unit[-1] + self._shift[-1]

    @property
    def unique(self) -> bool:
        return len(self.rivals) == 0

    @cached_property
    def rivals(self) -> Array:
        """Rows of coefficients that fit equally well, the most extreme that there are; or none."""
        p = len(self.coef)
        if not self._tied[0]:
            return np.empty((0, p))
        # If the bottom is flat, the slightest tilt sends the fit to the far side of it.
        tilts = 1e3 * NOISE * self._weights.sum() * np.vstack([np.eye(p), -np.eye(p)])
        weights, pins = self._weights.repeat(2 * p, axis=0), self._pins.repeat(2 * p, axis=0)
        pins, _ = self._descend(weights, pins, tilts)
        moved = np.ptp(self._scaled(pins), axis=0).max()
        return self._coefficients(pins) if moved > 1e-8 * _typical(self._y) else np.empty((0, p))

    def _merge(self, weights: Array) -> Array:
        weights = weights.take(self._order, axis=1)
        if len(self._starts) < len(self._order):
            weights = np.add.reduceat(weights, self._starts, axis=1)
        return weights.astype(float)

    def _scaled(self, pins: Index) -> Array:
        coef = np.full(pins.shape, np.nan)
        found = pins[:, 0] >= 0
        coef[found] = np.linalg.solve(self._x[pins[found]], self._y[pins[found], None])[..., 0]
        return coef

    def _coefficients(self, pins: Index) -> Array:
        coef = self._scaled(pins) * (self._unit[-1] / self._unit[:-1])
        coef[:, 0] += self._shift[-1] - coef @ self._shift[:-1]
        return coef

    def _descend(
        self, weights: Array, pins: Index, tilts: Array | None = None
    ) -> tuple[Index, np.ndarray]:
        """The best pins for each row of weights (-1 if none), and whether a swing is free."""
        x, y = self._x, self._nudged
        count, p = pins.shape
        weights = np.concatenate([weights, np.zeros((count, p))], axis=1)
        tilts = np.zeros((count, p)) if tilts is None else tilts
        noise = NOISE * weights.sum(axis=1)
        best, tied = np.full_like(pins, -1), np.zeros(count, dtype=bool)
        pins, active = pins.copy(), np.arange(count)
        for _ in range(1000 + 200 * p):
            each = np.arange(len(active))[:, None]
            # Column j of `swings` moves the fit by 1 at pin j, and not at all at the others.
            swings = np.linalg.inv(x[pins])
            residuals = y - np.vecdot(swings, y[pins][:, None]) @ x.T
            pulls = np.copysign(weights, residuals)
            pulls[each, pins] = 0
            pull = ((pulls @ x + tilts)[:, None] @ swings)[:, 0]
            hold = weights[each, pins]
            gains = np.where(hold > 0, np.abs(pull) - hold, np.inf)
            gain, loose = gains.max(axis=1), gains.argmax(axis=1)
            swing = swings[each[:, 0], :, loose]

            going = gain > noise[active]
            if not going.all():
                done = active[~going]
                best[done], tied[done] = pins[~going], gain[~going] > -noise[done]
                if not going.any():
                    return best, tied
                active, pins, weights, tilts, residuals, swing, loose = (
                    a[going] for a in (active, pins, weights, tilts, residuals, swing, loose)
                )
            caught = _catch(residuals, swing @ x.T, weights, np.vecdot(tilts, swing))
            pins[np.arange(len(active)), loose] = caught
            if (caught < 0).any():
                active, pins, weights, tilts = (
                    a[caught >= 0] for a in (active, pins, weights, tilts)
                )
                if not len(active):
                    return best, tied
        raise DataError(
            "The search for the least absolute deviations did not settle, because some predictors "
            "are almost copies of one another. Leave one of them out."
        )


def _catch(residuals: Array, speeds: Array, weights: Array, tilts: Array) -> Index:
    """The point on which each swing stops: a weighted median of the times at which it meets them.

    It is -1 if the swing moves no point that has weight.
    """
    sizes = np.abs(speeds)
    still = sizes < 1e-11
    sizes[still], speeds[still] = 0, 1
    order = (residuals / speeds).argsort(axis=1)
    each = np.arange(len(order))
    sizes *= weights
    passed = sizes.take(order + order.shape[1] * each[:, None]).cumsum(axis=1)
    total = passed[:, -1]
    middle = (passed >= (total + tilts)[:, None] / 2).argmax(axis=1)
    return np.where(total > 0, order[each, middle], -1)


def _typical(y: Array) -> float:
    sizes = np.abs(y[y != 0])
    return np.partition(sizes, len(sizes) // 2)[len(sizes) // 2] if len(sizes) else 1.0


def _nudge(y: Array) -> Array:
    """y, moved irregularly in its tenth digit, so that no third point is exactly on a line.

    Such ties could trap the search. It only chooses the pins: the fit is through the true y.
    """
    irregular = np.sin(np.arange(1.0, len(y) + 1) ** 2)
    return y + 1e-10 * (np.abs(y) + _typical(y)) * irregular
