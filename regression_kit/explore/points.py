"""Drag the points, or a line of your own, and watch the fit follow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import regression_kit as rk
from regression_kit.data import options
from regression_kit.data.pair import pair
from regression_kit.errors import DataError
from regression_kit.explore import layers
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.movable import HINT, ONLY, MovablePoints, why_undefined
from regression_kit.explore.other_fits import MOST_DEGREE, lad_line, polynomial
from regression_kit.explore.state import Grip, State, flag, number, whole
from regression_kit.models.plots import residual_panel
from regression_kit.scenes import (
    Changes,
    Control,
    Curve,
    Gaps,
    Line,
    Mark,
    Panel,
    Readout,
    Scene,
    Slider,
    Toggle,
    Tone,
)
from regression_kit.stats.moments import Moments, Numbers

SWITCHES = {
    "residuals": "Residual plot",
    "squares": "Squares",
    "own_line": "My line",
    "best_line": "Best line",
    "means": "Means",
    "surface": "Error surface",
    "influence": "Influence",
    "leave_out": "Leave it out",
    "partition": "Partition",
    "bands": "Bands",
    "lad": "LAD line",
}
STRAIGHT_ONLY = ("own_line", "surface", "influence", "leave_out", "partition", "bands", "lad")
# Each read-out's label, its decimals (None for four significant digits) and its tone.
READOUTS: dict[str, tuple[str, int | None, Tone]] = {
    "n": ("n", 0, "ink"),
    "slope": ("slope", None, "fit"),
    "intercept": ("intercept", None, "fit"),
    "r": ("r", 3, "ink"),
    "r_squared": ("r²", 3, "ink"),
    "se": ("SE of slope", None, "ink"),
    "sigma": ("residual SE", None, "ink"),
    "rms_error": ("RMS error", None, "ink"),
    "rss": ("residual squares", None, "fit"),
    "own_slope": ("my slope", None, "second"),
    "own_intercept": ("my intercept", None, "second"),
    "own_rss": ("my squares", None, "second"),
    "residual": ("its residual", None, "ink"),
    "leverage": ("its leverage", 3, "ink"),
    "cooks_distance": ("its Cook's distance", 3, "ink"),
    "slope_without": ("slope without it", None, "third"),
    "tss": ("total squares", None, "ink"),
    "model_ss": ("model squares", None, "second"),
    "f": ("F", None, "ink"),
    "lad_slope": ("LAD slope", None, "fourth"),
    "lad_intercept": ("LAD intercept", None, "fourth"),
}
BASIC = ("n", "slope", "intercept", "r", "r_squared", "se", "sigma", "rms_error", "rss")
ADDED_BY = {
    "squares": ("rss",),
    "influence": ("residual", "leverage", "cooks_distance"),
    "leave_out": ("slope_without",),
    "partition": ("tss", "model_ss", "rss", "f"),
    "lad": ("lad_slope", "lad_intercept"),
}
MOST_GAPS = 200  # more segments than this hide the cloud


class PointsExplorer(MovablePoints):
    """A scatterplot whose points can be dragged, with its least-squares line.

    Switch layers on by keyword, or later as traits: `residuals` (the residual plot), `squares`,
    `own_line` (with `own_slope` and `own_intercept`), `best_line`, `means`, `surface` (the error
    surface of your own line), `influence`, `leave_out`, `partition`, `bands` (at `level`), `lad`
    and `degree`. `controls` names those that the student can set, and `show` the read-outs.

    >>> w = rk.explore.points("sbp ~ age", rk.load("sbp"), controls=["squares"])
    >>> w.move(1, y=150)
    >>> round(w.fit.r, 3)
    0.841
    >>> print(w.code())
    w.move(1, x=47.0, y=150.0)
    """

    residuals = flag(True)
    squares = flag()
    own_line = flag()
    own_slope = number(0.0)
    own_intercept = number(0.0)
    best_line = flag(True)
    means = flag()
    surface = flag()
    influence = flag()
    leave_out = flag()
    partition = flag()
    bands = flag()
    level = number(0.95, 0.5, 0.9999)
    lad = flag()
    degree = whole(1, 1, MOST_DEGREE)

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        controls: Sequence[str] = ("residuals", "squares", "own_line"),
        show: Sequence[str] = ("slope", "intercept", "r", "se"),
        **settings: Any,
    ) -> None:
        source = pair(formula, data, x=x, y=y)
        self._controls = _names("controls", controls, (*SWITCHES, "degree", "level"))
        self._show = _names("show", show, BASIC)
        # The student's line starts level, through the middle of the cloud.
        slope = options.number("own_slope", settings.get("own_slope", 0))
        settings.setdefault("own_intercept", source.y.mean() - slope * source.x.mean())
        self._line = Cloud.of(source).line("least squares")
        super().__init__(source, **settings)

    @property
    def fit(self) -> Any:
        """The exact least-squares fit, of the degree on show, to the data as dragged."""
        if self.degree == 1:
            return super().fit
        x, y = self.cloud(self.state).columns
        return rk.lm(f"`{y}` ~ poly(`{x}`, {self.degree})", self.data)

    def measure(self, state: State, others: Moments, x: Numbers, y: Numbers) -> dict[str, Numbers]:
        cloud, first = others.with_point(x, y), self.first[ONLY]
        numbers = layers.line_numbers(cloud)
        if state.own_line or state.surface:
            numbers |= layers.own_numbers(state, cloud, first)
        if state.surface:
            numbers |= layers.surface_numbers(cloud, first)
        if state.influence or state.leave_out:
            numbers |= layers.influence_numbers(others, x, y)
        if state.partition:
            numbers |= layers.partition_numbers(cloud)
        if state.bands:
            numbers |= layers.band_numbers(cloud, state.level)
        return numbers

    def grip(self, state: State, grip: Grip) -> Changes:
        if grip.name == ONLY:
            return super().grip(state, grip)
        if grip.name == "surface":
            slope, x = grip.x, self.cloud(state).moments.mean_x
        else:  # one end moves, and the line swings about the other
            ends = layers.knob_places(self.first[ONLY])
            x, pivot = ends.pop(grip.name), ends.popitem()[1]
            slope = (grip.y - state.own_intercept - state.own_slope * pivot) / (x - pivot)
        return {"own_slope": slope, "own_intercept": grip.y - slope * x}

    def ahead(self, state: State, grip: Grip) -> Mapping[str, Numbers]:
        if grip.name != ONLY:
            held = State(**{**vars(state), **self.grip(state, grip)})
            return layers.own_numbers(held, self.cloud(state).moments, self.first[ONLY])
        # These two fits do not follow from the moments, so each move asks for them.
        return {} if state.lad or state.degree > 1 else super().ahead(state, grip)

    def draw(self, state: State) -> Scene:
        cloud, first, shown = self.cloud(state), self.first[ONLY], self.numbers(state)
        values: dict[str, float] = dict(shown)
        note = why_undefined(cloud)
        line = replace(self._line, x=shown["mean_x"], y=shown["mean_y"], slope=shown["slope"])
        best: Line | Curve = line
        if state.degree > 1:
            if clash := [SWITCHES[name] for name in STRAIGHT_ONLY if getattr(state, name)]:
                raise DataError(f"'{clash[0]}' is about a straight line, so it needs degree 1.")
            best, values, note = polynomial(cloud, state.degree)
        judged, own = best, state.own_line or state.surface
        if own:
            judged = Line(shown["mean_x"], shown["own_height"], shown["own_slope"], tone="second")
            judged.label, judged.at, judged.below = "my line", 0.8, True

        marks: list[Mark] = []
        if state.bands:
            marks += layers.band_marks(shown, line)
        if state.partition:
            marks += layers.partition_marks(shown, cloud, line)
        if (own or state.best_line) and (state.squares or len(cloud) <= MOST_GAPS):
            marks.append(Gaps(cloud.x, cloud.y, judged, squares=state.squares, tone=judged.tone))
        marks.append(self.dots(state))
        if state.means:
            marks += layers.means_marks(shown)
        if state.leave_out:
            marks.append(layers.leave_out_line(shown))
        if state.lad:
            robust, numbers, remark = lad_line(cloud)
            marks.append(robust)
            values, note = values | numbers, note or remark
        if state.best_line:
            marks += [self.ghost(state, avoid=line), best] if state.degree == 1 else [best]
        if own:
            marks += [judged, *layers.own_knobs(shown, first)]
        if (state.influence or state.leave_out) and np.isnan(shown["slope_without"]):
            note = note or "Without the ringed point x does not vary: it alone sets the slope."

        panels = [Panel(*cloud.axes, marks)]
        if state.residuals and (own or state.best_line):
            # Leave room to drag into, so that the scale seldom has to change.
            reach = 0.3 * (cloud.axes[1].high - cloud.axes[1].low)
            panels.append(residual_panel(cloud.axes[0], cloud.x, cloud.y, judged, reach, ONLY))
        if state.surface:
            panels.append(layers.surface_panel(state, shown, first))
        if state.partition:
            panels.append(layers.partition_panel(shown, first))
        widths = [1.35] + [1.0] * (len(panels) - 1 - state.partition) + [0.5] * state.partition
        return Scene(
            panels,
            self._readouts(state, values),
            [*(_control(name) for name in self._controls), *self.edit_buttons(state)],
            description=_description(cloud.source, len(cloud), state),
            note=note or " ".join(cloud.source.notes),
            hint="Drag the two knobs to move your line." if own else HINT,
            widths=widths,
            aspect=0.5 if len(panels) == 1 else 0.42,
            selected=state._selected,
        )

    def _readouts(self, state: State, values: dict[str, float]) -> list[Readout]:
        own = state.own_line or state.surface
        names = ["own_slope", "own_intercept", "own_rss"] if own else []
        if state.best_line:
            names += [*self._show[:3], "rss"] if own else self._show  # as many as fit in a row
            names += [
                n for layer, added in ADDED_BY.items() if getattr(state, layer) for n in added
            ]
        if state.degree > 1:  # a curve has no one slope, and no r
            names += [] if set(names) & set(values) else ["r_squared", "sigma"]
        readouts = []
        for name in dict.fromkeys(name for name in names if name in values):
            label, decimals, tone = READOUTS[name]
            label = "R²" if name == "r_squared" and state.degree > 1 else label
            readouts.append(Readout(name, label, values[name], decimals=decimals, tone=tone))
        return readouts


def _names(keyword: str, given: Sequence[str], allowed: Sequence[str]) -> list[str]:
    names = [given] if isinstance(given, str) or not np.iterable(given) else given
    return list(dict.fromkeys(options.choice(f"Each of {keyword}", n, allowed) for n in names))


def _control(name: str) -> Control:
    if name == "degree":
        return Slider(name, "Degree", 1, MOST_DEGREE, 1)
    if name == "level":
        return Slider(name, "Level", 0.5, 0.99, 0.01)
    return Toggle(name, SWITCHES[name])


def _description(source: Any, n: int, state: State) -> str:
    on = [label for name, label in SWITCHES.items() if getattr(state, name)]
    layers_on = f" Layers: {', '.join(on)}." if on else ""
    return f"Scatterplot of {n} points: {source.y_label} against {source.x_label}.{layers_on}"
