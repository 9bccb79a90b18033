"""Reads one sheet of an Excel or OpenDocument workbook as rows of cells."""

import io
import unicodedata
import zipfile
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from regression_kit.data.files.grid import MAX_BYTES, Cell, Grid, Rows, check_cells
from regression_kit.data.files.numbers import is_number
from regression_kit.errors import DataError, unknown_name

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 5 * MAX_BYTES


def workbook_grid(content: bytes, sheet: str | None, notes: list[str]) -> Grid:
    try:
        if content.startswith(ZIP):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > MAX_UNPACKED:
                raise DataError(
                    f"The workbook unpacks to over {MAX_UNPACKED // 10**6} MB, which is the limit. "
                    "Save only the sheet that you need, as CSV."
                )
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            if sheet is None:
                return Grid(_rows(_only_table(book, notes)))
            if str(sheet) not in book.sheet_names:
                raise unknown_name("sheet", sheet, book.sheet_names)
            return Grid(_rows(book.get_sheet_by_name(str(sheet), load_merged_cells=False)))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError(
            f"This file cannot be opened as a workbook ({error}). Unzip it if it is an archive, "
            "or save it again as .xlsx or CSV, with no password and no far-off stray cells."
        ) from None


def _only_table(book: CalamineWorkbook, notes: list[str]) -> CalamineSheet:
    sheets = [
        book.get_sheet_by_name(each.name, load_merged_cells=False)
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        raise DataError("The workbook is empty. Check that it was saved with its data.")
    tables = [sheet for sheet in sheets if _has_numbers(sheet)] or sheets
    if len(tables) > 1:
        names = ", ".join(repr(sheet.name) for sheet in tables[:30])
        raise DataError(
            f"The workbook has data on several sheets: {names}. "
            f"Choose one, such as sheet={tables[0].name!r}."
        )
    if len(sheets) > 1:
        notes.append(f"Read the sheet {tables[0].name!r}, the only one with rows of numbers.")
    return tables[0]


def _has_numbers(sheet: CalamineSheet) -> bool:
    return sum(any(map(is_number, row.cells)) for row in _rows(sheet, limit=200)) > 1


def _rows(sheet: CalamineSheet, limit: int | None = None) -> Rows:
    check_cells(sheet.height, sheet.width)
    first = sheet.start[0] + 1 if sheet.start else 1
    values: Any = sheet.to_python(nrows=limit, preserve_errors=True)
    return Rows.of((line, map(_cell, cells)) for line, cells in enumerate(values, first))


def _cell(value: Any) -> Cell:
    match value:
        case bool():
            return str(value).upper()
        case float() | int():
            return int(value) if value % 1 == 0 and abs(value) < 2**53 else value
        case CellError():
            return value.value
    return unicodedata.normalize("NFC", str(value).replace("\0", "")).strip()
