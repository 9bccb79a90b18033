"""A scene: all that a figure shows, as plain data for either painter."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from regression_kit.scenes.axis import Axis
from regression_kit.scenes.controls import Brush, Button, Camera, Control, Readout
from regression_kit.scenes.marks import Mark


@dataclass(eq=False)
class Panel:
    """Marks on a pair of axes, drawn in order. `equal` gives a unit the same length on both.

    `button` sits in the top right corner. `frame` outlines the panel, to single it out. With `z`
    and a `camera` the panel is 3-D: it projects points, curves and text, and draws no axes.
    """

    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    title: str = ""
    equal: bool = False
    frame: bool = False
    button: Button | None = None
    z: Axis | None = None
    camera: Camera | None = None


@dataclass(eq=False)
class Scene:
    """Panels in rows of `columns`, with relative `widths`, and read-outs and controls.

    `description` says what the figure shows, for those who cannot see it. `note` stands under it
    and says, for instance, why a number is undefined; while there is none, a live figure shows the
    `hint` on how to use it. `aspect` is height over width. `selected` is the link and position
    of the selected point.
    """

    panels: Sequence[Panel]
    readouts: Sequence[Readout] = ()
    controls: Sequence[Control] = ()
    _: KW_ONLY
    description: str = ""
    note: str = ""
    hint: str = ""
    columns: int = 0
    widths: Sequence[float] = ()
    aspect: float = 0.0
    selected: tuple[str, int] | None = None
    brush: Brush | None = None

    def __post_init__(self) -> None:
        self.columns = self.columns or len(self.panels)
        self.widths = self.widths or [1.0] * self.columns
        self.aspect = self.aspect or min(1.0, self.rows * min(0.52, 0.84 / self.columns))
        views = dict.fromkeys(f"{panel.y.label} against {panel.x.label}." for panel in self.panels)
        self.description = self.description or " ".join(views)

    @property
    def rows(self) -> int:
        return math.ceil(len(self.panels) / self.columns)

    def __str__(self) -> str:
        numbers = ", ".join(f"{readout.label} = {readout.text}" for readout in self.readouts)
        return "\n".join(filter(None, [self.description, numbers, self.note]))
