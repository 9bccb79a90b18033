"""Resampling rows. A resample is a row of counts: how often each row of the data was drawn."""

from collections.abc import Iterator

import numpy as np

from regression_kit.stats.moments import Array, Moments, median

# Blocks of this many counts stay in the processor's cache, and end soon enough to show progress.
BLOCK_CELLS, BLOCK_RESAMPLES = 200_000, 500


def resample_counts(n: int, resamples: int, rng: np.random.Generator) -> Iterator[Array]:
    """Blocks of resamples of n rows, drawn with replacement. Each overwrites the one before.

    >>> next(resample_counts(4, 3, np.random.default_rng(1))).sum(axis=1)
    array([4., 4., 4.])
    """
    step = min(max(1, BLOCK_CELLS // n), BLOCK_RESAMPLES)
    whole, rest = divmod(resamples, step)
    yield from _blocks(n, step, whole, rng)
    yield from _blocks(n, rest, int(rest > 0), rng)


def _blocks(n: int, size: int, blocks: int, rng: np.random.Generator) -> Iterator[Array]:
    from scipy.sparse import csr_array  # slow to import

    # Each draw is a 1 in the column of the row drawn, and a sparse table adds up those that meet.
    # A count fits in a byte: the chance of 256 is below 1 in 10⁵⁰⁰.
    draws, counts = csr_array((size, n), dtype=np.uint8), np.empty((size, n))
    draws.data, draws.indptr = np.ones(size * n, np.uint8), n * np.arange(size + 1, dtype=np.int32)
    for _ in range(blocks):
        draws.indices = rng.integers(n, size=size * n, dtype=np.int32)
        counts[:] = draws.toarray()
        yield counts


class ResampledCloud:
    """A cloud of points, prepared so that a block of resamples costs one matrix product."""

    def __init__(self, x: Array, y: Array) -> None:
        self.x, self.y = x, y
        # Medians, unlike means, stay close to every resample, whatever outliers it misses.
        self.origin = median(x), median(y)
        self.terms = np.empty((5, len(x)))
        dx, dy, xx, xy, yy = self.terms
        dx[:], dy[:] = x - self.origin[0], y - self.origin[1]
        xx[:], xy[:], yy[:] = dx * dx, dx * dy, dy * dy

    def moments(self, counts: Array) -> Moments:
        """The moments of each resample."""
        n = len(self.x)
        sx, sy, xx, xy, yy = self.terms @ counts.T
        mean_x, mean_y = self.origin[0] + sx / n, self.origin[1] + sy / n
        table = np.array([mean_x, mean_y, xx - sx * sx / n, xy - sx * sy / n, yy - sy * sy / n])
        # Where nearly everything cancelled, as when one x is drawn n times, start afresh.
        for i in ((table[2] < 1e-6 * xx) | (table[4] < 1e-6 * yy)).nonzero()[0]:
            times = counts[i].astype(int)
            m = Moments.of(self.x.repeat(times), self.y.repeat(times))
            table[:, i] = m.mean_x, m.mean_y, m.sxx, m.sxy, m.syy
        return Moments(n, *table)


def extremes(values: Array, order: np.ndarray, counts: Array) -> tuple[Array, Array]:
    """The least and the greatest value in each resample, given the order that sorts `values`."""
    drawn = (counts > 0).take(order, axis=1)
    return values[order[drawn.argmax(axis=1)]], values[order[-1 - drawn[:, ::-1].argmax(axis=1)]]
