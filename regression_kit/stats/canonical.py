"""Canonical correlation: the most correlated blends of two sets of columns."""

from typing import NamedTuple

import numpy as np

from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array, ratio


class Variates(NamedTuple):
    """The blends of one set, with a column for each pair."""

    coef: Array  # NaN for a column that repeats earlier ones
    scores: Array  # whose squares add up to 1
    loadings: Array  # the correlations of the set's columns with its scores


def canonical_pairs(on_x: LeastSquares, on_y: LeastSquares) -> tuple[Array, Variates, Variates]:
    """The correlations are the singular values of QxᵀQy, where each Q spans one centred set."""
    u, correlations, vt = np.linalg.svd(on_x.q[:, 1:].T @ on_y.q[:, 1:], full_matrices=False)
    # A pair's sign is arbitrary, so fix it: the first x column that varies loads positively.
    signs = np.where(on_x.qr.r[1, 1] * u[0] < 0, -1, 1)
    return np.minimum(correlations, 1), _variates(on_x, u * signs), _variates(on_y, vt.T * signs)


def decomposed(columns: Array) -> LeastSquares:
    """A set's Q and R, whose first columns are the intercept's. Any response will do."""
    ones = np.ones(len(columns))
    return LeastSquares(np.column_stack([ones, columns]), ones)


def _variates(fit: LeastSquares, rotation: Array) -> Variates:
    columns = fit.qr.qtx[1:, 1:]
    loadings = ratio(columns, np.linalg.norm(columns, axis=0)).T @ rotation
    return Variates(fit.qr.root[1:, 1:] @ rotation, fit.q[:, 1:] @ rotation, loadings)
