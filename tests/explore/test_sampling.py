"""`explore.sampling`, against SciPy and against what theory says of each world."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import regression_kit as rk
from regression_kit.explore.kinds.sampling.worlds import WORLDS
from tests.explore.awkward import TABLES, assert_draws

AGES = np.linspace(20, 70, 30)
WEIGHTS = (AGES - 45) / np.sum((AGES - 45) ** 2)  # the slope is WEIGHTS @ y
REFUSED = {"constant x": "same x", "constant y": "exactly on a line", "exact line": "exactly on"}


def many(**more):
    return rk.explore.sampling(draws=2000, intervals=True, **more)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from(list(WORLDS)), st.integers(3, 200), st.integers(1, 50), st.floats(0.2, 1))
def test_the_latest_numbers_belong_to_the_sample_on_show(world, n, draws, spread):
    w = rk.explore.sampling(world=world, n=n, draws=draws, spread=spread, level=0.9)
    line = stats.linregress(w.data.age, w.data.sbp)
    assert (w.readouts["slope"], w.readouts["se"]) == pytest.approx((line.slope, line.stderr))
    limits = stats.t.interval(0.9, n - 2, line.slope, line.stderr)
    assert w.samples.iloc[-1][["lower", "upper"]].tolist() == pytest.approx(limits)
    assert w.fit.n == n and len(w.samples) == draws


@pytest.mark.parametrize("world", ["ideal", "random_x", "skewed"])
def test_intervals_keep_their_promise(world):
    assert many(world=world).readouts["coverage"] == pytest.approx(95, abs=1.5)


@pytest.mark.parametrize(
    ("world", "covariance"),
    [
        ("ideal", np.eye(30)),
        ("skewed", np.eye(30)),
        ("curved", np.eye(30)),
        ("linked", 0.7 ** abs(np.subtract.outer(range(30), range(30)))),
        ("unequal", np.diag(v := np.exp(2 * stats.zscore(AGES))) / v.mean()),
    ],
)
def test_the_slopes_are_unbiased_and_vary_as_theory_says(world, covariance):
    w, sd = many(world=world), 16 * np.sqrt(WEIGHTS @ covariance @ WEIGHTS)
    assert w.readouts["sd"] == pytest.approx(sd, rel=0.05)
    assert w.samples.slope.mean() == pytest.approx(1, abs=3 * sd / np.sqrt(2000))


def test_error_in_x_attenuates():
    assert many(world="noisy_x", n=200).samples.slope.mean() == pytest.approx(1 / 1.49, abs=0.01)


def test_power_is_that_of_the_noncentral_t():
    shift, t = 0.3 / (16 * np.linalg.norm(WEIGHTS)), stats.t.ppf(0.975, 28)
    power = stats.nct.sf(t, 28, shift) + stats.nct.cdf(-t, 28, shift)
    assert many(slope=0.3).readouts["significant"] == pytest.approx(100 * power, abs=3)


def test_more_draws_keep_the_earlier_ones_and_a_seed_repeats_them():
    w = rk.explore.sampling(draws=5, seed=None)
    first = w.samples.slope.tolist()
    w.draws = 9
    assert w.samples.slope[:5].tolist() == pytest.approx(first)
    assert rk.explore.sampling(draws=5, seed=w.seed).samples.slope.tolist() == first
    assert rk.explore.sampling(draws=5, seed="another").samples.slope.tolist() != first


def test_a_table_gives_the_truth_and_the_values_of_x():
    people = rk.load("sbp")
    w = rk.explore.sampling("sbp ~ age", people, draws=2000)
    assert w.data.age.tolist() == pytest.approx(sorted(people.age))
    assert (w.slope, w.sigma) == pytest.approx((0.97087, 17.314), rel=1e-4)  # from R
    assert w.readouts["sd"] == pytest.approx(0.21022, rel=0.05)


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables_are_drawn_or_refused_with_the_reason(name):
    if name in REFUSED:
        with pytest.raises(rk.DataError, match=REFUSED[name]):
            rk.explore.sampling("y ~ x", TABLES[name])
    else:
        assert_draws(many(formula="y ~ x", data=TABLES[name], controls=["slope", "sigma"]))


@pytest.mark.parametrize(
    "bad", [{"n": 2}, {"draws": 10**6}, {"sigma": 0}, {"world": "x"}, {"level": 95}, {"seed": 0.5}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError, match=next(iter(bad))):
        rk.explore.sampling(**bad)
