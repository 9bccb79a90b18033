"""The simplex method for the least sum of absolute residuals, for many sets of weights at once.

Some best fit passes through as many points as it has coefficients: its basis. So start anywhere,
let one point leave the basis, and turn the fit about the others for as long as the sum of absolute
residuals falls. It stops on a new point, which enters the basis. When no such move helps, the fit
is the best. These are the long steps of Barrodale and Roberts.
"""

from typing import Any

import numpy as np

from regression_kit.errors import DataError
from regression_kit.stats.moments import Array, Index

# Gains smaller than this share of the total weight are rounding noise.
NOISE = 1e-12


def through(x: Array, y: Array, basis: Index) -> Array:
    """The coefficients of the fit through each row of `basis`; NaN for a row of -1."""
    coef, found = np.full(basis.shape, np.nan), basis[:, 0] >= 0
    coef[found] = np.linalg.solve(x[basis[found]], y[basis[found], None])[..., 0]
    return coef


def residuals_at(x: Array, y: Array, basis: Index) -> Array:
    return y - through(x, y, basis) @ x.T


def descend(
    x: Array, y: Array, typical: float, start: Index, weights: Array, linear: Array
) -> tuple[Index, np.ndarray]:
    """Minimise Σ weights · |y - x @ coef| - linear @ coef, for each row of weights and of linear.

    `typical` is the size of an ordinary y. Gives the best basis (-1 if there is none), and
    whether some move from it would cost nothing.
    """
    count, p = linear.shape
    noise = NOISE * weights.sum(axis=1)
    best, tied = np.full((count, p), -1), np.zeros(count, dtype=bool)
    active, basis = np.arange(count), start[None].repeat(count, axis=0)
    residuals = residuals_at(x, y, start[None]).repeat(count, axis=0)
    for _ in range(1000 + 100 * p):
        each = np.arange(len(active))[:, None]
        # Column j of `directions` moves the fit by 1 at the basis's point j, and 0 at its others.
        directions = np.linalg.inv(x[basis])
        signed = np.copysign(weights, residuals)
        signed[each, basis] = residuals[each, basis] = 0
        derivatives = ((signed @ x + linear)[:, None] @ directions)[:, 0]
        costs = weights[each, basis]  # of moving the fit off each point of the basis
        gains = np.where(costs > 0, np.abs(derivatives) - costs, np.inf)
        gain, leaving = gains.max(axis=1), gains.argmax(axis=1)
        direction = directions[each[:, 0], :, leaving]

        going = gain > noise[active]
        if not going.all():
            done = active[~going]
            best[done], tied[done] = basis[~going], gain[~going] > -noise[done]
            active, basis, weights, linear, residuals, direction, leaving = _rows(
                going, active, basis, weights, linear, residuals, direction, leaving
            )
        if not len(active):
            return best, tied

        rates = direction @ x.T
        entering, step = _line_search(residuals, rates, weights, np.vecdot(linear, direction))
        basis[np.arange(len(active)), leaving] = entering
        # Updating keeps the signs of tiny residuals steady, where working them out afresh
        # would not. But a step out to a wild point loses digits that must be won back.
        residuals -= rates * step[:, None]
        if (wild := np.abs(step) > 100 * typical).any():
            residuals[wild] = residuals_at(x, y, basis[wild])
        if (unbounded := np.isnan(step)).any():
            active, basis, weights, linear, residuals = _rows(
                ~unbounded, active, basis, weights, linear, residuals
            )
    raise DataError(
        "The search for the least absolute deviations did not settle. If some predictors are "
        "almost copies of one another, leave one of them out."
    )


def _rows(keep: np.ndarray, *arrays: np.ndarray) -> list[Any]:
    return [array[keep] for array in arrays]


def _line_search(
    residuals: Array, rates: Array, weights: Array, linear: Array
) -> tuple[Index, Array]:
    """The point that enters, and the step: the weighted median of the steps to all the points.

    The step is NaN if the points whose residuals change have too little weight to end it.
    """
    sizes = np.abs(rates)
    still = sizes < 1e-11
    sizes[still], rates[still] = 0, 1e-30
    sizes *= weights
    steps = residuals / rates
    order, each = steps.argsort(axis=1), np.arange(len(steps))
    passed = sizes.take(order + order.shape[1] * each[:, None]).cumsum(axis=1)
    total = passed[:, -1]
    entering = order[each, (passed >= (total + linear)[:, None] / 2).argmax(axis=1)]
    return entering, np.where(total > np.abs(linear), steps[each, entering], np.nan)
