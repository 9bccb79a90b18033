"""Correlation coefficients, and the statistics that test them."""

from math import comb, copysign, exp, inf, lgamma, sqrt

import numpy as np

from regression_kit.stats.distributions import normal_quantile
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array, Moments


def pearson(m: Moments) -> float:
    """r = Sxy / √(Sxx Syy), which is exactly ±1 on a line. Spearman's rho is r for the `ranks`."""
    return float(m.r) if m.rss else copysign(1, m.r)


def ranks(values: Array) -> Array:
    """1 for the smallest value, and so on. Tied values share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def held_fixed(x: Array, y: Array, given: Array) -> tuple[Array, Array, int]:
    """What the `given` columns leave of x and y, whose r is the partial correlation; and its df."""
    on_x, on_y = LeastSquares(given, x), LeastSquares(given, y)
    return on_x.residuals, on_y.residuals, on_x.df_residual - 1


def t_statistic(m: Moments, df: int) -> float:
    """t = r √df / √(1 − r²), where 1 − r² is RSS / Syy."""
    return pearson(m) * sqrt(df) / sqrt(m.rss / m.syy) if m.rss else copysign(inf, m.r)


@np.errstate(divide="ignore")
def fisher_interval(r: float, df: int, level: float, alternative: str) -> tuple[float, float]:
    """Fisher's z = atanh(r) is nearly normal, with a standard error of 1 / √(n − 3)."""
    tail = (1 - level) / 2 if alternative == "two-sided" else 1 - level
    z, margin = np.arctanh(r), -normal_quantile(tail) / sqrt(df - 1)
    lower = -1 if alternative == "less" else np.tanh(z - margin)
    upper = 1 if alternative == "greater" else np.tanh(z + margin)
    return lower, upper


def spearman_s(rho: float, n: int) -> float:
    """Without ties, S is the sum of the squared differences of the ranks."""
    return (n**3 - n) * (1 - rho) / 6


def tie_sizes(values: Array) -> Array:
    sizes = np.unique(values, return_counts=True)[1]
    return sizes[sizes > 1].astype(float)


def chance_of_ordering(x: Array, y: Array) -> float:
    """The chance of the very ordering that was seen. No p-value from ranks can be smaller."""
    alike = max(sum(map(lgamma, tie_sizes(values) + 1)) for values in (x, y))
    return exp(alike - lgamma(len(x) + 1))


def kendall(x: Array, y: Array, alternative: str, exact: bool) -> tuple[float, float]:
    """Tau-b, and its p-value. Without ties, tau is (concordant − discordant pairs) / all pairs."""
    from scipy.stats import kendalltau

    method = "exact" if exact else "asymptotic"
    tau, p = kendalltau(x, y, method=method, alternative=alternative)
    return float(tau), float(p)


def concordant_pairs(tau: float, n: int) -> float:
    """Kendall's T, for data without ties."""
    return float(round((tau + 1) / 2 * comb(n, 2)))


def kendall_z(tau: float, x: Array, y: Array) -> float:
    """Concordant minus discordant pairs, over its standard deviation given the ties."""
    n, t, u = len(x), tie_sizes(x), tie_sizes(y)
    pairs = comb(n, 2)
    tied_x, tied_y = np.sum(t * (t - 1)) / 2, np.sum(u * (u - 1)) / 2
    spread = [np.sum(k * (k - 1.0) * (2 * k + 5)) for k in (n, t, u)]
    triples = np.sum(t * (t - 1) * (t - 2)) * np.sum(u * (u - 1) * (u - 2))
    variance = (spread[0] - spread[1] - spread[2]) / 18 + tied_x * tied_y / pairs
    variance += triples / (9.0 * n * (n - 1) * (n - 2))
    return tau * sqrt((pairs - tied_x) * (pairs - tied_y) / variance)
