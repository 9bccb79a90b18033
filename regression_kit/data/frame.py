"""From either way of calling, a formula or x= and y=, to variables on the complete rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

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
    name_rows,
    read_column,
)
from regression_kit.data.evaluation import Evaluation
from regression_kit.data.expression import Expression
from regression_kit.data.formula import Formula, parse
from regression_kit.errors import DataError

_WAYS = "Give a formula and a table, like ('y ~ x', data), or name both x= and y=."
_WEIGHTS = "the weights"


@dataclass(frozen=True)
class Frame:
    """The value of each variable of a formula, in the rows that have all their columns."""

    formula: Formula
    values: dict[str, Column]
    weights: Array | None
    index: pd.Index
    notes: list[str]
    source: pd.DataFrame | None
    used: Mask
    memory: dict[Any, Any]
    dated: frozenset[str]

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
        predictors = self.formula.predictors
        names = self.memory["columns"]
        if isinstance(new, pd.Series) and names and set(names) <= set(new.index[:2000]):
            new = new.to_frame().T.infer_objects()  # One row of a table.
        if isinstance(new, Mapping):
            lists = [values for values in new.values() if pd.api.types.is_list_like(values)]
            index = aligned(dict(enumerate(lists)))[0] if lists else pd.RangeIndex(1)
            new = {
                name: values if pd.api.types.is_list_like(values) else pd.Series(values, index)
                for name, values in new.items()
            }
        elif not isinstance(new, pd.DataFrame) and (len(names) > 1 or new is None):
            raise DataError(f"Give the new rows as a dict or a table, with {', '.join(names)}.")
        if isinstance(new, Mapping | pd.DataFrame):
            table = as_table(new, "new")
            index, raw = table.index, {name: column_of(table, name) for name in names}
        else:
            name = names[0] if names else "new"
            index, raw = aligned({name: new if pd.api.types.is_list_like(new) else [new]})
        columns, used, dated = _read(raw, index, [])
        for name in dated - self.dated:
            raise DataError(f"The new {name} holds dates or times, but the fit used plain numbers.")
        for name in self.dated.intersection(names):
            if isinstance(columns[name], Labels):
                raise DataError(f"Give the new {name} as dates, like pd.to_datetime('2024-05-31').")
        values = {
            e.name: Evaluation(e, columns, index, used, self.memory).run() for e in predictors
        }
        return index, values, used


def frame(formula: Any, data: Any, x: Any, y: Any, weights: Any = None, at_least: int = 1) -> Frame:
    """Check the input of a model, and leave out the rows that have a missing value."""
    if formula is not None and not (isinstance(formula, str) and x is None and y is None):
        raise DataError(_WAYS)
    if formula is None and (x is None or y is None):
        raise DataError(_WAYS)
    # A shallow copy is enough to keep later edits of the caller's table out of `Frame.table`.
    table = None if data is None and formula is None else as_table(data).copy(deep=False)
    if formula is not None and table is not None:
        known = tuple(map(str, table.columns.tolist()))
        model = parse(formula, known)
        names = [name for each in (model.response, *model.predictors) for name in each.columns]
        raw = {name: column_of(table, name) for name in names if name != "pi" or name in known}
    else:
        raw = _keywords(table, x, y)
        response, *predictors = map(Expression.of_column, raw)
        model = Formula(response, tuple((each,) for each in predictors))
    if weights is not None:
        raw[_WEIGHTS] = named_or_given(table, weights, "weights")
    index, raw = aligned(raw, None if table is None else table.index)

    notes: list[str] = []
    columns, used, dated = _read(raw, index, notes)
    n = np.count_nonzero(used)
    gaps = [name for name in columns if n < len(index) and is_missing(columns[name]).any()]
    if gaps:
        left_out = "1 row was" if len(index) - n == 1 else f"{len(index) - n:,} rows were"
        where = name_rows(index, ~used)
        notes.insert(0, f"{left_out} left out for a missing value of {' or '.join(gaps)}: {where}.")
    if n < at_least:
        raise DataError(
            f"Too few rows: this needs at least {at_least}, and the data have {n}. "
            + (notes[0] if gaps else "Add more rows.")
        )

    needed = [name for each in model.predictors for name in each.columns if name in columns]
    memory: dict[Any, Any] = {"columns": list(dict.fromkeys(needed))}
    values = {
        each.name: Evaluation(each, columns, index, used, memory).run()
        for each in (model.response, *model.predictors)
    }
    checked = None if weights is None else check_weights(columns[_WEIGHTS], index)[used]
    if gaps:
        index, values = index[used], {name: value[used] for name, value in values.items()}
    for value in values.values():
        if not isinstance(value, Labels):
            _level_out(value)
    return Frame(model, values, checked, index, notes, table, used, memory, dated)


def _level_out(values: Array) -> None:
    """Make values equal if they differ only as 0.1 + 0.2 does from 0.3: that is not variation."""
    first, rounding = values.flat[0], 5e-16 * abs(values.flat[0])
    if abs(values.flat[-1] - first) <= rounding and np.ptp(values) <= rounding:
        values[:] = first


def named_or_given(table: pd.DataFrame | None, value: Any, name: str) -> Any:
    """The column that a keyword names, or else the values that it gives."""
    if not isinstance(value, str | int | np.integer):
        return value
    if table is None:
        raise DataError(f"{name}={value!r} names a column, so give its table too, as data=.")
    return column_of(table, value)


def check_weights(column: Column, index: pd.Index) -> Array:
    weights = as_numbers(column, "weights", index)
    if (weights < 0).any():
        raise DataError(
            f"Weights cannot be negative, but are in {name_rows(index, weights < 0)}. "
            "Use 0 for a row that should not count."
        )
    return weights


def _keywords(table: pd.DataFrame | None, x: Any, y: Any) -> dict[str, Any]:
    """The response and then the predictors, each under a name of its own."""
    if isinstance(x, pd.DataFrame):
        several = [column_of(x, name) for name in x.columns]
    elif isinstance(x, np.ndarray) and x.ndim == 2:
        several = list(np.asarray(x).T if isinstance(x, np.matrix) else x.T)
    elif table is not None and isinstance(x, list | tuple) and _are_names(x, table):
        several = [column_of(table, name) for name in x]
    else:
        several = [named_or_given(table, x, "x")]
    columns = [named_or_given(table, y, "y"), *several]
    plain = ["y", "x"] if len(several) == 1 else ["y", *(f"x{k + 1}" for k in range(len(several)))]
    names = [
        str(column.name) if isinstance(column, pd.Series) and column.name is not None else default
        for column, default in zip(columns, plain, strict=True)
    ]
    return dict(zip(names if len(set(names)) == len(names) else plain, columns, strict=True))


def _are_names(x: Any, table: pd.DataFrame) -> bool:
    """Whether a list names columns, rather than giving a label for each row."""
    return all(isinstance(each, str) for each in x) and (
        len(x) != len(table) or all(each in table.columns for each in x)
    )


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
