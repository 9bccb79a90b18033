"""Tail areas and critical values. Those of t, F and χ² are SciPy's; the normal's are Python's."""

from collections.abc import Callable
from math import erfc, sqrt
from statistics import NormalDist

import numpy as np

from regression_kit.stats.moments import Array, Numbers

Tails = tuple[float, float]  # the chances of a result so low, and of one so high


def p_value(tails: Tails, alternative: str) -> float:
    below, above = tails
    p = {"less": below, "greater": above, "two-sided": 2 * min(below, above)}[alternative]
    return min(float(p), 1.0)


def t_cdf(t: Numbers, df: float) -> Numbers:
    from scipy.special import stdtr

    return stdtr(df, t)


def t_test(t: Numbers, df: float) -> Numbers:
    """The two-sided p-value of t."""
    return 2 * t_cdf(-np.abs(t), df)


def t_critical(level: Numbers, df: Numbers) -> Numbers:
    """The t with this share of its distribution between −t and t; NaN if df is 0."""
    from scipy.special import stdtrit

    return -stdtrit(df, (1 - level) / 2)


def f_test(f: Numbers, df_model: Numbers, df_residual: int) -> Numbers:
    """The p-value of F."""
    from scipy.special import fdtrc

    return fdtrc(df_model, df_residual, f)


def chi_squared_test(chi_squared: float, df: int) -> float:
    """The p-value of χ²."""
    from scipy.special import chdtrc

    return float(chdtrc(df, chi_squared))


def normal_cdf(z: Numbers) -> Numbers:
    """The share of a normal distribution that lies below z standard units."""
    return _each(erfc, -z / sqrt(2)) / 2


def normal_quantile(share: Numbers) -> Numbers:
    """The z with this share below it."""
    return _each(NormalDist().inv_cdf, share)


def normal_scores(values: Array) -> Array:
    """Where each value would be expected in a normal sample, by the rule of R's qqnorm."""
    known = ~np.isnan(values)
    n, rank = known.sum(), 1 + values.argsort(kind="stable").argsort()
    offset = 3 / 8 if n <= 10 else 1 / 2
    return normal_quantile(np.where(known, rank - offset, np.nan) / (n + 1 - 2 * offset))


@np.errstate(invalid="ignore")
def _each(function: Callable[[float], float], values: Numbers) -> Numbers:
    results: Numbers = np.frompyfunc(function, 1, 1)(values)
    return results.astype(float) if np.ndim(results) else results
