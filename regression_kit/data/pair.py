"""One numeric predictor and a response: the input of every line, curve and smoother."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from regression_kit.data.columns import Array, as_numbers
from regression_kit.data.frame import Frame, frame
from regression_kit.errors import DataError


@dataclass(frozen=True, eq=False)
class Pair:
    """Finite x and y, in arrays of their own, with their names and the labels of their rows."""

    x: Array
    y: Array
    index: pd.Index
    x_name: str
    y_name: str
    x_label: str
    y_label: str
    notes: list[str]
    frame: Frame = field(repr=False)

    @property
    def table(self) -> pd.DataFrame | None:
        """The rows used of the caller's table, with all its columns."""
        return self.frame.table

    def new_x(self, new: Any) -> Array:
        """The predictor for a table, a dict, a list or one number; NaN where it is missing.

        Values are in the column's own units: for `y ~ log(x)`, give x and get its log.
        """
        return self.new_rows(new)[1]

    def new_rows(self, new: Any) -> tuple[pd.Index, Array]:
        """The labels of the new rows, and `new_x`."""
        index, values, _ = self.frame.new_rows(new)
        return index, as_numbers(values[self.x_name], self.x_name, index)


def pair(
    formula: str | None = None, data: Any = None, *, x: Any = None, y: Any = None, at_least: int = 2
) -> Pair:
    """Check one predictor and a response, given as a formula or as x= and y=."""
    return pair_of(frame(formula, data, x, y, at_least=at_least))


def pair_of(checked: Frame, *, needs_intercept: bool = True) -> Pair:
    model = checked.formula
    if len(model.predictors) != 1 or (needs_intercept and not model.intercept):
        raise DataError(
            f"This takes one predictor and an intercept, like 'y ~ x', but it was given "
            f"'{model}'. For other models, use rk.lm."
        )
    x, y = model.predictors[0], model.response
    return Pair(
        checked.numbers(x),
        checked.numbers(y),
        checked.index,
        x.name,
        y.name,
        checked.label(x),
        checked.label(y),
        checked.notes,
        checked,
    )
