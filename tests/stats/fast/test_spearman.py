from itertools import permutations

import numpy as np

from regression_kit.stats.fast.spearman import spearman_tails
from tests.answers import assert_close


def test_counting_equals_listing_every_ordering():
    every = np.sum((np.array(list(permutations(range(6)))) - np.arange(6)) ** 2, axis=1)
    for s in np.unique(every).tolist():  # A large S is a low rho.
        assert_close(spearman_tails(s, 6), [np.mean(every >= s), np.mean(every <= s)])


def test_the_series_is_close_to_counting():
    for s in (60, 160, 250):
        assert_close(spearman_tails(s, 10), spearman_tails(s, 10, counted=True), 1e-3)
