"""Turns rows of cells into a DataFrame whose columns are numbers, dates, truth values or text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regression_kit.data.columns import MISSING
from regression_kit.data.files.cells import TRUTH, unmarked
from regression_kit.data.files.dates import from_day_numbers, read_dates
from regression_kit.data.files.grid import Cell
from regression_kit.data.files.layout import Layout
from regression_kit.data.files.numbers import Numbers, decimal_mark, is_plain
from regression_kit.errors import unknown_name


@dataclass
class _Column:
    name: str
    cells: list[Cell]
    lines: list[int]

    @cached_property
    def line_of(self) -> dict[Cell, int]:
        """The first line of each different cell that is not missing."""
        first: dict[Cell, int] = {}
        for cell, line in zip(self.cells, self.lines, strict=True):
            first.setdefault(cell, line)
        return {cell: line for cell, line in first.items() if cell not in MISSING}

    @cached_property
    def texts(self) -> list[str]:
        return [cell for cell in self.line_of if isinstance(cell, str)]

    def numbers(self) -> Numbers | None:
        """None if the column is mostly words, whose commas and points mean nothing."""
        found = Numbers.among(self.texts, others=len(self.texts) < len(self.line_of))
        words = len(self.texts) - len(found.digits)
        return found if 2 * words <= len(self.line_of) else None

    def as_text(self, plain: dict[str, str]) -> pd.Series:
        shown = {cell: plain.get(str(cell)) or unmarked(str(cell)) for cell in self.line_of}
        return pd.Series([shown.get(cell) for cell in self.cells], dtype="str")

    def as_numbers(self, plain: dict[str, str], notes: list[str]) -> pd.Series:
        if word := next((text for text in self.texts if text not in plain), None):
            notes.append(
                f"The column {self.name!r} was kept as text, because {word[:40]!r} on line "
                f"{self.line_of[word]} is not a number like the others."
            )
            return self.as_text(plain)
        return _numeric([plain.get(c, "nan") if isinstance(c, str) else c for c in self.cells])

    def as_other(self, order: str | None) -> pd.Series:
        if len(self.texts) == len(self.line_of):
            if all(text.lower() in TRUTH for text in self.texts):
                truths = [TRUTH.get(str(cell).lower()) for cell in self.cells]
                return pd.Series(truths, dtype="boolean" if None in truths else bool)
            if (dates := read_dates(self.texts, order, self.name, self.line_of)) is not None:
                return dates.reindex(self.cells).reset_index(drop=True)
        return self.as_text({})


def _numeric(values: list[Cell]) -> pd.Series:
    numbers = np.array(values, object).astype(float)
    whole = all(len(text := str(value)) < 21 and text.lstrip("+-").isdigit() for value in values)
    if whole and np.abs(numbers).max() < 2**63:
        return pd.Series(np.array(values, object).astype(np.int64))
    return pd.Series(numbers)


def to_table(
    layout: Layout,
    sep: str,
    decimal: str | None,
    order: str | None,
    text: list[str],
    notes: list[str],
) -> pd.DataFrame:
    lines = [row.line for row in layout.rows]
    cells = {at: [row.cells[at] for row in layout.rows] for at in range(len(layout.names))}
    cells = {at: each for at, each in cells.items() if layout.names[at] or set(each) != {""}}
    names = _distinct([layout.names[at] for at in cells], notes)
    for name in text:
        if name not in names:
            raise unknown_name("column", name, names)
    columns = {at: _Column(name, cells[at], lines) for at, name in zip(cells, names, strict=True)}
    typed = {at: column for at, column in columns.items() if column.name not in text}
    # Most columns of large files are plain numbers, which need no study cell by cell.
    plain = {at for at, each in typed.items() if decimal != "," and sep and is_plain(each.cells)}
    numbers = {at: each.numbers() for at, each in typed.items() if at not in plain}
    in_file = {mark for found in numbers.values() if found for mark in found.proof()}
    if any("." in str(cell) and cell not in MISSING for at in plain for cell in cells[at]):
        in_file.add(".")

    series, labels = {}, {}
    for at, column in columns.items():
        name, unit = column.name, layout.units.get(at)
        if name in text:
            values = column.as_text({})
        elif at in plain:
            values = _numeric(["nan" if cell in MISSING else cell for cell in column.cells])
        elif found := numbers[at]:
            mark = decimal or decimal_mark(found, in_file, sep, name, column.line_of)
            values, unit = column.as_numbers(found.plain(mark), notes), unit or found.unit
        else:
            values = column.as_other(order)
        series[name] = from_day_numbers(name, values, notes)
        if unit and unit not in name.replace("(", " ").replace(")", " ").split()[1:]:
            labels[name] = f"{name} ({unit})"
    table = pd.DataFrame(series)
    if len(names) > 1 and not layout.names[min(cells)] and any(layout.names):
        table = _with_row_names(table)
    if labels:
        table.attrs["labels"] = labels
    return table


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    """Unnamed columns are V1, V2 and so on, as in R. A name that comes again gains _2."""
    taken, copies, result = set(names), dict.fromkeys(names, 0), []
    for place, given in enumerate(names, 1):
        name = stem = given or f"V{place}"
        copies[stem] = copies.get(stem, 0) + 1
        if copies[stem] > 1 or (not given and stem in taken):
            while name in taken:
                name = f"{stem}_{max(copies[stem], 2)}"
                copies[stem] += name in taken
            notes.append(f"Column {place} is named {name!r}, because {stem!r} is taken.")
        taken.add(name)
        result.append(name)
    return result


def _with_row_names(table: pd.DataFrame) -> pd.DataFrame:
    """An unnamed first column that tells the rows apart is the index, as R and pandas mean it."""
    first = table.iloc[:, 0]
    if first.dtype.kind == "f" or first.hasnans or not first.is_unique:
        return table
    if first.tolist() in ([*range(len(table))], [*range(1, len(table) + 1)]):
        return table.iloc[:, 1:]
    return table.set_index(first.name).rename_axis(None)
