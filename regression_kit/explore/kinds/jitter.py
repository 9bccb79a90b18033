"""Slide the jitter, and watch points come out from under each other."""

from dataclasses import replace
from typing import Any

import numpy as np

from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import refuse_too_many
from regression_kit.explore.parts.arguments import Column, Seed, Table
from regression_kit.explore.parts.scatterplot import Scatterplot
from regression_kit.explore.parts.stops import rounding_step
from regression_kit.explore.parts.strips import axes_around, shifts
from regression_kit.explore.state import State, flag, number
from regression_kit.scenes import Axis, Boxes, Mark, Panel, Points, Readout, Scene, Slider
from regression_kit.stats.moments import Array, Moments

MOST_AMOUNT = 2.0
MOST_POINTS = 50_000  # every point moves at every stop of the slider
CLOSE_UP = 2.2  # rounding steps on each side of the tallest pile


class jitter(Scatterplot):
    """A scatterplot of rounded data, beside a close-up of its tallest pile of points.

    A rounding step is the usual gap between a column's values. `data` and `fit` include the jitter.
    It shows up to 50,000 rows.

    Parameters
    ----------
    seed : int, str or None, default 1
        Fixes the direction in which each point moves.

    Examples
    --------
    >>> w = rk.explore.jitter("daughter ~ mother", rk.load("heights"), equal=True)
    >>> w.readouts["dots"]
    159.0
    >>> w.amount = 0.5
    >>> w.readouts["dots"]
    1381.0
    """

    amount = number(0.0, 0, MOST_AMOUNT, doc="The largest shift of a point, in rounding steps.")
    equal = flag(doc="Gives both axes the same scale.")

    def __init__(
        self,
        formula: str | None = None,
        data: Table = None,
        *,
        x: Column = None,
        y: Column = None,
        seed: Seed = 1,
        **settings: Any,
    ) -> None:
        self._cloud = Cloud.read(formula, data, x, y)
        refuse_too_many(len(self._cloud), MOST_POINTS)
        source = self._cloud.source
        self._shifts = shifts(source, seed)
        self._steps = rounding_step(source.x), rounding_step(source.y)
        # Each point's longer shift, which decides when it leaves its square.
        self._reach = np.abs(np.array(self._shifts).T / self._steps).max(axis=1)
        places = source.x + 1j * source.y
        spots, piles = np.unique(places, return_counts=True)
        self._spots = len(spots)
        self._pile = np.flatnonzero(places == spots[piles.argmax()])
        widest = self._jittered(MOST_AMOUNT)
        ends = np.append(source.x, widest[0]), np.append(source.y, widest[1])
        self._axes = {equal: axes_around(source, *ends, equal) for equal in (False, True)}
        super().__init__(**settings)

    def _on_show(self) -> Cloud:
        x, y = self._jittered(self.amount)
        return replace(self._cloud, x=x, y=y)

    def _jittered(self, amount: float) -> tuple[Array, Array]:
        across, up = self._shifts
        return self._cloud.x + amount * across, self._cloud.y + amount * up

    def draw(self, state: State) -> Scene:
        source, pile, n = self._cloud.source, self._pile, len(self._cloud)
        x, y = self._jittered(state.amount)
        spot = np.array([source.x[pile[0]], source.y[pile[0]]])
        steps = np.array(self._steps)
        (left, bottom), (right, top) = spot - CLOSE_UP * steps, spot + CLOSE_UP * steps
        whole: list[Mark] = [Points(x, y), Boxes(left, bottom, right, top, tone="ink", opacity=0.0)]
        close_up: list[Mark] = [
            Boxes(*(spot - steps / 2), *(spot + steps / 2), tone="second", opacity=0.12),
            Points(x, y, size=3.2, opacity=0.55),
            Points(x[pile], y[pile], tone="second", shape="diamond", size=4.5, opacity=1.0),
        ]
        panels = [
            Panel(*self._axes[state.equal], whole, title="All the data", equal=state.equal),
            Panel(
                Axis(left, right, source.x_label),
                Axis(bottom, top, source.y_label),
                close_up,
                title=f"Close-up of the tallest pile: {len(pile):,} at ({spot[0]:g}, {spot[1]:g})",
                equal=state.equal and steps[0] == steps[1],
            ),
        ]
        strays = int(np.sum(state.amount * self._reach > 0.5))
        readouts = [
            Readout("n", "points", n, decimals=0),
            Readout("dots", "separate dots", n if state.amount else self._spots, decimals=0),
            Readout("strays", "outside their own square", strays, decimals=0, tone="second"),
            Readout("r", "r of the data", self._cloud.moments.r, decimals=3),
            Readout("r_jittered", "r of the dots", Moments.of(x, y).r, decimals=3, tone="data"),
        ]
        return Scene(
            panels,
            readouts,
            [Slider("amount", "Jitter", 0, MOST_AMOUNT, 0.05, unit="steps")],
            description=(
                f"Scatterplot of {n} points: {source.y_label} against {source.x_label}, each "
                f"shifted by up to {state.amount:g} rounding steps, beside a close-up."
            ),
            note=self._note(),
            hint=(
                f"Slide Jitter. One rounding step is {steps[0]:g} across and {steps[1]:g} up; "
                "the shaded square is one step wide."
            ),
            aspect=0.47,
        )

    def _note(self) -> str:
        notes = list(self._cloud.source.notes)
        if np.isnan(self._cloud.moments.r):
            notes.append("One of the two columns does not vary, so r of the data is undefined.")
        if len(self._pile) == 1:
            notes.append("No two points share a spot, so jitter has nothing to reveal.")
        return " ".join(notes)
