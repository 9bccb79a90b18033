"""`read_table`: a student's own file, upload or pasted text, as a DataFrame."""

import os
import re
import sys
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import IO, Any, Literal

import pandas as pd

from regression_kit.data.files.dates import ORDERS
from regression_kit.data.files.grid import MAX_BYTES
from regression_kit.data.files.layout import lay_out
from regression_kit.data.files.options import Options
from regression_kit.data.files.table import to_table
from regression_kit.data.files.text import decode, text_grid
from regression_kit.data.files.workbook import SIGNATURES, sheet_text
from regression_kit.data.files.write import is_as_written
from regression_kit.data.options import choice, listed, whole
from regression_kit.errors import DataError, unknown_name


def read_table(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview | IO | Mapping[str, Any],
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
    r"""Read a text table or a workbook. If it can be read in two ways, the error says what to give.

    Parameters
    ----------
    source : str, Path, bytes, open file or dict
        A path, pasted text, a file's content, or one file of an ipywidgets `FileUpload`.
    sep, decimal, encoding, sheet : str, optional
        What separates the columns, the decimal mark, the text's encoding, and the sheet to read.
    header : int or False, optional
        The line of the column names, counted from 1, or False if there are none.
    skip, keep : list of int
        Lines to leave out, and lines (or "all") that are data though they look otherwise.
    dates : {"dmy", "mdy", "ymd"}, optional
        The order of day, month and year.
    years_from : int, optional
        The earliest that a two-digit year can be.
    text, missing : list, optional
        Columns to leave as text, and further words or numbers that mean a missing value.
    quiet : bool, default False
        Whether to keep the notes off the screen.

    Returns
    -------
    DataFrame
        What was left out or assumed is printed, and kept in its `attrs["notes"]`.

    Examples
    --------
    >>> rk.read_table("Pond survey\n\npond;depth\nMill;1,5\nAsh;\nLong;2,25")
    The names are on line 3. The lines above it were left out.
       pond  depth
    0  Mill   1.50
    1   Ash    NaN
    2  Long   2.25
    """
    if sep is not None and not (isinstance(sep, str) and re.fullmatch(r'[^"\r\n]', sep)):
        raise DataError(f'sep must be one character, such as ",", ";", "\\t" or " ", not {sep!r}.')
    if header is not None and header is not False:
        header = whole("header, a line number counted from 1 (or False),", header, 1, MAX_BYTES)
    decimal = None if decimal is None else choice("decimal", decimal, (".", ","))
    order = None if dates is None else choice("dates", dates, ORDERS)
    years_from = None if years_from is None else whole("years_from, a year,", years_from, 1, 9900)
    skipped = _lines("skip", skip)
    kept = range(MAX_BYTES) if isinstance(keep, str) and keep == "all" else _lines("keep", keep)
    codes = None if missing is None else {str(code).strip() for code in listed(missing)}
    how = Options(sep or "", decimal, header, skipped, kept, order, years_from, listed(text), codes)

    if len(content := _content(source)) > MAX_BYTES:
        raise DataError(f"The file is over {MAX_BYTES // 10**6} MB. Save only the part you need.")
    if isinstance(content, bytes) and content.startswith(SIGNATURES):
        content = sheet_text(content, sheet, how)
    elif sheet is not None:
        raise DataError(f"This is text, not a workbook, so it has no sheets. Remove {sheet=}.")
    written = content if isinstance(content, str) else decode(content, encoding, how.notes)
    grid = text_grid(written, how)
    if header is None and not skipped and is_as_written(content, grid):
        how.header, how.keep, how.decimal, how.exact = 1, range(MAX_BYTES), ".", True
    table = to_table(grid, lay_out(grid, how), how)
    if decimal is None and how.sep != ";" and (cell := how.marks.get(",")):
        how.notes.append(f'The comma in {cell!r} was read as a decimal. If not, give decimal=".".')
    if how.notes and not how.exact:
        table.attrs["notes"] = list(dict.fromkeys(how.notes))
        if not quiet:
            console = getattr(sys.stdout, "encoding", None) or "utf-8"
            print("\n".join(table.attrs["notes"]).encode(console, "replace").decode(console))
    return table


def _lines(name: str, lines: Any) -> Container[int]:
    if not pd.api.types.is_list_like(lines):
        raise DataError(f"{name} must be a list of line numbers, such as [2, 40], not {lines!r}.")
    return lines if isinstance(lines, range) else {whole(name, at, 0, MAX_BYTES) for at in lines}


def _content(source: Any) -> str | bytes:
    """At most one byte more than the limit, so that a huge file is refused without being read."""
    if isinstance(source, Mapping):  # one file of an ipywidgets FileUpload
        source = source.get("content", source)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source[: MAX_BYTES + 1])
    if isinstance(source, str) and ("\n" in source or "\r" in source or not source.strip()):
        return source
    if isinstance(source, str) and "://" in source:
        raise DataError(f"{source} is a web address. Download the file, then give its name.")
    try:
        if callable(getattr(source, "read", None)):
            return source.read(MAX_BYTES + 1)
        with (path := Path(os.path.expanduser(source))).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        others = sorted(each.name for each in path.parent.glob("[!.]*")) or ["none"]
        raise unknown_name(f"file in {path.parent.absolute()}", path.name, others) from None
    except (OSError, TypeError, ValueError) as error:
        raise DataError(
            f"The file cannot be opened ({error}). Give its path, pasted text, bytes or one upload."
        ) from None
