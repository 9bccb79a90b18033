"""One column's cells as numbers, dates, times, truth values or text."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data.columns import MISSING
from regression_kit.data.files import numbers
from regression_kit.data.files.cells import FLAGGED, STAND_IN, TRUTH, YEAR, is_value, unmarked
from regression_kit.data.files.dates import read_dates
from regression_kit.data.files.grid import SAMPLE
from regression_kit.data.files.options import Options

_NINES = re.compile(r"-(?:99+(?:\.9+)?|[09]\.99+)")


class Column:
    """Each different cell is studied once."""

    def __init__(self, name: str, cells: pd.Series, lines: Any, how: Options) -> None:
        self.name, self.lines, self.how, self.unit = name, lines, how, ""
        self.codes, different = pd.factorize(cells.to_numpy())
        given = MISSING | (how.missing or set())
        texts = (cell if isinstance(cell, numbers.Stored) else cell.strip() for cell in different)
        self.texts = {code: text for code, text in enumerate(texts) if text not in given}
        if not how.exact and name not in how.text:
            self._drop_signs(full=len(self.texts) == len(different))
        self.is_numeric = name not in how.text and _mostly(numbers.is_number, self.texts.values())
        self.examples = numbers.spellings(list(self.texts.values())) if self.is_numeric else []

    def _drop_signs(self, full: bool) -> None:
        """Flags beside the numbers of a year, and signs such as *** in place of a number."""
        yearly = YEAR.match(self.name)
        for code, text in self.texts.items() if yearly else ():
            if flagged := FLAGGED.fullmatch(text):
                self.texts[code] = flagged[1]
                self.how.notes.append("Flags after numbers, such as p, were left out.")
        signs = {code: text for code, text in self.texts.items() if STAND_IN.fullmatch(text)}
        rest = [text for code, text in self.texts.items() if code not in signs]
        lacking = _mostly(is_value, rest) if rest else yearly or (full and len(signs) == 1)
        for code, text in signs.items():
            if lacking or text in ("n/a", "#NULL!"):
                self.how.notes.append(f"{text[:40]!r} was read as a missing value.")
                del self.texts[code]

    def where(self, *texts: str) -> str:
        codes = {text: code for code, text in reversed(self.texts.items())}
        lines = [self.lines[(self.codes == codes[text]).argmax()] for text in texts]
        found = (f"{text[:40]!r} on line {line}" for text, line in zip(texts, lines, strict=True))
        return f"In the column {self.name!r}, {' and '.join(found)}"

    def read(self, in_file: set[str], sep: str) -> pd.Series:
        """`in_file` are the decimal marks that the file's columns prove."""
        values = self._values(list(self.texts.values()), in_file, sep).set_axis(list(self.texts))
        values = values.reindex(self.codes).reset_index(drop=True)
        return values.astype(bool) if values.dtype == "boolean" and not values.hasnans else values

    def _values(self, texts: list[str], in_file: set[str], sep: str) -> pd.Series:
        odd = ""
        if self.is_numeric:
            examples = list(dict.fromkeys(self.examples))
            mark = self.how.decimal or numbers.decimal_mark(examples, in_file, sep, self.where)
            plain, self.unit = numbers.read_numbers(texts, self.examples, mark)
            if all(plain):
                with suppress(ValueError, OverflowError):
                    return pd.Series(np.array(plain, np.int64))
                return pd.Series(list(map(float, plain)))
            odd = texts[plain.index("")]
            texts = [number or text for number, text in zip(plain, texts, strict=True)]
        elif self.name not in self.how.text:
            if all(text.lower() in TRUTH for text in texts):
                return pd.Series([TRUTH[text.lower()] for text in texts], dtype="boolean")
            if (dates := read_dates(texts, self.how, self.where)) is not None:
                return dates.dt.as_unit("us")
            odd = min(texts, key=is_value) if texts[1:] and _mostly(is_value, texts) else ""
        if odd:
            self.how.notes.append(
                f"{self.where(odd)} is not like the other values, so the column was kept as text. "
                f"If it means that there is no value, give missing=[{odd[:40]!r}]."
            )
        return pd.Series([unmarked(str(text)) for text in texts], dtype="str")


def _mostly(test: Callable[[str], bool], texts: Collection[str]) -> bool:
    return 2 * sum(map(test, islice(texts, SAMPLE))) >= min(len(texts), SAMPLE)


def without_codes(name: str, column: pd.Series, how: Options) -> pd.Series:
    """Numbers that stand for something else: a missing value, or a date that lost its format."""
    if column.dtype.kind not in "if" or not column.count():
        return column
    if how.missing is not None:
        codes = [
            numbers.as_python(code, ".") or numbers.as_python(code, ",") for code in how.missing
        ]
        column = column.mask(column.isin([float(code) for code in codes if code]))
    elif not how.exact and _NINES.fullmatch(text := f"{(code := column.min()):.12g}"):
        rest = column[column > code]
        stands_out = rest.min() >= 0 or rest.min() - code > 2 * (rest.max() - rest.min())
        if stands_out and (code <= -99 or (column == code).sum() > 1):
            how.notes.append(f"{text} was read as a missing value. If it is real, give missing=[].")
            column = column.mask(column == code)
    dated = re.search(r"(?i)(?<![a-z])(date|datum)(?![a-z])", name) and not how.exact
    if not (dated and 36526 <= column.min() <= column.max() < 54789):  # Excel's 2000 to 2049
        return column
    how.notes.append(f"The numbers in the column {name!r} were read as a spreadsheet's dates.")
    return pd.to_datetime(column, unit="D", origin="1899-12-30").dt.round("s").dt.as_unit("us")
