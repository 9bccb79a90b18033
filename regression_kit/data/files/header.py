"""Finds the column names: below any title, in a comment, or spread over two rows."""

import re
from itertools import accumulate, pairwise

from regression_kit.data.files.cells import FLAGGED, YEAR, is_value, is_word
from regression_kit.data.files.grid import Row
from regression_kit.data.files.shape import Shape
from regression_kit.errors import DataError

_ALMOST_VALUE = re.compile(rf"(?i)[<>~].*\d|#.+[!?]|n[./]?d\.?|unknown|{FLAGGED.pattern}")
_PROSE = re.compile(r"(?i)\w (?:of|the|from|in|and|for|by|at|is|are|to|with) \w|: |[.:]$")


def find_header(shape: Shape, comments: list[Row], sep: str, notes: list[str]) -> Row | None:
    """The row of names, or None if the table plainly has none."""
    rows = shape.rows
    data = next((row for row in shape.data if not (_is_remark(row) or shape.is_years(row))), None)
    heads = [row for row in rows[: rows.index(data) if data else None] if shape.could_head(row)]
    worded = [row for row in heads if shape.numeric and not shape.is_units(row)]
    if not worded and (names := _commented(comments, rows[0], sep)):
        notes.append(f"The names were taken from the comment on line {names}.")
        return names
    if sep != " " and worded[1:] and (names := _merged(worded[-2], worded[-1], shape)):
        notes.append(f"The names were put together from lines {names.line} and {names.end}.")
        return names
    # R's table of one column has a single name, above the row numbers.
    counted = len(shape.used) == 2 and [row.label for row in rows[1:3]] == ["1", "2"]
    above = [row for row in heads if 2 * (shape.cover(row) + counted) > len(shape.used)]
    above = [row for row in above if not _is_remark(row)] or above[-1:]
    if data is None:
        return max(above or rows[:1], key=shape.cover)
    if above:
        return _best(above, len(data.cells), shape)
    # Years can be names, and so can the 0, 1, 2 of a table that pandas has saved.
    texts = list(data.filled.values())
    is_run = texts == [str(at) for at in range(len(texts))] or all(map(YEAR.fullmatch, texts))
    if data is rows[0] and not any(map(shape.is_word, texts)) and not (is_run and texts[1:]):
        notes.append("No line has a name for each column, so they are named V1, V2 and so on.")
        return None
    raise DataError(
        f"No line has a name for each column, and line {data} looks like data. If so, give "
        f"header=False{'' if data is rows[0] else f' and skip=range({data.line})'}. If it holds "
        f"the names, give header={data.line}. If its cells are split in the wrong places, give "
        'sep= or decimal=",".'
    )


def _best(above: list[Row], width: int, shape: Shape) -> Row:
    starts = [row.line for row in shape.rows if row.apart and row.line <= above[-1].line]
    above = [row for row in above if row.line >= max(starts, default=0)]  # a gap ends a title
    above[1:] = [row for before, row in pairwise(above) if _could_rival(row, before, shape)]
    rank = {row: (max(row.filled) < width, shape.cover(row)) for row in above}
    best, *rivals = (row for row in above if rank[row] == max(rank.values()))
    if rivals:
        raise DataError(
            f"Both line {best} and line {rivals[0]} could hold the column names. Give "
            f"header={best.line} or header={rivals[0].line}, and list every line below the names "
            f"that is not data, as in skip=[{rivals[0].line}]."
        )
    return best


def _could_rival(row: Row, before: Row, shape: Shape) -> bool:
    """Whether a row may hold names, and not the units, questions or data of the one before."""
    describes = shape.is_units(row) or shape.is_wording(row)
    if describes and shape.cover(row) <= shape.cover(before):
        return False
    wordy = all(is_word(cell) and not _ALMOST_VALUE.fullmatch(cell) for cell in row.filled.values())
    return wordy or shape.is_years(row)


def _is_remark(row: Row) -> bool:
    is_detail = row.label.endswith(":") and not row.filled[max(row.filled)].endswith(":")
    return is_detail or row.is_remark


def _merged(upper: Row, lower: Row, shape: Shape) -> Row | None:
    """Names with gaps or repeats, completed from the headings of their groups above them."""
    ups, lows = ({row.filled.get(at, "") for at in shape.used} for row in (upper, lower))
    is_title = lower.apart or _is_remark(upper) or upper.filled.keys() <= {0, shape.first}
    is_enough = len(shape.used) in (len(lows - {""}), min(len(ups), shape.cover(upper)))
    if is_title or is_enough or not _could_rival(lower, upper, shape):
        return None
    repeats = len(set(lower.filled.values())) < len(lower.filled)
    own = [upper.filled.get(at, "") for at in range(len(lower.cells))]
    groups = list(accumulate(own, lambda left, cell: (cell or left) if repeats else "", initial=""))
    cells = [f"{groups[at + 1]} {name}" if name else own[at] for at, name in enumerate(lower.cells)]
    return Row(upper.line, cells, "\n" * (lower.end - upper.line))


def uncommented(row: Row, sep: str) -> Row:
    first = re.sub(r"^#+(?! of )\s*", "", row.cells[0])
    if sep == " " and first in ("", "%"):
        return Row(row.line, row.cells[1:], re.sub("[#%]", " ", row.text, count=1))
    return Row(row.line, [first or row.cells[0], *row.cells[1:]], row.text)


def _commented(comments: list[Row], data: Row, sep: str) -> Row | None:
    """A last comment holds the names only if it has one for each column, and over that column."""
    last = [uncommented(row, sep) for row in comments if row.text.strip("#% ")][-2:]
    for row in last:
        fits = len(row.cells) == len(data.cells) < 2 * len(row.filled)
        if sep == " " and "  " in row.text.strip():
            pairs = zip(*(re.finditer(r"\S+", each.text) for each in (row, data)), strict=False)
            fits &= all(a.start() <= b.end() + 1 and b.start() <= a.end() + 1 for a, b in pairs)
        elif row is not last[-1] or (_PROSE.search(row.text) and (sep == " " or ", " in row.text)):
            continue
        if fits and not any(map(is_value, row.cells)):
            return row
    return None
