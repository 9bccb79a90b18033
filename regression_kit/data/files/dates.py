"""Dates as people write them: 2024-01-31, 31/01/2024, 1/31/24, 31.01.2024 and 31 Jan 2024."""

import datetime
import re
from collections.abc import Callable
from functools import cache
from itertools import takewhile

import pandas as pd

from regression_kit.data.files.grid import Cell
from regression_kit.errors import DataError

ORDERS = ("dmy", "mdy", "ymd")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"((?:{'|'.join(_MONTHS)})[a-z]{{0,6}})\.?"
_DAY, _YEAR = r"(\d\d?)(?:st|nd|rd|th|\.)?", r"(\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_TIME = r"(?:(?:T|,? )(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?)( ?(?:Z|UTC|[-+]\d\d:?\d\d))?)?"
# Each spelling, with the orders in which its three parts are found.
_SPELLINGS = [
    (re.compile(_WEEKDAY + date + _TIME, re.ASCII | re.IGNORECASE).fullmatch, orders)
    for date, orders in [
        (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", ("ymd",)),
        (r"(\d\d?)\.(\d\d?)\.(\d{4})", ("dmy",)),
        (r"(\d\d?)[-/](\d\d?)[-/](\d{4})", ("dmy", "mdy")),
        (r"(\d\d?)[-/](\d\d?)[-/](\d\d)", ORDERS),
        (r"(\d\d)\.(\d\d)\.(\d\d)", ("dmy", "ymd")),
        (rf"{_DAY}[- /]?{_MONTH},?[- /]?{_YEAR}", ("dmy",)),
        (rf"{_MONTH}[- ]{_DAY},?[- ]{_YEAR}", ("mdy",)),
    ]
]


def _parts(text: str) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    for spelling, orders in _SPELLINGS:
        if found := spelling(text):
            return found.groups(""), orders
    return None


def is_date(cell: Cell) -> bool:
    return isinstance(cell, str) and _parts(cell) is not None


@cache
def _year(digits: str) -> int:
    return datetime.datetime.strptime(digits, "%Y" if len(digits) > 2 else "%y").year


def _iso(parts: tuple[str, ...], orders: tuple[str, ...], order: str) -> str | None:
    """The date in the given order, where its spelling allows that; None if there is no such day."""
    if len(orders) > 1 and order not in orders:
        return None
    part = dict(zip(order if order in orders else orders[0], parts, strict=False))
    month = int(part["m"]) if part["m"].isdigit() else _MONTHS.index(part["m"][:3].lower()) + 1
    try:
        day = datetime.date(_year(part["y"]), month, int(part["d"]))
        return f"{day} {parts[3]}{parts[4]}".strip()
    except ValueError:
        return None


def from_day_numbers(name: str, column: pd.Series, notes: list[str]) -> pd.Series:
    """A column called a date, whose numbers are Excel's for 2000 to 2049, has lost its format."""
    named = re.search(r"(?i)(?<![a-z])(date|datum)(?![a-z])", name)
    if not (named and column.dtype.kind in "if" and 36526 <= column.min() <= column.max() < 54789):
        return column
    notes.append(f"The numbers in the column {name!r} were read as a spreadsheet's dates.")
    return pd.to_datetime(column, unit="D", origin="1899-12-30").dt.round("s").dt.as_unit("us")


def read_dates(
    texts: list[str], order: str | None, name: str, line_of: Callable[[str], int]
) -> pd.Series | None:
    """The dates by their text, or None if these are not dates. Times with a zone become UTC."""
    spelt = list(filter(None, takewhile(bool, map(_parts, texts))))
    if not texts or len(spelt) < len(texts):
        return None
    choices = {orders for _, orders in spelt if len(orders) > 1}
    open_orders = [each for each in ORDERS if any(each in orders for orders in choices)]
    # In 31/01/24 the year is taken to be the end that changes less from row to row.
    if len({parts[2] for parts, _ in spelt}) < len({parts[0] for parts, _ in spelt}):
        open_orders = [each for each in open_orders if each != "ymd"]
    readings = {
        each: [_iso(*parts, each) for parts in spelt]
        for each in ([order] if order else open_orders or ["ymd"])
    }
    best = min(readings.values(), key=lambda reading: reading.count(None))
    if order is None and best.count(None) > len(best) / 2:
        return None  # codes such as 20-45-67
    zoned = any(parts[4] for parts, _ in spelt)
    dates = pd.to_datetime(pd.Series(best, texts), format="mixed", errors="coerce", utc=zoned)
    if dates.isna().any():
        text = dates.isna().idxmax()
        raise DataError(
            f"In the column {name!r}, {text!r} on line {line_of(text)} is not a date like the "
            f"others. Correct it, or keep the column as text with text=[{name!r}]."
        )
    sound = {each: reading for each, reading in readings.items() if None not in reading}
    for at, text in enumerate(texts if len(sound) > 1 else []):
        if len({reading[at] for reading in sound.values()}) > 1:
            ways = " or ".join(f'dates="{each}" for {days[at]}' for each, days in sound.items())
            raise DataError(
                f"In the column {name!r}, the order of day and month in {text!r} on line "
                f"{line_of(text)} is not clear. Give {ways}."
            )
    return dates.dt.as_unit("us")
