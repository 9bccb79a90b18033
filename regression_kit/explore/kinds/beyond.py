"""Fit a line to the early data, predict beyond them, then see what happened."""

from typing import Any

import numpy as np

from regression_kit.data import options
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import refuse_too_many
from regression_kit.explore.parts.arguments import Column, Table
from regression_kit.explore.parts.scatterplot import Scatterplot
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.state import State, flag, number
from regression_kit.scenes import (
    MOST_STEMS,
    Axis,
    Boxes,
    Curve,
    Gaps,
    Handle,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Toggle,
)
from regression_kit.scenes.style import dot
from regression_kit.stats.moments import Moments, rms

HIDDEN = "hidden"


class beyond(Scatterplot):
    """The least-squares line of the rows with x up to `until`, carried on beyond them.

    `data` and `fit` are those of the fitted rows.

    Examples
    --------
    >>> girl = rk.load("berkeley_growth").query("child == 'girl01'")
    >>> w = rk.explore.beyond("height ~ age", girl, until=5)
    >>> w.fit.n, round(w.readouts["predicted"])
    (8, 220)
    """

    until = number(None, doc="The largest x that the line sees. By default, the middle of x.")
    at = number(None, doc="The x at which the line predicts. By default, near the largest.")
    reveal = flag(doc="Shows the later rows, and how far the line misses them.")

    def __init__(
        self,
        formula: str | None = None,
        data: Table = None,
        *,
        x: Column = None,
        y: Column = None,
        **settings: Any,
    ) -> None:
        self._cloud = Cloud.read(formula, data, x, y, at_least=3)
        refuse_too_many(len(self._cloud))
        source = self._cloud.source
        order = source.x.argsort()
        self._x, self._y = source.x[order], source.y[order]
        stops = Stops.along(source.x)
        self._sliders = [stops.slider("until", "Fit up to"), stops.slider("at", "Predict at")]
        self._across = Axis.around(source.x, source.x_label)
        settings = {"until": stops.middle, "at": stops.high} | settings
        # The axis holds the first line to its end, and grows only for a prediction beyond it.
        _, line = self._early(options.number("until", settings["until"]))
        self._up = Axis.around([*source.y, line.height(self._x[-1])], source.y_label, pad=0.12)
        super().__init__(**settings)

    def _on_show(self) -> Cloud:
        return self._cloud.only(self._cloud.x <= self.until)

    def _early(self, until: float) -> tuple[Moments, Line]:
        count = self._x.searchsorted(until, "right")
        early = Moments.of(self._x[:count], self._y[:count])
        return early, Line(early.mean_x, early.mean_y, float(early.slope))

    def draw(self, state: State) -> Scene:
        across, source = self._across, self._cloud.source
        for name in ("until", "at"):
            options.number(name, getattr(state, name), across.low, across.high)
        early, line = self._early(state.until)
        x, y = self._x[early.n :], self._y[early.n :]
        radius, opacity = dot(len(self._x))
        fitted = np.array([self._x[0], state.until])
        onward = np.linspace(state.until, across.high, 21)
        has_room = across.high - state.until > 0.25 * (across.high - across.low)
        predicted = float(line.height(state.at))
        up = self._up.widened(predicted)
        marks: list[Mark] = [
            Boxes(state.until, up.low, across.high, up.high, tone="muted", opacity=0.08),
            Points(self._x[: early.n], self._y[: early.n], size=radius, opacity=opacity),
        ]
        if state.reveal:
            marks += [Gaps(x, y, line, tone="third")] * (len(x) <= MOST_STEMS)
            marks.append(Points(x, y, tone="third", shape="triangle", size=radius, opacity=opacity))
        foot = up.low + 0.05 * (up.high - up.low)
        marks += [
            Curve(fitted, line.height(fitted)),
            Curve(
                onward, line.height(onward), dash="dashed", label="extrapolated" * has_room, at=0.5
            ),
            Points(state.at, predicted, tone="fit", shape="ring", size=8, opacity=1),
            Handle("until", state.until, foot, label="Fit up to", along="x"),
        ]
        missed = rms(y - line.height(x)) if len(x) else np.nan
        notes = list(source.notes)
        if not early.sxx:
            notes.append("A line needs two different values of x. Fit further to the right.")
        elif not early.syy:
            notes.append(f"{source.y_name} does not vary in the fitted rows, so r is undefined.")
        if state.reveal and not len(x):
            notes.append("No rows are left beyond the fit, so their error is undefined.")
        return Scene(
            [Panel(across, up, marks)],
            [
                Readout("slope", "slope", line.slope, tone="fit"),
                Readout("r", "r", float(early.r), decimals=3),
                Readout("predicted", "predicted", predicted, tone="fit"),
                Readout("rms_error", "RMS error within", float(early.rms_error)),
                Readout(
                    "error_beyond",
                    "RMS error beyond",
                    missed if state.reveal else HIDDEN,
                    tone="third",
                ),
            ],
            [*self._sliders, Toggle("reveal", "What happened")],
            description=(
                f"{source.y_label} against {source.x_label}, with a line fitted up to "
                f"{state.until:g} that predicts at {state.at:g}. The later points are "
                f"{'shown' if state.reveal else HIDDEN}."
            ),
            note=" ".join(notes),
            hint="Drag the knob to choose the data that the line sees. Then see what happened.",
            aspect=0.44,
        )
