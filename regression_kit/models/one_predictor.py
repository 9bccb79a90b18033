"""Pictures of any fit that is a function of one x."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from regression_kit.data.pair import Pair
from regression_kit.models.plots import fit_picture
from regression_kit.scenes import Curve, Line, Readout
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _picture(
    data: Pair, fit: Line | Curve, numbers: Mapping[str, float | str], note: str
) -> "Figure":
    readouts = [Readout(name, name, value) for name, value in numbers.items()]
    return fit_picture(data, fit, readouts, note=note)


def curve_picture(
    data: Pair,
    height: Callable[[Array], Array],
    label: str,
    numbers: Mapping[str, float | str],
    note: str = "",
) -> "Figure":
    x = np.union1d(data.x, np.linspace(data.x.min(), data.x.max(), 200))
    return _picture(data, Curve(x, height(x), label=label), numbers, note)


def line_picture(
    data: Pair, fitted: Array, slope: float, intercept: float | None, label: str, note: str = ""
) -> "Figure":
    line = Line(data.x[0], fitted[0], slope, label=label)
    numbers = {"slope": slope} | ({} if intercept is None else {"intercept": intercept})
    return _picture(data, line, numbers, note)
