"""Sorts a file's rows into names, units, data, and what is none of these."""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from regression_kit.data.files.cells import COMMENT, unmarked
from regression_kit.data.files.grid import SAMPLE, Grid, Row, check_cells, name_lines, ways_out
from regression_kit.data.files.header import find_header, uncommented
from regression_kit.data.files.options import Options
from regression_kit.data.files.shape import Shape
from regression_kit.data.files.totals import find_totals
from regression_kit.errors import DataError

_HEADING = re.compile(r"(?i)(?:remarks?|comments?|(?:foot)?notes?|sources?|key|legend):?|\*.+")


class Layout(NamedTuple):
    names: list[str]  # empty where a column has none
    units: dict[int, str]
    lines: np.ndarray  # of all the data
    sample: list[Row]
    totals: list[Row]  # still to be checked against the data
    like_r: bool  # the first column is written as R writes row names


def lay_out(grid: Grid, how: Options) -> Layout:
    rows = [row for row in grid.rows if row.line >= (how.header or 0) and not row.is_rule]
    if how.header and how.header not in [row.line for row in rows[:1]]:
        raise DataError(f"header={how.header} names a line that is empty, skipped or past the end.")
    if not rows:
        raise DataError("The file is empty. Check that it was saved with its data.")
    comments = list(takewhile(lambda row: COMMENT.match(row.text), rows[:-1]))
    shape = Shape(rows[len(comments) :][:SAMPLE], how.missing or ())
    if how.header is None:
        top = find_header(shape, comments, how.sep, how.notes)
    else:
        top = (uncommented(rows[0], how.sep) if comments else rows[0]) if how.header else None
    if grid.rows[0].line < (start := (top or shape.rows[0]).line):
        what = "names are" if top else "data start"
        how.notes.append(f"The {what} on line {start}. The lines above it were left out.")
    body = [row for row in grid.rows if row.line >= (top.end + 1 if top else start)]

    units = {}
    for row in body[:2] if top else ():
        kind = "units" if shape.is_units(row) else "headings" if shape.is_wording(row) else ""
        if not kind or row.line in how.keep:
            break
        how.notes.append(f"Line {body.pop(0)} was read as {kind}.")
        if kind == "units" and (how.sep != " " or len(row.cells) == len(shape.used)):
            units = {at: cell.strip("()[]-–") for at, cell in row.filled.items()}
    # The names may come again, where files were joined.
    unsplit = grid.unsplit[grid.unsplit > start]
    is_names = grid.text[unsplit] == (top.text if top and shape.numeric else None)
    body += [Row(line, top.cells, top.text) for line in unsplit[is_names].tolist() if top]
    body.sort(key=lambda row: row.line)
    again = [row for row in body if top and shape.numeric and row.cells == top.cells]
    out = {*comments, *again, *(row for row in body if row.is_rule), *_remarks(body, shape)}
    if dropped := [row for row in body if row in out and row.line not in how.keep]:
        how.notes.append(f"Left out as not data: line {name_lines(dropped)}.")
    if not (body := [row for row in body if row not in out or row.line in how.keep]):
        raise DataError(f"There are no rows of data below line {top or rows[0]}. Check the file.")

    names = [unmarked(name.replace("\n", " ")) if top else "" for name in (top or body[0]).cells]
    # R's write.table has no name, and its write.csv an empty one, above the row names.
    one_more = all(len(row.cells) == len(names) + 1 for row in body)
    like_r = one_more and (how.sep in " \t" or body[-1].text.startswith('"'))
    names = ["", *names] if like_r and any(row.cells[-1] for row in body) else names
    _check_widths(body, names, top or body[0], how)
    totals = find_totals(body, shape, how)
    body = [row for row in body if row not in totals]
    lines = np.sort(np.append(unsplit[~is_names], [row.line for row in body]))
    names += [""] * (len(body[len(body) // 2].cells) - len(names))  # an unsplit line may fill these
    check_cells(len(lines), len(names))
    like_r |= how.sep == " " or (top or body[0]).text.startswith('""')
    return Layout(names, units, lines, body[:SAMPLE] + body[SAMPLE:][-SAMPLE:], totals, like_r)


def _remarks(body: list[Row], shape: Shape) -> list[Row]:
    """Comments anywhere, and footnotes under the table."""
    remarks = [row for row in body if row.label == "#" or (row.is_remark and not shape.values(row))]
    tail = list(takewhile(shape.could_be_footnote, body[:0:-1]))[::-1]
    for at, row in enumerate(tail):
        lone = len(row.filled) == 1 < len(shape.used)
        headed = len(row.cells) == 1 or _HEADING.fullmatch(row.label)
        stray = shape.words(row) and " " in row.label and (lone or shape.first not in row.filled)
        if row.apart or row.is_remark or stray or (lone and headed):
            return remarks + tail[at:]
        remarks += [row] if lone and row.label.count(" ") > 3 else []
    return remarks


def _check_widths(body: list[Row], names: list[str], top: Row, how: Options) -> None:
    """With more or fewer cells than names, a value may be in the wrong column."""
    needed = max((at + 1 for at, name in enumerate(names) if name), default=len(names))
    long = [row for row in body if max(row.filled) >= len(names)]
    short = [row for row in body if len(row.cells) < needed and row.line not in how.keep]
    if wrong := long or short:
        skip, kept = ways_out(wrong)
        way_out = f"If it is the last values that are missing, give {kept}"
        if long and len(names) == 1 and how.sep == ",":
            way_out = 'If the commas are decimal marks, give decimal=","'
        elif long:
            way_out = f"A value that contains {how.sep!r} needs quotation marks round it"
        raise DataError(
            f"Line {name_lines(wrong)} has too {'many' if long else 'few'} values: "
            f"{len(wrong[0].cells)}, where line {top.line} has {len(names)}. {way_out}. "
            f"Otherwise correct the file, give {skip} to leave it out, or give sep= if {how.sep!r} "
            "is not what separates the columns."
        )
