"""The weighted polynomial in each window, and its height at the centre.

`kernels` writes each height as a weighted sum of y, and is accurate whatever the data.
`LocalFits` gets the same heights much sooner from sums, except where rounding could show.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regression_kit.stats.fast.window_sums import RunningSums, TabledSums, overlapping, powers
from regression_kit.stats.fast.windows import Windows
from regression_kit.stats.moments import Array, Index, Numbers

# Work is counted in cells: one point in one window. `kernels` takes a block of cells at a time.
BLOCK_CELLS = 12_000
# For fewer cells than the first, sums cost more to set up than they save. For more than the
# second, running sums beat a table.
FEW_CELLS, MANY_CELLS = 1_000, 40_000
MOST_KEPT_CELLS = 5_000_000  # in all the tables together
# Sums are trusted if cancelling leaves this share of their terms: 10 digits of the 16.
LEAST_SHARE = 1e-6


class Kernels(NamedTuple):
    """For a block of windows: height = Σ kernel · weight · y over the points x[points]."""

    block: slice
    points: Index
    kernel: Array
    degree: Index  # the degree that each window supports; -1 if nothing in it has weight


def kernels(windows: Windows, weight: Array, without: Index | None = None) -> Iterator[Kernels]:
    """The local fits as weighted sums of y. Window i leaves out one row at x[without[i]]."""
    start, stop = windows.edges
    width = (stop - start).max(initial=1)
    start = np.minimum(start, len(windows.x) - width)
    step = max(1, BLOCK_CELLS // width)
    for first in range(0, len(start), step):
        block = slice(first, first + step)
        some, index = windows.only(block), start[block, None] + np.arange(width)
        u = some.offsets(windows.x[index])
        tricube = some.tricube(u)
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


def _plan(windows: Windows) -> Iterator[tuple[slice, TabledSums | RunningSums]]:
    """The quickest way to the sums for each run of windows, leaving out those that have none."""
    if len(windows.at) * len(windows.x) <= MANY_CELLS:
        yield slice(None), TabledSums(windows, slice(None))
        return
    start, stop = windows.edges
    for run in overlapping(windows):
        held = slice(start[run].min(), stop[run].max())
        width = held.stop - held.start
        cells = (run.stop - run.start) * width
        if cells > FEW_CELLS:
            small = cells <= MANY_CELLS and width * len(windows.at) <= MOST_KEPT_CELLS
            yield run, (TabledSums if small else RunningSums)(windows.only(run), held)


class LocalFits:
    """The local fits in fixed windows, ready to be repeated with weights that are no larger."""

    @np.errstate(all="ignore")
    def __init__(self, windows: Windows) -> None:
        self.windows, self.parts = windows, list(_plan(windows))
        self.least_variance = (windows.least_sd / windows.unit) ** 2
        count, degree = len(windows.at), windows.degree
        self.sums = np.zeros((2 * degree + 1, 2, count))
        self.sizes, centres = np.zeros((degree + 1, count)), np.zeros(count)
        for run, part in self.parts:
            centres[run] = part.centres
        self.at_centre = powers(centres, degree + 1)

    def __call__(self, rows: Array) -> tuple[Array, Array]:
        """The height in each window, and the leverage of a point of weight 1 at its centre.

        `rows` are `weight` and `weight · y`. Both results are NaN where nothing has weight.
        """
        height, leverage = self._from_sums(rows)
        doubtful = np.isnan(height).nonzero()[0]
        if len(doubtful):
            height[doubtful], leverage[doubtful] = by_kernels(self.windows.only(doubtful), rows)
        return height, leverage

    @np.errstate(all="ignore")
    def _from_sums(self, rows: Array) -> tuple[Array, Array]:
        """Gaussian elimination on the normal equations. The height is NaN where in doubt."""
        for run, part in self.parts:
            self.sums[..., run], self.sizes[:, run] = part(rows)
        # For a polynomial in v, row i of the equations is Σ w vⁱ⁺ʲ · coef[j] = Σ w y vⁱ.
        sums, noise = self.sums, LEAST_SHARE * self.sizes
        terms = range(len(noise))
        matrix = [[sums[i + j, 0] for j in terms] for i in terms]
        right, at_centre = [sums[k, 1] for k in terms], list(self.at_centre)
        height: Numbers = 0
        leverage: Numbers = 0
        for k in terms:
            pivot = matrix[k][k]
            if k and self.least_variance:
                # If x hardly varies, there is no slope, and the pivot need not be accurate.
                pivot[np.maximum(pivot, noise[k]) <= self.least_variance * matrix[0][0]] = np.inf
            share = at_centre[k] / pivot
            share[pivot <= noise[k]] = np.nan
            height, leverage = share * right[k] + height, share * at_centre[k] + leverage
            for i in terms[k + 1 :]:
                factor = matrix[k][i] / pivot
                right[i] = right[i] - factor * right[k]
                at_centre[i] = at_centre[i] - factor * at_centre[k]
                for j in terms[i:]:
                    matrix[i][j] = matrix[i][j] - factor * matrix[k][j]
        return height, leverage


def by_kernels(windows: Windows, rows: Array, without: Index | None = None) -> tuple[Array, Array]:
    """Each window's height, and its kernel at the centre (0 if no point is there)."""
    height, own = np.empty((2, len(windows.at)))
    for block, index, kernel, degree in kernels(windows, rows[0], without):
        empty = np.where(degree < 0, np.nan, 0)
        height[block] = np.vecdot(kernel, rows[1][index]) + empty
        own[block] = np.vecdot(kernel, windows.x[index] == windows.at[block, None]) + empty
    return height, own
