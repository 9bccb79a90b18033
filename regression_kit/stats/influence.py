"""What each row does to a least-squares fit, and what the columns do to each other."""

import numpy as np

from regression_kit.stats.least_squares import EPSILON, LeastSquares
from regression_kit.stats.moments import Array, ratio


def leverage(fit: LeastSquares) -> Array:
    """How far each row's y moves its own fitted value: exactly 1 if the fit must follow it."""
    basis = fit.basis()
    hat = np.einsum("ij,ij->i", basis, basis)
    rounding = (50 + np.sqrt(len(hat))) * EPSILON / fit.novelty.min(initial=1)
    hat[hat > 1 - rounding] = 1
    return hat


def deletion_measures(fit: LeastSquares, hat: Array) -> tuple[dict[str, Array], Array]:
    """R's measures for each row, and dfbetas, with a row for each coefficient.

    All are undefined for a row of leverage 1, and for an exact fit.
    """
    residuals, free = fit.weighted_residuals, 1 - hat
    free[free == 0] = np.nan
    missed = residuals / free  # by the fit that leaves the row out
    rss_without = fit.rss - residuals * missed
    # If one row holds nearly all the error, that subtraction keeps no digits.
    if fit.rss > 0 and fit.df_residual > 1:
        for row in np.flatnonzero(rss_without < 1e-7 * fit.rss):
            rss_without[row] = fit.reweighted(1.0 * (np.arange(len(hat)) != row)).rss
    standardized = ratio(residuals, fit.sigma) / np.sqrt(free)
    with np.errstate(divide="ignore", invalid="ignore"):  # The other rows may fit exactly.
        scaled = missed / np.sqrt(ratio(rss_without, fit.df_residual - 1))
        measures = {
            "leverage": hat.copy(),
            "standardized": standardized,
            "studentized": scaled * np.sqrt(free),
            "cooks_distance": ratio(standardized**2 * hat / free, fit.rank),
            "dffits": scaled * np.sqrt(hat),
        }
        dfbetas = fit.root / np.linalg.norm(fit.root, axis=1, keepdims=True) @ fit.basis().T
        dfbetas *= scaled
    return measures, dfbetas


def variance_inflation(fit: LeastSquares, columns: list[int]) -> float:
    """1 / (1 − R²) of one column on the others; for several, Fox and Monette's generalisation."""
    spread, uncertainty = fit.triangle[:, columns], fit.inverse[columns]
    logs = [np.linalg.slogdet(each.T @ each).logabsdet for each in (spread, uncertainty.T)]
    return float(np.exp(sum(logs)))
