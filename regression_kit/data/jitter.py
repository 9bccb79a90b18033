"""Small random shifts that pull apart points which lie on top of each other."""

from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.columns import LARGEST, Array, column_of, numbers, numeric_names
from regression_kit.errors import DataError


def jitter(values: Any, amount: float | None = None, seed: Any = None) -> Any:
    """A copy with uniform noise from −amount to amount added to each value.

    The default amount is R's: a fifth of the smallest gap between distinct values. A Series keeps
    its index and name. A table is jittered in its numeric columns. Missing values stay missing.

    >>> rk.jitter([62, 62, 63], amount=0.5, seed=1).round(2)
    array([62.01, 62.45, 62.64])
    """
    if amount is not None:
        amount = options.number("amount", amount, 0, LARGEST)
    random = options.generator(seed)

    def shaken(column: Any, name: str) -> Array:
        exact = numbers(column, name)
        reach = _default_amount(exact) if amount is None else amount
        return exact + random.uniform(-reach, reach, len(exact))

    if isinstance(values, pd.DataFrame):
        names = numeric_names(values)
        if not names:
            raise DataError("The table has no column of numbers to jitter.")
        table = values.copy()
        for name in names:
            table[name] = shaken(column_of(values, name), str(name))
        return table
    if isinstance(values, pd.Series):
        name = "values" if values.name is None else str(values.name)
        series = pd.Series(shaken(values, name), values.index, name=values.name)
        series.attrs = values.copy(deep=False).attrs
        return series
    return shaken(values, "values")


def _default_amount(values: Array) -> float:
    known = values[~np.isnan(values)]
    if len(known) == 0:
        return 0.0
    size = np.ptp(known) or abs(known[0]) or 1.0
    # As in R, values that agree to about a thousandth of the range count as one.
    distinct = np.unique(np.round(known, 3 - int(np.floor(np.log10(size)))))
    return float(np.diff(distinct).min() if len(distinct) > 1 else size / 10) / 5
