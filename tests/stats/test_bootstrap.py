import numpy as np
import pytest

from regression_kit.stats.bootstrap import resample_counts
from regression_kit.stats.fast.resampling import ResampledCloud, extremes
from tests.answers import assert_close


def test_blocks_add_up_to_fair_resamples():
    counts = np.vstack([c.copy() for c in resample_counts(70, 2001, np.random.default_rng(1))])
    assert counts.shape == (2001, 70) and (counts.sum(axis=1) == 70).all()
    assert_close(counts.mean(axis=0), np.ones(70), 0.1)
    assert_close((counts == 0).mean(), (1 - 1 / 70) ** 70, 0.01)


@pytest.mark.parametrize(("n", "resamples"), [(1, 3), (255, 501), (1381, 300), (250_001, 2)])
def test_a_seed_gives_the_rows_that_numpy_draws_whatever_the_blocks(n, resamples):
    drawn = np.random.default_rng(5).integers(n, size=(resamples, n))
    counts = np.vstack([c.copy() for c in resample_counts(n, resamples, np.random.default_rng(5))])
    assert np.array_equal(counts, [np.bincount(rows, minlength=n) for rows in drawn])


def test_moments_and_extremes_survive_distant_clusters_and_ties():
    x, y = np.array([0.1, 0.1, 0.3, 1e9, 1e9 + 1, 1e9 + 3]), np.array([3, 1, 4, 1, 5, 9.0])
    counts = next(resample_counts(6, 500, np.random.default_rng(2)))
    counts[0] = [4, 2, 0, 0, 0, 0]
    m, (low, high) = ResampledCloud(x, y).moments(counts), extremes(y, y.argsort(), counts)
    assert m.sxx[0] == 0
    for i, times in enumerate(counts.astype(int)[1:], start=1):
        xs, ys = x.repeat(times), y.repeat(times)
        if np.ptp(xs):
            assert_close([m.sxx[i], m.sxy[i], m.syy[i]], 5 * np.cov(xs, ys).flat[[0, 1, 3]])
        assert (low[i], high[i]) == (ys.min(), ys.max())
