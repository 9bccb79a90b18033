"""Turns one sheet of an Excel or OpenDocument workbook into text, with tabs between its cells."""

import csv
import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError

from regression_kit.data.files.grid import MAX_BYTES, SAMPLE, check_cells
from regression_kit.data.files.numbers import decimal_mark, is_number, spellings
from regression_kit.data.files.options import Options
from regression_kit.data.files.write import as_text
from regression_kit.errors import DataError, unknown_name

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 5 * MAX_BYTES
_XLSX_CELL = rb"""r=["']%s[^<>]{0,300}+(?<!/)>(?!</)"""  # at this address, and not empty
_XLS_SIZE = re.compile(rb"(?s)\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0")
_XLSB_SIZE = re.compile(rb"(?s)\x94\x01\x10(.{16})")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table-(row|cell)(?![\w-])([^<>]*+)")


def sheet_text(content: bytes, name: str | None, how: Options) -> str:
    try:
        # Calamine sets aside room for every cell up to the last, and ends Python if it cannot.
        sizes = list(_sizes(content))
        widest = max([1, *(width for _, width in sizes)])
        check_cells(sum(height * width for height, width in sizes) // widest, widest)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            rows = _sheet(book, name, how.notes)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise DataError(
            f"This file cannot be opened as a workbook ({error}). Unzip it if it is an archive, "
            "or save it again as .xlsx or CSV, with no password."
        ) from None
    # Real numbers are written with the decimal mark of any that were typed as text.
    lines = {c.strip(): at for at, row in enumerate(rows, 1) for c in row if isinstance(c, str)}

    def where(*texts: str) -> str:
        return " and ".join(f"{text!r} on line {lines[text]}" for text in texts)

    how.sep, how.decimal = "\t", how.decimal or decimal_mark(spellings(lines), set(), "\t", where)
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows([_cell(c, how.decimal) for c in row] for row in rows)
    return text.getvalue()


def _sizes(content: bytes) -> Iterator[tuple[int, int]]:
    """Each sheet's last filled row and column. The binary formats state them in one record."""
    if not content.startswith(b"PK"):
        yield from (struct.unpack("<4xI2xH", size) for size in _XLS_SIZE.findall(content))
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise DataError(f"The workbook unpacks to over {MAX_UNPACKED // 10**6} MB. Save it as CSV.")
    for name in archive.namelist():
        if name == "content.xml":
            yield from map(_ods_size, re.split(rb"<table:table\s", archive.read(name)))
        elif "sheet" in name and name.endswith(".bin"):
            if size := _XLSB_SIZE.search(archive.read(name), 0, 1000):
                yield struct.unpack("<4xI4xI", size[1])
        elif "sheet" in name:
            rows = re.finditer(_XLSX_CELL % rb"[A-Z]++(\d{1,9}+)", xml := archive.read(name))
            letters = set(re.findall(_XLSX_CELL % rb"([A-Z]{1,3})\d", xml))
            columns = (sum((c - 64) * 26**at for at, c in enumerate(w[::-1])) for w in letters)
            yield max((int(row[1]) for row in rows), default=0), max(columns, default=0)


def _ods_size(sheet: bytes) -> tuple[int, int]:
    """One tag can stand for a million rows or cells. Empty ones at the end take no room."""
    row = column = rows = columns = 0
    for tag in _ODS_TAG.finditer(sheet):
        times = int(said[1]) if (said := re.search(rb"-repeated=.(\d{1,18})", tag[2])) else 1
        row, column = (row + times, 0) if tag[1] == b"row" else (row, column + times)
        if b"value-type" in tag[2] or b"formula" in tag[2]:
            rows, columns = row, max(columns, column)
    return rows, columns


def _sheet(book: CalamineWorkbook, name: str | None, notes: list[str]) -> list[list]:
    """The rows of the sheet with this name, or else of the only one with a table."""
    if name is not None and str(name) not in book.sheet_names:
        raise unknown_name("sheet", name, book.sheet_names)
    sheets, tables = dict[str, list](), []
    for each in book.sheet_names if name is None else [str(name)]:
        if (sheet := book.get_sheet_by_name(each, load_merged_cells=False)).start:
            rows = sheet.to_python(preserve_errors=True)
            sheets[each] = [[]] * sheet.start[0] + rows
            if sum(any(is_number(str(cell)) for cell in row) for row in rows[:SAMPLE]) > 1:
                tables.append(each)
    if len(tables := tables or list(sheets)) > 1:
        raise DataError(
            f"The workbook has data on several sheets: {', '.join(map(repr, tables[:30]))}. "
            f"Choose one, such as sheet={tables[0]!r}."
        )
    if len(sheets) > 1:
        notes.append(f"Read the sheet {tables[0]!r}, the only one with rows of numbers.")
    return sheets[tables[0]] if tables else []


def _cell(value: object, mark: str) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0").replace(".", mark)
    # With no line breaks in cells, lines have the numbers of the sheet's rows.
    return value.value if isinstance(value, CellError) else " ".join(as_text(value).splitlines())
