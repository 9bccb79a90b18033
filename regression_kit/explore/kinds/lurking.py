"""Reveal a third variable, then take it out of both x and y and see what is left of r."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

import regression_kit as rk
from regression_kit.data.columns import Labels
from regression_kit.data.frame import frame
from regression_kit.data.pair import pair_of
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import Explorer, refuse_too_many
from regression_kit.explore.state import State, flag, number
from regression_kit.models.pairs import group_rows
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
    number_text,
    round_ticks,
    segments,
)
from regression_kit.scenes.style import dot
from regression_kit.stats.moments import Array, Moments

STRIP = 0.3  # half the width of a group's strip of dots


@dataclass(frozen=True)
class Split:
    """A variable, as the part that the third variable predicts and the part that is left."""

    values: Array
    left: Array  # the residuals, moved up to the variable's mean
    axis: Axis

    @classmethod
    def of(cls, values: Array, third: Any, label: str) -> Self:
        left = values
        if len(pd.unique(third)) > 1:
            residuals = rk.lm(x=third, y=values).residuals.to_numpy()
            left = values.mean() + residuals * (np.ptp(residuals) > 1e-10 * np.ptp(values))
        return cls(values, left, Axis.around([values, left], label))

    def at(self, removed: float) -> Array:
        return self.left + (1 - removed) * (self.values - self.left) if removed else self.values


class lurking(Explorer):
    """A scatterplot with a `third` variable behind it: a measurement, or a column of groups.

    `reveal` marks the points by the third variable, and plots x and y against it. `removed`, from
    0 to 1, is the share taken out of what it predicts. At 1, r is the partial correlation.

    >>> w = rk.explore.lurking("sat ~ expend", rk.load("sat"), third="frac")
    >>> w.removed = 1
    >>> round(w.readouts["r_before"], 3), round(w.fit.r, 3)
    (-0.381, 0.391)
    """

    reveal = flag()
    removed = number(0.0, 0, 1)

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        third: Any = None,
        **settings: Any,
    ) -> None:
        checked = frame(formula, data, x, y, given=third, at_least=3)
        if len(checked.given) != 1:
            raise DataError("Name one third variable, as in third='age'.")
        self._source = source = pair_of(checked)
        refuse_too_many(len(source.x))
        (variable,) = checked.given
        self._name, column = variable.heading, checked.values[variable.name]
        self._grouped = isinstance(column, Labels) and "numbers" not in column.kind
        if isinstance(column, Labels) and self._grouped:
            self._groups = group_rows(column, np.ones(len(source.x), bool))
            self._third: Any = pd.Categorical(np.array(column.levels)[column.codes])
            self._across = np.zeros(len(source.x))
            for place, (_, rows) in enumerate(self._groups):
                self._across[rows] = place + np.linspace(-STRIP, STRIP, len(rows) + 2)[1:-1]
            letters = 18 // len(self._groups)  # the key has the whole names
            ticks = {
                float(place): name if len(name) <= letters else f"{name[: letters - 1]}…"
                for place, (name, _) in enumerate(self._groups)
            }
            self._axis = Axis(-0.5, len(ticks) - 0.5, checked.label(variable), ticks=ticks)
        else:
            self._third = self._across = checked.numbers(variable)
            self._groups = _classes(self._name, self._third)
            self._axis = Axis.around(self._third, checked.label(variable), pad=0.1)
            self._axis.ticks = round_ticks(self._axis.low, self._axis.high, 4)
        self._places = [self._across[rows] for _, rows in self._groups]
        self._x = Split.of(source.x, self._third, source.x_label)
        self._y = Split.of(source.y, self._third, source.y_label)
        self._before = Moments.of(source.x, source.y)
        super().__init__(**settings)

    @property
    def data(self) -> pd.DataFrame:
        """x and y as they are on show, and the third variable, in a new table."""
        cloud, checked = self._on_show(), self._source.frame
        values = dict(zip(self._source.variables, (cloud.x, cloud.y), strict=True))
        table = checked.table_of(values, checked.index)
        third = self._third if self._grouped else checked.column(checked.given[0], self._third)
        table[self._name] = third.copy()
        return table

    @property
    def fit(self) -> Any:
        """The least-squares line of the points on show. Its tests ignore what was taken out."""
        return self._on_show().fit()

    def _on_show(self) -> Cloud:
        x, y = self._x.at(self.removed), self._y.at(self.removed)
        return replace(Cloud.of(self._source), x=x, y=y)

    def draw(self, state: State) -> Scene:
        source, x, y = self._source, self._x.at(state.removed), self._y.at(state.removed)
        cloud = Moments.of(x, y)
        line = Line(cloud.mean_x, cloud.mean_y, float(cloud.slope), label="all points")
        panels = [Panel(self._x.axis, self._y.axis, [Points(x, y), line])]
        description = f"{source.y_label} against {source.x_label}."
        if state.reveal:
            line.tone, line.dash, line.width = "ink", "dashed", 2
            xs, ys = ([values[rows] for _, rows in self._groups] for values in (x, y))
            marks: list[Mark] = [*self._dots(xs, ys), line]
            if self._grouped:
                marks += map(_own_line, xs, ys, (tone for tone, _ in GROUPS))
            panels = [
                Panel(self._x.axis, self._y.axis, marks),
                self._against_third(self._x.axis, x, xs),
                self._against_third(self._y.axis, y, ys),
            ]
            description += f" Beside it, each of them against {self._axis.label}."
        if state.removed:
            description += f" {state.removed:.0%} of what {self._name} predicts is taken out."
        slider = Slider("removed", "Take it out", 0, 1, 0.025)
        slider.captions = {k / 40: f"{k / 40:.1%}".replace(".0", "") for k in range(41)}
        return Scene(
            panels,
            [
                Readout("r_before", "r at the start", float(self._before.r), decimals=3),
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
        radius, opacity = dot(len(self._across))
        return [
            Points(x, y, tone=tone, shape=shape, label=label, size=shrink * radius, opacity=opacity)
            for x, y, (label, _), (tone, shape) in zip(xs, ys, self._groups, GROUPS, strict=False)
        ]

    def _against_third(self, up: Axis, values: Array, parts: list[Array]) -> Panel:
        """One variable against the third, with what the third predicts: group means, or a line."""
        predicted: Mark
        if self._grouped:
            places: Array = np.arange(len(parts), dtype=float)
            means = np.array([part.mean() for part in parts])
            ends = (places - 1.3 * STRIP, means), (places + 1.3 * STRIP, means)
            predicted = segments(*ends, tone="ink", width=2)
        else:
            cloud = Moments.of(self._across, values)
            predicted = Line(cloud.mean_x, cloud.mean_y, float(cloud.slope), tone="ink", width=1.5)
        return Panel(self._axis, up, [*self._dots(self._places, parts, shrink=0.8), predicted])

    def _why_undefined(self, cloud: Moments, removed: float) -> list[str]:
        once = f" once {self._name} is taken out" * (removed == 1)
        spreads = {self._source.x_name: cloud.sxx, self._source.y_name: cloud.syy}
        return [f"{n} does not vary{once}, so r is undefined." for n, s in spreads.items() if not s]


def _classes(name: str, values: Array) -> list[tuple[str, Any]]:
    """Low, middle and high values of a measurement: about a third of the rows in each."""
    distinct = np.unique(values)
    cuts = distinct if len(distinct) <= 3 else np.quantile(values, [1 / 3, 2 / 3])
    codes = cuts.searchsorted(values)
    classes = []
    for code in np.unique(codes):
        rows = np.flatnonzero(codes == code)
        ends = (values[rows].min(), values[rows].max())
        texts = (
            number_text(end, 0 if end.is_integer() and abs(end) < 1e15 else None) for end in ends
        )
        classes.append((f"{name} {' to '.join(dict.fromkeys(texts))}", rows))
    return classes


def _own_line(x: Array, y: Array, tone: Any) -> Curve:
    """A group's least-squares line, as far as its points reach."""
    cloud, ends = Moments.of(x, y), np.array([x.min(), x.max()])
    return Curve(ends, cloud.mean_y + cloud.slope * (ends - cloud.mean_x), tone=tone, width=3)
