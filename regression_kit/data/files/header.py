"""Finds the row of column names, below any title and above any row of units."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from regression_kit.data.files.cells import REMARK, is_value, is_word
from regression_kit.data.files.grid import Row, Rows
from regression_kit.errors import DataError

_UNIT = re.compile(
    r"(?!n/a$)(?:[(\[].*[)\]]|[-–%$€£#]|[°º] ?[cf]?|\w{1,5}(?:/\w{1,5})+|[kcmµμn]?m\^?[23²³]"
    r"|[kcdmµμn]?(?:m|g|l|s|mol|pa|j|w|v|n|hz|cal)|in|ft|lbs?|oz|h|hrs?|min|sec|yrs?|mph|ppm|mmhg"
    r"|ha|k|usd|eur|gbp|units?|percent|inches|feet|miles|pounds|degrees|(?:kilo|centi|milli)?"
    r"(?:met(?:re|er)|gram|lit(?:re|er))s?|(?:second|minute|hour|day|week|month|year)s)",
    re.IGNORECASE,
).fullmatch
# What people put where a number is lacking. Such a row is data, however wordy.
_STAND_IN = re.compile(r"(?i)[<>~].*\d|#.+[!?]|[-–?]+|n[./]?[ad]\.?|null|unknown|missing").fullmatch


@dataclass
class Shape:
    """What the first rows show about the table."""

    sample: list[Row]
    numeric: set[int]  # the columns that hold numbers or dates
    used: set[int]  # the columns that usually hold something

    @classmethod
    def of(cls, rows: Rows) -> "Shape":
        sample, data = list(rows.only(slice(200))), []
        values, words, spoilt = (Counter[int]() for _ in range(3))
        for row in sample:
            valued = {at for at, cell in row.filled.items() if is_value(cell)}
            wordy = [at for at, c in row.filled.items() if at not in valued and is_word(c)]
            values.update(valued)
            words.update(wordy)
            if valued:
                data.append(row)
                spoilt.update(wordy)
        numeric = {at for at, n in values.items() if n > spoilt[at] and 3 * n >= words[at]}
        data = data if numeric else sample
        counts = Counter(at for row in data for at in row.filled)
        return cls(sample, numeric, {at for at, n in counts.items() if 2 * n >= len(data)})

    def tally(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, the row has in the numeric columns."""
        cells = [cell for at, cell in row.filled.items() if at in self.numeric]
        return sum(map(is_value, cells)), sum(map(is_word, cells))

    def is_data(self, row: Row) -> bool:
        values, words = self.tally(row)
        return values > words and 2 * len(row.filled) > len(self.used) and not _is_remark(row)

    def is_units(self, row: Row) -> bool:
        return self.tally(row)[1] > 0 and all(_UNIT(str(cell)) for cell in row.filled.values())

    def recurs(self, row: Row) -> bool:
        """Whether one of the row's words comes again in its column, as only labels do."""
        below = [each for each in self.sample if each.line > row.line and self.is_data(each)]
        words = {(at, cell) for at, cell in row.filled.items() if is_word(cell)}
        return any(not words.isdisjoint(each.filled.items()) for each in below)

    def cover(self, row: Row) -> int:
        """How many columns the row would name. That of the row names needs none."""
        first = min(self.used, default=0)
        return len(self.used & (row.filled.keys() | {first}))


def _is_remark(row: Row) -> bool:
    first, last = (str(row.cells[end(row.filled)]) for end in (min, max))
    return first == "#" or bool(REMARK(first)) or (first.endswith(":") and not last.endswith(":"))


def find_header(shape: Shape) -> Row | None:
    """The row of names, or None if the table plainly has none."""
    rows = shape.sample
    start = next((at for at, row in enumerate(rows) if shape.is_data(row)), None)
    above = [row for row in rows[:start] if _could_name(row, shape)]
    above = [row for row in above if not _is_remark(row)] or above[-1:]
    if start is None:
        return max(above or rows[:1], key=shape.cover)
    if not above:
        if start == 0 and _is_plainly_data(rows[0], shape):
            return None
        raise DataError(
            f"No line has a name for each column, and line {rows[start]} looks like data. If so, "
            f"give header=False{f' and skip=range({rows[start].line})' if start else ''}. If it "
            f"holds the names, give header={rows[start].line}. If its cells are split in the "
            'wrong places, give sep= or decimal=",".'
        )
    # An empty line parts a title from the table.
    lines = {row.line for row in rows}
    while not lines.issuperset(range(above[0].line, above[-1].line)):
        del above[0]
    above = above[:1] + [
        row
        for before, row in pairwise(above)
        if not (shape.is_units(row) and shape.cover(row) <= shape.cover(before))
        and not shape.recurs(row)
        and not any(is_value(cell) or _STAND_IN(str(cell)) for cell in row.cells)
    ]
    width = len(rows[start].cells)
    rank = {row.line: (max(row.filled) < width, shape.cover(row)) for row in above}
    best, *rivals = (row for row in above if rank[row.line] == max(rank.values()))
    if rivals:
        raise DataError(
            f"Both line {best} and line {rivals[0]} could hold the column names. Give "
            f"header={best.line} or header={rivals[0].line}, and leave out a line that is not data "
            f"with skip=[{rivals[0].line}]."
        )
    return best


def _could_name(row: Row, shape: Shape) -> bool:
    if shape.numeric and not shape.tally(row)[1] and len(row.cells) >= len(shape.used):
        return False
    counted = [each.cells[0] for each in shape.sample[1:3]] == ["1", "2"]
    return (
        len(shape.used) < 2
        or 2 * shape.cover(row) > len(shape.used)
        # R's table of one column has a single name, above the row numbers.
        or (len(shape.used) == 2 and row is shape.sample[0] and counted)
    )


def _is_plainly_data(row: Row, shape: Shape) -> bool:
    if any(map(is_word, row.cells)):
        return shape.recurs(row)
    # Years can be names, and so can the 0, 1, 2 of a table that pandas has saved.
    texts = [str(cell) for cell in row.filled.values()]
    years = all(re.fullmatch(r"(19|20)\d\d", text) for text in texts)
    return len(texts) < 2 or not (years or texts == [str(at) for at in range(len(texts))])
