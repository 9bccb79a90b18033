"""The picture of a fit with one predictor: the data and the fit, beside the residuals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from regression_kit.data.pair import Pair
from regression_kit.scenes import (
    Axis,
    Curve,
    Gaps,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Rule,
    Scene,
    clear_of,
)
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_STEMS = 200  # more than this hide the cloud


def residual_panel(
    axis: Axis, x: Array, y: Array, fit: Line | Curve, reach: float = 0.0, link: str = ""
) -> Panel:
    """Residuals against x, on a scale that goes at least `reach` each way.

    The marks hold x, y and the fit, not the residuals, so the panel follows a drag by itself.
    """
    # A floor under the scale keeps the rounding noise of an exact fit from showing as a pattern.
    floor = max(reach, 1e-9 * np.abs(y).max())
    residuals = Axis.about_zero([floor], "Residual")
    if not residuals.holds(gaps := y - fit.height(x)):
        residuals = Axis.about_zero(gaps, "Residual")
    marks: list[Mark] = [Rule(y=0.0, tone=fit.tone, dash="solid", width=2)]
    if len(x) <= MOST_STEMS:
        marks.append(Gaps(x, y, fit, about=fit, tone=fit.tone))
    return Panel(axis, residuals, [*marks, Points(x, y, about=fit, link=link)])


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
    return Scene(panels, readouts, description=description, note=note, aspect=0.4).still()
