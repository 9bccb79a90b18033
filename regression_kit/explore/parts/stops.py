"""A slider that runs along an axis."""

from regression_kit.scenes import Axis, Slider, round_ticks
from regression_kit.stats.moments import Array

MOST_STOPS = 60


def slider_along(name: str, label: str, values: Array) -> tuple[Slider, float]:
    """A slider with round stops from the least of the values to the most, and its middle stop."""
    extent = Axis.around(values, pad=0)
    ticks = round_ticks(extent.low, extent.high, MOST_STOPS)
    stops = [float(text) for text in ticks.values()]
    step = float(f"{stops[1] - stops[0]:.1g}")
    # Plain decimals would show such stops as all 0, or as too many digits to read.
    captions = {} if 1e-6 < step < 1e6 else dict(zip(stops, ticks.values(), strict=True))
    return Slider(name, label, stops[0], stops[-1], step, captions=captions), stops[len(stops) // 2]
