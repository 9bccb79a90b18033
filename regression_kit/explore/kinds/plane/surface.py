"""The models of `explore.plane`: two predictors, and any of their squares and their product."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from regression_kit.data.rows import check_size, name_rows
from regression_kit.explore.memory import remembered
from regression_kit.explore.rows import Rows
from regression_kit.models.notes import about_least_squares
from regression_kit.scenes import Axis, Curve
from regression_kit.stats.correlation import held_fixed
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from regression_kit.data.expression import Expression
    from regression_kit.data.frame import Frame

# Each term as a formula writes it, from the names of the two predictors.
TERMS = {
    "x1": "{0}",
    "x2": "{1}",
    "x1_squared": "I({0}^2)",
    "x2_squared": "I({1}^2)",
    "interaction": "{0}:{1}",
}
WIRES, VERTICES = 7, 41  # of the mesh in each direction, and along each wire


@dataclass(frozen=True, eq=False)
class Triple:
    """The values of x1, x2 and y, with their `names`, those names `quoted`, and their `labels`."""

    values: list[Array]
    names: list[str]
    quoted: list[str]  # as a formula must have them
    labels: list[str]
    terms: list[str]  # that the formula named
    notes: list[str]
    rows: Rows
    row_names: list[str] | None  # to show under the pointer, if there are few rows
    # These two serve `data` and `fit` alone.
    checked: "Frame"
    variables: "list[Expression]"

    @remembered(None)
    def surface(self, terms: tuple[str, ...]) -> "Surface":
        return Surface(self, terms)

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        """The upright axis has some room for the plane's corners, and then stays still."""
        labels, (x1, x2, y) = self.labels, self.values
        corners = self.surface(("x1", "x2")).heights(
            np.repeat([x1.min(), x1.max()], 2), np.tile([x2.min(), x2.max()], 2)
        )
        reach = np.clip(corners, y.min() - 0.4 * np.ptp(y), y.max() + 0.4 * np.ptp(y))
        up = Axis.around(np.append(y, reach), labels[2], pad=0.08)
        return _floor_axis(x1, labels[0]), _floor_axis(x2, labels[1]), up


def is_indicator(values: Array) -> bool:
    """Whether a predictor stands for two groups, 0 and 1, with nothing between them."""
    return set(np.unique(values)) == {0, 1}


def _floor_axis(values: Array, label: str) -> Axis:
    ticks = {0.0: "0", 1.0: "1"} if is_indicator(values) else None
    return Axis.around(values, label, pad=0.05, ticks=ticks)


def _matrix(terms: Sequence[str], x1: Array, x2: Array) -> Array:
    """A column of 1, and one for each of the terms."""
    columns = dict(zip(TERMS, (x1, x2, x1**2, x2**2, x1 * x2), strict=True))
    return np.column_stack([np.ones(len(x1)), *(columns[term] for term in terms)])


class Surface:
    """The least-squares fit of some terms, and the shapes that show it."""

    def __init__(self, data: Triple, terms: tuple[str, ...]) -> None:
        self.data, self.terms = data, terms
        (x1, x2, y), response = data.values, data.quoted[2]
        matrix, written = (
            _matrix(terms, x1, x2),
            [TERMS[term].format(*data.quoted) for term in terms],
        )
        for name, column in zip(written, matrix.T[1:], strict=True):
            check_size(column, name, data.rows)
        self.formula = f"{response} ~ {' + '.join(written) or '1'}"
        self.fit = fit = LeastSquares(matrix, y)
        self.fitted = y - fit.residuals
        self.coef = dict(zip(("intercept", *terms), fit.coef, strict=True))
        names = ["(Intercept)", *written]
        self.notes = about_least_squares(fit, names, response, partial(name_rows, data.rows))

    def heights(self, x1: Array, x2: Array) -> Array:
        """NaN where the data say nothing, as when one predictor is a multiple of the other."""
        return self.fit.predict(_matrix(self.terms, x1, x2))

    def wires(self, axis: int, at: Array) -> list[Array]:
        """Curves on the surface along one predictor, with the other held at each value of `at`."""
        values = self.data.values[axis]
        moving = np.tile(np.linspace(values.min(), values.max(), VERTICES), len(at))
        x1, x2 = (moving, np.repeat(at, VERTICES))[:: -1 if axis else 1]
        y, up = self.heights(x1, x2), self.data.axes[2]
        y = np.where((up.low <= y) & (y <= up.high), y, np.nan)
        breaks = VERTICES * np.arange(1, len(at) + 1)
        return [np.insert(each, breaks, np.nan) for each in (x1, x2, y)]

    @cached_property
    def mesh(self) -> list[Curve]:
        """The wires along x1, and those along x2. Two groups have a line each, and no surface."""
        floor = self.data.values[:2]
        for axis, other in enumerate(floor[::-1]):
            if is_indicator(other):
                x1, x2, y = self.wires(axis, np.array([0.0, 1.0]))
                return [Curve(x1, x2, z=y)]
        others = (np.linspace(each.min(), each.max(), WIRES) for each in floor[::-1])
        both = (self.wires(axis, at) for axis, at in enumerate(others))
        return [Curve(x1, x2, z=y, width=1.1, opacity=0.5) for x1, x2, y in both]

    def slope_along_x1(self, x2: float) -> float:
        """With x2 held fixed. It is one number only while x1 has no square."""
        if np.isnan(list(self.coef.values())).any():
            return np.nan
        return self.coef.get("x1", 0.0) + self.coef.get("interaction", 0.0) * x2

    def added(self, axis: int) -> tuple[Array, Array]:
        """What the model's other terms leave unexplained of one predictor, and of y."""
        x1, x2, y = values = self.data.values
        return held_fixed(values[axis], y, _matrix(self.others(axis), x1, x2))[:2]

    def others(self, axis: int) -> list[str]:
        """The model's terms, without one predictor's own."""
        return [term for term in self.terms if term != ("x1", "x2")[axis]]
