"""Small random shifts that pull apart points which lie on top of each other."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar, overload

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.columns import Array, columns_of, numbers, numeric_names, one_dimensional
from regression_kit.data.rows import LARGEST
from regression_kit.data.times import clock_of
from regression_kit.errors import DataError

Plain = Sequence[Any] | np.ndarray
Labelled = TypeVar("Labelled", bound=pd.Series | pd.DataFrame)
Amount = float | timedelta | np.timedelta64 | None
Seed = int | str | None


@overload
def jitter(values: Plain, amount: Amount = None, seed: Seed = None) -> np.ndarray: ...
@overload
def jitter(values: Labelled, amount: Amount = None, seed: Seed = None) -> Labelled: ...
def jitter(
    values: Plain | Labelled, amount: Amount = None, seed: Seed = None
) -> np.ndarray | Labelled:
    """A copy with uniform noise from −amount to amount added to each value.

    Parameters
    ----------
    values : list, ndarray, Series or DataFrame
        Numbers, dates or lengths of time. A table is jittered in its numeric columns.
    amount : float or Timedelta, optional
        The largest shift: for times, a Timedelta or a number of days. The default is R's, a fifth
        of the smallest gap between distinct values.
    seed : int or str, optional
        A whole number or any text, to get the same noise each time.

    Returns
    -------
    ndarray, Series or DataFrame
        A Series or a table keeps its labels, times stay times, and missing values stay missing.

    Examples
    --------
    >>> rk.jitter([62, 62, 63], amount=0.5, seed=1).round(2)
    array([62.01, 62.45, 62.64])
    """
    is_length = isinstance(amount, timedelta | np.timedelta64)
    size = numbers([amount], "amount")[0] if is_length else amount
    size = None if amount is None else options.number("amount", size, 0, LARGEST)
    random = options.generator(seed)

    def shaken(column: Any, name: str) -> Any:
        column = one_dimensional(column, name)
        clock, exact = clock_of(column), numbers(column, name)
        if is_length and not clock:
            raise DataError(f"amount is a length of time, but {name} holds plain numbers.")
        # The size of a date says nothing about its precision, so dates count from the first.
        origin = np.fmin.reduce(exact, initial=np.inf) if clock and not clock.is_length else 0
        reach = _default_amount(exact - origin) if size is None else size
        moved = exact + random.uniform(-reach, reach, len(exact))
        return clock.times(moved) if clock else moved

    if isinstance(values, pd.DataFrame):
        names = numeric_names(values)
        if not names:
            raise DataError("The table has no column of numbers to jitter.")
        table = values.copy()
        for column in columns_of(values, names):
            table[column.name] = shaken(column, str(column.name))
        return table
    if isinstance(values, pd.Series):
        name = "values" if values.name is None else str(values.name)
        series = pd.Series(shaken(values, name), values.index, name=values.name)
        series.attrs = values.copy(deep=False).attrs
        return series
    return np.asarray(shaken(values, "values"))


def _default_amount(values: Array) -> float:
    known = values[~np.isnan(values)]
    if len(known) == 0:
        return 0.0
    size = np.ptp(known) or abs(known[0]) or 1.0
    # As in R, values that agree to about a thousandth of the range count as one.
    distinct = np.unique(np.round(known, 3 - int(np.floor(np.log10(size)))))
    return float(np.diff(distinct).min() if len(distinct) > 1 else size / 10) / 5
