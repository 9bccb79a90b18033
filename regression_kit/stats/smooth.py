"""Cleveland's smoothers: at each x, a weighted polynomial through the nearest points.

Lowess is loess with local lines and 3 robustness passes. `fast/loess.py` gives the same curves for
all x at once, and also copes with ties, empty windows and exact fits.
"""

import numpy as np
from numpy.polynomial import Polynomial

from regression_kit.stats.moments import Array, Numbers


def loess(x: Array, y: Array, span: float, degree: int, iterations: int = 0) -> Array:
    """The fitted values. Each of the `iterations` fits again, with less weight on outliers.

    >>> x = np.arange(1.0, 9)
    >>> loess(x, x**2, span=0.75, degree=2).round(9)
    array([ 1.,  4.,  9., 16., 25., 36., 49., 64.])
    """
    fitted = np.array([local_fit(x, y, at, span, degree) for at in x])
    for _ in range(iterations):
        robustness = bisquare((y - fitted) / outlier_scale(y - fitted))
        fitted = np.array([local_fit(x, y, at, span, degree, robustness) for at in x])
    return fitted


def local_fit(
    x: Array, y: Array, at: float, span: float, degree: int, robustness: Numbers = 1.0
) -> float:
    """The height of the smooth at one x."""
    distance = np.abs(x - at)
    radius = np.sort(distance)[window_size(span, len(x)) - 1]
    weights = tricube(distance / radius) * robustness
    return float(weighted_polynomial(x, y, weights, degree)(at))


def tricube(u: Array) -> Array:
    """The weight of a point u radii from the centre: 1 there, and falling to 0 at the rim."""
    return cube(np.maximum(1 - cube(np.abs(u)), 0))


def cube(values: Array) -> Array:
    return values * values * values  # NumPy takes several times as long over values**3.


def bisquare(u: Array) -> Array:
    """The weight of a residual u times the outlier scale. As in R, both ends are rounded off."""
    size = np.abs(u)
    return np.where(size > 0.999, 0, np.where(size <= 0.001, 1, (1 - size**2) ** 2))


def outlier_scale(residuals: Array) -> float:
    return 6 * float(np.median(np.abs(residuals)))


def window_size(span: float, n: int, rounding: float = 1e-5) -> int:
    """span · n, rounded down, unless it is short of a whole number only by `rounding`."""
    return int(min(span, 1) * n + rounding)


def weighted_polynomial(x: Array, y: Array, weights: Array, degree: int) -> Polynomial:
    """The polynomial that makes Σ w e² smallest."""
    used = weights > 0
    return Polynomial.fit(x[used], y[used], degree, w=np.sqrt(weights[used]), rcond=0, full=True)[0]
