"""Expected values come from NumPy's `polyfit`."""

from collections import Counter

import numpy as np
import pytest

import regression_kit as rk

CARS = rk.load("cars")


def plots(w):
    return [panel.marks[1].y for panel in w.scene.panels]


def residuals(x, y):
    return np.asarray(y - np.polyval(np.polyfit(x, y, 1), x))


def real_panels(w):
    x, y = w.data.to_numpy(float).T
    return [k + 1 for k, plot in enumerate(plots(w)) if np.allclose(plot, residuals(x, y))]


def test_one_panel_is_real_and_a_pick_reveals_it():
    w = rk.explore.lineup("dist ~ speed", CARS, seed=1)
    (real,), before = real_panels(w), plots(w)
    w.pick = real % 12 + 1
    assert w.readouts["real"] == real and "decoy" in w.scene.note
    w.pick = real
    assert "You found" in w.scene.note and w.scene.panels[real - 1].frame
    assert np.array_equal(plots(w), before)


def test_only_the_pattern_sets_the_real_plot_apart():
    w = rk.explore.lineup("dist ~ speed", CARS, seed=2)
    size = np.linalg.norm(residuals(CARS.speed, CARS.dist))
    for plot in plots(w):
        assert np.polyfit(CARS.speed, plot, 1) == pytest.approx([0, 0], abs=1e-9)
        assert np.linalg.norm(plot) == pytest.approx(size)
    looks = {(p.frame, p.y.high, p.marks[1].tone, p.button.label) for p in w.scene.panels}
    assert len(looks) == 1
    assert [panel.title for panel in w.scene.panels] == [str(k) for k in range(1, 13)]


def test_the_real_plot_can_be_anywhere_and_the_text_never_tells():
    w, places, texts = rk.explore.lineup(panels=4, seed="class"), Counter(), set()
    for number in range(1, 201):
        w.round = number
        places.update(real_panels(w))
        texts.add(repr(w))
    assert len(texts) == 1
    assert sorted(places) == [1, 2, 3, 4] and min(places.values()) > 30


def test_a_seed_repeats_a_lineup():
    first, same, other = (plots(rk.explore.lineup(seed=seed)) for seed in (1, 1, 2))
    assert np.array_equal(first, same) and not np.array_equal(first, other)


def test_the_next_round_has_new_data_and_no_pick():
    w = rk.explore.lineup(seed=1, pick=1)
    before = w.data
    assert "follow a curve" in w.scene.note
    w.update(**w.scene.controls[0].changes)
    assert w.pick is None and not w.data.equals(before) and w.fit.n == 40


@pytest.mark.parametrize(
    ("x", "y", "says"),
    [
        ([1, 2, 3, 4], [0.1, 0.2, 0.3, 0.4], "fits exactly"),
        ([1, 2, 3], [5, 5, 5], "fits exactly"),
        ([2, 2, 2], [1, 2, 4], "x does not vary"),
        ([1, 2, 3], [1, 5, 2], "only 3 points"),
    ],
)
def test_a_lineup_that_can_show_nothing_says_so(x, y, says):
    w = rk.explore.lineup(x=x, y=y, seed=1)
    assert says in w.scene.note and w.plot()._repr_png_()


def test_timestamps_and_many_rows():
    x, y = np.arange(20_000.0), np.random.default_rng(1).normal(size=20_000)
    w = rk.explore.lineup(x=x + 1.7e9, y=y, seed=1, pick=1)
    assert np.allclose(plots(w)[int(w.readouts["real"]) - 1], residuals(x, y))


@pytest.mark.parametrize(
    "bad",
    [
        {"pick": 13},
        {"pick": 0},
        {"panels": 1},
        {"seed": 1.5},
        {"x": [1, 2], "y": [1, 2]},
        {"x": np.arange(50_001), "y": np.arange(50_001)},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(rk.DataError):
        rk.explore.lineup(**bad)
