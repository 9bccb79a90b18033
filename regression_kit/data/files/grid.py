"""A file as rows of cells, before anything is known about what they mean."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression_kit.data.columns import Mask
from regression_kit.errors import DataError

MAX_BYTES = 100_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 16_384  # as in Excel

Cell = str | float  # Only a workbook has cells that are numbers already.
Cells = NDArray[np.object_]


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet shows it
    cells: list[Cell]

    @property
    def filled(self) -> dict[int, Cell]:
        return {place: cell for place, cell in enumerate(self.cells) if cell != ""}

    @property
    def label(self) -> str:
        """The first cell that is not empty."""
        return next(str(cell) for cell in self.cells if cell != "")

    def __str__(self) -> str:
        text = " | ".join(map(str, self.cells)).strip(" |")
        return f"{self.line} ({text[:60]!r}{'...' if len(text) > 60 else ''})"


@dataclass(frozen=True)
class Rows:
    """The rows that are not empty. Their cells share one array, since a list for each is slow."""

    cells: Cells  # ends with an empty one
    lines: NDArray[np.intp]
    starts: NDArray[np.intp]
    lengths: NDArray[np.intp]
    reaches: NDArray[np.intp]  # each row's length without the empty cells at its end
    labels: Cells
    worded: Mask  # whether the label starts with something other than a digit

    @classmethod
    def of(cls, numbered: Iterable[tuple[int, Iterable[Cell]]]) -> "Rows":
        lines, edges = [], [0]
        flat: list[Cell] = []
        for line, row in numbered:
            flat += row
            lines.append(line)
            edges.append(len(flat))
        flat.append("")
        cells, cuts = np.fromiter(flat, object, len(flat)), np.array(edges)
        filled = np.flatnonzero(cells != "")
        before = filled.searchsorted(cuts)
        used = np.flatnonzero(np.diff(before))
        starts, first, last = cuts[used], filled[before[used]], filled[before[used + 1] - 1]
        lengths = cuts[used + 1] - starts
        labels, numbers = cells[first], np.array(lines, int)[used]
        worded = ~np.strings.isdigit(labels.astype("U1"))
        return cls(cells, numbers, starts, lengths, last + 1 - starts, labels, worded)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, at: int) -> Row:
        start = self.starts[at]
        return Row(int(self.lines[at]), self.cells[start : start + self.lengths[at]].tolist())

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def only(self, which: slice | NDArray[Any]) -> "Rows":
        by_row = {name: values[which] for name, values in vars(self).items() if name != "cells"}
        return Rows(self.cells, **by_row)

    def without(self, rows: Iterable[Row]) -> "Rows":
        lines = [row.line for row in rows]
        return self.only(~np.isin(self.lines, lines)) if lines else self

    def labelled(self, looks: Callable[[str], object]) -> "Rows":
        """The rows whose label has that look, which must not start with a digit."""
        labels = self.labels[self.worded].tolist()
        alike = {label for label in set(labels) if looks(str(label))}
        found = [label in alike for label in labels] if alike else slice(0)
        return self.only(np.flatnonzero(self.worded)[found])

    def column(self, at: int) -> Cells:
        """Empty where a row is too short."""
        return self.cells[np.where(at < self.lengths, self.starts + at, -1)]


@dataclass
class Grid:
    rows: Rows
    sep: str = ""  # empty for a workbook
    like_r: bool = False  # R writes no name above its column of row names


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise DataError(
            f"The table has about {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells in {MAX_COLUMNS:,} columns. Save only the part that you need."
        )


def and_more(rows: Sized) -> str:
    return f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""


def ways_out(rows: list[Row]) -> tuple[str, str]:
    lines = [row.line for row in rows]
    return (f"skip={lines}", f"keep={lines}") if len(lines) <= 20 else ("skip=", 'keep="all"')
