"""The three lines through the point of means, and regression to the mean in standard units."""

import numpy as np

from regression_kit.scenes import Axis, Line, Mark, Panel, Points, Rule, Text, Tone, segments
from regression_kit.stats.five_numbers import FiveNumbers

RUNGS = np.array([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0])


def sd_line(line: FiveNumbers) -> Line:
    """One SD of y for each SD of x, in the direction of r."""
    slope = np.sign(line.r) * line.sd_y / line.sd_x if line.r else np.nan
    through = line.mean_x, line.mean_y, slope
    return Line(*through, tone="muted", dash="dashed", width=2, label="SD line", at=0.97)


def regression_line(line: FiveNumbers, back: bool, names: tuple[str, str]) -> Line | Rule:
    """The line for y from x, or `back` for x from y. Each label faces away from the SD line."""
    (x, y), means = names, (line.mean_x, line.mean_y)
    if not back:
        return Line(*means, line.slope, label=f"{y} from {x}", at=0.02, below=line.r < 0)
    label = f"{x} from {y}"
    if line.r == 0:
        return Rule(x=line.mean_x, tone="third", dash="solid", width=2.5, label=label)
    slope = 1 / line.reverse().slope
    return Line(*means, slope, tone="third", label=label, at=0.03, below=line.r > 0)


def shrinking_panel(z: float, r: float, names: tuple[str, str], tone: Tone) -> Panel:
    """Arrows from a given value to its prediction, both in standard units."""
    marks: list[Mark] = [
        Rule(y=0.0, label="mean", at=0.02),
        segments((0.0, RUNGS), (1.0, r * RUNGS), tone="muted", opacity=0.45),
        segments((0.0, z), (1.0, r * z), tone=tone, width=3, arrow=True),
        Points(0.0, z, tone="second", size=6),
    ]
    if np.isfinite(z * r):
        marks += [
            Text(0.0, z, f"{z:z.2f}", tone="second", align="right", dx=-10),
            Text(1.0, r * z, f"{r * z:z.2f}", tone=tone, align="left", dx=6),
        ]
    across = Axis(-0.4, 1.4, ticks={0: names[0], 1: names[1]}, label="given → predicted")
    up = Axis(-3.6, 3.6, "SDs from the mean", ticks={k: str(k) for k in range(-3, 4)})
    return Panel(across, up.widened([z]), marks)
