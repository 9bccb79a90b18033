"""The columns that keywords such as x=, y= and given= stand for: names in a table, or values."""

from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data.columns import column_of, columns_of
from regression_kit.data.terms import MOST_COLUMNS
from regression_kit.errors import DataError


def named_or_given(table: pd.DataFrame | None, value: Any, keyword: str) -> Any:
    """The column that a keyword names, or else the values that it gives."""
    if not isinstance(value, str | int | np.integer):
        return value
    if table is None:
        raise DataError(
            f"{keyword}={value!r} can only be a column's name, so give its table too, as data=. "
            "Or give a list with one value for each row."
        )
    if isinstance(value, str) and value not in table.columns and set(value) & set("/*^"):
        raise DataError(
            f"There is no column named {value!r}, and {keyword}= does not calculate. "
            f"Work the values out first, like {keyword}=1 / data['x']."
        )
    return column_of(table, value)


def one_or_more(table: pd.DataFrame | None, value: Any, keyword: str) -> list[tuple[str, Any]]:
    """The columns of a keyword that may stand for several, each with a name to fall back on."""
    if isinstance(value, pd.DataFrame | np.ndarray) and value.shape[1:] > (MOST_COLUMNS,):
        raise DataError(
            f"{keyword} has {value.shape[1]:,} columns, and the limit is {MOST_COLUMNS:,} "
            "coefficients. Each predictor is a column, and each case a row."
        )
    if isinstance(value, pd.DataFrame):
        columns = columns_of(value, value.columns)
    elif isinstance(value, np.ndarray) and value.ndim == 2:
        columns = list((np.asarray(value) if isinstance(value, np.matrix) else value).T)
    elif table is not None and _are_names(value, table):
        columns = columns_of(table, value)
    else:
        columns = [named_or_given(table, value, keyword)]
    if len(columns) == 1:
        return [(keyword, columns[0])]
    return [(f"{keyword}{count}", column) for count, column in enumerate(columns, start=1)]


def _are_names(value: Any, table: pd.DataFrame) -> bool:
    """Whether a list names columns, rather than giving a label for each row."""
    return (
        isinstance(value, list | tuple | pd.Index)
        and all(isinstance(each, str) for each in value)
        and (len(value) != len(table) or all(each in table.columns for each in value))
    )


def by_name(columns: list[tuple[str, Any]]) -> dict[str, Any]:
    """Each Series under its own name, unless two would then share one."""
    named = {
        str(values.name)
        if isinstance(values, pd.Series) and values.name is not None
        else plain: values
        for plain, values in columns
    }
    return named if len(named) == len(columns) else dict(columns)


def loose(columns: dict[str, Any], table: pd.DataFrame | None) -> dict[str, bool]:
    """The columns that are not the table's own, each with whether it is named after its Series."""
    own = {} if table is None else {str(key): key for key in table.columns.tolist()}
    return {
        name: isinstance(values, pd.Series) and str(values.name) == name
        for name, values in columns.items()
        if table is None or name not in own or not table[own[name]].equals(values)
    }
