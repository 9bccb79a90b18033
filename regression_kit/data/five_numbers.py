"""Checks two means, two standard deviations and r. An explorer draws with it, on NumPy alone."""

from regression_kit.data.options import number
from regression_kit.data.rows import LARGEST, SMALLEST


def five_numbers(
    mean_x: float, sd_x: float, mean_y: float, sd_y: float, r: float
) -> tuple[float, float, float, float, float]:
    sd_x, sd_y = _sd("sd_x", sd_x), _sd("sd_y", sd_y)
    return number("mean_x", mean_x), sd_x, number("mean_y", mean_y), sd_y, number("r", r, -1, 1)


def _sd(name: str, value: float) -> float:
    return number(name, number(name, value, 0, open_low=True), SMALLEST, LARGEST)
