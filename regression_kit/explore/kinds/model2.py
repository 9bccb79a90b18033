"""Turn the residuals from vertical to horizontal, or add error to x, and watch the line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from regression_kit.data import options
from regression_kit.explore.cloud import Cloud, why_undefined
from regression_kit.explore.memory import remembered
from regression_kit.explore.movable import ONLY, MovablePoints
from regression_kit.explore.parts.arguments import Column, Seed, Table, chosen
from regression_kit.explore.state import Grip, State, flag, number
from regression_kit.scenes import (
    MOST_STEMS,
    Axis,
    Changes,
    Dash,
    Gaps,
    Handle,
    Line,
    Mark,
    Named,
    Panel,
    Points,
    Readout,
    Scene,
    Slider,
    Text,
    Toggle,
    Tone,
)
from regression_kit.stats.model2 import deming_slope, intercept, major_slope, standardized_slope
from regression_kit.stats.moments import Array, Moments, Numbers

if TYPE_CHECKING:
    from regression_kit.models.lm import LinearFit
    from regression_kit.models.model2 import Model2Fit

MOST_NOISE = 1.5
MOST_HAIRS = 2000  # up to here, residuals can still be drawn as hairlines
MOST_STRETCH = 2  # equal axes on a longer, thinner panel than this would hide the cloud
LEANS = {0.0: "vertical", 0.5: "perpendicular", 1.0: "horizontal"}
LINES_OF_LEANS = {0.0: "y on x", 0.5: "major axis", 1.0: "x on y"}
LEAN = Slider("lean", "Residuals", 0, 1, 0.02, captions=LEANS)
NOISE = Slider("noise", "Error in x", 0, MOST_NOISE, 0.05, unit="SD")
# Each line's label, tone and dash, and how far along it the label sits.
LINES: dict[str, tuple[str, Tone, Dash, float]] = {
    "y_on_x": ("y on x", "fit", "solid", 0.98),
    "standardized": ("standardized axis", "fourth", "dotted", 0.02),
    "major": ("major axis", "third", "dashed", 0.98),
    "x_on_y": ("x on y", "muted", "solid", 0.02),
    "true_slope": ("before the error", "ink", "dashed", 0.02),
}


class model2(MovablePoints):
    """A scatterplot whose line can blame y, x or both for the scatter. Its points can be dragged.

    Parameters
    ----------
    controls : list of str, default ('lean', 'noise')
        The settings that the student can change, from those and 'lines'.
    seed : int, str or None, default 1
        Decides the error that `noise` adds. None gives new error each time.

    Examples
    --------
    >>> w = rk.explore.model2("daughter ~ mother", rk.load("heights"))
    >>> w.lean = 0.5
    >>> round(w.fit.slope, 2)
    1.18
    """

    lean = number(
        0.0,
        0,
        1,
        doc="x's share of the error variance. 0 gives vertical residuals and least squares, 0.5 "
        "perpendicular ones and the major axis, and 1 horizontal ones. `fit` follows it.",
    )
    noise = number(
        0.0,
        0,
        MOST_NOISE,
        doc="Random error added to x, in SDs of x. `data` and `fit` include it, and `move` and "
        "`add` take x without it.",
    )
    lines = flag(doc="Show four lines: y on x, the standardized axis, the major axis, and x on y.")
    own_line = flag(doc="Show a line to turn by eye, in place of the leaning one.")
    own_slope = number(0.0, doc="The slope of that line.")

    def __init__(
        self,
        formula: str | None = None,
        data: Table = None,
        *,
        x: Column = None,
        y: Column = None,
        controls: Sequence[str] = ("lean", "noise"),
        seed: Seed = 1,
        **settings: Any,
    ) -> None:
        first = Cloud.read(formula, data, x, y)
        self._controls = chosen(controls, [LEAN, NOISE, Toggle("lines", "Four lines")])
        # A stream of its own, or an x simulated from the same seed would be its own error.
        errors = options.generator(seed).spawn(1)[0].standard_normal(len(first))
        # The last is for added points, which stay where they are put.
        self._errors = np.append(errors * first.moments.sd_x, 0.0)
        super().__init__(first, **settings)

    def _error(self, cloud: Cloud, noise: float) -> Array:
        return noise * self._errors.take(cloud.ids, mode="clip")

    @remembered(40)
    def _blurred(self, cloud: Cloud, noise: float) -> Cloud:
        return replace(cloud, x=cloud.x + self._error(cloud, noise)) if noise else cloud

    def cloud(self, state: State) -> Cloud:
        """The points as measured, with the added error."""
        return self._blurred(state.clouds[ONLY], state.noise)

    @property
    def fit(self) -> "LinearFit | Model2Fit":  # type: ignore[override]
        """The exact fit, with the lean on show, to the data on show."""
        from regression_kit.data.pair import pair_of
        from regression_kit.models.model2 import Model2Fit

        if not self.lean:
            return super().fit
        points = pair_of(self.cloud(self.state).frame())
        if self.lean == 0.5:
            return Model2Fit(points, "major")
        ratio = _error_ratio(self.lean) or 1e-300  # the Deming line takes no ratio of 0
        return Model2Fit(points, "deming", ratio)

    def measure(self, state: State, others: Moments, x: Numbers, y: Numbers) -> dict[str, Numbers]:
        cloud = true = others.with_point(x, y)
        if state.noise:
            exact, place = state.clouds[ONLY], state.ringed[1]
            true = exact.without(place).with_point(x - self._error(exact, state.noise)[place], y)
        slope = deming_slope(cloud, _error_ratio(state.lean))
        numbers = {
            "mean_x": cloud.mean_x,
            "mean_y": cloud.mean_y,
            "r": cloud.r,
            "slope": slope,
            "intercept": intercept(cloud, slope),
            "run": -state.lean * slope,
            "y_on_x": cloud.slope,
            "true_mean_x": true.mean_x,
            "true_slope": true.slope,
        }
        if state.lines:
            numbers["standardized"] = standardized_slope(cloud)
            numbers["major"] = major_slope(cloud)
            numbers["x_on_y"] = deming_slope(cloud, 0.0)
        if state.own_line:
            numbers |= self._own_numbers(cloud, state.own_slope)
        return numbers

    def _own_numbers(self, cloud: Moments, slope: Numbers) -> dict[str, Numbers]:
        reach = self._reach
        return {
            "own_slope": slope,
            "knob_x": cloud.mean_x + reach,
            "knob_y": cloud.mean_y + slope * reach,
        }

    @property
    def _reach(self) -> float:
        """How far to the right of the mean the student's line is held."""
        first = self.first[ONLY]
        return 0.55 * (first.axes[0].high - first.moments.mean_x)

    def grip(self, state: State, grip: Grip) -> Changes:
        if grip.name != ONLY:
            return {"own_slope": (grip.y - self.cloud(state).moments.mean_y) / self._reach}
        exact = state.clouds[ONLY]
        if grip.x is not None and grip.row is not None and 0 <= grip.row < len(exact):
            grip = replace(grip, x=grip.x - self._error(exact, state.noise)[grip.row])
        return super().grip(state, grip)

    def ahead(self, state: State, grip: Grip) -> Mapping[str, Numbers]:
        if grip.name == ONLY:
            return super().ahead(state, grip)
        return self._own_numbers(self.cloud(state).moments, self.grip(state, grip)["own_slope"])

    def draw(self, state: State) -> Scene:
        cloud, shown = self.cloud(state), self.numbers(state)
        names = list(LINES)[:4] if state.lines else [] if state.own_line else ["y_on_x"]
        names += ["true_slope"] * bool(state.noise or NOISE in self._controls)
        marks: list[Mark] = [Points(cloud.x, cloud.y, link=ONLY, movable=True)]
        marks += [self._named_line(name, shown, state) for name in names]
        line = Line(shown["mean_x"], shown["mean_y"], shown["slope"], tone="second", width=3.2)
        if state.own_line:
            line.slope = shown["own_slope"]
            knob = Handle("knob", shown["knob_x"], shown["knob_y"], label="Your line", along="y")
            # Its name goes by the knob, since the ends are where the other lines have theirs.
            words = Text(knob.x, knob.y, "my line", tone="second", align="right", dx=-17, dy=6)
            marks += [line, knob, words]
            readouts = [Readout("own_slope", "my slope", line.slope, tone="second")]
        else:
            line.label = "" if state.lines else LINES_OF_LEANS.get(state.lean, "Deming line")
            marks = [*_residuals(cloud, line, shown["run"], 1 - state.lean), *marks, line]
            readouts = [Readout("slope", "slope", line.slope, tone="second")]
            readouts += [Readout("intercept", "intercept", shown["intercept"], tone="second")]
        for name in names:
            label, tone, *_ = LINES[name]
            readouts.append(Readout(name, label, shown[name], tone=tone))
        readouts.append(Readout("r", "r", shown["r"], decimals=3))
        if state.lines:  # six read-outs fill the row
            spare = {"intercept", "r"} if len(names) > 4 else {"intercept"}
            readouts = [each for each in readouts if each.name not in spare]

        x, y = self._axes(state)
        equal = 1 / MOST_STRETCH <= (y.high - y.low) / (x.high - x.low) <= MOST_STRETCH
        panel = Panel(x, y, marks, equal=equal)
        controls = [each for each in self._controls if not (state.own_line and each == LEAN)]
        return Scene(
            [panel],
            readouts,
            [*controls, *self.edit_buttons(state)],
            description=_description(cloud, state),
            note=_note(cloud, state, [each.value for each in readouts], equal),
            hint="Drag the knob to turn your line."
            if state.own_line
            else "Slide to turn the residuals, or drag a point.",
            aspect=0.55,
            selected=state.ringed,
        )

    def _axes(self, state: State) -> tuple[Axis, Axis]:
        """Wide enough for all the error that the slider can add, so that they stay still."""
        exact = state.clouds[ONLY]
        x, y = exact.axes
        if NOISE in self._controls:
            x = x.widened(self._blurred(self.first[ONLY], MOST_NOISE).x)
        return x.widened(self.cloud(state).x), y

    def _named_line(self, name: str, shown: Mapping[str, Named], state: State) -> Line:
        label, tone, dash, at = LINES[name]
        if name == "y_on_x" and not (state.lines or state.lean):
            label = ""  # the leaning line covers it, under the same name
        x = shown["true_mean_x" if name == "true_slope" else "mean_x"]
        line = Line(x, shown["mean_y"], shown[name], tone=tone, dash=dash, width=2, label=label)
        # The lines fan out from the means. Shallow ones are labelled on the side nearer to level.
        shallow, rising = name in ("y_on_x", "standardized"), self.first[ONLY].moments.sxy >= 0
        line.at, line.below = at, (shallow == rising) == (at > 0.5)
        return line


def _error_ratio(lean: float) -> float:
    """var(y error) / var(x error), when x has that share of their sum."""
    return (1 - lean) / lean if lean else np.inf


def _residuals(cloud: Cloud, line: Line, run: float, rise: float) -> list[Mark]:
    width = 1.3 if len(cloud) <= MOST_STEMS else 0.3
    gaps = Gaps(cloud.x, cloud.y, line, run=run, rise=rise, tone="second", width=width)
    return [gaps] if len(cloud) <= MOST_HAIRS else []


def _note(cloud: Cloud, state: State, numbers: Sequence[Any], equal: bool) -> str:
    if undefined := why_undefined(cloud):
        return undefined
    if np.isnan(numbers).any():
        return "A line that is vertical, or could point anywhere, has no slope: here r is 0."
    if not equal and (state.lines or 0 < state.lean < 1):
        return "x and y are drawn to different scales, so a right angle does not look like one."
    return " ".join(cloud.source.notes)


def _description(cloud: Cloud, state: State) -> str:
    lean = LEANS.get(state.lean, "leaning")
    line = "a line to turn by eye" if state.own_line else f"the line fitted by {lean} residuals"
    noise = f" Error of {state.noise:g} SD has been added to x." if state.noise else ""
    source = cloud.source
    return (
        f"Scatterplot of {len(cloud)} points: {source.y_label} against {source.x_label}, "
        f"with {line}.{noise}"
    )
