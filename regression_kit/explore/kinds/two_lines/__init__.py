"""The SD line and both regression lines, and a prediction in either direction."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.pair import pair
from regression_kit.explore.explorer import Explorer, refuse_too_many
from regression_kit.explore.kinds.two_lines.clouds import FIVE, Observed, Simulated
from regression_kit.explore.kinds.two_lines.marks import regression_line, sd_line, shrinking_panel
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.parts.strips import mean_dots
from regression_kit.explore.state import Setting, State, flag, number, one_of
from regression_kit.models.from_summary import SummaryLine
from regression_kit.scenes import (
    Boxes,
    Choice,
    Control,
    Curve,
    Handle,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Slider,
    Toggle,
    Tone,
)
from regression_kit.stats.moments import ratio

T = TypeVar("T")

DIRECTIONS = ("y from x", "x from y")
SWITCHES = {"sd_line": "SD line", "both": "Both lines", "means": "Strip means"}


def _summary_number() -> Setting:
    """None stands for an r that a table leaves undefined."""
    return Setting(None, lambda name, v: v if v is None else options.number(name, v))


class two_lines(Explorer):
    """Predict y from x, or x from y, and see the prediction shrink towards the mean.

    Give a table, or else any of `mean_x`, `sd_x`, `mean_y`, `sd_y` and `r` for a simulated cloud
    with exactly those numbers, whose axes `labels` names. `direction` is "y from x" or "x from y",
    and the prediction starts from `given_x` or `given_y`. Layers: `sd_line`, `both` regression
    lines, and the `means` of strips. `controls` names those that the student can set.

    >>> w = rk.explore.two_lines(mean_x=60, sd_x=10, mean_y=70, sd_y=8, r=0.5, given_x=80)
    >>> w.readouts["predicted"]
    78.0
    >>> w.update(direction="x from y", given_y=78)
    >>> w.readouts["predicted"]
    65.0
    """

    mean_x = _summary_number()
    sd_x = _summary_number()
    mean_y = _summary_number()
    sd_y = _summary_number()
    r = _summary_number()
    direction = one_of(DIRECTIONS[0], DIRECTIONS)
    given_x = number(0.0)
    given_y = number(0.0)
    sd_line = flag(True)
    both = flag()
    means = flag()

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        labels: Sequence[str] = ("x", "y"),
        controls: Sequence[str] | None = None,
        seed: Any = 1,
        **settings: Any,
    ) -> None:
        self._cloud: Observed | Simulated
        if all(given is None for given in (formula, data, x, y)):
            self._cloud = Simulated(settings, labels, seed)
        else:
            source = pair(formula, data, x=x, y=y)
            refuse_too_many(len(source.x))
            self._cloud = Observed(source, seed)
        five, sliders = self._cloud.five, self._cloud.sliders
        if controls is None:
            controls = [*sliders[-1:], "direction", "both"]
        self._controls = options.several("controls", controls, (*sliders, "direction", *SWITCHES))
        start = {
            f"given_{name}": scale.stops.nearest(five[f"mean_{name}"] + 2 * scale.sd)
            for name, scale in zip("xy", self._cloud.scales(self._cloud.line(five)), strict=True)
        }
        super().__init__(**five | start | settings)

    @property
    def data(self) -> pd.DataFrame:
        """The table's rows, or the simulated cloud as it stands."""
        return self._cloud.points(self._line(self.state)).table()

    @property
    def fit(self) -> Any:
        """The least-squares fit in the direction on show."""
        back = self.direction != DIRECTIONS[0]
        return self._cloud.points(self._line(self.state)).fit(back=back)

    def _line(self, state: State) -> SummaryLine:
        return self._cloud.line({name: getattr(state, name) for name in FIVE})

    def draw(self, state: State) -> Scene:
        if isinstance(self._cloud, Observed):
            self._cloud.refuse_years(state.given_x, state.given_y)
        cloud, line, back = self._cloud, self._line(state), state.direction == DIRECTIONS[1]
        (across, up), (x, y) = cloud.scales(line), cloud.dots(line)

        def turned(first: T, second: T) -> tuple[T, T]:
            """From (x, y) to (given, predicted), and back again."""
            return (second, first) if back else (first, second)

        used, name = (line.reverse(), "given_y") if back else (line, "given_x")
        (scale, other), (known, unknown) = turned(across, up), turned(*cloud.columns)
        strips = cloud.strips(line, back)
        given, width = getattr(state, name), scale.steps * scale.stops.step
        predicted, z = used.predict(given), float(ratio(given - used.mean_x, used.sd_x))
        inside, strip = strips.order[strips.rows(given, width)], strips.moments(given, width)
        low, high = other.axis.low, other.axis.high
        corners = (*turned(given - width / 2, low), *turned(given + width / 2, high))
        path = np.array([given, given, scale.axis.low]), np.array([low, predicted, predicted])

        marks: list[Mark] = [
            Boxes(*corners, tone="second", opacity=0.1),
            dots := Points(x, y, opacity=0.35 if len(x) > 400 else 0.6),
            Points(x[inside], y[inside], tone="second", size=dots.size, opacity=0.7),
            *([sd_line(line)] if state.sd_line else []),
            *([regression_line(line, not back, cloud.columns)] if state.both else []),
            regression_line(line, back, cloud.columns),
            Curve(*turned(*path), tone="ink", width=1.6, arrow=True),
        ]
        if state.means:
            n, middles, means, _ = strips.summaries(scale.stops.places[:: scale.steps], width)
            marks.append(mean_dots(n, *turned(middles, means)))
        knob = turned(given, low + 0.04 * (high - low))
        marks.append(Handle(name, *knob, label=f"Given {known}", along="y" if back else "x"))
        tone: Tone = "third" if back else "fit"
        return Scene(
            [
                Panel(across.axis, up.axis, marks),
                shrinking_panel(z, line.r, (known, unknown), tone),
            ],
            [
                Readout("r", "r", line.r, decimals=3),
                Readout("z_given", "given, in SDs", z, decimals=2, tone="second"),
                Readout("z_predicted", "predicted, in SDs", line.r * z, decimals=2, tone=tone),
                Readout("predicted", "prediction", predicted, tone=tone),
                Readout("mean", "mean in the strip", strip.mean_y if strip.n else np.nan),
            ],
            [scale.stops.slider(name, "Given"), *map(self._control, self._controls)],
            description=(
                f"Scatterplot of {len(x)} points: "
                f"{up.axis.label} against {across.axis.label}. An arrow predicts "
                f"{unknown} from {known} = {given:g}. A second panel shows it in SDs. "
                f"{cloud.remark}"
            ).strip(),
            note=self._note(line, strip.n),
            hint=f"Drag the strip. {cloud.remark}".strip(),
            widths=[1.5, 1.0],
            aspect=0.48,
        )

    def _control(self, name: str) -> Control:
        if name in SWITCHES:
            return Toggle(name, SWITCHES[name])
        if name == "direction":
            captions = (" from ".join(self._cloud.columns[::way]) for way in (-1, 1))
            return Choice(name, "Predict", dict(zip(DIRECTIONS, captions, strict=True)))
        if name == "r":
            return Slider(name, "r", -1, 1, 0.05)
        kind, variable = name.split("_")
        mean, sd = self._cloud.five[f"mean_{variable}"], self._cloud.five[f"sd_{variable}"]
        if kind == "mean":
            return Stops.between(mean - sd, mean + sd, 40).slider(name, f"Mean of {variable}")
        return Stops.between(0.25 * sd, 1.25 * sd, 40).slider(name, f"SD of {variable}")

    def _note(self, line: SummaryLine, in_strip: int) -> str:
        if np.isnan(line.r):
            return "One column does not vary, so r, the lines and the prediction are undefined."
        if not in_strip:
            return "No point lies in the strip, so its mean is undefined."
        if line.r == 0:
            return "With r = 0 the cloud has no tilt, so the SD line could rise or fall."
        return " ".join(self._cloud.notes)
