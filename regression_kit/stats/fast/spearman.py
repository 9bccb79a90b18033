"""The share of all n! orderings whose rho is so low, or so high, without listing them."""

from math import exp, factorial, sqrt

import numpy as np

from regression_kit.stats.distributions import Tails, normal_cdf

# R counts every ordering up to the first size, and uses a series up to the second.
MOST_COUNTED, MOST_FOR_SERIES = 9, 1290
# Far out in a tail the series gives 0. Up to this size we count there instead.
MOST_COUNTED_IN_TAIL = 15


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
    return float(np.clip(normal_cdf(-z) + z / n * series * exp(-z * z / 2), 0, 1))


def spearman_tails(s: int, n: int, *, counted: bool = False) -> Tails:
    """For data with no ties. A large S is a low rho, and S is symmetric about its mean."""
    largest = (n**3 - n) // 3
    at_most = _counted_at_most if counted or n <= MOST_COUNTED else _series_at_most
    nearer = min(s, largest - s)
    # S is always even, so the far tail holds all but the orderings up to `nearer` − 2.
    near, far = at_most(nearer, n), 1 - at_most(nearer - 2, n) if nearer else 1.0
    return (far, near) if s == nearer else (near, far)
