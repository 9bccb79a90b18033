"""The weighted polynomial in each window, and its height at the centre.

`kernels` is the definition, and is accurate whatever the data. `LocalFits` gets the same heights
much sooner from sums, and goes back to `kernels` for any window where rounding could show.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regression_kit.stats.moments import Array
from regression_kit.stats.window_sums import RunningSums, TabledSums, overlapping
from regression_kit.stats.windows import Index, Windows

CACHE_CELLS = 30_000
TABLE_CELLS = 300_000
# Below this many cells, setting up running sums costs more than they save.
RUNNING_CELLS = 10_000
# Sums are trusted if cancelling leaves this share of their terms: 10 digits of the 16.
LEAST_SHARE = 1e-6


class Kernels(NamedTuple):
    """For a block of windows: height = Σ kernel · weight · y over the points x[index]."""

    block: slice
    index: Index
    kernel: Array
    degree: Index  # the degree that each window supports; -1 if nothing in it has weight


def kernels(windows: Windows, weight: Array, without: Index | None = None) -> Iterator[Kernels]:
    """The local fits as weighted sums of y. Window i leaves out one row at x[without[i]]."""
    start, stop = windows.edges()
    width = (stop - start).max(initial=1)
    start = np.minimum(start, len(windows.x) - width)
    step = max(1, CACHE_CELLS // width)
    for first in range(0, len(start), step):
        block = slice(first, first + step)
        some, index = windows.only(block), start[block, None] + np.arange(width)
        u = some.offsets(windows.x[index])
        tricube = some.tricube(u.copy())
        own = weight[index] if without is None else weight[index] - (index == without[block, None])
        kernel, degree = _project(some, u, tricube * own)
        yield Kernels(block, index, kernel * tricube, degree)


def _project(windows: Windows, u: Array, w: Array) -> tuple[Array, Index]:
    """Least squares by Gram-Schmidt: build polynomials in u that are orthogonal under w."""
    support = np.count_nonzero(w, axis=1)
    kernel, degree = np.zeros_like(u), np.full(len(u), -1)
    earlier: list[tuple[Array, Array, Array]] = []
    values, at_centre, floor = np.ones_like(u), np.ones(len(u)), np.zeros(len(u))
    for k in range(windows.degree + 1):
        # Twice over, because weights can differ by many powers of ten.
        for other, other_at_centre, projector in 2 * earlier:
            share = np.vecdot(projector, values)
            values -= share[:, None] * other
            at_centre -= share * other_at_centre
        weighted = w * values
        norm = np.vecdot(weighted, values)
        usable = (support > k) & (degree == k - 1) & (norm > floor)
        degree += usable
        inverse = usable / np.where(usable, norm, 1)
        kernel += (at_centre * inverse)[:, None] * values
        earlier.append((values, at_centre, weighted * inverse[:, None]))
        values, at_centre = u * values, np.zeros(len(u))
        # x that differ only by rounding, such as 0.1 + 0.2 and 0.3, support no higher degree.
        least = windows.least_sd / np.where(windows.radius > 0, windows.radius, np.inf)
        floor = norm * np.maximum(least, 1e-13) ** 2
    return kernel, degree


class LocalFits:
    """The local fits in fixed windows, ready to be repeated with new weights."""

    def __init__(self, windows: Windows) -> None:
        self.windows = windows
        self.least_variance = (windows.least_sd / windows.unit) ** 2
        self.parts: list[tuple[slice, TabledSums | RunningSums]] = []
        if len(windows.at) * len(windows.x) <= TABLE_CELLS:
            self.parts.append((slice(None), TabledSums(windows)))
            return
        start, stop = windows.edges()
        for run in overlapping(windows):
            if (stop[run] - start[run]).sum() > RUNNING_CELLS and windows.radius[run].all():
                with np.errstate(over="ignore", invalid="ignore"):
                    self.parts.append((run, RunningSums(windows.only(run))))

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        """From the rows `weight` and `weight · y`: the height in each window, and the leverage
        that a point of weight 1 at its centre has. Both are NaN if nothing in it has weight.
        """
        height, leverage = np.full((2, len(self.windows.at)), np.nan)
        with np.errstate(all="ignore"):
            for run, sums in self.parts:
                height[run], leverage[run] = self._solve(*sums(rows), sums.centres)
        doubtful = np.isnan(height).nonzero()[0]
        if len(doubtful):
            height[doubtful], leverage[doubtful] = by_definition(self.windows.only(doubtful), rows)
        return height, leverage

    def _solve(self, sums: Array, sizes: Array, centres: Array) -> tuple[Array, Array]:
        """Gaussian elimination on the normal equations. The height is NaN where in doubt."""
        terms = range(self.windows.degree + 1)
        matrix = [[sums[0, i + j] for j in terms] for i in terms]
        right, at_centre = list(sums[1]), [centres**k if k else 1.0 for k in terms]
        height = leverage = 0.0 * centres
        for k in terms:
            pivot = matrix[k][k]
            floor = self.least_variance * sums[0, 0] if k else 0.0
            trusted = np.maximum(pivot, floor) > LEAST_SHARE * sizes[k]
            pivot = np.where(trusted, np.where(pivot > floor, pivot, np.inf), np.nan)
            share = at_centre[k] / pivot
            height, leverage = height + share * right[k], leverage + share * at_centre[k]
            for i in terms[k + 1 :]:
                factor = matrix[k][i] / pivot
                right[i] = right[i] - factor * right[k]
                at_centre[i] = at_centre[i] - factor * at_centre[k]
                for j in terms[i:]:
                    matrix[i][j] = matrix[i][j] - factor * matrix[k][j]
        return height, leverage


def by_definition(
    windows: Windows, rows: Array, without: Index | None = None
) -> tuple[Array, Array]:
    """Each window's height, and its kernel at the centre (0 if no point is there)."""
    height, own = np.empty((2, len(windows.at)))
    for block, index, kernel, degree in kernels(windows, rows[0], without):
        empty = np.where(degree < 0, np.nan, 0)
        height[block] = np.vecdot(kernel, rows[1][index]) + empty
        own[block] = np.vecdot(kernel, windows.x[index] == windows.at[block, None]) + empty
    return height, own
