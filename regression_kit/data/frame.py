"""From either way of calling, a formula or x= and y=, to variables on the complete rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data import keywords
from regression_kit.data.columns import (
    Array,
    Column,
    Labels,
    Mask,
    aligned,
    as_numbers,
    as_table,
    check_size,
    column_of,
    is_missing,
    label,
    level_out,
    name_rows,
    read_column,
)
from regression_kit.data.evaluation import Evaluation
from regression_kit.data.expression import Expression
from regression_kit.data.formula import Formula, parse
from regression_kit.errors import DataError

_WAYS = "Give a formula and a table, like ('y ~ x', data), or name both x= and y=."
_WEIGHTS = "the weights"


@dataclass(frozen=True, eq=False)
class Frame:
    """The value of each variable of a formula, in the rows that have all their columns."""

    formula: Formula
    given: tuple[Expression, ...]  # what a partial correlation holds fixed
    values: dict[str, Column]
    weights: Array | None
    index: pd.Index
    notes: list[str]
    source: pd.DataFrame | None
    used: Mask  # which rows of the source
    needed: list[str]  # the columns behind the predictors
    dated: frozenset[str]  # the columns that held dates or times
    memory: dict[Any, Any]

    @cached_property
    def table(self) -> pd.DataFrame | None:
        return None if self.source is None else self.source[self.used]

    def label(self, variable: Expression) -> str:
        text = variable.label(lambda column: label(self.source, column))
        return f"{text} (days)" if variable.columns[0] in self.dated else text

    def numbers(self, variable: Expression, way_out: str = "") -> Array:
        """A variable that must be one column of numbers."""
        values = as_numbers(self.values[variable.name], variable.name, self.index, way_out)
        if values.ndim > 1:
            raise DataError(f"{variable.name} makes several columns, but one is needed here.")
        if isinstance(self.values[variable.name], Labels):
            check_size(values, variable.name, self.index)
        return values

    def new_rows(self, new: Any) -> tuple[pd.Index, dict[str, Column], Mask]:
        """The index of some new rows, their predictors, and which rows are complete."""
        index, raw = _new_columns(new, self.needed)
        columns, used, dated = _read(raw, index, [])
        for name, column in columns.items():
            if name in dated - self.dated:
                raise DataError(f"The new {name} holds dates or times, but the fit used numbers.")
            if name in self.dated and isinstance(column, Labels):
                raise DataError(f"Give the new {name} as dates, like pd.to_datetime('2024-05-31').")
        values = {
            each.name: Evaluation(each, columns, index, used, self.memory).run()
            for each in self.formula.predictors
        }
        return index, values, used


def frame(
    formula: Any,
    data: Any,
    x: Any,
    y: Any,
    weights: Any = None,
    given: Any = None,
    at_least: int = 1,
) -> Frame:
    """Check the input of a model, and leave out the rows that have a missing value."""
    by_formula = isinstance(formula, str) and x is None and y is None
    if not by_formula and (formula is not None or x is None or y is None):
        raise DataError(_WAYS)
    # A shallow copy is enough to keep later edits of the caller's table out of `Frame.table`.
    table = as_table(data).copy(deep=False) if by_formula or data is not None else None
    model, raw = _by_formula(formula, table) if by_formula else _by_keywords(table, x, y)
    needed = [name for each in model.predictors for name in each.columns if name in raw]
    fixed = {} if given is None else keywords.by_name(keywords.one_or_more(table, given, "given"))
    if twice := [name for name in fixed if name in raw]:
        raise DataError(f"{twice[0]} cannot be both correlated and given. Give another column.")
    raw |= fixed
    if weights is not None:
        raw[_WEIGHTS] = keywords.named_or_given(table, weights, "weights")
    index, raw = aligned(raw, None if table is None else table.index)

    notes: list[str] = []
    columns, used, dated = _read(raw, index, notes)
    left_out = _left_out(columns, index, used, at_least)
    memory: dict[Any, Any] = {}
    held = tuple(map(Expression.of_column, fixed))
    values = {
        each.name: Evaluation(each, columns, index, used, memory).run()
        for each in (model.response, *model.predictors, *held)
    }
    checked = None if weights is None else check_weights(columns[_WEIGHTS], index)[used]
    if left_out:
        index, values = index[used], {name: value[used] for name, value in values.items()}
    for value in values.values():
        if not isinstance(value, Labels):
            level_out(value)
    needed, notes = list(dict.fromkeys(needed)), left_out + notes
    return Frame(model, held, values, checked, index, notes, table, used, needed, dated, memory)


def complete_rows(table: pd.DataFrame, at_least: int) -> tuple[pd.DataFrame, list[str]]:
    """The rows of a `numeric_table` that have no missing value, and a note of any others."""
    columns, used, _ = _read({str(name): each for name, each in table.items()}, table.index, [])
    return table[used], _left_out(columns, table.index, used, at_least)


def check_weights(column: Column, index: pd.Index) -> Array:
    weights = as_numbers(column, "weights", index)
    if (weights < 0).any():
        raise DataError(
            f"Weights cannot be negative, but are in {name_rows(index, weights < 0)}. "
            "Use 0 for a row that should not count."
        )
    return weights


def _by_formula(formula: str, table: Any) -> tuple[Formula, dict[str, Any]]:
    known = tuple(map(str, table.columns.tolist()))
    model = parse(formula, known)
    names = (name for each in (model.response, *model.predictors) for name in each.columns)
    return model, {name: column_of(table, name) for name in names if name in known}


def _by_keywords(table: pd.DataFrame | None, x: Any, y: Any) -> tuple[Formula, dict[str, Any]]:
    response = ("y", keywords.named_or_given(table, y, "y"))
    raw = keywords.by_name([*keywords.one_or_more(table, x, "x"), response])
    *others, last = map(Expression.of_column, raw)
    return Formula(last, tuple((each,) for each in others)), raw


def _new_columns(new: Any, names: list[str]) -> tuple[pd.Index, dict[str, Any]]:
    if isinstance(new, pd.Series) and names and all(name in new.index for name in names):
        new = new.to_frame().T.infer_objects()  # one row of a table
    elif isinstance(new, Mapping):  # Here one value may stand for every row.
        lists = {name: each for name, each in new.items() if pd.api.types.is_list_like(each)}
        index, lists = aligned(lists) if lists else (pd.RangeIndex(1), {})
        new = pd.DataFrame({**new, **lists}, index)
    if isinstance(new, pd.DataFrame):
        return new.index, {name: column_of(new, name) for name in names}
    if isinstance(new, np.ndarray) and new.shape[1:] == (len(names),):
        return aligned(dict(zip(names, new.T, strict=True)))
    if len(names) > 1 or new is None:
        raise DataError(f"Give the new rows as a dict or a table, with {', '.join(names)}.")
    if not pd.api.types.is_list_like(new):
        new = new.reshape(1) if isinstance(new, np.ndarray) else [new]
    return aligned({names[0] if names else "new": new})


def _read(
    raw: Mapping[str, Any], index: pd.Index, notes: list[str]
) -> tuple[dict[str, Column], Mask, frozenset[str]]:
    """The checked columns, which rows are complete, and which columns held dates or times."""
    columns, dated = {}, set()
    missing = np.zeros(len(index), dtype=bool)
    for name, values in raw.items():
        before = len(notes)
        columns[name] = read_column(values, name, notes)
        missing |= is_missing(columns[name])
        if len(notes) > before:
            dated.add(name)
    used = ~missing
    for name, column in columns.items():
        if not isinstance(column, Labels):
            check_size(column, name, index, used if missing.any() else True)
    return columns, used, frozenset(dated)


def _left_out(columns: dict[str, Column], index: pd.Index, used: Mask, at_least: int) -> list[str]:
    """A note of the incomplete rows, if there are any. Too few complete ones are refused."""
    n, notes = np.count_nonzero(used), []
    if n < len(index):
        count = "1 row was" if len(index) - n == 1 else f"{len(index) - n:,} rows were"
        gaps = " or ".join(name for name in sorted(columns) if is_missing(columns[name]).any())
        notes.append(f"{count} left out for a missing value of {gaps}: {name_rows(index, ~used)}.")
    if n < at_least:
        raise DataError(
            f"Too few rows: this needs at least {at_least}, and the data have {n}. "
            + (notes[0] if notes else "Add more rows.")
        )
    return notes
