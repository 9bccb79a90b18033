"""Reads one sheet of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from regression_kit.data.files.dates import clock
from regression_kit.data.files.grid import MAX_BYTES, SAMPLE, Grid, check_cells
from regression_kit.data.files.numbers import Stored, is_number
from regression_kit.data.files.options import Options
from regression_kit.errors import DataError, unknown_name

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 5 * MAX_BYTES
_XLSX_CELL = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^<>]*+(?<!/)>(?!</)""")
_XLS_SIZE = re.compile(rb"(?s)\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0")
_XLSB_SIZE = re.compile(rb"(?s)\x94\x01\x10(.{16})")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?![\w-])([^<>]*+)")


def workbook_grid(content: bytes, name: Any, how: Options) -> Grid:
    try:
        # Calamine sets aside room for every cell up to the last, and ends Python if it cannot.
        cells_so_far = 0
        for rows, columns in _sizes(content):
            cells_so_far += rows * columns
            check_cells(cells_so_far // max(columns, 1), columns)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            load = cache(partial(book.get_sheet_by_name, load_merged_cells=False))
            name = _only_table(book, load, how.notes) if name is None else str(name)
            if name not in book.sheet_names:
                raise unknown_name("sheet", name, book.sheet_names)
            cells = _cells(load(name))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise DataError(
            f"This file cannot be opened as a workbook ({error}). Unzip it if it is an archive, "
            "or save it again as .xlsx or CSV, with no password."
        ) from None
    text = "\n".join("\t".join(row).replace("\n", " ") for row in cells)
    return Grid(text, "\t", how, cells)


def _sizes(content: bytes) -> Iterator[tuple[int, int]]:
    """Each sheet's last filled row and column. The binary formats state them in one record."""
    if not content.startswith(b"PK"):
        yield from (struct.unpack("<4xI2xH", size) for size in _XLS_SIZE.findall(content))
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise DataError(
            f"The workbook unpacks to over {MAX_UNPACKED // 10**6} MB, which is the limit. "
            "Save only the sheet that you need, as CSV."
        )
    for name in archive.namelist():
        if name == "content.xml":
            yield from _ods_sizes(archive.read(name))
        elif "sheet" in name and name.endswith(".bin"):
            sizes = _XLSB_SIZE.findall(archive.read(name), 0, 1000)
            yield from (struct.unpack("<4xI4xI", size) for size in sizes[:1])
        elif "sheet" in name:
            rows, last = 0, (0, b"")
            for cell in _XLSX_CELL.finditer(archive.read(name)):
                rows, last = max(rows, int(cell[2])), max(last, (len(cell[1]), cell[1]))
            yield rows, sum((code - 64) * 26**at for at, code in enumerate(last[1][::-1]))


def _ods_sizes(xml: bytes) -> Iterator[tuple[int, int]]:
    """One tag can stand for a million rows or cells. Empty ones at the end take no room."""
    row = column = rows = columns = 0
    for tag in _ODS_TAG.finditer(xml):
        times = int(said[1]) if (said := re.search(rb"-repeated=.(\d{1,18})", tag[2])) else 1
        if tag[1] == b"-cell":
            column += times
            if b"value-type" in tag[2] or b"formula" in tag[2]:
                rows, columns = row, max(columns, column)
        elif tag[1] == b"-row":
            row, column = row + times, 0
        else:
            yield rows, columns
            row = rows = columns = 0
    yield rows, columns


def _only_table(book: CalamineWorkbook, load: Callable[[str], Any], notes: list[str]) -> str:
    counts = {}  # of the rows with a number
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and (rows := _cells(load(each.name), SAMPLE)):
            counts[each.name] = sum(any(map(is_number, row)) for row in rows)
    if not counts:
        raise DataError("The workbook is empty. Check that it was saved with its data.")
    tables = [name for name in counts if counts[name] > 1] or list(counts)
    if len(tables) > 1:
        raise DataError(
            f"The workbook has data on several sheets: {', '.join(map(repr, tables[:30]))}. "
            f"Choose one, such as sheet={tables[0]!r}."
        )
    if len(counts) > 1:
        notes.append(f"Read the sheet {tables[0]!r}, the only one with rows of numbers.")
    return tables[0]


def _cells(sheet: Any, limit: int | None = None) -> list[list[str]]:
    rows = sheet.to_python(nrows=limit, preserve_errors=True)
    above: list[list[str]] = [[]] * (sheet.start[0] if sheet.start else 0)
    return above + [list(map(_cell, row)) if row.count("") < len(row) else [] for row in rows]


def _cell(value: Any) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() | int():
            return Stored(int(value) if value % 1 == 0 and abs(value) < 2**53 else value)
        case datetime.timedelta():
            return clock(value)
        case CellError():
            return value.value
    return unicodedata.normalize("NFC", str(value).replace("\0", "")).strip()
