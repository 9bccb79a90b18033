"""Standard errors that hold when the scatter differs from row to row: MacKinnon and White's HC3.

The covariance of b is the sandwich (XᵀX)⁻¹ Xᵀ D X (XᵀX)⁻¹. The usual formula has s² all along the
diagonal of D. Here each row has its own squared deleted residual, (e / (1 − h))².
With X = QR, the sandwich is R⁻¹ (QᵀDQ) R⁻ᵀ.
"""

import numpy as np

from regression_kit.stats.influence import deleted_residual
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array


class HC3:
    """The robust errors of a fit in which no row has a leverage of 1."""

    def __init__(self, fit: LeastSquares) -> None:
        self.fit = fit
        misses = deleted_residual(fit.weighted_residuals, fit.leverage)
        # QᵀDQ = meat @ meat.T. Working with this root keeps every variance from going below 0.
        self.meat = np.transpose(np.linalg.qr(misses[:, None] * fit.q, mode="r"))

    @property
    def covariance(self) -> Array:
        root = self.fit.qr.root @ self.meat
        return root @ root.T

    @property
    def se(self) -> Array:
        return np.sqrt(self.covariance.diagonal())

    def variance_at(self, matrix: Array) -> Array:
        """Of the fitted value at each row x: xᵀ V x, where V is the covariance."""
        variance = np.sum((self.fit.qr.q(matrix) @ self.meat) ** 2, axis=1)
        return np.where(self.fit.qr.estimable(matrix), variance, np.nan)

    @property
    def f(self) -> float:
        """Wald's F for all the predictors at once."""
        return self.wald_f([0] if self.fit.intercept else [])

    def wald_f(self, staying: list[int]) -> float:
        """zᵀ V⁻¹ z / df, where z is what the fit adds to some of its columns, with covariance V.

        No column that stays may repeat the others. F is NaN if part of z has no scatter.
        """
        qr, df = self.fit.qr, self.fit.rank - len(staying)
        added = np.linalg.qr(qr.qtx[:, staying], mode="complete").Q[:, len(staying) :].T
        z, root = added @ qr.qty, added @ self.meat
        if df == 0 or np.linalg.matrix_rank(root, tol=1e-7 * np.linalg.norm(self.meat)) < df:
            return np.nan
        return float(z @ np.linalg.solve(root @ root.T, z) / df)
