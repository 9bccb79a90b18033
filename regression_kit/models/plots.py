"""The picture of a fit with one predictor: the data and the fit, beside the residuals."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from regression_kit.data.pair import Pair
from regression_kit.scenes import (
    Axis,
    Curve,
    Line,
    Panel,
    Points,
    Readout,
    Scene,
    clear_of,
    residual_panel,
    still_of,
)
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def fit_picture(data: Pair, fit: Line | Curve, readouts: Sequence[Readout], note: str) -> "Figure":
    """`fit` carries its own label. Give a curve a vertex at each x, so its residuals are exact."""
    x, y = Axis.around(data.x, data.x_label), Axis.around(data.y, data.y_label, pad=0.1)
    panels = [
        Panel(x, y, [Points(data.x, data.y), clear_of(fit, (x, y), data.x, data.y)]),
        residual_panel(x, data.x, data.y, fit),
    ]
    description = (
        f"{data.y_label} against {data.x_label}, with the fit ({fit.label}), "
        "beside a plot of the residuals."
    )
    return still_of(Scene(panels, readouts, description=description, note=note, aspect=0.4))


def _picture(
    data: Pair, fit: Line | Curve, numbers: Mapping[str, float | str], note: str
) -> "Figure":
    readouts = [Readout(name, name, value) for name, value in numbers.items()]
    return fit_picture(data, fit, readouts, note)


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
