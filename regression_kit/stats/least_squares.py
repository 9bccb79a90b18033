"""Least squares with any number of columns, by the QR decomposition.

Columns are centred first, so that years and timestamps lose no digits. QR then writes each column
as a part that the earlier columns explain and a part that is new. A column with no new part is
aliased, and gets no coefficient.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_kit.stats.moments import Array

EPSILON = float(np.finfo(float).eps)
BLOCK_ROWS = 30_000
MOST_KEPT_PRODUCTS = 10_000_000  # numbers, from one block of resamples to the next


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """A solved problem. With an intercept, the first column of `matrix` is all ones."""

    matrix: Array
    y: Array
    weights: Array | None
    intercept: bool
    centres: Array  # of each column, and last of y
    kept: list[int]  # the columns that are not aliased
    triangle: Array  # R, with a row for each kept column, and a column for each centre
    inverse: Array  # of the kept columns of R
    rss: float

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def df_residual(self) -> int:
        return len(self.y) - self.rank

    @property
    def sigma(self) -> float:
        return float(np.sqrt(self.rss / self.df_residual)) if self.df_residual else np.nan

    @property
    def effects(self) -> Array:
        """Squared, these are the sums of squares that each kept column adds in turn."""
        return self.triangle[:, -1]

    @cached_property
    def novelty(self) -> Array:
        """The share of each kept column's spread that the earlier columns do not explain."""
        kept = self.triangle[:, self.kept]
        return np.abs(kept.diagonal()) / np.linalg.norm(kept, axis=0)

    @cached_property
    def _steps(self) -> Array:
        """The coefficients of the centred columns."""
        return np.linalg.solve(self.triangle[:, self.kept], self.effects).astype(float)

    def _uncentred(self, values: Array) -> Array:
        """One row for each column of the matrix, from one for each kept, centred column."""
        full = np.full((self.matrix.shape[1], *values.shape[1:]), np.nan)
        full[self.kept] = values
        if self.intercept:
            full[0] -= self.centres[self.kept] @ values
        return full

    @cached_property
    def coef(self) -> Array:
        coef = self._uncentred(self._steps)
        coef[0] += self.centres[-1]
        return coef + 0.0  # Adding zero turns -0.0 into 0.0.

    @cached_property
    def root(self) -> Array:
        """The covariance of the coefficients is sigma² × root @ root.T."""
        return self._uncentred(self.inverse)

    def _centred(self, matrix: Array) -> Array:
        centred = matrix - self.centres[:-1]
        return centred if self.rank == matrix.shape[1] else centred[:, self.kept]

    def _in_basis(self, centred: Array) -> Array:
        # This is centred @ inverse, with each column kept in one piece, which is faster to use.
        return (self.inverse.T @ centred.T).T

    def _weighted(self, values: Array) -> Array:
        return values if self.weights is None else (values.T * np.sqrt(self.weights)).T

    @cached_property
    def residuals(self) -> Array:
        if self.rss == 0:
            return np.zeros_like(self.y)
        return self.y - self.centres[-1] - self._centred(self.matrix) @ self._steps

    @property
    def weighted_residuals(self) -> Array:
        return self._weighted(self.residuals)

    def basis(self) -> Array:
        """Q: columns of length 1, at right angles, that span the weighted matrix."""
        return self._weighted(self._in_basis(self._centred(self.matrix)))

    def predict(self, matrix: Array) -> tuple[Array, Array]:
        """The fit at some rows, and its standard error in units of sigma.

        Both are NaN in a row that breaks the pattern by which a column was aliased: the data say
        nothing about such a row.
        """
        centred = self._centred(matrix)
        fit, spread = self.centres[-1] + centred @ self._steps, self._in_basis(centred)
        se = np.sqrt(np.einsum("ij,ij->i", spread, spread))
        for column in set(range(matrix.shape[1])).difference(self.kept):
            pattern = self.triangle[:, column]
            gap = matrix[:, column] - self.centres[column] - spread @ pattern
            slack = 1e-5 * se * np.linalg.norm(pattern) + 1e-13 * np.abs(matrix[:, column])
            unknown = np.abs(gap) > slack
            fit[unknown] = se[unknown] = np.nan
        return fit, se

    def reweighted(self, counts: Array) -> "LeastSquares":
        """The fit when each row is counted this many times."""
        rows = counts > 0
        weights = counts[rows] * (1.0 if self.weights is None else self.weights[rows])
        return least_squares(self.matrix[rows], self.y[rows], weights, intercept=self.intercept)

    @cached_property
    def _basis_and_residuals(self) -> Array:
        return np.vstack([self.basis().T, self.weighted_residuals])

    def _products(self) -> Iterator[Array]:
        """Each column of Q times itself, the columns after it, and the residuals."""
        columns = self._basis_and_residuals
        return (columns[k] * columns[k:] for k in range(self.rank))

    @cached_property
    def _kept_products(self) -> list[Array]:
        few = len(self.y) * self.rank**2 <= MOST_KEPT_PRODUCTS
        return [np.vstack(list(self._products()))] if few else []

    @cached_property
    def _places(self) -> np.ndarray:
        """Where each entry of the normal equations stands among the products."""
        places = np.zeros((self.rank + 1, self.rank + 1), int)
        upper = np.triu_indices(self.rank + 1)
        places[upper] = places.T[upper] = np.arange(len(upper[0]))
        return places[:-1]

    def refit(self, counts: Array) -> Array:
        """The coefficients for each row of counts, or NaN where the resample loses a column."""
        # In the basis Q the normal equations are close to the identity, so they are safe to use.
        totals = [products @ counts.T for products in self._kept_products or self._products()]
        sums = np.concatenate(totals)[self._places].transpose(2, 0, 1)
        left, right, identity = sums[:, :, :-1], sums[:, :, -1:], np.eye(self.rank)
        unsafe = (np.square(left - identity).sum(axis=(1, 2)) > 0.9).nonzero()[0]
        if len(unsafe):  # far from the identity, but perhaps not nearly singular
            sizes = np.linalg.eigvalsh(left[unsafe])
            unsafe = unsafe[sizes[:, 0] <= 1e-6 * sizes[:, -1]]
            left[unsafe] = identity
        coef = self.coef + np.linalg.solve(left, right)[:, :, 0] @ self.root.T
        for resample in unsafe:
            fit = self.reweighted(counts[resample])
            coef[resample] = fit.coef if fit.kept == self.kept else np.nan
        return coef


def least_squares(
    matrix: Array, y: Array, weights: Array | None = None, *, intercept: bool = True
) -> LeastSquares:
    """Minimise the sum of weights × (y − matrix @ coef)². The weights must be positive."""
    n, p = matrix.shape
    work = np.empty((n, p + 1), order="F")
    work[:, :p], work[:, p] = matrix, y
    centres = np.zeros(p + 1)
    if intercept:
        # Taking off the first row beforehand leaves a constant column at exactly 0.
        centres[1:] = work[0, 1:]
        work -= centres
        means = work.mean(axis=0) if weights is None else weights @ work / weights.sum()
        means[0] = 0
        work -= means
        centres += means
    if weights is not None:
        work *= np.sqrt(weights)[:, None]
    triangle = np.zeros((p + 1, p + 1))
    triangle[: min(n, p + 1)] = _triangle(work)

    spreads = np.linalg.norm(triangle, axis=0)
    sizes = np.hypot(spreads, centres * spreads[0])
    rounding = EPSILON * (4 * sizes + np.sqrt(n) * spreads)
    kept: list[int] = []
    weakest = 1.0  # the smallest share of a kept column that was new
    inverse = np.zeros((p, p))
    for column in range(p + 1):
        k = len(kept)
        explained = inverse[:k, :k] @ triangle[:k, column]
        new = float(np.linalg.norm(triangle[k:, column]))
        # Is what is left of the column no more than its own rounding, and that of the others?
        noise = min(rounding[column] + np.abs(explained) @ rounding[kept], 1e-6 * spreads[column])
        # R drops a column if less than 1e-7 of its size is new. We spare it if that is only because
        # it lies far from 0, or because each power of x in turn has had less to add.
        slight = min(1e-7 * sizes[column], 1e-6 * weakest * spreads[column])
        if column < p and new > max(noise, slight):
            weakest = min(weakest, new / spreads[column])
            _reflect(triangle[k:, column:])
            inverse[: k + 1, k] = np.append(-explained, 1) / triangle[k, column]
            kept.append(column)
        else:
            triangle[k:, column] = 0
    rss = new**2 if new > noise else 0.0
    return LeastSquares(
        matrix, y, weights, intercept, centres, kept, triangle[:k], inverse[:k, :k], rss
    )


def _triangle(matrix: Array) -> Array:
    """R. A tall matrix has the same R as its blocks' Rs stacked, and a block fits the cache."""
    if len(matrix) > BLOCK_ROWS:
        blocks = np.array_split(matrix, 1 + len(matrix) // BLOCK_ROWS)
        matrix = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _reflect(block: Array) -> None:
    """Close the gap that an aliased column left in the triangle (a Householder reflection)."""
    if block[1:, 0].any():
        mirror = block[:, 0].copy()
        mirror[0] += np.copysign(np.linalg.norm(mirror), mirror[0])
        mirror /= np.linalg.norm(mirror)
        block -= 2 * np.outer(mirror, mirror @ block)
        block[1:, 0] = 0
