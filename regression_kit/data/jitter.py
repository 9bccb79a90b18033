"""Small random shifts that pull apart points which lie on top of each other."""

from datetime import timedelta
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.columns import Array, columns_of, numbers, numeric_names, one_dimensional
from regression_kit.data.rows import LARGEST
from regression_kit.data.times import clock_of
from regression_kit.errors import DataError


def jitter(values: Any, amount: Any = None, seed: Any = None) -> Any:
    """A copy with uniform noise from −amount to amount added to each value.

    The default amount is R's: a fifth of the smallest gap between distinct values. A Series keeps
    its index and name. A table is jittered in its numeric columns. Missing values stay missing.
    Dates and lengths of time stay so, and their `amount` is a Timedelta or a number of days.

    >>> rk.jitter([62, 62, 63], amount=0.5, seed=1).round(2)
    array([62.01, 62.45, 62.64])
    """
    is_length = isinstance(amount, timedelta | np.timedelta64)
    if amount is not None:
        size = numbers([amount], "amount")[0] if is_length else amount
        amount = options.number("amount", size, 0, LARGEST)
    random = options.generator(seed)

    def shaken(column: Any, name: str) -> Any:
        column = one_dimensional(column, name)
        clock, exact = clock_of(column), numbers(column, name)
        if is_length and not clock:
            raise DataError(f"amount is a length of time, but {name} holds plain numbers.")
        # The size of a date says nothing about its precision, so dates count from the first.
        origin = np.fmin.reduce(exact, initial=np.inf) if clock and not clock.is_length else 0
        reach = _default_amount(exact - origin) if amount is None else amount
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
