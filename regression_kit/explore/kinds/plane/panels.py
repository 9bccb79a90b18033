"""What `explore.plane` draws: the cloud in its box, and the flat panels that can stand beside it.

Whatever was drawn before is kept, so that the browser is sent each array only once.
"""

from dataclasses import replace

import numpy as np

from regression_kit.explore.kinds.plane.surface import Surface, Triple
from regression_kit.explore.memory import remembered
from regression_kit.scenes import (
    MOST_STEMS,
    Axis,
    Curve,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    clear_of,
    number_text,
    segments,
)
from regression_kit.scenes.labels import name_outermost
from regression_kit.scenes.style import dot
from regression_kit.stats.moments import Array, Moments, centre

NEAR = 0.15  # of the range of x2, on each side of a slice


class Panels:
    def __init__(self, data: Triple) -> None:
        self.data = data
        x1, x2, y = data.values
        radius = min(3.6, dot(len(y))[0])  # larger dots would hide their stems, and each other
        self.dots = Points(x1, x2, z=y, names=data.row_names, size=radius)
        floor = np.full_like(y, data.axes[2].low)
        self.shadows = Points(x1, x2, z=floor, tone="muted", size=2, opacity=0.35)

    def cloud(self, surface: Surface, held: float | None) -> list[Mark]:
        marks: list[Mark] = [*surface.mesh]
        marks += [self.shadows, self.stems(surface)] if len(self.data.rows) <= MOST_STEMS else []
        return [*marks, self.dots, *([] if held is None else [self.cut(surface, held)])]

    def slice(self, surface: Surface, held: float) -> Panel:
        """The front view, with the wire at x2 = held and the points near it picked out."""
        (x1, x2, y), (across, _, up) = self.data.values, self.data.axes
        near = np.flatnonzero(abs(x2 - held) <= NEAR * np.ptp(x2))[:2000]
        wires, cut = surface.mesh[0], self.cut(surface, held)
        marks: list[Mark] = [
            replace(wires, y=np.asarray(wires.z), z=None, opacity=0.3),
            replace(self.dots, y=y, z=None, tone="muted", shape="ring", opacity=0.4),
            Points(x1[near], y[near], size=dot(len(y))[0]),
            replace(cut, y=np.asarray(cut.z), z=None),
            *name_outermost(self.data.row_names, (across, up), x1, y),
        ]
        title = f"Slice at {self.data.names[1]} = {held:.10g}, and dots near it"
        return Panel(across, up, marks, title=title)

    @remembered(128)
    def cut(self, surface: Surface, held: float) -> Curve:
        x1, x2, y = surface.wires(0, np.array([held]))
        return Curve(x1, x2, z=y, tone="second", width=4)

    @remembered(None)
    def stems(self, surface: Surface) -> Curve:
        (x1, x2, y), up = self.data.values, self.data.axes[2]
        feet = np.clip(surface.fitted, up.low, up.high)
        return segments((x1, x2, y), (x1, x2, feet), tone="data", opacity=0.7)

    @remembered(None)
    def added(self, surface: Surface, axis: int) -> Panel:
        """The added-variable plot. The slope of its line is the predictor's coefficient."""
        x, y = surface.added(axis)
        others = surface.others(axis)
        taken = self.data.names[1 - axis] if others == [("x2", "x1")[axis]] else "other terms"
        taken = taken if others else "its mean"
        axes = self._leftover_axis(axis, x, taken), self._leftover_axis(2, y, taken)
        slope = Moments.of(x, y).slope
        line = clear_of(Line(0.0, 0.0, slope, label=f"slope {number_text(slope)}"), axes, x, y)
        dots = Points(x, y, names=self.dots.names)
        names = name_outermost(dots.names, axes, x, y)
        return Panel(
            *axes, [Rule(x=0.0), Rule(y=0.0), dots, line, *names], title="Added-variable plot"
        )

    def _leftover_axis(self, place: int, residuals: Array, taken: str) -> Axis:
        """Wide enough for the column itself, so that what other terms take out can be seen."""
        label = f"{self.data.names[place]}, with {taken} taken out"
        return Axis.around(centre(self.data.values[place])[1], label, pad=0.08).widened(residuals)
