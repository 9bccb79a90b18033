"""Finds the rows that are totals or means of the others, and so are not data."""

import math
import re
from itertools import takewhile

import pandas as pd

from regression_kit.data.files.cells import SUMMARY, TOTAL
from regression_kit.data.files.grid import Row, name_lines, ways_out
from regression_kit.data.files.numbers import as_python, is_number
from regression_kit.data.files.options import Options
from regression_kit.data.files.shape import Shape
from regression_kit.errors import DataError

_NAMED = SUMMARY.fullmatch
# These are summaries only beside a total or a mean. Alone, Max is somebody's name.
_OTHER = re.compile(r"(?i)(?:m(?:in|ax)(?:imum)?|n|count|var(?:iance)?|range|se)[.:]?").fullmatch


def find_totals(body: list[Row], shape: Shape, how: Options) -> list[Row]:
    """The last rows, if they are called totals or means. Others that may be are asked about."""
    last = list(takewhile(lambda row: _NAMED(row.label) or _OTHER(row.label), body[:0:-1][:20]))
    last = last[::-1] if any(_NAMED(row.label) for row in last) else []
    data = body[: len(body) - len(last)]
    labels = {row.label for row in data}
    _ask([row for row in body if row.label in labels and TOTAL.fullmatch(row.label)], how)
    # A few sparse rows after the table's only empty line are likely to be sums done on the side.
    gaps = [at for at, row in enumerate(data) if row.apart and at]
    table, aside = (data[: gaps[0]], data[gaps[0] :]) if len(gaps) == 1 else (data, [])
    if 0 < len(aside) <= 10 and max(map(shape.values, aside)) < min(map(shape.values, table)):
        _ask(aside, how)
    last = [row for row in last if row.line not in how.keep and row.label not in labels]
    return [row for row in last if any(map(is_number, row.cells))]


def check_totals(totals: list[Row], last: Row, columns: dict[int, pd.Series], how: Options) -> None:
    """Each total must agree with the data, whose last row must not be a sum without a label."""
    _ask([row for row in totals if not _summarises(row, columns)], how)
    how.notes += [f"Left out line {row}, which summarises the rows above it." for row in totals]
    if all(at in columns and _adds_up(columns[at]) for at in last.filled):
        _ask([last], how)


def _ask(rows: list[Row], how: Options) -> None:
    if rows := [row for row in rows if row.line not in how.keep and any(map(is_number, row.cells))]:
        skip, kept = ways_out(rows)
        raise DataError(
            f"Line {name_lines(rows)} may be a total or a summary of other rows. "
            f"Give {skip} if so, or {kept} if it is data."
        )


def _summarises(row: Row, columns: dict[int, pd.Series]) -> bool:
    def agrees(text: str, column: pd.Series) -> bool:
        values = pd.to_numeric(column, errors="coerce").astype(float)
        values = values[values.abs() < math.inf]
        if TOTAL.fullmatch(row.label):
            return math.isclose(float(text), values.sum(), rel_tol=0.005)
        rounding = max(0.5 * 0.1 ** len(text.partition(".")[2]), values.std() / 100)
        return (values.agg(["mean", "median", "std"]) - float(text)).abs().min() <= rounding

    cells = {at: cell for at, cell in row.filled.items() if is_number(cell) and at in columns}
    proofs = [
        any(agrees(as_python(cells[at], m) or "nan", columns[at]) for m in ".,") for at in cells
    ]
    # Average is also a grade, and a single whole number can be near the mean by chance.
    by_chance = row.label.lower() == "average" and " ".join(cells.values()).isdigit()
    return 2 * sum(proofs) > len(proofs) and not by_chance


def _adds_up(column: pd.Series) -> bool:
    if column.dtype.kind not in "if" or len(column) < 6:
        return False
    last, above = column.iloc[-1], column.iloc[:-1]
    return math.inf > last > max(above.max(), 0) and math.isclose(last, above.sum())
