"""Tune a growth curve, on the original scale and on the scale where it is a straight line."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from regression_kit.data.rows import name_rows
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import refuse_too_many
from regression_kit.explore.kinds.curve.straightening import Straightening
from regression_kit.explore.memory import remembered
from regression_kit.explore.parts.arguments import Column, Table, chosen, toggles
from regression_kit.explore.parts.scatterplot import Scatterplot
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.state import State, flag, number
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
    Tone,
)
from regression_kit.stats.fast.growth import fit_curve
from regression_kit.stats.moments import Array, Moments, rms

if TYPE_CHECKING:
    from regression_kit.models.curve import CurveFit

SWITCHES = toggles(straightened_fit="Straightened fit", direct_fit="Direct fit")
VERTICES = 100
MOST_STOPS = 78
FIRST_CEILING, HIGHEST_CEILING = 1.25, 2.5  # times the largest y


class curve(Scatterplot):
    """A curve of your own, beside the same curve on the scale where it is a straight line.

    Parameters
    ----------
    shape : {"logistic", "exponential", "power"}, default "logistic"
        The sort of curve, as for `rk.curve`.
    controls : list of str, default ("direct_fit",)
        The switches on offer: "straightened_fit", "direct_fit" or both.

    Examples
    --------
    >>> w = rk.explore.curve("Voltage ~ Time", rk.load("volts"), shape="exponential")
    >>> w.update(height=1.2, slope=-2.1)
    >>> round(w.readouts["own_error"], 2), round(w.fit.rms_error, 2)
    (0.12, 0.05)
    """

    height = number(None, doc="Your line's height at the middle of x. It starts off the points.")
    slope = number(None, doc="Your line's slope. It starts too shallow.")
    ceiling = number(
        None, 0, open_low=True, doc="A logistic curve's top. It gets a slider unless you give it."
    )
    straightened_fit = flag(doc="Shows the least-squares line of the straightened points.")
    direct_fit = flag(doc="Shows the least-squares curve of y itself.")

    def __init__(
        self,
        formula: str | None = None,
        data: Table = None,
        *,
        x: Column = None,
        y: Column = None,
        shape: str = "logistic",
        controls: Sequence[str] = ("direct_fit",),
        **settings: Any,
    ) -> None:
        from regression_kit.models.curve import CurveFit, curve_input

        checked, ceiling = curve_input(formula, data, x, y, shape, settings.get("ceiling"))
        self._cloud = cloud = Cloud.of(checked)
        refuse_too_many(len(cloud))
        source, self._shape = cloud.source, shape
        self._growth = fit_curve(cloud.x, cloud.y, shape, ceiling)
        self._fit = CurveFit(self._pair(), self._growth)
        self._about_direct_fit = self._fit.notes
        if cloud.y.max() <= 0:
            raise DataError(
                f"{cloud.columns[1]} is never above 0, so it has no log. Change its sign, or add a "
                "constant to it."
            )
        top, free = cloud.y.max(), shape == "logistic" and not ceiling
        ceilings = Stops.covering(top, HIGHEST_CEILING * top, MOST_STOPS)
        first = Straightening(shape, ceiling or ceilings.nearest(FIRST_CEILING * top))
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

        heights, slopes, mine = self._first_line(up)
        self._controls: list[Control] = [
            heights.slider("height", "Height"),
            slopes.slider("slope", "Slope"),
            *[ceilings.slider("ceiling", "Ceiling")] * free,
            *chosen(controls, SWITCHES),
        ]
        super().__init__(**mine | {"ceiling": first.ceiling} | settings)

    @property
    def fit(self) -> "CurveFit":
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
            best = bent(line.predict(self._middle), line.slope)
            error = add(best, "straightened fit", 0.98, tone="third", dash="dashed")
            report("straightened", "slope", line.slope, error, "third")
            if line.sxx == 0:
                notes.append("A line needs two values of x that can be straightened.")
        if state.direct_fit:
            error = add(self._growth.height, "direct fit", 0.25, tone="fit", dash="dotted")
            what, term = ("ceiling", 0) if self._growth.free_ceiling else ("slope", -1)
            report("direct", what, self._growth.coef[term], error, "fit")
            notes += self._about_direct_fit
        if self._shape == "logistic":
            raw.insert(
                0, Rule(y=state.ceiling, tone="second", label="ceiling", at=0.02, below=True)
            )
            y_axis = y_axis.widened([state.ceiling])
        if not usable.all():
            rows = name_rows(cloud.source.rows, ~usable)
            notes.append(f"Not in the right-hand panel, for want of a {scale.unit}: {rows}.")

        return Scene(
            [
                Panel(x_axis, y_axis, raw, title="Original scale"),
                Panel(across_axis, up_axis.widened(up), straight, title="Straightened"),
            ],
            readouts,
            self._controls,
            description=f"{y_axis.label} against {x_axis.label}, with your own {self._shape} "
            f"curve. Beside it, {up_axis.label} against {across_axis.label}, where it is a line.",
            note=" ".join(dict.fromkeys([*notes, *cloud.source.notes])),
            hint="Lay your line on the points at the right, and watch the curve at the left.",
            aspect=0.42,
        )

    def _first_line(self, up: Array) -> tuple[Stops, Stops, dict[str, float]]:
        """Heights and slopes that reach well past the line that fits, and a start off it."""
        line, up_axis = self._line_through(up), self._axes[-1]
        reach, best = (up_axis.high - up_axis.low) / 4, np.nan_to_num(line.slope)
        steep = best or reach / (np.ptp(self._grid) or 1.0)
        level = line.predict(self._middle) if best else line.mean_y
        heights = Stops.covering(level - reach, level + reach, MOST_STOPS)
        slopes = Stops.covering(min(0.0, 1.8 * steep), max(0.0, 1.8 * steep), MOST_STOPS)
        start = {"height": heights.nearest(level + reach / 2), "slope": slopes.nearest(steep / 3)}
        return heights, slopes, start

    @remembered(2)
    def _straightened(self, ceiling: float) -> Array:
        return Straightening(self._shape, ceiling).y(self._cloud.y)

    def _line_through(self, up: Array) -> Moments:
        usable = np.isfinite(self._across + up)
        return Moments.of(self._across[usable], up[usable])


def _rms(misses: Array) -> float:
    with np.errstate(over="ignore"):
        return rms(misses) if len(misses) else np.nan
