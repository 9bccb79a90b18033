"""A preview is off by no more than a pixel of movement would change it, or is not offered."""

import numpy as np
import pytest
from scipy.interpolate import BarycentricInterpolator
from scipy.stats import linregress

import regression_kit as rk
from regression_kit.explore.ahead import grid_of
from regression_kit.explore.state import Grip


def grid_for(x, y):
    w = rk.explore.points(x=x, y=y)
    return grid_of(w.scene.panels[0], lambda gx, gy: w.ahead(w.state, Grip("points", 0, gx, gy)))


def exact(x, y, at):
    line = linregress([at[0], *x[1:]], [at[1], *y[1:]])
    return np.array([line.slope, line.rvalue, line.stderr])


@pytest.mark.parametrize("n", [3, 5, 30, 1381])
@pytest.mark.parametrize("seed", range(3))
def test_trusted_previews_are_within_a_pixel(n, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=n)
    y = x + random.normal(size=n) * [1, 0.3, 0.01][seed]
    grid = grid_for(x, y)
    pixel = np.array([np.ptp(grid["x"]), np.ptp(grid["y"])]) / 600
    assert grid["trusted"].mean() > (0.8 if n >= 30 else 0.2)
    for _ in range(60):
        at = np.array([random.uniform(grid[side][1], grid[side][-2]) for side in "xy"])
        i, j = (np.abs(grid[side] - value).argmin() for side, value in zip("xy", at, strict=True))
        if not grid["trusted"][j, i]:
            continue
        near = np.array(
            [grid["numbers"][k][j - 1 : j + 2, i - 1 : i + 2] for k in ("slope", "r", "se")]
        )
        across = BarycentricInterpolator(grid["x"][i - 1 : i + 2], near, axis=2)(at[0])
        preview = BarycentricInterpolator(grid["y"][j - 1 : j + 2], across, axis=1)(at[1])
        moves = [exact(x, y, at + pixel * way) for way in ((1, 1), (1, -1), (-1, 1), (-1, -1))]
        allowed = np.abs(moves - exact(x, y, at)).max(axis=0)
        assert (np.abs(preview - exact(x, y, at)) <= allowed).all()


def test_nothing_is_trusted_beside_an_undefined_fit():
    grid = grid_for(np.array([3, 0.1, 0.1, 0.1]), np.array([4, 1, 2.5, 2]))
    assert not grid["trusted"][:, np.abs(grid["x"] - 0.1).argmin()].any()
