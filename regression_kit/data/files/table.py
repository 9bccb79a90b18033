"""Turns rows of cells into a DataFrame whose columns are numbers, dates, truth values or text."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regression_kit.data.columns import MISSING
from regression_kit.data.files.cells import TRUTH, unmarked
from regression_kit.data.files.dates import from_day_numbers, read_dates
from regression_kit.data.files.grid import Cell, Cells
from regression_kit.data.files.layout import Layout
from regression_kit.data.files.numbers import Numbers, decimal_mark
from regression_kit.data.files.spellings import Spellings
from regression_kit.errors import unknown_name


@dataclass
class _Column:
    name: str
    cells: Cells
    lines: NDArray[np.intp]

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.cells)

    @cached_property
    def examples(self) -> list[str]:
        return [text for text in self.spellings.examples if text not in MISSING]

    @cached_property
    def different(self) -> list[Cell]:
        return [cell for cell in dict.fromkeys(self.cells.tolist()) if cell not in MISSING]

    def numbers(self) -> Numbers | None:
        """None if the column is mostly words, whose commas and points mean nothing."""
        texts = self.examples
        found = Numbers.among(texts, others=not self.spellings.is_text.all())
        words = set(self.cells[self.spellings.like(set(texts) - found.digits.keys())].tolist())
        return None if words and 2 * len(words) > len(self.different) else found

    def as_text(self) -> pd.Series:
        shown = {cell: unmarked(str(cell)) for cell in self.different}
        return pd.Series(list(map(shown.get, self.cells.tolist())), dtype="str")

    def as_numbers(self, found: Numbers, mark: str, notes: list[str]) -> pd.Series:
        spellings, readable = self.spellings, found.readable(mark)
        plain = spellings.in_python(mark, readable)
        if word := next((text for text in self.examples if text not in readable), None):
            notes.append(
                f"The column {self.name!r} was kept as text, because {word[:40]!r} on line "
                f"{self.line_of(word)} is not a number like the others."
            )
            return self.as_text().mask(spellings.like(readable), plain)
        numbers = plain.astype(float)
        kinds = chain(plain[spellings.firsts], plain[~spellings.is_text])
        whole = all(len(text := str(each)) < 21 and text.lstrip("+-").isdigit() for each in kinds)
        if whole and np.abs(numbers).max() < 2**63:  # which NaN is not
            return pd.Series(plain.astype(np.int64))
        return pd.Series(numbers)

    def as_other(self, order: str | None) -> pd.Series:
        if self.spellings.is_text.all():
            texts, cells = list(map(str, self.different)), self.cells.tolist()
            if all(text.lower() in TRUTH for text in texts):
                truths = [TRUTH.get(cell.lower()) for cell in cells]
                return pd.Series(truths, dtype="boolean" if None in truths else bool)
            if (dates := read_dates(texts, order, self.name, self.line_of)) is not None:
                return dates.reindex(cells).reset_index(drop=True)
        return self.as_text()

    def line_of(self, text: str) -> int:
        return int(self.lines[(self.cells == text).argmax()])


def to_table(
    layout: Layout,
    sep: str,
    decimal: str | None,
    order: str | None,
    text: list[str],
    notes: list[str],
) -> pd.DataFrame:
    lines = layout.rows.lines
    cells = {at: layout.rows.column(at) for at in range(len(layout.names))}
    cells = {at: each for at, each in cells.items() if layout.names[at] or (each != "").any()}
    names = _distinct([layout.names[at] for at in cells], notes)
    for name in text:
        if name not in names:
            raise unknown_name("column", name, names)
    columns = {at: _Column(name, cells[at], lines) for at, name in zip(cells, names, strict=True)}
    numbers = {at: each.numbers() for at, each in columns.items() if each.name not in text}
    in_file = {mark for found in numbers.values() if found for mark in found.proof()}

    series, labels = {}, {}
    for at, column in columns.items():
        name, unit = column.name, layout.units.get(at)
        if name in text:
            values = column.as_text()
        elif found := numbers[at]:
            mark = decimal or decimal_mark(found, in_file, sep, name, column.line_of)
            values, unit = column.as_numbers(found, mark, notes), unit or found.unit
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
