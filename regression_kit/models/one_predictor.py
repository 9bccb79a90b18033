"""Predictions and pictures for any fit that is a function of one x."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.pair import Pair
from regression_kit.models.plots import fit_picture
from regression_kit.scenes import Curve, Line, Readout
from regression_kit.stats.distributions import t_critical
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Function = Callable[[Array], Array]


def prediction(
    data: Pair,
    new: Any,
    height: Function,
    errors: tuple[Function, float, float] | None = None,
    interval: str | None = None,
    level: float = 0.95,
    ends: tuple[float, float] = (-np.inf, np.inf),
) -> pd.DataFrame:
    """The table that `predict` returns, with NaN where the new x is missing or past the `ends`.

    `errors` are the fit's standard error at x in units of sigma, then sigma and its df.
    """
    options.choice("interval", interval, [None, "confidence", "prediction"])
    level = options.confidence(level)
    index, x = (data.index, data.x) if new is None else data.new_rows(new)
    known = (ends[0] <= x) & (x <= ends[1])

    def at_x(function: Function) -> Array:
        values = np.full(len(x), np.nan)
        values[known] = function(x[known])
        return values

    columns = {"fit": (fit := at_x(height))}
    if errors:
        spread, sigma, df = errors
        columns["se"] = se = sigma * at_x(spread)
        if interval:
            margin = t_critical(level, df) * np.hypot(se, sigma if interval == "prediction" else 0)
            columns |= {"lower": fit - margin, "upper": fit + margin}
    return pd.DataFrame(columns, index)


def _picture(
    data: Pair, fit: Line | Curve, numbers: Mapping[str, float | str], note: str
) -> "Figure":
    readouts = [Readout(name, name, value) for name, value in numbers.items()]
    return fit_picture(data, fit, readouts, note=note)


def curve_picture(
    data: Pair, height: Function, label: str, numbers: Mapping[str, float | str], note: str = ""
) -> "Figure":
    x = np.union1d(data.x, np.linspace(data.x.min(), data.x.max(), 200))
    return _picture(data, Curve(x, height(x), label=label), numbers, note)


def line_picture(
    data: Pair, fitted: Array, slope: float, intercept: float | None, label: str, note: str = ""
) -> "Figure":
    line = Line(data.x[0], fitted[0], slope, label=label)
    numbers = {"slope": slope} | ({} if intercept is None else {"intercept": intercept})
    return _picture(data, line, numbers, note)
