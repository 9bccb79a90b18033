"""The two sorts of cloud behind `two_lines`: a table's, and one simulated from five numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regression_kit.data import options
from regression_kit.data.five_numbers import five_numbers
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.parts.strips import JITTERED, Strips, nudged, overplotted
from regression_kit.scenes import Axis, Slider
from regression_kit.stats.five_numbers import FiveNumbers
from regression_kit.stats.moments import Array, Moments, centre

FIVE = {"mean_x": 0.0, "sd_x": 1.0, "mean_y": 0.0, "sd_y": 1.0, "r": 0.5}
POINTS = 1000
REACH = 3.8  # SDs on each side of the mean, which leaves the sliders room to move the cloud


@dataclass(frozen=True)
class Scale:
    """A variable's axis, and the places where its strip can stop."""

    axis: Axis
    stops: Stops
    sd: float

    @classmethod
    def about(cls, mean: float, sd: float, label: str) -> Self:
        if sd < 1e-10 * abs(mean):
            raise DataError(f"An SD of {sd:g} is too small to draw beside a mean of {mean:g}.")
        axis = Axis(mean - REACH * sd, mean + REACH * sd, label)
        return cls(axis, Stops.between(mean - 3 * sd, mean + 3 * sd, 60), sd)

    @property
    def steps(self) -> int:
        """The strip's width, which is about half an SD."""
        return max(1, round(0.5 * self.sd / self.stops.step))

    def showing(self, mean: float, sd: float) -> Self:
        """This scale, so that it stays still, unless such a cloud would be out of sight."""
        seen = self.axis.holds([mean - 2 * sd, mean + 2 * sd]) and sd > self.sd / 9
        return self if seen else self.about(mean, sd, self.axis.label)


class Observed:
    """A table, which fixes the five numbers. An r that is undefined is None."""

    sliders: Sequence[Slider] = ()

    def __init__(self, cloud: Cloud, seed: Any) -> None:
        self._cloud, source = cloud, cloud.source
        self.columns, self.notes, moments = cloud.columns, source.notes, cloud.moments
        self.five: dict[str, Any] = {name: float(getattr(moments, name)) for name in FIVE}
        if np.isnan(moments.r):
            self.five["r"] = None
        piled = overplotted(source)
        self.remark = JITTERED if piled else ""
        jittered = nudged(source, seed)  # A bad seed is refused even if nothing is piled.
        x, y = self._dots = jittered if piled else (cloud.x, cloud.y)
        self._scales = (
            Scale(Axis.around(x, source.x_label, pad=0.1), Stops.over(cloud.x, 45), moments.sd_x),
            Scale(Axis.around(y, source.y_label, pad=0.1), Stops.over(cloud.y, 45), moments.sd_y),
        )
        self._strips = Strips(cloud.x, cloud.y), Strips(cloud.y, cloud.x)

    def line(self, five: dict[str, Any]) -> FiveNumbers:
        if five != self.five:
            raise DataError("The table fixes the means, the SDs and r. Leave it out to set them.")
        undefined = dict.fromkeys(("sd_x", "sd_y", "r"), np.nan) if five["r"] is None else {}
        return FiveNumbers(**five | undefined)

    def scales(self, line: FiveNumbers) -> tuple[Scale, Scale]:
        return self._scales

    def dots(self, line: FiveNumbers) -> tuple[Array, Array]:
        return self._dots

    def strips(self, line: FiveNumbers, back: bool) -> Strips:
        return self._strips[back]

    def cloud(self, line: FiveNumbers) -> Cloud:
        return self._cloud

    def refuse_years(self, x: float, y: float) -> None:
        self._cloud.refuse_year("given_x", x)
        self._cloud.refuse_year("given_y", y, side=1)


class Simulated:
    """An oval cloud whose means, SDs and r are exactly those asked for."""

    notes: Sequence[str] = ()
    remark = "The points are simulated."

    def __init__(self, settings: Mapping[str, Any], labels: Any, seed: Any) -> None:
        names = [str(label) for label in labels] if isinstance(labels, list | tuple) else []
        if len(names) != 2 or names[0] == names[1]:
            raise DataError('labels must be two different names, such as ("test", "retest").')
        x, y = self.columns = names[0], names[1]
        line = self.line({name: settings.get(name, FIVE[name]) for name in FIVE})
        self.five: dict[str, Any] = dict(vars(line))
        self._across = Scale.about(line.mean_x, line.sd_x, x)
        self._up = Scale.about(line.mean_y, line.sd_y, y)
        self.sliders = [
            *_sliders("x", line.mean_x, line.sd_x),
            *_sliders("y", line.mean_y, line.sd_y),
            Slider("r", "r", -1, 1, 0.05),
        ]
        # Two columns in standard units, with no correlation at all, for r to mix.
        z, noise = (centre(each)[1] for each in options.generator(seed).normal(size=(2, POINTS)))
        noise -= Moments.of(z, noise).slope * z
        self._z, self._noise = z / z.std(ddof=1), noise / noise.std(ddof=1)

    def line(self, five: dict[str, Any]) -> FiveNumbers:
        return FiveNumbers(*five_numbers(**five))

    def scales(self, line: FiveNumbers) -> tuple[Scale, Scale]:
        across = self._across.showing(line.mean_x, line.sd_x)
        return across, self._up.showing(line.mean_y, line.sd_y)

    def dots(self, line: FiveNumbers) -> tuple[Array, Array]:
        x = line.mean_x + line.sd_x * self._z
        return x, line.mean_y + line.r * line.sd_y * self._z + line.rms_error * self._noise

    def strips(self, line: FiveNumbers, back: bool) -> Strips:
        x, y = self.dots(line)
        return Strips(y, x) if back else Strips(x, y)

    def cloud(self, line: FiveNumbers) -> Cloud:
        table = dict(zip(self.columns, self.dots(line), strict=True))
        return Cloud.read(None, table, *self.columns)


def _sliders(name: str, mean: float, sd: float) -> tuple[Slider, Slider]:
    return (
        Stops.between(mean - sd, mean + sd, 40).slider(f"mean_{name}", f"Mean of {name}"),
        Stops.between(0.25 * sd, 1.25 * sd, 40).slider(f"sd_{name}", f"SD of {name}"),
    )
