"""Tune a growth curve, on the original scale and on the scale where it is a straight line."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

import regression_kit as rk
from regression_kit.data import options
from regression_kit.data.columns import name_rows
from regression_kit.data.pair import pair
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import Explorer, refuse_too_many
from regression_kit.explore.kinds.curve.straightening import (
    Straightening,
)
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.state import Setting, State, flag, number
from regression_kit.scenes import (
    Axis,
    Control,
    Curve,
    Mark,
    Panel,
    Points,
    Readout,
    Rule,
    Scene,
    Toggle,
    Tone,
)
from regression_kit.stats.curves import SHAPES
from regression_kit.stats.moments import Array, Moments

SWITCHES = {"straightened_fit": "Straightened fit", "direct_fit": "Direct fit"}
VERTICES = 100
MOST_STOPS = 78
FIRST_CEILING, HIGHEST_CEILING = 1.25, 2.5  # times the largest y


class curve(Explorer):
    """A curve of your own, beside the same curve on the scale where it is a straight line.

    `shape` is as for `rk.curve`. Set the line's `slope`, and its `height` at the middle of x.
    A logistic curve also has a `ceiling`, which gets a slider unless you give it.
    `straightened_fit` shows the least-squares line of the straightened points, and `direct_fit`
    the least-squares curve of y itself. `controls` names the switches on offer.

    >>> w = rk.explore.curve("Voltage ~ Time", rk.load("volts"), shape="exponential")
    >>> w.update(height=1.2, slope=-2.1)
    >>> round(w.readouts["own_error"], 2), round(w.fit.rms_error, 2)
    (0.12, 0.05)
    """

    height = number(0.0)
    slope = number(0.0)
    ceiling = Setting(1.0, lambda name, value: options.number(name, value, 0, open_low=True))
    straightened_fit = flag()
    direct_fit = flag()

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        shape: str = "logistic",
        ceiling: float | None = None,
        controls: Sequence[str] = ("direct_fit",),
        **settings: Any,
    ) -> None:
        source = pair(formula, data, x=x, y=y, at_least=3)
        refuse_too_many(len(source.x))
        self._cloud = cloud = Cloud.of(source)
        self._shape = options.choice("shape", shape, SHAPES)
        self._switches = options.several("controls", controls, SWITCHES)
        # rk.curve refuses what no such curve can be fitted to, and says why one is undefined.
        self._fit = rk.curve(formula, data, x=x, y=y, shape=shape, ceiling=ceiling)
        if cloud.y.max() <= 0:
            raise DataError(
                f"{cloud.columns[1]} is never above 0, so it has no log. Change its sign, or add a "
                "constant to it."
            )
        top, free = cloud.y.max(), shape == "logistic" and not ceiling
        ceilings = Stops.covering(top, HIGHEST_CEILING * top, MOST_STOPS)
        first = Straightening(shape, ceiling or ceilings.nearest(FIRST_CEILING * top))
        self._straightened = lru_cache(2)(lambda top: Straightening(shape, top).y(cloud.y))
        self._across, up = first.x(cloud.x), self._straightened(first.ceiling)
        known = self._across[np.isfinite(self._across)]
        low, high = (known.min(), known.max()) if known.size else (0.0, 0.0)
        self._middle = (low + high) / 2
        self._grid = np.linspace(low, high, VERTICES)
        self._grid_x = np.exp(self._grid) if shape == "power" else self._grid
        highest = ceilings.high if free else ceiling or 0
        self._axes = (
            Axis.around(cloud.x, source.x_label),
            Axis.around(np.append(cloud.y, [0, highest]), source.y_label),
            Axis.around(self._across, first.x_label(cloud.columns[0], source.x_label)),
            Axis.around(up, first.y_label(cloud.columns[1]), pad=0.2),
        )

        # The sliders reach well past the line that fits, and the student's line starts off it.
        line = self._line_through(up)
        reach = (self._axes[3].high - self._axes[3].low) / 4
        steep = np.nan_to_num(line.slope) or reach / (high - low or 1.0)
        level = line.mean_y + np.nan_to_num(line.slope) * (self._middle - line.mean_x)
        heights = Stops.covering(level - reach, level + reach, MOST_STOPS)
        slopes = Stops.covering(min(0.0, 1.8 * steep), max(0.0, 1.8 * steep), MOST_STOPS)
        self._sliders = [heights.slider("height", "Height"), slopes.slider("slope", "Slope")]
        self._sliders += [ceilings.slider("ceiling", "Ceiling")] * free
        settings.setdefault("height", heights.nearest(level + reach / 2))
        settings.setdefault("slope", slopes.nearest(steep / 3))
        super().__init__(ceiling=first.ceiling, **settings)

    @property
    def data(self) -> pd.DataFrame:
        """The rows in use, in a new table."""
        return self._cloud.table()

    @property
    def fit(self) -> Any:
        """The direct fit, as `rk.curve` gives it."""
        return self._fit

    def draw(self, state: State) -> Scene:
        cloud, scale = self._cloud, Straightening(self._shape, state.ceiling)
        up = self._straightened(state.ceiling)
        usable = np.isfinite(self._across + up)
        x_axis, y_axis, across_axis, up_axis = self._axes
        raw: list[Mark] = [Points(cloud.x, cloud.y)]
        straight: list[Mark] = [Points(self._across, up)]
        readouts, notes = [], []

        def add(heights: Callable[[Array], Array], label: str, at: float, **style: Any) -> float:
            """Draw a curve on both scales, and give its RMS error in y."""
            y = heights(self._grid_x)
            raw.append(Curve(self._grid_x, np.minimum(y, 100 * y_axis.high), **style))
            straight.append(Curve(self._grid, scale.y(y), label=label, at=at, **style))
            return _rms(cloud.y - heights(cloud.x))

        def bent(height: float, slope: float) -> Callable[[Array], Array]:
            return lambda x: scale.curve(x, self._middle, height, slope)

        def report(name: str, what: str, value: float, error: float, tone: Tone) -> None:
            readouts.append(Readout(f"{name}_{what}", f"{name} {what}", value, tone=tone))
            readouts.append(Readout(f"{name}_error", "its RMS error", error, tone=tone))

        error = add(bent(state.height, state.slope), "mine", 0.02, tone="second")
        misses = (up - state.height - state.slope * (self._across - self._middle))[usable]
        readouts += [
            Readout("own_error", "my RMS error", error, tone="second"),
            Readout("own_straight_error", f"in {scale.unit}s", _rms(misses), tone="second"),
        ]
        if state.straightened_fit:
            line = self._line_through(up)
            best = bent(line.mean_y + line.slope * (self._middle - line.mean_x), line.slope)
            error = add(best, "straightened fit", 0.98, tone="third", dash="dashed")
            report("straightened", "slope", line.slope, error, "third")
            if line.sxx == 0:
                notes.append("A line needs two values of x that can be straightened.")
        if state.direct_fit:
            error = add(self._fit._curve.height, "direct fit", 0.25, tone="fit", dash="dotted")
            what, term = ("ceiling", "K") if "K" in self._fit.coef else ("slope", "b")
            report("direct", what, self._fit.coef[term], error, "fit")
            notes += self._fit.notes
        if self._shape == "logistic":
            raw.insert(
                0, Rule(y=state.ceiling, tone="second", label="ceiling", at=0.02, below=True)
            )
            y_axis = y_axis.widened([state.ceiling])
        if not usable.all():
            rows = name_rows(cloud.index, ~usable)
            notes.append(f"Not in the right-hand panel, for want of a {scale.unit}: {rows}.")

        controls: list[Control] = [Toggle(name, SWITCHES[name]) for name in self._switches]
        return Scene(
            [
                Panel(x_axis, y_axis, raw, title="Original scale"),
                Panel(across_axis, up_axis.widened(up), straight, title="Straightened"),
            ],
            readouts,
            [*self._sliders, *controls],
            description=f"{y_axis.label} against {x_axis.label}, with your own {self._shape} "
            f"curve. Beside it, {up_axis.label} against {across_axis.label}, where it is a line.",
            note=" ".join(dict.fromkeys([*notes, *cloud.source.notes])),
            hint="Lay your line on the points at the right, and watch the curve at the left.",
            aspect=0.42,
        )

    def _line_through(self, up: Array) -> Moments:
        usable = np.isfinite(self._across + up)
        return Moments.of(self._across[usable], up[usable])


def _rms(misses: Array) -> float:
    with np.errstate(over="ignore"):
        return float(np.sqrt(np.mean(misses**2))) if len(misses) else np.nan
