import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from tests.explore.awkward import TABLES, assert_draws

HEIGHTS = rk.load("heights")


def heights(**settings):
    return rk.explore.jitter("daughter ~ mother", HEIGHTS, **settings)


def test_without_jitter_it_shows_the_data_and_counts_the_piles():
    w = heights()
    assert w.data.equals(HEIGHTS)
    assert w.readouts["dots"] == len(HEIGHTS.drop_duplicates())
    assert f"{HEIGHTS.value_counts().max()} at (62.5, 63.5)" in w.scene.panels[1].title


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.floats(0.01, 2), st.integers(0, 99))
def test_the_readouts_describe_the_jittered_table(amount, seed):
    w = heights(amount=amount, seed=seed)
    moved = (w.data - HEIGHTS).abs()
    assert 0.98 * amount < moved.max().min() <= moved.max().max() <= amount
    assert w.readouts["strays"] == (moved > 0.5).any(axis=1).sum()
    assert w.readouts["r_jittered"] == pytest.approx(w.data.corr().iloc[0, 1])
    assert w.readouts["r"] == pytest.approx(HEIGHTS.corr().iloc[0, 1])
    assert w.fit.r == pytest.approx(w.readouts["r_jittered"])


def test_each_column_is_jittered_in_its_own_steps():
    table = pd.DataFrame({"x": np.arange(600) % 3 * 10.0, "y": np.arange(600) % 7 / 10})
    moved = (rk.explore.jitter("y ~ x", table, amount=0.5).data - table).abs().max()
    assert list(moved) == pytest.approx([5, 0.05], rel=0.02)


def test_the_seed_decides_the_noise():
    first, again, other = (heights(amount=0.5, seed=seed).data for seed in (3, 3, 4))
    assert first.equals(again) and not first.equals(other)


@pytest.mark.parametrize("name", TABLES)
def test_awkward_tables(name):
    table = TABLES[name].copy()
    w = rk.explore.jitter("y ~ x", table, amount=2)
    assert_draws(w)
    panel = w.scene.panels[0]
    assert panel.x.holds(w.data.x) and panel.y.holds(w.data.y)
    assert table.equals(TABLES[name])
    assert ("undefined" in w.scene.note) == name.startswith("constant")


@pytest.mark.parametrize("bad", [{"amount": -1}, {"amount": "a"}, {"amont": 1}, {"seed": 0.5}])
def test_bad_settings(bad):
    with pytest.raises(rk.DataError):
        heights(**bad)


def test_too_many_points():
    with pytest.raises(rk.DataError, match="at most 50,000"):
        rk.explore.jitter(x=np.arange(50_001), y=np.arange(50_001))
