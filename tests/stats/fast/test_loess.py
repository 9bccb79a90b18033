import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.stats.fast.loess import Loess, Lowess
from regression_kit.stats.smooth import local_fit, loess
from tests.answers import assert_close

SHAPES = {
    "even": lambda rng, n: rng.uniform(0, 10, n),
    "skewed": lambda rng, n: rng.lognormal(0, 1.5, n),
    "skewed left": lambda rng, n: -rng.lognormal(0, 1.5, n),
    "tied": lambda rng, n: rng.normal(0, 3, n).round(1),
    "clustered": lambda rng, n: rng.integers(3, size=n) + rng.normal(0, 0.01, n),
}


def cloud(shape, n, seed=0):
    rng = np.random.default_rng(seed)
    x = SHAPES[shape](rng, n)
    return x, np.sin(x) + rng.standard_t(4, n)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n", "span"), [(150, 0.5), (1500, 0.1), (1500, 0.75), (20_000, 0.6)])
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_every_route_gives_the_definition(shape, n, span, degree):
    x, y = cloud(shape, n)
    smooth = Loess(x, y, span, degree, iterations=1)
    rows = x.argsort()[np.linspace(0, n - 1, 9).astype(int)]
    want = [local_fit(x, y, at, span, degree, smooth.robustness) for at in x[rows]]
    assert_close(smooth.fitted[rows], want)
    assert_close(smooth.curve(x[rows]), want)


@pytest.mark.parametrize(
    ("n", "span", "want"),
    [
        (
            1381,
            2 / 3,
            [0.437909178055, 0.861254307146, 1.90484156449, 2.92405636668, 4.13834692639],
        ),
        (1381, 0.2, [0.0203255231959, 0.972189264824, 1.98459145889, 2.99227007377, 4.03749437374]),
        (20_000, 0.4, [0.1478714502, 0.928826848409, 1.95400176984, 2.95665971803, 4.08258579994]),
    ],
)
def test_large_lowess_equals_r(n, span, want):
    # In R: lowess(x, y, span)$y[c(1, round(n * c(0.25, 0.5, 0.75)), n)]
    i = np.arange(1, n + 1)
    x = np.exp(4 * (i * 0.618034 % 1))
    fitted = Lowess(x, np.log(x) + np.tan(i) / 10, span).fitted[x.argsort()]
    assert_close(fitted[[0, *(round(n * share) - 1 for share in (0.25, 0.5, 0.75, 1))]], want)


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_a_window_shows_its_weights_and_polynomial(degree):
    x, y = cloud("tied", 80)
    smooth = Loess(x, y, 0.4, degree, iterations=2)
    distance = np.abs(x - 0.33)
    radius, height = np.sort(distance)[31], local_fit(x, y, 0.33, 0.4, degree, smooth.robustness)
    weights = np.clip(1 - (distance / radius) ** 3, 0, 1) ** 3 * smooth.robustness
    window = smooth.window(0.33)
    assert_close([window.radius, window.polynomial(0.33)], [radius, height])
    assert_close(window.weights, weights)
    assert_close(window.polynomial(x), np.polyval(np.polyfit(x, y, degree, w=weights**0.5), x))


def test_robustness_passes_give_the_definition():
    x, y = cloud("even", 60)
    assert_close(Loess(x, y, 0.5, 2, iterations=3).fitted, loess(x, y, 0.5, 2, iterations=3))
    assert_close(Lowess(x, y, 0.5, delta=0).fitted, loess(x, y, 0.5, 1, iterations=3))


def test_a_window_on_one_x_is_level():
    window = Lowess(np.repeat([1.0, 2], 4), np.arange(8.0), 0.3, iterations=0).window(2)
    assert (window.radius, window.polynomial(9)) == (0, 5.5)
    assert window.weights.tolist() == [0, 0, 0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("span", "degree"), [(0.08, 2), (0.12, 1), (0.3, 2), (1, 0), (1.5, 1)])
def test_held_out_error_equals_really_leaving_each_row_out(shape, span, degree):
    x, y = cloud(shape, 30)
    gaps = [
        y[i] - Loess(np.delete(x, i), np.delete(y, i), span, degree).curve(x[[i]])[0]
        for i in range(30)
    ]
    smooth = Loess(x, y, span, degree, iterations=3)
    assert_close(smooth.held_out_error(), np.sqrt(np.mean(np.square(gaps))), 1e-7)


def test_x_that_differ_by_rounding_support_no_parabola():
    x = np.array([0.1 + 0.2, 0.3, 0.3, 1, 1, 1, 5])
    smooth = Loess(x, np.array([1.0, 2, 3, 4, 5, 6, 9]), span=1)
    assert_close(smooth.curve(np.array([0.3, 0.65, 1])), [2, 3.5, 5])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from([Lowess, Loess]),
    st.lists(st.integers(0, 12), min_size=2, max_size=40),
    st.sampled_from([0.1, 0.4, 0.75, 1]),
    st.sampled_from([0, 3]),
)
def test_units_and_row_order_do_not_matter(smoother, x, span, iterations):
    rng = np.random.default_rng(len(x))
    x, y, order = np.array(x, dtype=float), rng.normal(size=len(x)), rng.permutation(len(x))
    plain = smoother(x, y, span, iterations=iterations)
    moved = smoother(1e9 + 64 * x[order], 100 - 7 * y[order], span, iterations=iterations)
    assert_close(moved.fitted, 100 - 7 * plain.fitted[order])
    assert_close(moved.held_out_error(), 7 * plain.held_out_error())
    assert np.isfinite(plain.fitted).all()
