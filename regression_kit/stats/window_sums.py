"""Two quick ways to the sums that a local polynomial needs, in many windows at once.

With v for x measured from some origin, they are Σ tricube · weight · vᵏ and
Σ tricube · weight · y · vᵏ. Both classes are built once, and called for each robustness pass with
the two rows `weight` and `weight · y`. A call returns the sums by [row, k, window], and by
[k, window] the size of the terms that went into the sum of v²ᵏ, which sets its rounding error.
"""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regression_kit.stats.moments import Array
from regression_kit.stats.windows import Windows


def powers(v: Array, count: int) -> Array:
    """The rows 1, v, v², ..."""
    table = np.empty((count, len(v)))
    table[0] = 1
    for k in range(1, count):
        np.multiply(table[k - 1], v, out=table[k])
    return table


class TabledSums:
    """For small problems: a table of every point's weight in every window, and one product."""

    def __init__(self, windows: Windows) -> None:
        origin, unit = windows.x[len(windows.x) // 2], windows.unit
        self.centres = (windows.at - origin) / unit
        self.powers = powers((windows.x - origin) / unit, 2 * windows.degree + 1)
        self.table = windows.tricube(windows.offsets(windows.x)).T

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        terms = (rows[:, None] * self.powers).reshape(-1, rows.shape[1])
        sums = (terms @ self.table).reshape(2, len(self.powers), -1)
        return sums, sums[0, ::2]


# On each side of the centre, tricube is a polynomial in u: 1 ± 3u³ + 3u⁶ ± u⁹.
_LEFT = np.array([1, 0, 0, 3, 0, 0, 3, 0, 0, 1])
_RIGHT = _LEFT * (-1) ** np.arange(10)
# The sum over a window is left · (S[centre] - S[start]) + right · (S[stop] - S[centre]), where
# S is a running sum. These are the multipliers of S[start], S[centre] and S[stop].
_AT_CUTS = (-_LEFT, _LEFT - _RIGHT, _RIGHT)
# By the binomial theorem, Σ c[p] (a + b)ᵖ = Σ c[i + j] comb(i + j, i) aⁱ bʲ.
_EXPANDED = np.array(
    [
        [[c[i + j] * comb(i + j, i) if i + j < 10 else 0 for j in range(10)] for i in range(10)]
        for c in _AT_CUTS
    ],
    dtype=float,
)


class RunningSums:
    """For large problems: differences of running sums of powers of v, in time linear in n.

    High powers are accurate only near their origin, so the windows must all overlap well.
    """

    def __init__(self, windows: Windows) -> None:
        x, at, radius, unit = windows.x, windows.at, windows.radius, windows.unit
        start, stop = windows.edges()
        self.held = slice(start.min(), stop.max())
        # The origin goes where most points are, as far as it can while staying in every window.
        middle = x[(self.held.start + self.held.stop) // 2]
        origin = min(max(middle, at[-1] - radius[-1]), at[0] + radius[0])
        self.v, self.centres = (x[self.held] - origin) / unit, (at - origin) / unit
        self.count = 2 * windows.degree + 1

        # Running sums are needed only at the cuts: where a window starts, peaks or stops.
        cuts = np.array([start, x.searchsorted(at), stop]) - self.held.start
        is_cut = np.zeros(len(self.v) + 1, dtype=bool)
        is_cut[cuts] = True
        self.pieces = is_cut[:-1].nonzero()[0]
        self.cuts = self.pieces.searchsorted(cuts)

        # u = v · unit / radius + (origin - centre) / radius turns each polynomial into one in v.
        expanded = _EXPANDED @ powers((origin - at) / radius, 10)
        self.multipliers = (expanded * powers(unit / radius, 10)).transpose(1, 0, 2).copy()
        self.largest = np.abs(self.multipliers).max(axis=1)

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        terms = rows[:, self.held].copy()
        running = np.zeros((2, self.count + 9, len(self.pieces) + 1))
        for k in range(self.count + 9):
            np.add.reduceat(terms, self.pieces, axis=1, out=running[:, k, 1:])
            terms *= self.v
        sizes = sliding_window_view(np.abs(running[0]).sum(axis=1), 10)[::2] @ self.largest
        at_cuts = running.cumsum(axis=2, out=running).take(self.cuts, axis=2)
        shifted = sliding_window_view(at_cuts, 10, axis=1)
        return np.einsum("rkcwi,icw->rkw", shifted, self.multipliers), sizes


def overlapping(windows: Windows) -> Iterator[slice]:
    """Runs of windows that are close enough to share running sums."""
    at, radius = windows.at, windows.radius
    behind, ahead = at - 0.7 * radius, at + 0.7 * radius
    first = 0
    while first < len(at):
        stop = min(behind.searchsorted(at[first], "right"), at.searchsorted(ahead[first], "right"))
        stop = max(int(stop), first + 1)
        yield slice(first, stop)
        first = stop
