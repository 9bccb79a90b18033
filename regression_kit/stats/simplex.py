"""The search for the least sum of absolute residuals, for many sets of weights at once.

Some best fit passes through as many points as it has coefficients: its pins. So start anywhere,
let go of one pin, and swing the fit about the others for as long as the sum of absolute residuals
falls. It stops on a new point, which becomes a pin. When letting go of no pin helps, the fit is
the best. This is the simplex method, with the long steps of Barrodale and Roberts.
"""

from typing import Any

import numpy as np

from regression_kit.errors import DataError
from regression_kit.stats.moments import Array
from regression_kit.stats.windows import Index

# Gains smaller than this share of the total weight are rounding noise.
NOISE = 1e-12


def through(x: Array, y: Array, pins: Index) -> Array:
    """The coefficients of the fit through each row of pins; NaN for a row of -1."""
    coef, found = np.full(pins.shape, np.nan), pins[:, 0] >= 0
    coef[found] = np.linalg.solve(x[pins[found]], y[pins[found], None])[..., 0]
    return coef


def residuals_at(x: Array, y: Array, pins: Index) -> Array:
    return y - through(x, y, pins) @ x.T


def descend(
    x: Array, y: Array, typical: float, start: Index, weights: Array, tilts: Array
) -> tuple[Index, np.ndarray]:
    """Minimise Σ weights · |y - x @ coef| - tilts @ coef, for each row of weights and of tilts.

    `typical` is the size of an ordinary y. Gives the best pins (-1 if there are none), and
    whether some swing from them would cost nothing.
    """
    count, p = tilts.shape
    noise = NOISE * weights.sum(axis=1)
    best, tied = np.full((count, p), -1), np.zeros(count, dtype=bool)
    active, pins = np.arange(count), start[None].repeat(count, axis=0)
    residuals = residuals_at(x, y, start[None]).repeat(count, axis=0)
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
        if (wild := np.abs(time) > 100 * typical).any():
            residuals[wild] = residuals_at(x, y, pins[wild])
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

    The time is NaN if the points that the swing moves have too little weight to stop it.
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
    return caught, np.where(total > np.abs(tilts), times[each, caught], np.nan)
