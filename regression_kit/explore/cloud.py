"""Points that can be edited. An edit makes a new cloud, so that undo only has to keep the old."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regression_kit.data.design import design_of
from regression_kit.data.formula import Formula
from regression_kit.data.frame import Frame
from regression_kit.data.pair import Pair
from regression_kit.data.times import looks_like_year
from regression_kit.errors import DataError
from regression_kit.explore.rows import plain_label
from regression_kit.models.lm import LinearFit
from regression_kit.scenes import Axis, Line, clear_of
from regression_kit.stats.moments import Array, Moments

FEWEST = 2
ROOM = 0.16  # of the range, spare at each end of an axis, to drag into


@dataclass(frozen=True, eq=False)
class Cloud:
    """`ids` are positions in `source`, and count on past its end for added points."""

    source: Pair
    ids: NDArray[np.int64]
    x: Array
    y: Array

    @classmethod
    def of(cls, source: Pair) -> Self:
        return cls(source, np.arange(len(source.x)), source.x, source.y)

    def __len__(self) -> int:
        return len(self.ids)

    def moved(self, place: int, x: float, y: float) -> Self:
        if (x, y) == (self.x[place], self.y[place]):
            return self
        moved = replace(self, x=self.x.copy(), y=self.y.copy())
        moved.x[place], moved.y[place] = x, y
        return moved

    def added(self, x: float, y: float) -> Self:
        ids = np.append(self.ids, max(self.ids[-1] + 1, len(self.source.x)))
        return replace(self, ids=ids, x=np.append(self.x, x), y=np.append(self.y, y))

    def removed(self, place: int) -> Self:
        if len(self) <= FEWEST:
            raise DataError(f"A line needs {FEWEST} points, so these two must stay.")
        return self.only(np.arange(len(self)) != place)

    def only(self, kept: NDArray[np.bool_]) -> Self:
        return replace(self, ids=self.ids[kept], x=self.x[kept], y=self.y[kept])

    @cached_property
    def moments(self) -> Moments:
        return Moments.of(self.x, self.y)

    def without(self, place: int) -> Moments:
        """The moments of the other points."""
        return Moments.of(np.delete(self.x, place), np.delete(self.y, place))

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """Axes that stay as they began, unless code has put a point outside them."""
        source = self.source
        return (
            Axis.around(source.x, source.x_label, pad=ROOM).widened(self.x),
            Axis.around(source.y, source.y_label, pad=ROOM).widened(self.y),
        )

    def line(self, label: str = "") -> Line:
        """The least-squares line, with its label clear of the points."""
        line = Line(self.moments.mean_x, self.moments.mean_y, self.moments.slope, label=label)
        return clear_of(line, self.axes, self.x, self.y) if label else line

    @cached_property
    def _first_labels(self) -> pd.Index:
        """Rows go by their labels, or by their positions where a label stands twice."""
        index = self.source.index
        return index.to_flat_index() if index.is_unique else pd.RangeIndex(len(index))

    @cached_property
    def index(self) -> pd.Index:
        first = self._first_labels
        new = self.ids[self.ids >= len(first)] - len(first) + 1
        kept = first[self.ids[: len(self) - len(new)]]
        if not len(new):
            return kept
        numbered = pd.api.types.is_integer_dtype(first)
        labels = first.max() + new if numbered else [f"added {count}" for count in new]
        return kept.append(pd.Index(labels, name=first.name))

    def place_of(self, row: Hashable) -> int:
        (place,) = self.index.get_indexer([row])
        if place >= 0:
            return int(place)
        labels = list(map(plain_label, self.index))
        if row not in labels:
            some = ", ".join(map(repr, labels[:5]))
            raise DataError(f"There is no row {row!r}. Rows go by their labels: {some}, ...")
        return labels.index(row)

    def label_in_code(self, place: int) -> Hashable:
        """A point's label once `edits` have been made afresh, which leaves no gaps among ids."""
        size = len(self.source.x)
        added = self.ids >= size
        ids = np.where(added, size + np.cumsum(added) - 1, self.ids)
        return plain_label(replace(self, ids=ids).index[[place]].tolist()[0])

    @property
    def columns(self) -> tuple[str, str]:
        x, y = self.source.variables
        return x.heading, y.heading

    def refuse_year(self, name: str, value: float, side: int = 0) -> None:
        """Places among dates are in days, so 2012 would be a day in 1975. `side` is 1 for y."""
        column = self.columns[side]
        is_year = looks_like_year(value, self.source.frame.clocks.get(column)) and value % 1 == 0
        if is_year and not self.axes[side].holds([value]):
            start = (datetime.date(int(value), 1, 1) - datetime.date(1970, 1, 1)).days
            raise DataError(
                f"{name}={value:g} looks like a year, but {column} holds dates, which are counted "
                f"in days since 1970-01-01. That year starts at {start}."
            )

    def table(self) -> pd.DataFrame:
        """The points, beside the other columns of the table that they came from."""
        source, table = self.source, self.source.table
        values = dict(zip(source.variables, (self.x, self.y), strict=True))
        points = source.frame.table_of(values, self.index)
        # The columns behind a term such as log(y) would no longer agree with a dragged point.
        if table is None or not set(self.columns) <= set(table.columns):
            return points
        table = table.reset_index(drop=True).reindex(self.ids).set_axis(self.index)
        for name in self.columns:
            if table[name].tolist() != points[name].tolist():
                table[name] = points[name]  # an untouched column of whole numbers stays one
        table.attrs["labels"] = table.attrs.get("labels", {}) | points.attrs["labels"]
        return table

    def frame(self, x_term: str = "{}", y_term: str = "{}", *, back: bool = False) -> Frame:
        """The points as a model's input, which predicts as the source's formula would.

        A term such as "log({})" is applied to each variable. `back` predicts x from y.
        """
        sides = list(zip(self.source.variables, (self.x, self.y), strict=True))
        values = dict(sides[::-1] if back else sides)
        x, y = values
        model = Formula(y.inside(y_term), ((x.inside(x_term),),))
        return self.source.frame.edited(model, values, self.index)

    def fit(self, x_term: str = "{}", y_term: str = "{}", *, back: bool = False) -> LinearFit:
        return LinearFit(design_of(self.frame(x_term, y_term, back=back)))

    @cached_property
    def edits(self) -> list[tuple[str, str]]:
        """The methods and their arguments that lead here from the source."""
        source, labels = self.source, self._first_labels
        ids = self.ids[self.ids < len(labels)]
        x, y = self.x[: len(ids)], self.y[: len(ids)]
        moved = np.flatnonzero((x != source.x[ids]) | (y != source.y[ids]))
        gone = np.ones(len(labels), bool)
        gone[ids] = False

        def at(place: int | np.integer) -> str:
            return f"x={float(self.x[place])!r}, y={float(self.y[place])!r}"

        def written(rows: pd.Index) -> list[str]:
            return [repr(plain_label(row)) for row in rows]

        rows = written(labels[ids[moved]])
        return [
            *(("move", f"{row}, {at(place)}") for row, place in zip(rows, moved, strict=True)),
            *(("add", at(place)) for place in range(len(ids), len(self))),
            *(("remove", row) for row in written(labels[gone])),
        ]
