"""Has pandas read the lines of data, and names the columns."""

import re
from collections import Counter

import pandas as pd

from regression_kit.data.columns import MISSING
from regression_kit.data.files.column import Column, without_codes
from regression_kit.data.files.grid import Grid
from regression_kit.data.files.layout import Layout
from regression_kit.data.files.numbers import proofs
from regression_kit.data.files.options import Options
from regression_kit.data.files.totals import check_totals
from regression_kit.errors import unknown_name


def to_table(grid: Grid, layout: Layout, how: Options) -> pd.DataFrame:
    names = _distinct(layout.names, how.notes)
    for name in how.text:
        if name not in names:
            raise unknown_name("column", name, names)
    cells, in_file = _cells(grid, layout, [name in how.text for name in names], how.decimal)
    cells = {at: c for at, c in cells.items() if layout.names[at] or (c.dropna() != "").any()}
    unread = [at for at in cells if cells[at].dtype == object]
    columns = {at: Column(names[at], cells[at], layout.lines, how) for at in unread}
    in_file.update(*(proofs(set(each.examples)) for each in columns.values()))
    cells |= {at: column.read(in_file, grid.sep) for at, column in columns.items()}
    cells = {at: without_codes(names[at], values, how) for at, values in cells.items()}
    check_totals(layout.totals, layout.sample[-1], cells, how)
    table = pd.DataFrame({names[at]: values for at, values in cells.items()})
    if len(cells) > 1 and not layout.names[min(cells)] and any(layout.names):
        table = _with_row_names(table, layout.like_r, how)
    for at in cells:
        unit = layout.units.get(at) or (at in columns and columns[at].unit)
        if unit and unit not in re.split(r"[ ()]", names[at])[1:]:
            table.attrs.setdefault("labels", {})[names[at]] = f"{names[at]} ({unit})"
    return table


def _cells(grid: Grid, layout: Layout, texts: list[bool], decimal: str | None) -> tuple[dict, set]:
    """Columns of plain numbers as pandas reads them, and the rest as text; and the mark proved."""
    places, mark = range(len(texts)), decimal or ("," if grid.sep == ";" else ".")
    is_plain = re.compile(rf"-?\d*+[{mark}]?\d*+(?:[eE][-+]?\d+)?").fullmatch
    samples = [{row.filled.get(at, "") for row in layout.sample} - MISSING for at in places]
    plain = {at for at in places if not texts[at] and all(map(is_plain, samples[at]))}
    others, absent = dict.fromkeys({*places} - plain, object), dict.fromkeys(plain, MISSING)
    cells = grid.read(layout.lines, places, dtype=others, na_values=absent, decimal=mark)
    read = {at for at in plain if cells[at].dtype.kind in "if"}
    proved = {mark for at in read if decimal or proofs(samples[at])}
    # Further down there may be a word, or a 1.200 that could be either.
    doubts = {at for at in read if not proved and cells[at].dtype.kind == "f"}
    if (again := sorted(plain - read | doubts)) and not grid.cells:
        cells |= grid.read(layout.lines, again, dtype=object)
    return cells, proved


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    """Unnamed columns are V1, V2 and so on, as in R. A name that comes again gains _2."""
    given, taken, copies = set(names), dict[str, int](), Counter[str]()
    for place, own in enumerate(names, 1):
        name = stem = own or f"V{place}"
        while name in taken or (name != own and name in given):
            copies[stem] += 1
            name = f"{stem}_{copies[stem] + 1}"
        if name != stem:
            notes.append(f"Column {place} is named {name!r}, because {stem!r} is taken.")
        taken[name] = place
    return list(taken)


def _with_row_names(table: pd.DataFrame, like_r: bool, how: Options) -> pd.DataFrame:
    """An unnamed first column is the index if it holds row names. Other numbers may be data."""
    first = table.iloc[:, 0]
    whole = first.dtype.kind == "i" and not how.exact
    if whole and (first == first.index + int(like_r and first[0] == 1)).all():
        how.notes.append("The first column has no name and only counts the rows. It was left out.")
        return table.iloc[:, 1:]
    named = first.dtype == "str" or (whole and like_r and not first.between(1800, 2099).all())
    if how.exact or (named and first.is_unique and not first.hasnans):
        how.notes.append("The first column has no name, so it was read as the names of the rows.")
        return table.set_index(first.name).rename_axis(None)
    how.notes.append(f"The first column has no name, so it is named {first.name!r}.")
    return table
