"""Tests of rank correlations, each as the chances of a result so low and of one so high."""

from math import comb, exp, factorial, lgamma, sqrt

import numpy as np
from scipy import special

from regression_kit.stats.moments import Array

# R counts every ordering up to the first size, and uses a series up to the second.
SPEARMAN_COUNTED, SPEARMAN_SERIES = 9, 1290
# Far out in a tail the series gives 0. Up to this size we count there instead.
SPEARMAN_TAIL_COUNTED = 15
KENDALL_COUNTED = 170

Tails = tuple[float, float]


def ranks(values: Array) -> Array:
    """1 for the smallest value, and so on. Tied values share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def tie_sizes(values: Array) -> Array:
    sizes = np.unique(values, return_counts=True)[1]
    return sizes[sizes > 1].astype(float)


def smallest_p(x: Array, y: Array) -> float:
    """No tail can be smaller than the chance of the very ordering that was seen."""
    alike = max(special.gammaln(tie_sizes(values) + 1).sum() for values in (x, y))
    return exp(alike - lgamma(len(x) + 1))


def _counted_at_most(s: int, n: int) -> float:
    """The share of all orderings whose S, the sum of squared differences of ranks, is at most s."""
    # ways[taken] counts the ways to give that set of ranks to the first rows, by their S so far.
    sets = np.arange(2**n)
    ways = np.zeros((2**n, s + 1))
    ways[0, 0] = 1
    for row in range(n):
        reached = sets[np.bitwise_count(sets) == row]
        for rank in range(n):
            taken, step = reached[reached >> rank & 1 == 0], (rank - row) ** 2
            if step <= s:
                ways[taken | 1 << rank, step:] += ways[taken, : s + 1 - step]
    return float(ways[-1].sum() / factorial(n))


def _series_at_most(s: int, n: int) -> float:
    """The same share, by Best and Roberts's series (1975)."""
    z = (1 - 6 * (s + 1) / (n**3 - n)) * sqrt(n - 1)
    in_powers_of_z_squared = [
        0.2274 + 0.2531 / n + 0.1745 / n**2,
        -0.0758 + 0.1033 / n + 0.3932 / n**2,
        -0.0879 / n - 0.0151 / n**2,
        0.0072 / n - 0.0831 / n**2,
        0.0131 / n**2,
        -0.00046 / n**2,
    ]
    series = sum(term * z ** (2 * k) for k, term in enumerate(in_powers_of_z_squared))
    return float(np.clip(special.ndtr(-z) + z / n * series * exp(-z * z / 2), 0, 1))


def spearman_tails(s: int, n: int, *, counted: bool = False) -> Tails:
    """For data with no ties. A large S is a low rho, and S is symmetric about its mean."""
    largest = (n**3 - n) // 3
    at_most = _counted_at_most if counted or n <= SPEARMAN_COUNTED else _series_at_most
    nearer = min(s, largest - s)
    # S is always even, so the far tail holds all but the orderings up to `nearer` − 2.
    near, far = at_most(nearer, n), 1 - at_most(nearer - 2, n) if nearer else 1.0
    return (far, near) if s == nearer else (near, far)


def kendall_tau(x: Array, y: Array) -> float:
    """Kendall's tau-b."""
    from scipy.stats import kendalltau

    return float(kendalltau(x, y, method="asymptotic" if len(x) > 2 else "exact").statistic)


def kendall_tails(concordant: int, n: int) -> Tails:
    """For data with no ties, from the number of pairs of rows that x and y order alike."""
    chances = np.ones(1)
    for rows in range(2, n + 1):  # Each new row is concordant with 0, 1, ... of the earlier ones.
        chances = np.convolve(chances, np.full(rows, 1 / rows))
    return float(chances[: concordant + 1].sum()), float(chances[concordant:].sum())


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
