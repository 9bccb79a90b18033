"""The layers that `explore.points` can lay over its line, and the numbers behind them."""

import numpy as np
from scipy.special import stdtrit

from regression_kit.explore.cloud import Cloud
from regression_kit.explore.state import State
from regression_kit.scenes import (
    Axis,
    Boxes,
    Ellipse,
    Flare,
    Gaps,
    Handle,
    Line,
    Mark,
    Named,
    Panel,
    Points,
    Rule,
    Text,
)
from regression_kit.stats.moments import Moments, Numbers, ratio

Measures = dict[str, Numbers]
Shown = dict[str, Named]

CONTOURS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75)  # evenly spaced on the bowl, in SDs of y


def line_numbers(cloud: Moments) -> Measures:
    return {
        "n": cloud.n,
        "mean_x": cloud.mean_x,
        "mean_y": cloud.mean_y,
        "slope": cloud.slope,
        "intercept": cloud.intercept,
        "r": cloud.r,
        "r_squared": cloud.r**2,
        "rss": cloud.rss,
        "rms_error": np.sqrt(cloud.rss / cloud.n),
        "sigma": cloud.sigma,
        "se": cloud.slope_se,
    }


def knob_places(first: Cloud) -> dict[str, float]:
    """Where along x the student's line is held."""
    axis = first.axes[0]
    width = axis.high - axis.low
    return {"left": axis.low + 0.08 * width, "right": axis.high - 0.08 * width}


def own_numbers(state: State, cloud: Moments, first: Cloud) -> Measures:
    intercept, slope = state.own_intercept, state.own_slope
    height = intercept + slope * cloud.mean_x
    heights = {f"own_{end}": intercept + slope * x for end, x in knob_places(first).items()}
    return heights | {
        "own_intercept": intercept,
        "own_slope": slope,
        "own_height": height,
        "own_rss": cloud.rss_about(height, slope),
    }


def own_knobs(shown: Shown, first: Cloud) -> list[Mark]:
    return [
        Handle(end, x, shown[f"own_{end}"], label=f"The {end} end of your line", along="y")
        for end, x in knob_places(first).items()
    ]


def surface_numbers(cloud: Moments, first: Cloud) -> Measures:
    """A line's squares exceed the least by sxx (slope - best)² + n (height - mean of y)²."""
    excess = {k: level**2 * first.moments.syy for k, level in enumerate(CONTOURS)}
    return {f"across_{k}": np.sqrt(ratio(more, cloud.sxx)) for k, more in excess.items()} | {
        f"up_{k}": np.sqrt(more / cloud.n) for k, more in excess.items()
    }


def surface_panel(state: State, shown: Shown, first: Cloud) -> Panel:
    start, (x, y) = first.moments, first.axes
    steep = (y.high - y.low) / (x.high - x.low)
    best = (shown["slope"], shown["mean_y"])
    marks: list[Mark] = [
        Ellipse(*best, shown[f"across_{k}"], shown[f"up_{k}"], tone="data", opacity=0.05)
        for k in range(len(CONTOURS))
    ]
    if state.best_line:
        marks += [Points(*best, tone="fit", shape="diamond"), Text(*best, "least", dy=-14)]
    own = (shown["own_slope"], shown["own_height"])
    marks.append(Handle("surface", *own, label="Your line on the error surface"))
    slopes = Axis.around([0, start.slope - steep, start.slope + steep], "Slope")
    heights = Axis(y.low, y.high, "Height of the line at the mean of x")
    return Panel(slopes, heights, marks, title="Error surface")


def influence_numbers(others: Moments, x: Numbers, y: Numbers) -> Measures:
    cloud = others.with_point(x, y)
    dx = x - cloud.mean_x
    leverage = 1 / cloud.n + ratio(dx * dx, cloud.sxx)
    # Measured from the others' line, Cook's distance is undefined exactly when that line is.
    miss = y - others.mean_y - others.slope * (x - others.mean_x)
    return {
        "leverage": leverage,
        "residual": y - cloud.mean_y - cloud.slope * dx,
        "cooks_distance": ratio(leverage * miss**2, 2 * cloud.sigma**2),
        "others_x": others.mean_x,
        "others_y": others.mean_y,
        "slope_without": others.slope,
    }


def leave_out_line(shown: Shown) -> Line:
    through = (shown["others_x"], shown["others_y"], shown["slope_without"])
    return Line(*through, tone="third", dash="dashed", label="without the ringed point", at=0.3)


def partition_numbers(cloud: Moments) -> Measures:
    explained = cloud.syy - cloud.rss
    return {"tss": cloud.syy, "model_ss": explained, "f": ratio(explained, cloud.sigma**2)}


def partition_marks(shown: Shown, cloud: Cloud, line: Line) -> list[Mark]:
    level = Line(shown["mean_x"], shown["mean_y"], 0.0, tone="muted", dash="dashed", width=1.3)
    level.label, level.at = "mean of y", 0.02
    return [level, Gaps(cloud.x, line, level, tone="second", width=5)]


def partition_panel(shown: Shown, first: Cloud) -> Panel:
    total, model = shown["tss"], shown["model_ss"]
    marks: list[Mark] = [
        Boxes(0.1, 0.0, 0.9, total, tone="muted"),
        Boxes(1.1, 0.0, 1.9, model, tone="second", opacity=0.5),
        Boxes(1.1, model, 1.9, total, tone="fit"),
        Text(0.5, total, "total", dy=10),
        Text(1.5, 0.0, "model", dy=10, tone="second"),
        Text(1.5, total, "residual", dy=10, tone="fit"),
    ]
    sums = Axis(0, max(1.6 * first.moments.syy, 1.15 * total) or 1, "Sum of squares")
    return Panel(Axis(0, 2, ticks={}), sums, marks)


def band_numbers(cloud: Moments, level: float) -> Measures:
    margin = stdtrit(cloud.n - 2, (1 + level) / 2) * cloud.sigma
    return {
        "confidence_waist": margin / np.sqrt(cloud.n),
        "prediction_waist": margin * np.sqrt(1 + 1 / cloud.n),
        "spread": ratio(margin, np.sqrt(cloud.sxx)),
    }


def band_marks(shown: Shown, line: Line) -> list[Mark]:
    one = Flare(line, shown["prediction_waist"], shown["spread"], tone="third", dash="dashed")
    one.opacity, one.label, one.at = 0.07, "prediction band", 0.3
    mean = Flare(line, shown["confidence_waist"], shown["spread"], label="confidence band")
    mean.at, mean.below = 0.7, True
    return [one, mean]


def means_marks(shown: Shown) -> list[Mark]:
    x, y = shown["mean_x"], shown["mean_y"]
    return [
        Rule(x=x, label="mean of x", at=0.02),
        Rule(y=y, label="mean of y", at=0.02),
        Points(x, y, tone="ink", shape="plus", size=6, opacity=1),
    ]
