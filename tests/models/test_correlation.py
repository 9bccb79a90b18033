from itertools import permutations
from math import factorial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import regression_kit as rk
from regression_kit.stats.moments import Moments
from tests import answers
from tests.answers import assert_close

METHODS = ["pearson", "spearman", "kendall"]


def each_of_kind(kind):
    return answers.each_case("correlation", lambda case: case["inputs"]["kind"] == kind)


@each_of_kind("test")
def test_equals_r(case):
    inputs, want = case["inputs"], case["outputs"]
    settings = {key: inputs.get(key) for key in ["x", "y", "method", "alternative", "exact"]}
    got = rk.correlation(data=answers.table(case), **settings)
    assert (got.n, got.statistic_name) == (want["n"], want["statistic_name"])
    assert_close(got.r, want["estimate"])
    assert_close(got.statistic, want["statistic"])
    assert_close(got.p, want["p_value"])
    if "conf_int" in want:
        assert got.df == want["df"]
        assert_close(got.confint(inputs["level"]), want["conf_int"])
    assert f"{got.n} rows" in str(got)


@each_of_kind("partial")
def test_partial_equals_r(case):
    inputs, want, data = case["inputs"], case["outputs"], answers.table(case)
    x, y, held = inputs["x"], inputs["y"], inputs["given"]
    by_name = rk.correlation(f"{y} ~ {x}", data, given=held)
    for got in [by_name, rk.correlation(x=data[x], y=data[y], given=data[held])]:
        assert (got.n, got.df, got.given) == (want["n"], want["df"], held)
        assert_close(got.r, want["estimate"])
        assert_close(got.statistic, want["statistic"])
        assert_close(got.p, want["p_value"])
    assert_close(rk.correlation(f"{y} ~ {x}", data).r, want["marginal"])


@each_of_kind("moments")
def test_moments_equal_r(case):
    data, inputs, want = answers.table(case), case["inputs"], case["outputs"]
    if "frequency" in inputs:  # The counts come in quarters, so this repeats the whole sample.
        data = data.loc[data.index.repeat(4 * data.frequency)]
    columns = [data[name].to_numpy(float) for name in inputs["columns"]]
    assert_close([[rk.correlation(x=a, y=b).r for a in columns] for b in columns], want["cor"])
    clouds = [[Moments.of(a, b) for a in columns] for b in columns]
    assert_close([cloud.mean_x for cloud in clouds[0]], want["mean"])
    assert_close([np.sqrt(cloud.sxx / cloud.n) for cloud in clouds[0]], want["sd_n"])
    if "frequency" not in inputs:
        assert_close([cloud.sd_x for cloud in clouds[0]], want["sd_n_minus_1"])
        assert_close([[cloud.covariance for cloud in row] for row in clouds], want["cov_n_minus_1"])


@pytest.mark.parametrize("method", METHODS)
def test_a_constant_column_has_no_correlation(method):
    got = rk.correlation("y ~ x", answers.table(answers.case("hard_cases", "G04")), method)
    assert np.isnan([got.r, got.p, got.statistic]).all()
    assert "y does not vary" in str(got)
    if method == "pearson":
        assert got.confint().isna().all()


@pytest.mark.parametrize("method", METHODS)
def test_two_points_have_no_test(method):
    got = rk.correlation(x=[1, 2], y=[0.7, 0.1], method=method)
    assert got.r == pytest.approx(-1) and np.isnan(got.p)
    assert "too few points" in str(got)


def test_three_points_have_no_interval():
    got = rk.correlation(x=[1, 2, 3], y=[1, 3, 2])
    assert (got.r, got.p) == pytest.approx((0.5, 2 / 3))
    assert got.confint().isna().all() and "interval" in got.notes[0]


def test_points_on_a_line():
    got = rk.correlation(x=[0.1, 0.2, 0.4, 0.7], y=[0.3, 0.6, 1.2, 2.1])
    assert (got.r, got.p, *got.confint()) == (1, 0, 1, 1)


@pytest.mark.parametrize("method", ["spearman", "kendall"])
@pytest.mark.parametrize("n", [3, 9, 10, 15])
def test_a_perfect_ordering_is_two_chances_in_n_factorial(method, n):
    got = rk.correlation(x=range(n), y=np.exp(range(n)), method=method)
    assert got.p == pytest.approx(2 / factorial(n), rel=1e-10, abs=0)


def test_far_out_in_spearmans_tail_where_r_gives_zero():
    # Of the orderings of 10 ranks, one has S = 0, and the nine swaps of neighbours have S = 2.
    got = rk.correlation(x=range(10), y=[1, 0, *range(2, 10)], method="spearman")
    assert got.p == pytest.approx(2 * 10 / factorial(10), rel=1e-10)
    assert "This one is exact" in got.notes[0]
    larger = rk.correlation(x=range(16), y=[3, 2, 1, 0, *range(4, 16)], method="spearman")
    assert 0 < larger.p < 1e-7 and "rough" in larger.notes[0]


@pytest.mark.parametrize(("method", "peer"), [("spearman", "spearmanr"), ("kendall", "kendalltau")])
def test_exact_p_is_the_share_of_orderings(method, peer):
    x, y = range(5), [1, 0, 4, 2, 3]
    every = np.array([getattr(stats, peer)(x, order).statistic for order in permutations(y)])
    got = rk.correlation(x=x, y=y, method=method, alternative="greater")
    assert got.p == pytest.approx(np.mean(every >= got.r - 1e-12))


def test_partial_spearman_is_the_partial_correlation_of_ranks():
    data = answers.dataset("sat")[["sat", "expend", "frac"]]
    r = data.corr("spearman").to_numpy()
    want = (r[0, 1] - r[0, 2] * r[1, 2]) / np.sqrt((1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2))
    assert rk.correlation("sat ~ expend", data, "spearman", "frac").r == pytest.approx(want)


def test_nothing_is_left_once_a_copy_is_held_fixed():
    data = answers.dataset("sat").assign(dollars=lambda d: 1000 * d.expend)
    got = rk.correlation("sat ~ expend", data, given="dollars")
    assert np.isnan(got.r) and "expend does not vary once dollars is held fixed" in got.notes[0]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"method": "Pearson"}, "'pearson'"),
        ({"alternative": "both"}, "'two-sided'"),
        ({"exact": "no"}, "True or False"),
        ({"given": "expend"}, "both correlated and given"),
        ({"given": ["frak"]}, "Did you mean 'frac'"),
        ({"given": "frac", "method": "kendall"}, "partial"),
    ],
)
def test_refusals(settings, words):
    with pytest.raises(rk.DataError, match=words):
        rk.correlation("sat ~ expend", answers.dataset("sat"), **settings)


def test_limits_of_the_rank_methods():
    with pytest.raises(rk.DataError, match="at most 170"):
        rk.correlation(x=range(200), y=range(200), method="kendall", exact=True)
    with pytest.raises(rk.DataError, match="pearson"):
        rk.correlation(x=range(5), y=range(5), method="spearman").confint()


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(METHODS), st.integers(-90, 90), st.integers(4, 60))
def test_units_order_and_roles_do_not_matter(seed, method, power, n):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(2, n)).round(2)
    order = random.permutation(n)
    got = rk.correlation(x=x, y=y, method=method)
    flipped = rk.correlation(x=y[order] + 1e3, y=-x[order] * 10.0**power, method=method)
    assert (flipped.r, flipped.p) == pytest.approx((-got.r, got.p), abs=1e-9)
