"""The SD line and both regression lines, and a prediction in either direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import regression_kit as rk
from regression_kit.data import options
from regression_kit.data.pair import pair
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import Explorer, refuse_too_many
from regression_kit.explore.points import _names
from regression_kit.explore.state import Setting, State, flag, number, one_of
from regression_kit.explore.strips import Stops, Strips, mean_dots, overplotted, shifts
from regression_kit.explore.two_lines_marks import regression_line, sd_line, shrinking_panel
from regression_kit.models.from_summary import SummaryLine
from regression_kit.scenes import (
    Axis,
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
)
from regression_kit.stats.moments import Array, Moments, centre, ratio

FIVE = {"mean_x": 0.0, "sd_x": 1.0, "mean_y": 0.0, "sd_y": 1.0, "r": 0.5}
DIRECTIONS = ("y from x", "x from y")
SWITCHES = {"sd_line": "SD line", "both": "Both lines", "means": "Strip means"}
SIMULATED = 1000  # points
REACH = 3.8  # SDs on each side of the mean, which leaves the sliders room to move the cloud


@dataclass(frozen=True)
class Scale:
    """A variable's axis, the places where its strip can stop, and the strip's width in steps."""

    axis: Axis
    stops: Stops
    steps: int

    @classmethod
    def of(cls, axis: Axis, stops: Stops, sd: float) -> "Scale":
        return cls(axis, stops, max(1, round(0.5 * sd / stops.step)))

    @classmethod
    def about(cls, mean: float, sd: float, label: str) -> "Scale":
        if sd < 1e-10 * abs(mean):
            raise DataError(f"An SD of {sd:g} is too small to draw beside a mean of {mean:g}.")
        axis = Axis(mean - REACH * sd, mean + REACH * sd, label)
        return cls.of(axis, Stops.between(mean - 3 * sd, mean + 3 * sd, 60), sd)


def _summary_number() -> Setting:
    """None stands for an r that a table leaves undefined."""
    return Setting(None, lambda name, v: v if v is None else options.number(name, v))


class TwoLinesExplorer(Explorer):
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
        self._cloud: Cloud | None = None
        if all(given is None for given in (formula, data, x, y)):
            self._five = self._simulate(labels, seed, settings)
        else:
            self._five = self._read(Cloud.of(pair(formula, data, x=x, y=y)), seed)
        sliders = () if self._cloud else tuple(FIVE)
        if controls is None:
            controls = [*sliders[-1:], "direction", "both"]
        self._controls = _names("controls", controls, (*sliders, "direction", *SWITCHES))
        start = {
            f"given_{v}": scale.stops.nearest(self._five[f"mean_{v}"] + 2 * self._five[f"sd_{v}"])
            for v, scale in zip("xy", self._scales, strict=True)
        }
        super().__init__(**self._five | start | settings)

    def _simulate(self, labels: Sequence[str], seed: Any, settings: Any) -> dict[str, Any]:
        if isinstance(labels, str) or np.shape(labels) != (2,) or str(labels[0]) == str(labels[1]):
            raise DataError('labels must be two different names, such as ("test", "retest").')
        self._columns = x, y = str(labels[0]), str(labels[1])
        line = rk.from_summary(**{name: settings.get(name, FIVE[name]) for name in FIVE})
        self._scales = (
            Scale.about(line.mean_x, line.sd_x, x),
            Scale.about(line.mean_y, line.sd_y, y),
        )
        # Two columns in standard units, with no correlation at all, to be mixed by r.
        first, second = (centre(z)[1] for z in options.generator(seed).normal(size=(2, SIMULATED)))
        second -= Moments.of(first, second).slope * first
        self._noise = first / first.std(ddof=1), second / second.std(ddof=1)
        return vars(line).copy()

    def _read(self, cloud: Cloud, seed: Any) -> dict[str, Any]:
        refuse_too_many(len(cloud))
        self._cloud, self._columns, source = cloud, cloud.columns, cloud.source
        across, up = (0.45 * overplotted(source) * shift for shift in shifts(source, seed))
        self._dots = x, y = cloud.x + across, cloud.y + up
        moments = cloud.moments
        self._scales = (
            Scale.of(
                Axis.around(x, source.x_label, pad=0.1), Stops.over(cloud.x, 45), moments.sd_x
            ),
            Scale.of(
                Axis.around(y, source.y_label, pad=0.1), Stops.over(cloud.y, 45), moments.sd_y
            ),
        )
        self._strips = Strips(cloud.x, cloud.y), Strips(cloud.y, cloud.x)
        five = {name: float(getattr(moments, name)) for name in FIVE}
        return {name: None if np.isnan(value) else value for name, value in five.items()}

    @property
    def data(self) -> pd.DataFrame:
        """The table's rows, or the simulated cloud as it stands."""
        if self._cloud:
            return self._cloud.table()
        points = self._simulated(self._line(self.state))
        return pd.DataFrame(dict(zip(self._columns, points, strict=True)))

    @property
    def fit(self) -> Any:
        """The least-squares fit in the direction on show."""
        x, y = self._columns if self.direction == DIRECTIONS[0] else self._columns[::-1]
        return rk.lm(data=self.data, x=x, y=y)

    def _line(self, state: State) -> SummaryLine:
        five = {name: getattr(state, name) for name in FIVE}
        if not self._cloud:
            return rk.from_summary(**five)
        if five != self._five:
            raise DataError("The table fixes the means, the SDs and r. Leave it out to set them.")
        if state.r is None:
            five |= dict.fromkeys(("sd_x", "sd_y", "r"), np.nan)
        return SummaryLine(**five)

    def _simulated(self, line: SummaryLine) -> tuple[Array, Array]:
        z, noise = self._noise
        x = line.mean_x + line.sd_x * z
        return x, line.mean_y + line.r * line.sd_y * z + line.rms_error * noise

    def _scales_for(self, line: SummaryLine) -> list[Scale]:
        """The scales stay still, unless code has sent the simulated cloud out of sight."""
        scales = []
        for v, scale in zip("xy", self._scales, strict=True):
            mean, sd = getattr(line, f"mean_{v}"), getattr(line, f"sd_{v}")
            seen = (
                scale.axis.holds([mean - 2 * sd, mean + 2 * sd]) and sd > self._five[f"sd_{v}"] / 9
            )
            scales.append(scale if self._cloud or seen else Scale.about(mean, sd, scale.axis.label))
        return scales

    def draw(self, state: State) -> Scene:
        line, back = self._line(state), state.direction == DIRECTIONS[1]
        scales = self._scales_for(line)
        x, y = self._dots if self._cloud else self._simulated(line)
        # From here on the pair (given, predicted) is in hand; `turn` puts it back as (x, y).
        turn = slice(None, None, -1 if back else 1)
        used, name = (line.reverse(), "given_y") if back else (line, "given_x")
        (scale, other), (known, unknown) = scales[turn], self._columns[turn]
        strips = self._strips[back] if self._cloud else Strips(*(x, y)[turn])
        given, width = getattr(state, name), scale.steps * scale.stops.step
        predicted, z = used.predict(given), float(ratio(given - used.mean_x, used.sd_x))
        inside, strip = strips.order[strips.rows(given, width)], strips.moments(given, width)
        low, high = other.axis.low, other.axis.high
        corners = (*(given - width / 2, low)[turn], *(given + width / 2, high)[turn])
        path = np.array([given, given, scale.axis.low]), np.array([low, predicted, predicted])

        marks: list[Mark] = [
            Boxes(*corners, tone="second", opacity=0.1),
            dots := Points(x, y, opacity=0.35 if len(x) > 400 else 0.6),
            Points(x[inside], y[inside], tone="second", size=dots.size, opacity=0.7),
            *([sd_line(line)] if state.sd_line else []),
            *([regression_line(line, not back, self._columns)] if state.both else []),
            regression_line(line, back, self._columns),
            Curve(*path[turn], tone="ink", width=1.6, arrow=True),
        ]
        if state.means:
            n, *means, _ = strips.summaries(scale.stops.places[:: scale.steps], width)
            marks.append(mean_dots(n, *means[turn]))
        knob = (given, low + 0.04 * (high - low))[turn]
        marks.append(Handle(name, *knob, label=f"Given {known}", along="y" if back else "x"))
        tone = "third" if back else "fit"
        return Scene(
            [
                Panel(scales[0].axis, scales[1].axis, marks),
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
                f"Scatterplot of {len(x)} {'' if self._cloud else 'simulated '}points: "
                f"{scales[1].axis.label} against {scales[0].axis.label}. An arrow predicts "
                f"{unknown} from {known} = {given:g}, and a second panel shows it in standard units."
            ),
            note=self._note(line, strip.n),
            hint="Drag the strip." + ("" if self._cloud else " The points are simulated."),
            widths=[1.5, 1.0],
            aspect=0.48,
        )

    def _control(self, name: str) -> Control:
        if name in SWITCHES:
            return Toggle(name, SWITCHES[name])
        if name == "direction":
            captions = (" from ".join(self._columns[::way]) for way in (-1, 1))
            return Choice(name, "Predict", dict(zip(DIRECTIONS, captions, strict=True)))
        if name == "r":
            return Slider(name, "r", -1, 1, 0.05)
        kind, variable = name.split("_")
        mean, sd = self._five[f"mean_{variable}"], self._five[f"sd_{variable}"]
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
        return " ".join(self._cloud.source.notes) if self._cloud else ""
