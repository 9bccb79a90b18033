"""A file as rows of cells, before anything is known about what they mean."""

from dataclasses import dataclass
from typing import NamedTuple

from regression_kit.errors import DataError

MAX_BYTES = 100_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 16_384  # as in Excel

Cell = str | float  # Only a workbook has cells that are numbers already.


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet shows it
    cells: list[Cell]

    @property
    def filled(self) -> dict[int, Cell]:
        return {place: cell for place, cell in enumerate(self.cells) if cell != ""}

    def __str__(self) -> str:
        text = " | ".join(map(str, self.cells)).strip(" |")
        return f"{self.line} ({text[:60]!r}{'...' if len(text) > 60 else ''})"


@dataclass
class Grid:
    rows: list[Row]  # without the empty ones
    sep: str = ""  # empty for a workbook
    like_r: bool = False  # R writes no name above its column of row names


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise DataError(
            f"The table has about {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells in {MAX_COLUMNS:,} columns. Save only the part that you need."
        )
