"""The residual plot."""

import numpy as np

from regression_kit.scenes.axis import Axis
from regression_kit.scenes.marks import Array, Curve, Gaps, Line, Mark, Points, Rule
from regression_kit.scenes.scene import Panel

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
