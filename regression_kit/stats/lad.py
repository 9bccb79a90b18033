"""Least absolute deviations: the coefficients b that make Σ |y − X b| smallest.

Some best fit passes through as many points as it has coefficients, so a best line joins two of
the points. Trying them all is slow: `fast/lad.py` finds a best fit by the simplex method.
"""

from itertools import combinations

import numpy as np

from regression_kit.stats.moments import Array


def sum_abs_residuals(y: Array, fitted: Array) -> float:
    return float(np.abs(y - fitted).sum())


def lad(matrix: Array, y: Array) -> Array:
    """The coefficients of a best fit. An intercept is a first column of 1s.

    >>> lad(np.column_stack([np.ones(5), np.arange(5)]), np.array([1, 3, 5, 70, 9]))
    array([1., 2.])
    """
    n, p = matrix.shape
    fits: list[np.ndarray] = [
        np.linalg.solve(matrix[rows], y[rows])
        for rows in map(list, combinations(range(n), p))
        if np.linalg.matrix_rank(matrix[rows]) == p
    ]
    return min(fits, key=lambda b: sum_abs_residuals(y, matrix @ b))
