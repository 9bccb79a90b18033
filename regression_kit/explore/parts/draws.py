"""What `sampling` and `bootstrap` share: buttons that draw, and the pile of slopes drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regression_kit.data import options
from regression_kit.explore.state import Setting
from regression_kit.scenes import (
    Axis,
    Button,
    Curve,
    Histogram,
    Mark,
    Panel,
    Points,
    Slider,
    segments,
)
from regression_kit.stats.moments import Array

BINS = 45  # odd, so that one is centred on the middle of the axis
LEVEL = Slider("level", "Level", 0.5, 0.99, 0.01)
NOT_YET = "not yet"  # a read-out that needs more draws
TRAIL = 25  # earlier lines that stay in view


def seed_setting(doc: str) -> Setting:
    return Setting(1, _check_seed, takes=int | str | None, doc=doc)


def _check_seed(_: str, seed: Any) -> Any:
    """None becomes a fresh seed, since one state must always give the same draws."""
    random = options.generator(seed)
    return int(random.integers(2**31)) if seed is None else seed


def draw_buttons(draws: int, most: int, batches: Sequence[int]) -> list[Button]:
    return [
        Button(
            f"draw_{batch}",
            f"Draw {batch:,}",
            {"draws": min(draws + batch, most)} if draws < most else None,
            hint=f"Up to {most:,} in all",
        )
        for batch in batches
    ]


def trail(axis: Axis, x: float, heights: Array, slopes: Array) -> Curve:
    """The lines before the latest, faintly. Each has one of the `heights` at x."""
    heights, slopes = heights[-TRAIL - 1 : -1], slopes[-TRAIL - 1 : -1]
    start, end = ((edge, heights + slopes * (edge - x)) for edge in (axis.low, axis.high))
    return segments(start, end, tone="muted", width=1, opacity=0.3)


def pile_of(axis: Axis, slopes: Array) -> Histogram:
    return Histogram.of(slopes, np.linspace(axis.low, axis.high, BINS + 1))


def pile_panel(
    axis: Axis, pile: Histogram, latest: Array, noun: str, over: Sequence[Mark], tallest: float = 0
) -> Panel:
    """The histogram of the slopes, with the latest marked on its floor."""
    top = 1.12 * max(pile.heights.max(), tallest, 8)
    pointer = Points(latest, 0.025 * top, tone="fit", shape="triangle", size=6)
    marks = [pile.bars(opacity=0.45), *over, pointer]
    return Panel(axis, Axis(0, top, noun), marks, title="All the slopes")


def off_scale(axis: Axis, slopes: Array) -> str:
    beyond = np.count_nonzero((slopes < axis.low) | (slopes > axis.high))
    return f"Slopes too far out to show, but still counted: {beyond:,}." if beyond else ""
