"""What a sample of rows shows about a table, and so what kind of row each is."""

import re
from collections import Counter
from collections.abc import Callable, Container
from itertools import pairwise
from statistics import mode

from regression_kit.data.columns import MISSING
from regression_kit.data.files.cells import YEAR, is_value, is_word
from regression_kit.data.files.grid import Row

_UNIT = re.compile(
    r"(?!\(?n/?a\)?$)(?:[(\[].*[)\]]|[-–%$€£#]|[°º] ?[cf]?|\w{1,5}(?:/\w{1,5})+|[kcmµμn]?m\^?[23²³]"
    r"|[kcdhmµμn]?(?:m|g|l|s|mol|pa|j|w|v|n|hz|cal)|in|ft|lbs?|oz|h|hrs?|min|sec|yrs?|mph|ppm|mmhg"
    r"|ha|k|usd|eur|gbp|units?|percent|inches|feet|miles|pounds|degrees|(?:kilo|centi|milli)?"
    r"(?:met(?:re|er)|gram|lit(?:re|er))s?|(?:second|minute|hour|day|week|month|year)s|deg ?[cf]?)",
    re.IGNORECASE,
)


def _count(rows: list[Row], test: Callable[[str], bool]) -> Counter[int]:
    return Counter(at for row in rows for at, cell in row.filled.items() if test(cell))


class Shape:
    def __init__(self, rows: list[Row], missing: Container[str]) -> None:
        self.rows, self.missing = rows, missing
        data = [row for row in rows if any(map(is_value, row.cells))]
        usual = mode(len(row.cells) for row in reversed(data or rows))
        data = [row for row in data if len(row.cells) == usual]
        values = _count(data, is_value)
        spoilt, words = _count(data, self.is_word), _count(rows, self.is_word)
        # The columns that hold numbers or dates, and those that usually hold something.
        self.numeric = {at for at, n in values.items() if n > spoilt[at] and 3 * n >= words[at]}
        data = data if self.numeric else rows
        self.used = {at for at, n in _count(data, bool).items() if 2 * n >= len(data)}
        self.first = min(self.used, default=0)
        full = [row for row in rows if 2 * len(row.filled) > len(self.used)]
        self.data = [row for row in full if self.values(row) > self.words(row)]

    def is_word(self, cell: str) -> bool:
        return is_word(cell) and cell not in self.missing

    def values(self, row: Row) -> int:
        """How many values the row has in the numeric columns."""
        return sum(is_value(cell) for at, cell in row.filled.items() if at in self.numeric)

    def words(self, row: Row) -> int:
        return sum(self.is_word(cell) for at, cell in row.filled.items() if at in self.numeric)

    def cover(self, row: Row) -> int:
        """How many columns the row would name. That of the row names needs none."""
        return len(self.used & (row.filled.keys() | {self.first}))

    def could_head(self, row: Row) -> bool:
        short = len(row.cells) < len(self.used)
        return short or not self.numeric or self.words(row) > 0 or self.is_years(row)

    def could_be_footnote(self, row: Row) -> bool:
        if row.is_remark:
            return row.label[0] != "#"
        few_values = 2 * sum(map(is_value, row.cells)) < len(row.filled)
        is_sentence = few_values and is_word(row.label) and self.words(row) > 0  # cut at its spaces
        wordy = any(map(is_word, row.cells)) and MISSING.isdisjoint(row.filled.values())
        return bool(self.numeric) and (is_sentence or (wordy and not self.values(row)))

    def is_units(self, row: Row) -> bool:
        over_numbers = not self.numeric.isdisjoint(row.filled) and not self.values(row)
        return over_numbers and all(map(_UNIT.fullmatch, row.filled.values()))

    def is_years(self, row: Row) -> bool:
        """Whether the row's values are a run of years, above values that are not."""
        cells = {at: cell for at, cell in row.filled.items() if is_value(cell)}
        years = sorted({int(cell) for cell in cells.values() if YEAR.fullmatch(cell)})
        steps = {later - year for year, later in pairwise(years)}
        is_run = steps == {1} or (len(years) > 2 and len(steps) == 1) or len(years) > 3
        if not (is_run and all(map(YEAR.fullmatch, cells.values()))):
            return False
        later = [each for each in self.data if each.line > row.line][:20]
        below = [each.filled[at] for each in later for at in cells.keys() & each.filled.keys()]
        return 2 * sum(bool(YEAR.fullmatch(cell)) for cell in below) < len(below)

    def is_wording(self, row: Row) -> bool:
        """A survey's export has its questions under the short names, and then their ids."""
        pair = [each.label for each in self.rows if each.line >= row.line][:2]
        asks = any(re.search(r" .*\?", row.filled.get(at, "")[:500]) for at in self.numeric)
        known = not {"Response ID", "Response Type", "Open-Ended Response"}.isdisjoint(row.cells)
        return ((asks or known) and not self.values(row)) or '"ImportId"' in "".join(pair)
