"""The fits of `explore.points` that need every point, and not just the moments."""

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from regression_kit.explore.cloud import Cloud
from regression_kit.scenes import Curve, Line, clear_of
from regression_kit.stats.fast.lad import Lad
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array

MOST_DEGREE = 12
MEASURES = ("r_squared", "rss", "rms_error", "sigma")  # that a curve has, as a line does


def polynomial(cloud: Cloud, degree: int) -> tuple[Curve, dict[str, float], str]:
    """The least-squares polynomial, its numbers, and why it is undefined if it is."""
    axis, low, high = cloud.axes[0], cloud.x.min(), cloud.x.max()

    def powers(x: Array) -> Array:
        # These span the same curves as 1, x, x², ..., and stay well apart from each other.
        return chebvander(2 * (x - low) / (high - low or 1) - 1, degree)

    fit = LeastSquares(powers(cloud.x), cloud.y)
    defined = fit.rank > degree
    # A vertex at each point makes a small cloud's residuals exact where the curve turns sharply.
    x = np.union1d(np.linspace(axis.low, axis.high, 300), cloud.x if len(cloud) <= 500 else [])
    y = fit.predict(powers(x)) if defined else np.full_like(x, np.nan)
    numbers = {name: getattr(fit, name) if defined else np.nan for name in MEASURES}
    if not defined:
        note = f"A curve of degree {degree} needs {degree + 1} different x values, so is undefined."
    else:
        note = "" if fit.df_residual else "The curve meets every point: no error is left to see."
    curve = Curve(x, y, label=f"degree {degree}")
    return clear_of(curve, cloud.axes, cloud.x, cloud.y), numbers | {"n": len(cloud)}, note


def lad_line(cloud: Cloud) -> tuple[Line, dict[str, float], str]:
    """The line of least absolute deviations, its numbers, and whether others do as well."""
    fit, x = Lad.line(cloud.x, cloud.y), cloud.moments.mean_x
    intercept, slope = fit.coef
    defined = not np.isnan(slope)
    height = fit.predict(np.array([[1.0, x]]))[0] if defined else np.nan
    line = Line(x, height, slope, tone="fourth", dash="dashed", label="LAD", at=0.85, below=True)
    note = "The LAD line is not unique: others do as well." if defined and not fit.unique else ""
    return line, {"lad_slope": slope, "lad_intercept": intercept}, note
