"""The QR decomposition behind least squares, made safe for awkward columns.

Columns are centred first, so that years and timestamps lose no digits. QR then splits each column
into a part that the earlier columns explain and a part that they do not. A column with no
unexplained part is aliased, and gets no coefficient.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_kit.stats.moments import Array

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class QR:
    """Of the weighted columns of X, each less its mean if there is an intercept."""

    intercept: bool
    means: Array  # of each column, but 0 for the column of 1s
    mean_y: float
    kept: list[int]  # the columns that are not aliased
    qtx: Array  # QᵀX: a row for each kept column, and a column for each of X
    qty: Array  # Qᵀy. Its squares are the sums of squares that the kept columns add in turn.
    r_inverse: Array
    rss: float

    @property
    def r(self) -> Array:
        return self.qtx[:, self.kept]

    @property
    def aliased(self) -> list[int]:
        return sorted(set(range(len(self.means))).difference(self.kept))

    @cached_property
    def tolerance(self) -> Array:
        """1 − R² of each kept column on the earlier ones."""
        return (self.r.diagonal() / np.linalg.norm(self.r, axis=0)) ** 2

    def rounding(self, n: int) -> float:
        """How far rounding may move a leverage among n rows."""
        return (50 + np.sqrt(n)) * EPSILON / np.sqrt(self.tolerance.min(initial=1))

    def centred(self, matrix: Array) -> Array:
        """The kept columns of some rows, less their means."""
        return (matrix - self.means)[:, self.kept] if self.aliased else matrix - self.means

    def uncentred(self, b: Array, mean_y: float = 0.0) -> Array:
        """From the coefficients of the kept, centred columns to those of X."""
        coef = np.full((len(self.means), *b.shape[1:]), np.nan)
        coef[self.kept] = b
        if self.intercept:
            coef[0] = coef[0] - self.means[self.kept] @ b + mean_y
        return coef + 0.0  # Adding zero turns -0.0 into 0.0.

    @cached_property
    def root(self) -> Array:
        """(XᵀX)⁻¹ = root @ root.T, with a row of NaN for an aliased column."""
        return self.uncentred(self.r_inverse)

    def q(self, matrix: Array) -> Array:
        """X R⁻¹ for some rows. Transposing keeps each column in one piece, which is faster."""
        return (self.r_inverse.T @ self.centred(matrix).T).T

    def estimable(self, matrix: Array) -> np.ndarray:
        """Whether each row keeps the relations by which columns were aliased."""
        if not self.aliased:
            return np.ones(len(matrix), bool)
        q, relations, given = self.q(matrix), self.qtx[:, self.aliased], matrix[:, self.aliased]
        gaps = given - self.means[self.aliased] - q @ relations
        sizes = np.outer(np.linalg.norm(q, axis=1), np.linalg.norm(relations, axis=0))
        return ~(np.abs(gaps) > 1e-5 * sizes + 1e-13 * np.abs(given)).any(axis=1)


def decompose(matrix: Array, y: Array, weights: Array, intercept: bool) -> QR:
    """y goes in as one more column: R then holds Qᵀy, and the RSS is y's unexplained part."""
    n, p = matrix.shape
    columns, means = np.empty((n, p + 1), order="F"), np.zeros(p + 1)
    columns[:, :p], columns[:, p] = matrix, y
    if intercept:
        # Taking off the first row beforehand leaves a constant column at exactly 0.
        first = columns[0, 1:].copy()
        columns[:, 1:] -= first
        mean = np.average(columns[:, 1:], axis=0, weights=weights)
        columns[:, 1:] -= mean
        means[1:] = first + mean
    columns *= np.sqrt(weights)[:, None]
    r = np.zeros((p + 1, p + 1))
    r[: min(n, p + 1)] = np.linalg.qr(columns, mode="r")

    spreads = np.linalg.norm(r, axis=0)
    sizes = np.hypot(spreads, means * spreads[0])
    rounding = EPSILON * (4 * sizes + np.sqrt(n) * spreads)
    kept: list[int] = []
    least_share = 1.0  # of a kept column's spread that was unexplained
    inverse = np.zeros((p, p))
    for column in range(p + 1):
        k = len(kept)
        on_earlier = inverse[:k, :k] @ r[:k, column]
        unexplained = float(np.linalg.norm(r[k:, column]))
        # Is what is left of the column no more than its own rounding, and that of the others?
        noise = min(rounding[column] + np.abs(on_earlier) @ rounding[kept], 1e-6 * spreads[column])
        # R's lm drops a column if under 1e-7 of its size is unexplained. We spare it if that is
        # only because it lies far from 0, or because each power of x in turn has had less to add.
        threshold = min(1e-7 * sizes[column], 1e-6 * least_share * spreads[column])
        if column < p and unexplained > max(noise, threshold):
            least_share = min(least_share, unexplained / spreads[column])
            _householder(r[k:, column:])
            inverse[: k + 1, k] = np.append(-on_earlier, 1) / r[k, column]
            kept.append(column)
        else:
            r[k:, column] = 0
    rss = unexplained**2 if unexplained > noise else 0.0
    mean_y = float(means[p])
    return QR(intercept, means[:p], mean_y, kept, r[:k, :p], r[:k, p], inverse[:k, :k], rss)


def _householder(block: Array) -> None:
    """Make R triangular again after an aliased column, by a Householder reflection."""
    if block[1:, 0].any():
        normal = block[:, 0].copy()
        normal[0] += np.copysign(np.linalg.norm(normal), normal[0])
        normal /= np.linalg.norm(normal)
        block -= 2 * np.outer(normal, normal @ block)
        block[1:, 0] = 0
