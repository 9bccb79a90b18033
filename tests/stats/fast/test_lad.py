from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from regression_kit.stats.fast.lad import Lad
from regression_kit.stats.lad import lad
from tests.answers import assert_close


def least_sum(matrix, y, weights):
    """The optimum, from the dual linear programme."""
    bounds = np.column_stack([-weights, weights])
    return -linprog(-y, A_eq=matrix.T, b_eq=np.zeros(matrix.shape[1]), bounds=bounds).fun


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.integers(0, 9999), st.integers(5, 80), st.integers(1, 5), st.booleans(), st.booleans())
def test_equals_linprog(seed, n, p, tied, intercept):
    rng = np.random.default_rng(seed)
    table = rng.integers(3, size=(n, p + 1)) / 10 if tied else rng.standard_t(2, (n, p + 1))
    matrix, y = table[:, :p], table[:, p]
    if intercept:
        matrix[:, 0] = 1
    counts = rng.integers(3, size=(3, n)).astype(float)
    refits = Lad(matrix, y).refit(counts)
    for weights, refit in zip(counts, refits, strict=True):
        for coef in (refit, Lad(matrix, y, weights).coef):
            if np.linalg.matrix_rank(matrix * weights[:, None]) < p:
                assert np.isnan(coef).all()
            else:
                got = weights @ np.abs(y - matrix @ coef)
                assert got == pytest.approx(least_sum(matrix, y, weights), abs=1e-9)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=9))
def test_alternatives_span_all_the_best_lines_through_two_points(points):
    x, y = np.array([(0, 1), (3, 2), *points], dtype=float).T
    pairs = [list(pair) for pair in combinations(range(len(x)), 2) if np.ptp(x[list(pair)])]
    lines = np.array([np.polyfit(x[pair], y[pair], 1)[::-1] for pair in pairs])
    sums = np.abs(y - lines[:, :1] - lines[:, 1:] * x).sum(axis=1)
    best = lines[sums < sums.min() + 1e-9]
    fit = Lad.line(x, y)
    assert fit.unique == (np.ptp(best, axis=0).max() < 1e-9)
    if not fit.unique:
        assert np.ptp(fit.alternatives[:, 1]) == pytest.approx(np.ptp(best[:, 1]), abs=1e-9)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 9999), st.floats(1e-6, 1e6))
def test_units_and_row_order_do_not_matter(seed, size):
    rng = np.random.default_rng(seed)
    (x, y), order = rng.normal(size=(2, 25)), rng.permutation(25)
    a, b = Lad.line(x, y).coef
    assert_close(Lad.line(x[order] + 9, -size * y[order]).coef, [size * (9 * b - a), -size * b])


@pytest.mark.parametrize("kind", ["even", "skewed", "tied", "rare group"])
def test_large_resamples_equal_fresh_fits(kind):
    rng = np.random.default_rng(1)
    x = {
        "even": rng.uniform(size=900),
        "skewed": rng.lognormal(0, 2, 900),
        "tied": rng.integers(40, size=900),
        "rare group": np.arange(900) < 2,
    }[kind].astype(float)
    y = x + (rng.integers(20, size=900) if kind == "tied" else rng.normal(size=900) * (1 + x))
    counts = rng.multinomial(900, np.full(900, 1 / 900), 40).astype(float)
    counts[0] = y > np.quantile(y - x, 0.7) + x  # Its fit is far from that of the whole.
    refits, fresh = Lad.line(x, y).refit(counts), np.array([Lad.line(x, y, c).coef for c in counts])
    got, want = (np.vecdot(counts, np.abs(y - b[:, :1] - b[:, 1:] * x)) for b in (refits, fresh))
    np.testing.assert_allclose(got, want, 1e-10)


@pytest.mark.parametrize("p", [1, 2, 3])
def test_equals_the_best_fit_through_p_points(p):
    table = np.random.default_rng(p).standard_t(2, (13, p))
    matrix, y = np.column_stack([np.ones(13), table[:, 1:]]), table[:, 0]
    assert_close(Lad(matrix, y).coef, lad(matrix, y))


def test_settles_when_a_third_of_the_points_lie_on_the_fit():
    rng = np.random.default_rng(0)
    matrix = np.column_stack([np.ones(3000), rng.integers(2, size=(3000, 149))])
    truth = rng.integers(3, size=150)
    assert_close(Lad(matrix, matrix @ truth + rng.integers(-1, 2, 3000)).coef, truth)


def test_a_wild_point_far_out_costs_no_digits():
    rng = np.random.default_rng(4)
    x, y = np.append(rng.normal(size=40), 12), rng.normal(size=41)
    mild = Lad.line(x, np.append(y[:40], 1e3)).coef
    assert_close(Lad.line(x, np.append(y[:40], 1e15)).coef, mild)
