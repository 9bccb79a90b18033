"""The table that every `predict` returns."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.pair import Pair
from regression_kit.data.rows import name_rows
from regression_kit.stats.distributions import t_critical
from regression_kit.stats.inference import confidence_se, limits, prediction_se
from regression_kit.stats.moments import Array, Numbers

Function = Callable[[Array], Array]


class Errors(NamedTuple):
    """What a fit's intervals rest on."""

    sigma: float
    df: float
    interval: str | None
    level: float


def table(
    index: pd.Index, fit: Array, h: Array, errors: Errors, weights: Numbers = 1.0
) -> pd.DataFrame:
    """h is the variance of each fitted value, in units of sigma²."""
    sigma, df, interval, level = errors
    options.choice("interval", interval, [None, "confidence", "prediction"])
    level = options.confidence(level)
    columns = {"fit": fit, "se": confidence_se(sigma, h)}
    if interval:
        se = prediction_se(sigma, h, weights) if interval == "prediction" else columns["se"]
        columns["lower"], columns["upper"] = limits(fit, t_critical(level, df), se)
    return pd.DataFrame(columns, index, copy=False)


def far_rows(index: pd.Index, matrix: Array, extremes: tuple[Array, Array]) -> str | None:
    """Words for the rows that lie beyond the data's extremes by more than the range between."""
    low, high = extremes
    far = np.asarray((np.maximum(low - matrix, matrix - high) > high - low).any(axis=1))
    return f"far outside the data: {name_rows(index, far)}" if far.any() else None


def new_x(data: Pair, new: Any) -> tuple[pd.Index, Array]:
    return (data.index, data.x) if new is None else data.new_rows(new)


def along_x(
    index: pd.Index, x: Array, height: Function, spread: tuple[Function, Errors] | None = None
) -> pd.DataFrame:
    """For a function of one x; NaN where x is missing. `spread` gives h at x, and the errors."""
    known = ~np.isnan(x)
    fit, h = np.full((2, len(x)), np.nan)
    fit[known] = height(x[known])
    if spread is None:
        return pd.DataFrame({"fit": fit}, index)
    variance, errors = spread
    h[known] = variance(x[known])
    return table(index, fit, h, errors)
