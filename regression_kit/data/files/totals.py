"""Finds the rows that are totals or means of the others, and so are not data."""

import math
from collections.abc import Container, Iterator

import numpy as np

from regression_kit.data.columns import Array
from regression_kit.data.files.cells import AVERAGE, TOTAL
from regression_kit.data.files.grid import Row, Rows, and_more, ways_out
from regression_kit.data.files.numbers import is_number, number
from regression_kit.data.files.spellings import Spellings
from regression_kit.errors import DataError


def without_totals(body: Rows, keep: Container[int], notes: list[str]) -> Rows:
    """Drop last rows that are called totals or means, and are. Ask about any that only may be."""
    end = len(body)
    while end > 1 and (TOTAL(body[end - 1].label) or AVERAGE(body[end - 1].label)):
        end -= 1
    data = body.only(slice(end))
    last = [row for row in body.only(slice(end, None)) if row.line not in keep]
    labels = set(data.labels.tolist()) if last else set()
    last = [row for row in last if row.label not in labels and any(map(is_number, row.cells))]
    proved = [row for row in last[:10] if _summarises(row, data)]  # each is a pass over the data
    doubtful = [row for row in data.labelled(TOTAL) if any(map(is_number, row.cells))]
    doubtful += [row for row in last if row not in proved]
    if end == len(body) > 5 and _adds_up(body[-1], body.only(slice(-1))):
        doubtful.append(body[-1])
    if doubtful := [row for row in doubtful if row.line not in keep]:
        skip, kept = ways_out(doubtful)
        raise DataError(
            f"Line {doubtful[0]}{and_more(doubtful)} may be a total or a summary of other rows. "
            f"Give {skip} if so, or {kept} if it is data."
        )
    notes.extend(f"Left out line {row}, which summarises the rows above it." for row in proved)
    return body.without(proved)


def _readings(rows: Rows, at: int) -> Iterator[tuple[str, Array]]:
    """Each decimal mark in turn, and the numbers that the column then has."""
    spellings = Spellings(rows.column(at))
    for mark in ".,":
        values = spellings.values(mark)
        yield mark, values[np.isfinite(values)]


def _summarises(row: Row, data: Rows) -> bool:
    def agrees(stated: float, values: Array) -> bool:
        if len(values) < 2:
            return False
        averages = [values.mean(), np.median(values), values.std(ddof=1)]
        summaries = [values.sum()] if TOTAL(row.label) else averages
        return any(math.isclose(stated, each, rel_tol=0.005) for each in summaries)

    verdicts = [
        any(agrees(number(cell, mark), values) for mark, values in _readings(data, at))
        for at, cell in row.filled.items()
        if is_number(cell)
    ]
    return 2 * sum(verdicts) > len(verdicts)


def _adds_up(row: Row, data: Rows) -> bool:
    """Whether a row without a label is the sum of those above, as AutoSum leaves it."""
    marks = {}  # with which each cell is greater than the first few above it
    for at, cell in row.filled.items():
        first = _readings(data.only(slice(50)), at)
        marks[at] = [mark for mark, values in first if number(cell, mark) > values.max(initial=0)]
        if not marks[at]:
            return False
    return all(
        any(
            mark in marks[at] and math.isclose(number(cell, mark), values.sum())
            for mark, values in _readings(data, at)
        )
        for at, cell in row.filled.items()
    )
