"""The models of `explore.plane`: two predictors, and any of their squares and their product."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from regression_kit.data.design import design_of
from regression_kit.data.expression import Expression, quoted
from regression_kit.data.formula import Formula
from regression_kit.data.frame import Frame, frame
from regression_kit.data.several import row_names
from regression_kit.errors import DataError
from regression_kit.models.lm import LinearFit, lm
from regression_kit.scenes import Axis, Curve
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array

# Each term as a formula writes it, from the names of the two predictors.
TERMS = {
    "x1": "{0}",
    "x2": "{1}",
    "x1_squared": "I({0}^2)",
    "x2_squared": "I({1}^2)",
    "interaction": "{0}:{1}",
}
WIRES, VERTICES = 9, 41  # of the mesh in each direction, and along each wire


@dataclass(frozen=True, eq=False)
class Triple:
    """`table` holds x1, x2 and y, in that order. `terms` are those that the formula named."""

    table: pd.DataFrame
    terms: tuple[str, ...]
    notes: list[str]
    row_names: pd.Index
    source: Frame
    variables: list[Expression]  # x1, x2 and y

    @classmethod
    def of(cls, formula: Any, data: Any, x: Any, y: Any) -> Self:
        checked = frame(formula, data, x, y, at_least=3)
        model, plain = checked.formula, checked.formula.predictors
        if len(plain) > 2:  # with just two, as in y ~ t + I(t^2), each gets an axis
            squares = {f"I({each.name}^2)" for each in plain}
            plain = [each for each in plain if each.name not in squares]
        names = [each.name for each in plain]
        known = {}
        if len(names) == 2:
            known = {TERMS[term].format(*names): term for term in reversed(TERMS)}
            known[":".join(names[::-1])] = "interaction"
        if not (known and model.intercept and set(model.term_names) <= set(known)):
            raise DataError(
                "This takes two numeric predictors and an intercept, like 'y ~ a + b', with a:b, "
                f"I(a^2) and I(b^2) if you wish, but it was given '{model}'. "
                "For other models, use rk.lm."
            )
        variables = [*plain, model.response]
        columns = [each.heading for each in variables]
        way_out = " To show two groups, make a column of 0 and 1."
        values = np.column_stack([checked.numbers(each, way_out) for each in variables])
        table = pd.DataFrame(values, checked.index, columns)
        table.attrs["labels"] = dict(zip(columns, map(checked.label, variables), strict=True))
        rows = row_names(table if checked.table is None else checked.table)
        terms = tuple(known[name] for name in model.term_names)
        return cls(table, terms, checked.notes, rows, checked, variables)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.table.columns)

    @cached_property
    def values(self) -> list[Array]:
        return [self.table[name].to_numpy() for name in self.names]

    def written(self, term: str) -> str:
        return TERMS[term].format(*map(quoted, self.names))

    def data(self) -> pd.DataFrame:
        values = dict(zip(self.variables, self.values, strict=True))
        return self.source.table_of(values, self.table.index)

    def model(self, terms: Sequence[str]) -> LinearFit:
        """The fit for the student, which predicts from x where an axis has log(x)."""
        x1, x2, y = self.variables
        squares = (x1.inside("I({}^2)"),), (x2.inside("I({}^2)"),)
        products = dict(zip(TERMS, [(x1,), (x2,), *squares, (x1, x2)], strict=True))
        formula = Formula(y, tuple(sorted((products[term] for term in terms), key=len)))
        values = dict(zip(self.variables, self.values, strict=True))
        return LinearFit(design_of(self.source.edited(formula, values, self.table.index)))

    def fit(self, terms: Sequence[str]) -> LinearFit:
        """The fit for drawing, which predicts from places on the axes."""
        right = " + ".join(map(self.written, terms)) or "1"
        return lm(f"{quoted(self.names[2])} ~ {right}", self.table)

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        """The upright axis has some room for the plane's corners, and then stays still."""
        labels, (x1, x2, y) = list(self.table.attrs["labels"].values()), self.values
        corners = self.plane.heights(
            np.repeat([x1.min(), x1.max()], 2), np.tile([x2.min(), x2.max()], 2)
        )
        reach = np.clip(corners, y.min() - 0.4 * np.ptp(y), y.max() + 0.4 * np.ptp(y))
        up = Axis.around(np.append(y, reach), labels[2], pad=0.08)
        return _floor_axis(x1, labels[0]), _floor_axis(x2, labels[1]), up

    @cached_property
    def plane(self) -> "Surface":
        return Surface(self, ("x1", "x2"))


def _floor_axis(values: Array, label: str) -> Axis:
    groups = set(np.unique(values)) == {0, 1}
    return Axis.around(values, label, pad=0.05, ticks={0.0: "0", 1.0: "1"} if groups else None)


class Surface:
    """The least-squares fit of some terms, and the shapes that show it."""

    def __init__(self, data: Triple, terms: tuple[str, ...]) -> None:
        self.data, self.terms = data, terms
        self.fit = data.fit(terms)
        self.fitted = self.fit.fitted.to_numpy()
        self.coef = dict(zip(("intercept", *terms), self.fit.coef, strict=True))

    def heights(self, x1: Array, x2: Array) -> Array:
        """NaN where the data say nothing, as when one predictor is a multiple of the other."""
        new = pd.DataFrame(dict(zip(self.data.names, (x1, x2), strict=False)))
        return self.fit.predict(new)["fit"].to_numpy()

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
        """The wires along x1, and those along x2."""
        others = (np.linspace(each.min(), each.max(), WIRES) for each in self.data.values[1::-1])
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
        columns = dict(zip(TERMS, (x1, x2, x1**2, x2**2, x1 * x2), strict=True))
        matrix = np.column_stack([np.ones(len(y)), *(columns[term] for term in self.others(axis))])
        return LeastSquares(matrix, values[axis]).residuals, LeastSquares(matrix, y).residuals

    def others(self, axis: int) -> list[str]:
        """The model's terms, without one predictor's own."""
        return [term for term in self.terms if term != ("x1", "x2")[axis]]
