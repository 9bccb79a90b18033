"""The picture of a fit with one predictor: the data and the fit, beside the residuals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from regression_kit.data.pair import Pair
from regression_kit.scenes import (
    Axis,
    Curve,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    clear_of,
    residual_panel,
    still_of,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def fit_picture(
    data: Pair,
    fit: Line | Curve,
    readouts: Sequence[Readout] = (),
    *,
    behind: Sequence[Mark] = (),
    note: str = "",
) -> "Figure":
    """`fit` carries its own label. Give a curve a vertex at each x, so its residuals are exact."""
    x, y = Axis.around(data.x, data.x_label), Axis.around(data.y, data.y_label, pad=0.1)
    panels = [
        Panel(x, y, [*behind, Points(data.x, data.y), clear_of(fit, (x, y), data.x, data.y)]),
        residual_panel(x, data.x, data.y, fit),
    ]
    description = (
        f"{data.y_label} against {data.x_label}, with the fit ({fit.label}), "
        "beside a plot of the residuals."
    )
    return still_of(Scene(panels, readouts, description=description, note=note, aspect=0.4))
