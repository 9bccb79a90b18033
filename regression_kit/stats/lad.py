"""Least absolute deviations, solved exactly.

Some best fit passes through as many points as it has coefficients: its pins. So start anywhere,
let go of one pin, and swing the fit about the others for as long as the sum of absolute residuals
falls. It stops on a new point, which becomes a pin. When letting go of no pin helps, the fit is
the best. This is the simplex method, with the long steps of Barrodale and Roberts.
"""

from functools import cached_property
from typing import Any

import numpy as np

from regression_kit.errors import DataError
from regression_kit.stats.moments import Array
from regression_kit.stats.windows import Index

# Gains smaller than this share of the total weight are rounding noise.
NOISE = 1e-12
_SEED = np.random.SeedSequence(0)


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
        # Columns are measured from their medians, in units of their largest values.
        columns = np.array([*matrix.T, y], dtype=float)
        self._shift = np.zeros(p + 1)
        if (columns[0] == 1).all():
            self._shift[1:] = np.partition(columns[1:], n // 2)[:, n // 2]
        columns -= self._shift[:, None]
        largest = np.abs(columns).max(axis=1)
        self._unit = np.where(largest > 0, largest, 1)
        columns /= self._unit[:, None]

        # Equal rows become one, and sorting makes the choice among equal fits ignore row order.
        self._order = (columns * _irregular(p + 1)[:, None]).sum(axis=0).argsort()
        columns = columns.take(self._order, axis=1)
        self._starts = np.append(True, (columns[:, 1:] != columns[:, :-1]).any(axis=0)).nonzero()[0]
        self._weights = self._merge(np.ones((1, n)) if weights is None else weights[None])
        # p more rows, of no weight, pin each coefficient at 0 as a place to start.
        columns = np.hstack([columns.take(self._starts, axis=1), np.eye(p + 1, p)])
        self._x, self._y = columns[:p].T, columns[p]

        # A third point exactly on a line could trap the search, so it sees y nudged in the tenth
        # digit. That only helps to choose the pins: the fit goes through their true y.
        sizes = np.abs(self._y)
        self._typical = (
            np.sort(sizes[sizes > 0])[np.count_nonzero(sizes) // 2] if sizes.any() else 1
        )
        self._nudged = self._y + 1e-10 * (sizes + self._typical) * _irregular(len(sizes))

        self._pins, self._tied = self._descend(self._weights, len(self._starts) + np.arange(p))
        self.coef = self._coefficients(self._pins)[0]

    @classmethod
    def line(cls, x: Array, y: Array, weights: Array | None = None) -> "Lad":
        """The fit of a straight line, whose `coef` are the intercept and the slope."""
        return cls(np.column_stack([np.ones(len(x)), x]), y, weights)

    def refit(self, counts: Array) -> Array:
        """The coefficients for each row of `counts`, which says how often each point is drawn."""
        if np.isnan(self.coef).any():
            return np.full((len(counts), len(self.coef)), np.nan)
        pins, _ = self._descend(self._merge(counts), self._pins[0])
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
        pins, _ = self._descend(self._weights.repeat(2 * p, axis=0), self._pins[0], tilts)
        moved = np.ptp(self._scaled(pins), axis=0).max()
        return self._coefficients(pins) if moved > 1e-8 * self._typical else np.empty((0, p))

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

    def _residuals(self, pins: Index) -> Array:
        coef = np.linalg.solve(self._x[pins], self._nudged[pins, None])[..., 0]
        return self._nudged - coef @ self._x.T

    def _descend(
        self, weights: Array, start: Index, tilt: Array | None = None
    ) -> tuple[Index, np.ndarray]:
        """For each row of weights, the best pins (-1 if none), and whether a swing is free."""
        x, count, p = self._x, len(weights), len(start)
        weights = np.concatenate([weights, np.zeros((count, p))], axis=1)
        tilts = np.zeros((count, p)) if tilt is None else tilt
        noise = NOISE * weights.sum(axis=1)
        best, tied = np.full((count, p), -1), np.zeros(count, dtype=bool)
        active, pins = np.arange(count), start[None].repeat(count, axis=0)
        residuals = self._residuals(start[None]).repeat(count, axis=0)
        for _ in range(1000 + 100 * p):
            each = np.arange(len(active))[:, None]
            # Column j of `swings` moves the fit by 1 at pin j, and not at all at the others.
            swings = np.linalg.inv(x[pins])
            pulls = np.copysign(weights, residuals)
            pulls[each, pins] = residuals[each, pins] = 0
            pull = ((pulls @ x + tilts)[:, None] @ swings)[:, 0]
            hold = weights[each, pins]
            gains = np.where(hold > 0, np.abs(pull) - hold, np.inf)
            gain, loose = gains.max(axis=1), gains.argmax(axis=1)
            swing = swings[each[:, 0], :, loose]

            going = gain > noise[active]
            if not going.all():
                done = active[~going]
                best[done], tied[done] = pins[~going], gain[~going] > -noise[done]
                active, pins, weights, tilts, residuals, swing, loose = _rows(
                    going, active, pins, weights, tilts, residuals, swing, loose
                )
            if not len(active):
                return best, tied

            speeds = swing @ x.T
            caught, time = _catch(residuals, speeds, weights, np.vecdot(tilts, swing))
            pins[np.arange(len(active)), loose] = caught
            # Updating keeps the signs of tiny residuals steady, where working them out afresh
            # would not. But a swing out to a wild point loses digits that must be won back.
            residuals -= np.multiply(speeds, time[:, None], out=speeds)
            if (wild := np.abs(time) > 100 * self._typical).any():
                residuals[wild] = self._residuals(pins[wild])
            if (stuck := np.isnan(time)).any():
                active, pins, weights, tilts, residuals = _rows(
                    ~stuck, active, pins, weights, tilts, residuals
                )
        raise DataError(
            "The search for the least absolute deviations did not settle. If some predictors are "
            "almost copies of one another, leave one of them out."
        )


def _rows(keep: np.ndarray, *arrays: np.ndarray) -> list[Any]:
    return [array[keep] for array in arrays]


def _catch(residuals: Array, speeds: Array, weights: Array, tilts: Array) -> tuple[Index, Array]:
    """Where and when each swing stops: at the weighted median of the times when it meets points.

    The time is NaN if the swing moves no point that has weight.
    """
    sizes = np.abs(speeds)
    still = sizes < 1e-11
    sizes[still], speeds[still] = 0, 1e-30
    sizes *= weights
    times = residuals / speeds
    order, each = times.argsort(axis=1), np.arange(len(times))
    passed = sizes.take(order + order.shape[1] * each[:, None]).cumsum(axis=1)
    total = passed[:, -1]
    caught = order[each, (passed >= (total + tilts)[:, None] / 2).argmax(axis=1)]
    return caught, np.where(total > 0, times[each, caught], np.nan)


def _irregular(count: int) -> Array:
    """Numbers from -1 to 1 with no pattern, the same every time."""
    return np.random.Generator(np.random.PCG64(_SEED)).uniform(-1, 1, count)
