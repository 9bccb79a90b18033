"""Sorts a file's rows into names, units, data, and what is none of these."""

from collections.abc import Collection, Container
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regression_kit.data.columns import MISSING
from regression_kit.data.files.cells import REMARK, RULE, is_word, unmarked
from regression_kit.data.files.grid import Grid, Row, Rows, and_more, check_cells, ways_out
from regression_kit.data.files.header import Shape, find_header
from regression_kit.data.files.totals import without_totals
from regression_kit.errors import DataError


@dataclass
class Layout:
    names: list[str]  # empty where a column has none
    units: dict[int, str]
    rows: Rows


def lay_out(
    grid: Grid, header: int | None, skip: Collection[int], keep: Container[int], notes: list[str]
) -> Layout:
    rows = grid.rows.without(filter(_is_rule, grid.rows.labelled(RULE)))
    if skip:
        rows = rows.only(np.array([line not in skip for line in rows.lines.tolist()], bool))
    if not rows:
        raise DataError("The file is empty. Check that it was saved with its data.")
    shape = Shape.of(rows.only(rows.lines >= (header or 0)))
    top = find_header(shape) if header is None else _named_row(rows, header)
    body = rows.only(rows.lines > (top.line if top else 0))
    if top and top.line > rows[0].line:
        notes.append(f"The names are on line {top.line}. The lines above it were left out.")
    units = {}
    if top and body and body[0].line not in keep and shape.is_units(body[0]):
        notes.append(f"Line {body[0]} was read as units.")
        units = {at: str(cell).strip("()[]-–") for at, cell in body[0].filled.items()}
        body = body.only(slice(1, None))
    body = _without_remarks(body, top, shape, keep, notes)
    if not body:
        raise DataError(f"There are no rows of data below line {top or rows[0]}. Check the file.")
    names = _names(top, body, grid)
    check_cells(len(body), len(names))
    _check_widths(body, len(names), top, grid.sep, keep)
    return Layout(names, units, without_totals(body, keep, notes))


def _is_rule(row: Row) -> bool:
    return all(cell == "" or RULE(str(cell)) for cell in row.cells)


def _named_row(rows: Rows, header: int) -> Row | None:
    top = next(iter(rows.only(rows.lines == header)), None)
    if top is None and header is not False:
        raise DataError(
            f"header={header} names a line that is empty, skipped or past the end. Lines are "
            "counted from 1. For a table without names, give header=False."
        )
    return top


def _without_remarks(
    body: Rows, top: Row | None, shape: Shape, keep: Container[int], notes: list[str]
) -> Rows:
    """Leave out comments, footnotes, and the names if they come again."""
    out = {row.line for row in body.labelled(REMARK) if not shape.tally(row)[0]}
    if top and shape.numeric:
        alike = body.only(body.labels == top.filled[min(top.filled)])
        out |= {row.line for row in alike if row.cells == top.cells}
    end = len(body)
    while end > 1 and _could_be_footnote(body[end - 1], shape):
        end -= 1
    below = False
    for before, row in pairwise(body.only(slice(end - 1, None))):
        below = below or row.line > before.line + 1 or bool(REMARK(row.label))
        lone = len(row.filled) == 1 < len(shape.used)
        prose = len(row.cells) == 1 or row.label[0] == "*" or row.label.count(" ") > 3
        if below or (lone and prose):
            out.add(row.line)
    dropped = body.only(np.isin(body.lines, [line for line in out if line not in keep]))
    if dropped:
        notes.append(f"Left out as not data: line {dropped[0]}{and_more(dropped)}.")
    return body.without(dropped)


def _could_be_footnote(row: Row, shape: Shape) -> bool:
    if REMARK(row.label):
        return row.label[0] != "#"
    wordy = is_word(row.label) and MISSING.isdisjoint(row.filled.values())
    return bool(shape.numeric) and wordy and not shape.tally(row)[0]


def _names(top: Row | None, body: Rows, grid: Grid) -> list[str]:
    if top is None:
        return [""] * len(body[0].cells)
    names = [unmarked(str(cell).replace("\n", " ")) for cell in top.cells]
    # NumPy writes its names as a comment.
    if names[0] == "#" and len(names) > len(body[0].cells):
        return names[1:]
    if str(top.cells[0]).startswith("# ") and not names[0].startswith("# of"):
        names[0] = names[0][2:]
    one_more = (body.lengths == len(names) + 1).all()
    if grid.like_r and one_more and (body.reaches == body.lengths).any():
        return ["", *names]
    return names


def _check_widths(body: Rows, width: int, top: Row | None, sep: str, keep: Container[int]) -> None:
    """With more or fewer cells than `width`, a value may be in the wrong column."""
    needed = min(max(top.filled) + 1, width) if top else width
    long = list(body.only(body.reaches > width))
    short = [row for row in body.only(body.lengths < needed) if row.line not in keep]
    if wrong := long or short:
        skip, kept = ways_out(wrong)
        way_out = (
            f"A value that contains {sep!r} needs quotation marks round it"
            if long
            else f"If it is the last values that are missing, give {kept}"
        )
        if long and width == 1 and sep == ",":
            way_out = 'If the commas are decimal marks, give decimal=","'
        raise DataError(
            f"Line {wrong[0]} has too {'many' if long else 'few'} values: {len(wrong[0].cells)}, "
            f"where line {(top or body[0]).line} has {width}"
            f"{f'; {len(wrong):,} lines are like this' if len(wrong) > 1 else ''}. {way_out}. "
            f"Otherwise correct the file, give {skip} to leave it out, or give sep= if {sep!r} "
            "is not what separates the columns."
        )
