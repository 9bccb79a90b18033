"""Tail areas and critical values, from scipy.special, which loads far faster than scipy.stats."""

import numpy as np
from scipy import special

from regression_kit.stats.moments import Numbers, ratio


def t_critical(level: float, df: float) -> float:
    """The t with this share of its distribution between −t and t; NaN if df is 0."""
    return float(-special.stdtrit(df, (1 - level) / 2))


def t_test(t: Numbers, df: float) -> Numbers:
    """The two-sided p-value of t."""
    return 2 * special.stdtr(df, -np.abs(t))


def f_test(sum_sq: Numbers, df: Numbers, rss: float, df_residual: int) -> tuple[Numbers, Numbers]:
    """F and its p-value for an explained sum of squares; NaN if no error is left to compare."""
    f = ratio(ratio(sum_sq, df), ratio(rss, df_residual))
    return f, special.fdtrc(df, df_residual, f)
