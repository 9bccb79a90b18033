"""Sorts a file's rows into names, units, data, and what is none of these."""

import math
from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from regression_kit.data.columns import MISSING
from regression_kit.data.files.cells import AVERAGE, REMARK, RULE, TOTAL, is_word, unmarked
from regression_kit.data.files.grid import Grid, Row, check_cells
from regression_kit.data.files.header import Shape, find_header
from regression_kit.data.files.numbers import is_number, number
from regression_kit.errors import DataError


@dataclass
class Layout:
    names: list[str]  # empty where a column has none
    units: dict[int, str]
    rows: list[Row]  # each with one cell for each name


def lay_out(
    grid: Grid, header: int | None, skip: Container[int], keep: Container[int], notes: list[str]
) -> Layout:
    rows = [row for row in grid.rows if row.line not in skip and not _is_rule(row)]
    if not rows:
        raise DataError("The file is empty. Check that it was saved with its data.")
    shape = Shape.of([row for row in rows if row.line >= (header or 0)])
    top = find_header(shape) if header is None else _named_row(rows, header)
    body = [row for row in rows if top is None or row.line > top.line]
    if top and top is not rows[0]:
        notes.append(f"The names are on line {top.line}. The lines above it were left out.")
    units = {}
    if top and body and body[0].line not in keep and shape.is_units(body[0]):
        notes.append(f"Line {body[0]} was read as units.")
        units = {at: str(cell).strip("()[]-–") for at, cell in body.pop(0).filled.items()}
    body = _without_remarks(body, top, shape, keep, notes)
    if not body:
        raise DataError(f"There are no rows of data below line {top or rows[0]}. Check the file.")
    names = _names(top, body, grid)
    check_cells(len(body), len(names))
    _square(body, len(names), top or body[0], grid.sep, keep)
    _drop_totals(body, keep, notes)
    return Layout(names, units, body)


def _is_rule(row: Row) -> bool:
    return all(cell == "" or RULE(str(cell)) for cell in row.cells)


def _named_row(rows: list[Row], header: int) -> Row | None:
    top = next((row for row in rows if row.line == header), None)
    if top is None and header is not False:
        raise DataError(
            f"header={header} names a line that is empty, skipped or past the end. Lines are "
            "counted from 1. For a table without names, give header=False."
        )
    return top


def _label(row: Row) -> str:
    return next(str(cell) for cell in row.cells if cell != "")


def _without_remarks(
    body: list[Row], top: Row | None, shape: Shape, keep: Container[int], notes: list[str]
) -> list[Row]:
    """Leave out comments, footnotes, and the names if they come again."""
    names = top.cells if top and shape.numeric else None
    out = {
        row.line
        for row in body
        if row.cells == names or (REMARK(_label(row)) and not shape.tally(row)[0])
    }
    end = len(body)
    while end > 1 and _could_be_footnote(body[end - 1], shape):
        end -= 1
    below = False
    for before, row in zip(body[end - 1 :], body[end:], strict=False):
        below = below or row.line > before.line + 1 or bool(REMARK(_label(row)))
        lone = len(row.filled) == 1 < len(shape.used)
        prose = len(row.cells) == 1 or _label(row)[0] == "*" or _label(row).count(" ") > 3
        if below or (lone and prose):
            out.add(row.line)
    dropped = [row for row in body if row.line in out and row.line not in keep]
    if dropped:
        notes.append(f"Left out as not data: line {dropped[0]}{_and_more(dropped)}.")
    return [row for row in body if row.line not in out or row.line in keep]


def _could_be_footnote(row: Row, shape: Shape) -> bool:
    if REMARK(_label(row)):
        return _label(row)[0] != "#"
    wordy = is_word(_label(row)) and MISSING.isdisjoint(row.filled.values())
    return bool(shape.numeric) and wordy and not shape.tally(row)[0]


def _and_more(rows: list[Row]) -> str:
    return f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""


def _ways_out(rows: list[Row]) -> tuple[str, str]:
    lines = [row.line for row in rows]
    return (f"skip={lines}", f"keep={lines}") if len(lines) <= 20 else ("skip=", 'keep="all"')


def _names(top: Row | None, body: list[Row], grid: Grid) -> list[str]:
    if top is None:
        return [""] * len(body[0].cells)
    names = [unmarked(str(cell).replace("\n", " ")) for cell in top.cells]
    # NumPy writes its names as a comment.
    if names[0] == "#" and len(names) > len(body[0].cells):
        return names[1:]
    if str(top.cells[0]).startswith("# ") and not names[0].startswith("# of"):
        names[0] = names[0][2:]
    one_more = all(len(row.cells) == len(names) + 1 for row in body)
    if grid.like_r and one_more and any(row.cells[-1] != "" for row in body):
        return ["", *names]
    return names


def _square(body: list[Row], width: int, top: Row, sep: str, keep: Container[int]) -> None:
    """Give each row `width` cells. With more or fewer, a value may be in the wrong column."""
    needed = max(top.filled) + 1 if top is not body[0] else width
    uneven = [row for row in body if len(row.cells) != width]
    long = [row for row in uneven if max(row.filled) >= width]
    short = [row for row in uneven if len(row.cells) < min(needed, width) and row.line not in keep]
    if wrong := long or short:
        skip, kept = _ways_out(wrong)
        way_out = (
            f"A value that contains {sep!r} needs quotation marks round it"
            if long
            else f"If it is the last values that are missing, give {kept}"
        )
        if long and width == 1 and sep == ",":
            way_out = 'If the commas are decimal marks, give decimal=","'
        raise DataError(
            f"Line {wrong[0]} has too {'many' if long else 'few'} values: {len(wrong[0].cells)}, "
            f"where line {top.line} has {width}"
            f"{f'; {len(wrong):,} lines are like this' if len(wrong) > 1 else ''}. {way_out}. "
            f"Otherwise correct the file, give {skip} to leave it out, or give sep= if {sep!r} "
            "is not what separates the columns."
        )
    for row in uneven:
        row.cells[:] = (row.cells + [""] * width)[:width]


def _drop_totals(body: list[Row], keep: Container[int], notes: list[str]) -> None:
    """Drop last rows that are called totals or means, and are. Ask about any that only may be."""
    end = len(body)
    while end > 1 and (TOTAL(_label(body[end - 1])) or AVERAGE(_label(body[end - 1]))):
        end -= 1
    data, last = body[:end], [row for row in body[end:] if row.line not in keep]
    labels = {_label(row) for row in data} if last else set()
    last = [row for row in last if _label(row) not in labels and any(map(is_number, row.cells))]
    proved = [row for row in last[:10] if _summarises(row, data)]  # each is a pass over the data
    doubtful = [row for row in data if TOTAL(_label(row)) and any(map(is_number, row.cells))]
    doubtful += [row for row in last if row not in proved]
    if end == len(body) > 5 and _adds_up(body[-1], body[:-1]):
        doubtful.append(body[-1])
    if doubtful := [row for row in doubtful if row.line not in keep]:
        skip, kept = _ways_out(doubtful)
        raise DataError(
            f"Line {doubtful[0]}{_and_more(doubtful)} may be a total or a summary of other rows. "
            f"Give {skip} if so, or {kept} if it is data."
        )
    notes.extend(f"Left out line {row}, which summarises the rows above it." for row in proved)
    body[end:] = [row for row in body[end:] if row not in proved]


def _column(rows: list[Row], at: int, mark: str) -> np.ndarray:
    values = np.array([number(row.cells[at], mark) for row in rows], float)
    return values[np.isfinite(values)]


def _summarises(row: Row, data: list[Row]) -> bool:
    def agrees(at: int, mark: str) -> bool:
        values, stated = _column(data, at, mark), number(row.cells[at], mark)
        if len(values) < 2:
            return False
        averages = [values.mean(), np.median(values), values.std(ddof=1)]
        summaries = [values.sum()] if TOTAL(_label(row)) else averages
        return any(math.isclose(stated, each, rel_tol=0.005) for each in summaries)

    places = [at for at, cell in row.filled.items() if is_number(cell)]
    return 2 * sum(agrees(at, ".") or agrees(at, ",") for at in places) > len(places)


def _adds_up(row: Row, data: list[Row]) -> bool:
    """Whether a row without a label is the sum of those above, as AutoSum leaves it."""

    def is_sum(at: int, mark: str) -> bool:
        stated = number(row.cells[at], mark)
        if not stated > _column(data[:50], at, mark).max(initial=0):
            return False
        return math.isclose(stated, _column(data, at, mark).sum())

    return all(is_sum(at, ".") or is_sum(at, ",") for at in row.filled)
