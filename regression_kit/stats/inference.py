"""How good a fit is, and how sure. Each formula takes numbers, or arrays of them.

s is the residual standard error, and h the leverage of the x in question. For any fit, h is the
variance of the fitted value in units of s².
"""

import numpy as np

from regression_kit.stats.moments import Numbers, ratio


def r_squared(mss: Numbers, rss: Numbers) -> Numbers:
    """The model's share of the total sum of squares."""
    return ratio(mss, mss + rss)


def adjusted_r_squared(r_squared: Numbers, df_total: int, df_residual: int) -> Numbers:
    return 1 - (1 - r_squared) * ratio(df_total, df_residual)


def f_statistic(mss: Numbers, df_model: Numbers, rss: Numbers, df_residual: Numbers) -> Numbers:
    """The model's mean square over the residual one; NaN if no error is left to compare with."""
    return ratio(ratio(mss, df_model), ratio(rss, df_residual))


def confidence_se(s: Numbers, h: Numbers) -> Numbers:
    """The standard error of the fitted mean."""
    return s * np.sqrt(h)


def prediction_se(s: Numbers, h: Numbers, weight: Numbers = 1.0) -> Numbers:
    """The standard error in predicting one more y."""
    return s * np.sqrt(ratio(1, weight) + h)


def limits(estimate: Numbers, t: Numbers, se: Numbers) -> tuple[Numbers, Numbers]:
    return estimate - t * se, estimate + t * se


def aic(log_lik: float, parameters: int) -> float:
    return 2 * parameters - 2 * log_lik


def bic(log_lik: float, parameters: int, n: int) -> float:
    return float(np.log(n)) * parameters - 2 * log_lik
