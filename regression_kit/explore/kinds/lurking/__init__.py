"""Reveal a third variable, then take it out of both x and y and see what is left of r."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import refuse_too_many
from regression_kit.explore.kinds.lurking.third import STRIP, Third
from regression_kit.explore.parts.arguments import Column, Table
from regression_kit.explore.parts.scatterplot import Scatterplot
from regression_kit.explore.state import State, flag, number
from regression_kit.scenes import (
    GROUPS,
    Axis,
    Curve,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Slider,
    Toggle,
    segments,
)
from regression_kit.scenes.style import dot
from regression_kit.stats.correlation import held_fixed
from regression_kit.stats.moments import Array, Moments

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Split:
    """A variable, as the part that the third variable predicts and the part that is left."""

    values: Array
    left: Array  # the residuals, moved up to the variable's mean
    axis: Axis

    @classmethod
    def of(cls, values: Array, residuals: Array, label: str) -> Self:
        is_noise = np.ptp(residuals) <= 1e-10 * np.ptp(values)
        left = values.mean() + residuals * (not is_noise)
        return cls(values, left, Axis.around([values, left], label))

    def at(self, removed: float) -> Array:
        return self.left + (1 - removed) * (self.values - self.left) if removed else self.values


class lurking(Scatterplot):
    """A scatterplot with a `third` variable behind it: a measurement, or a column of groups.

    With all of it taken out, r is the partial correlation. `fit` is that of the points on show. Its
    tests ignore what was taken out: for those, use `rk.correlation` with `given=`.

    Parameters
    ----------
    third : str or array
        The third variable, given as `x` is: numbers, or up to 6 groups.

    Examples
    --------
    >>> w = rk.explore.lurking("sat ~ expend", rk.load("sat"), third="frac")
    >>> w.removed = 1
    >>> round(w.readouts["r_before"], 3), round(w.fit.r, 3)
    (-0.381, 0.391)
    """

    reveal = flag(doc="Marks the points by the third variable, and plots x and y against it.")
    removed = number(0.0, 0, 1, doc="How much of what the third variable predicts is taken out.")

    def __init__(
        self,
        formula: str | None = None,
        data: Table = None,
        *,
        x: Column = None,
        y: Column = None,
        third: Column = None,
        **settings: Any,
    ) -> None:
        from regression_kit.data.columns import Labels
        from regression_kit.data.frame import frame
        from regression_kit.data.pair import pair_of
        from regression_kit.models.pairs import group_rows

        checked = frame(formula, data, x, y, given=third, at_least=3)
        if len(checked.given) != 1:
            raise DataError("Name one third variable, as in third='age'.")
        self._cloud = cloud = Cloud.of(pair_of(checked))
        refuse_too_many(len(cloud))
        (given,) = checked.given
        name, label, column = given.heading, checked.label(given), checked.values[given.name]
        if isinstance(column, Labels) and "numbers" not in column.kind:
            self._third = Third.grouped(name, label, group_rows(column))
        else:
            self._third = Third.measured(name, label, checked.numbers(given))
        left_of_x, left_of_y, _ = held_fixed(cloud.x, cloud.y, self._third.matrix)
        self._x = Split.of(cloud.x, left_of_x, cloud.source.x_label)
        self._y = Split.of(cloud.y, left_of_y, cloud.source.y_label)
        self._places = self._third.parts(self._third.across)
        super().__init__(**settings)

    @property
    def data(self) -> "pd.DataFrame":
        """x and y as they are on show, and the third variable, in a new table."""
        import pandas as pd

        cloud, pair, third = self._on_show(), self._cloud.source.pair, self._third
        values = dict(zip(pair.variables, (cloud.x, cloud.y), strict=True))
        table = pair.frame.table_of(values, pair.index)
        if third.is_grouped:
            labels = np.array([label for label, _ in third.groups])
            table[third.name] = pd.Categorical(labels[third.group])
        else:
            table[third.name] = pair.frame.column(pair.frame.given[0], third.across)
        return table

    def _on_show(self) -> Cloud:
        return replace(self._cloud, x=self._x.at(self.removed), y=self._y.at(self.removed))

    def draw(self, state: State) -> Scene:
        source, third = self._cloud.source, self._third
        x, y = self._x.at(state.removed), self._y.at(state.removed)
        cloud = Moments.of(x, y)
        line = Line(cloud.mean_x, cloud.mean_y, float(cloud.slope), label="all points")
        panels = [Panel(self._x.axis, self._y.axis, [Points(x, y), line])]
        description = f"{source.y_label} against {source.x_label}."
        if state.reveal:
            line.tone, line.dash, line.width = "ink", "dashed", 2
            xs, ys = third.parts(x), third.parts(y)
            marks: list[Mark] = [*self._dots(xs, ys), line]
            if third.is_grouped:
                marks += map(_own_line, xs, ys, (tone for tone, _ in GROUPS))
            panels = [
                Panel(self._x.axis, self._y.axis, marks),
                self._against_third(self._x.axis, x, xs),
                self._against_third(self._y.axis, y, ys),
            ]
            description += f" Beside it, each of them against {third.axis.label}."
        if state.removed:
            description += f" {state.removed:.0%} of what {third.name} predicts is taken out."
        slider = Slider("removed", "Take it out", 0, 1, 0.025)
        slider.captions = {k / 40: f"{k / 40:.1%}".replace(".0", "") for k in range(41)}
        return Scene(
            panels,
            [
                Readout("r_before", "r at the start", float(self._cloud.moments.r), decimals=3),
                Readout(
                    "r", "partial r" if state.removed == 1 else "r", float(cloud.r), decimals=3
                ),
                Readout("slope", "slope", line.slope, tone=line.tone),
            ],
            [Toggle("reveal", "Reveal the third variable"), slider],
            description=description,
            note=" ".join([*source.notes, *self._why_undefined(cloud, state.removed)]),
            hint="Reveal the third variable, then slide to take it out of both x and y.",
            widths=[1.9, 1, 1][: len(panels)],
            aspect=0.42,
        )

    def _dots(self, xs: list[Array], ys: list[Array], shrink: float = 1.0) -> list[Points]:
        radius, opacity = dot(len(self._cloud))
        groups = self._third.groups
        return [
            Points(x, y, tone=tone, shape=shape, label=label, size=shrink * radius, opacity=opacity)
            for x, y, (label, _), (tone, shape) in zip(xs, ys, groups, GROUPS, strict=False)
        ]

    def _against_third(self, up: Axis, values: Array, parts: list[Array]) -> Panel:
        """One variable against the third, with what the third predicts: group means, or a line."""
        predicted: Mark
        if self._third.is_grouped:
            places: Array = np.arange(len(parts), dtype=float)
            means = np.array([part.mean() for part in parts])
            ends = (places - 1.3 * STRIP, means), (places + 1.3 * STRIP, means)
            predicted = segments(*ends, tone="ink", width=2)
        else:
            cloud = Moments.of(self._third.across, values)
            predicted = Line(cloud.mean_x, cloud.mean_y, float(cloud.slope), tone="ink", width=1.5)
        dots = self._dots(self._places, parts, shrink=0.8)
        return Panel(self._third.axis, up, [*dots, predicted])

    def _why_undefined(self, cloud: Moments, removed: float) -> list[str]:
        once = f" once {self._third.name} is taken out" * (removed == 1)
        source = self._cloud.source
        spreads = {source.x_name: cloud.sxx, source.y_name: cloud.syy}
        return [f"{n} does not vary{once}, so r is undefined." for n, s in spreads.items() if not s]


def _own_line(x: Array, y: Array, tone: Any) -> Curve:
    """A group's least-squares line, as far as its points reach."""
    ends = np.array([x.min(), x.max()])
    return Curve(ends, Moments.of(x, y).predict(ends), tone=tone, width=3)
