"""`read_table`: a student's own file, upload or pasted text, as a DataFrame."""

import os
import sys
from collections.abc import Container, Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pandas.api.types import is_integer, is_list_like

from regression_kit.data.files.dates import ORDERS
from regression_kit.data.files.grid import MAX_BYTES
from regression_kit.data.files.layout import lay_out
from regression_kit.data.files.options import Options
from regression_kit.data.files.table import to_table
from regression_kit.data.files.text import decode, text_grid
from regression_kit.data.files.workbook import SIGNATURES, workbook_grid
from regression_kit.data.files.write import is_as_written
from regression_kit.data.options import listed
from regression_kit.errors import DataError


def read_table(
    source: Any,
    *,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    skip: Iterable[int] = (),
    keep: Iterable[int] | Literal["all"] = (),
    dates: Literal["dmy", "mdy", "ymd"] | None = None,
    years_from: int | None = None,
    text: Iterable[str] = (),
    missing: Iterable[str | float] | str | float | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    r"""Read a text table or a workbook from a path, pasted text, bytes, an upload or an open file.

    Most files need no other argument. Where a file can be read in two ways, the error says which
    to give. `header` is the line of the column names, counted from 1, or False if there are none.
    `skip` lists lines to leave out, and `keep` lines that are data though they look otherwise.
    `dates` is the order of day, month and year, and `years_from` the earliest that a two-digit year
    can be. `text` lists columns to leave as text, and `missing` further codes for a missing value.
    What was left out or assumed is printed, unless `quiet`, and kept in `attrs["notes"]`.

    >>> rk.read_table("Pond survey\n\npond;depth\nMill;1,5\nAsh;\nLong;2,25")
    The names are on line 3. The lines above it were left out.
       pond  depth
    0  Mill   1.50
    1   Ash    NaN
    2  Long   2.25
    """
    one_character = isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n'
    for name, value, is_right, wanted in (
        ("sep", sep, one_character, 'one character, such as ",", ";", "\\t" or " "'),
        ("decimal", decimal, str(decimal) in (".", ","), "'.' or ','"),
        ("dates", dates, str(dates) in ORDERS, "'dmy' or 'mdy' or 'ymd'"),
        ("header", header, header is False or is_integer(header), "a line number, or False"),
        ("years_from", years_from, is_integer(years_from), "a year such as 1950"),
    ):
        if value is not None and not is_right:
            raise DataError(f"{name} must be {wanted}, not {value!r}.")
    skipped = _lines("skip", skip)
    kept = range(MAX_BYTES) if isinstance(keep, str) and keep == "all" else _lines("keep", keep)
    codes = None if missing is None else {str(code).strip() for code in listed(missing)}
    how = Options(sep, decimal, header, skipped, kept, dates, years_from, listed(text), codes)

    content = _content(source)
    if len(content) > MAX_BYTES:
        raise DataError(
            f"The file is over {MAX_BYTES // 10**6} MB, which is the limit. Save only the rows and "
            "columns that you need, or read it with pandas."
        )
    if isinstance(content, bytes) and content.startswith(SIGNATURES):
        grid = workbook_grid(content, sheet, how)
    elif sheet is not None:
        raise DataError(f"This is text, not a workbook, so it has no sheets. Remove {sheet=}.")
    else:
        written = content if isinstance(content, str) else decode(content, encoding, how.notes)
        grid = text_grid(written, how)
        if header is None and not skipped and is_as_written(content, grid):
            how.header, how.keep, how.decimal, how.exact = 1, range(MAX_BYTES), ".", True
    table = to_table(grid, lay_out(grid, how), how)
    if how.notes and not how.exact:
        table.attrs["notes"] = list(dict.fromkeys(how.notes))
        if not quiet:
            console = getattr(sys.stdout, "encoding", None) or "utf-8"
            print("\n".join(table.attrs["notes"]).encode(console, "replace").decode(console))
    return table


def _lines(name: str, lines: Any) -> Container[int]:
    if isinstance(lines, range):
        return lines
    numbers: list[Any] = list(lines) if is_list_like(lines) else [None]
    if not all(map(is_integer, numbers)):
        raise DataError(f"{name} must be a list of line numbers, such as [2, 40], not {lines!r}.")
    return set(numbers)


def _content(source: Any) -> str | bytes:
    """At most one byte more than the limit, so that a huge file is refused without being read."""
    match source:
        case str() if "\n" in source or "\r" in source or not source.strip():
            return source
        case str() | os.PathLike():
            return _file_content(source)
        case bytes() | bytearray() | memoryview():
            return bytes(source[: MAX_BYTES + 1])
        case Mapping() if "content" in source:  # one file of an ipywidgets FileUpload
            return _content(source["content"])
        case _ if callable(read := getattr(source, "read", None)):
            try:
                return read(MAX_BYTES + 1)
            except (OSError, ValueError) as error:
                raise DataError(f"The open file cannot be read ({error}). Give its path.") from None
    raise DataError(
        "read_table needs a file's name, pasted text, bytes, one upload or an open file, "
        f"but it was given {type(source).__name__}."
    )


def _file_content(name: str | os.PathLike[str]) -> bytes:
    path = Path(os.path.expanduser(name))
    if "://" in str(name):
        raise DataError(f"{name} is a web address. Download the file, then give its name.")
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        close = get_close_matches(path.name, [each.name for each in path.parent.glob("*")], n=1)
        advice = f"Did you mean {close[0]!r}?" if close else "Put it there, or give its full path."
        raise DataError(
            f"There is no file {path.name!r} in {path.parent.absolute()}. {advice}"
        ) from None
    except (OSError, ValueError) as error:
        raise DataError(f"The file cannot be opened ({error}). Check its name.") from None
