"""Canonical correlation: the most correlated blends of two sets of columns."""

from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data.columns import as_table, columns_of, listed, numeric_table
from regression_kit.data.design import check_shape
from regression_kit.data.frame import complete_rows
from regression_kit.data.times import clock_of
from regression_kit.errors import DataError
from regression_kit.models.result import Result, shown, text_table
from regression_kit.stats.least_squares import LeastSquares, least_squares
from regression_kit.stats.moments import Array, ratio


class Canonical(Result):
    """The result of `rk.canonical`. Its tables have a column for each pair, counted from 1.

    `x_coef` and `y_coef` blend the centred columns into `x_scores` and `y_scores`, whose squares
    add up to 1, as in R. `loadings` are the correlations of each column with its own set's scores.
    """

    def __init__(self, x: pd.DataFrame, y: pd.DataFrame, notes: list[str]) -> None:
        super().__init__(len(x), notes)
        on_x, on_y = self._decomposed(x), self._decomposed(y)
        basis_x, basis_y = on_x.basis()[:, 1:], on_y.basis()[:, 1:]
        turn_x, cosines, turn_y = np.linalg.svd(basis_x.T @ basis_y, full_matrices=False)
        pairs = pd.RangeIndex(1, len(cosines) + 1, name="pair")
        self.correlations = pd.Series(np.minimum(cosines, 1), pairs, name="correlation")

        # A pair's sign is arbitrary, so fix it: the first x column that varies loads positively.
        signs = np.where(on_x.triangle[1, on_x.kept[1]] * turn_x[0] < 0, -1, 1)
        turn_x, turn_y = turn_x * signs, turn_y.T * signs
        self.x_coef = pd.DataFrame(on_x.root[1:, 1:] @ turn_x, x.columns, pairs)
        self.y_coef = pd.DataFrame(on_y.root[1:, 1:] @ turn_y, y.columns, pairs)
        self.x_scores = pd.DataFrame(basis_x @ turn_x, x.index, pairs)
        self.y_scores = pd.DataFrame(basis_y @ turn_y, y.index, pairs)
        loadings = np.vstack([_loadings(on_x, turn_x), _loadings(on_y, turn_y)])
        self.loadings = pd.DataFrame(loadings, [*x.columns, *y.columns], pairs)
        if (forced := on_x.rank + on_y.rank - 1 - self.n) > 0:
            self.notes.append(
                f"There are too few rows for so many columns: the first {forced} of the "
                "correlations would be 1 whatever the data."
            )

    def _decomposed(self, columns: pd.DataFrame) -> LeastSquares:
        solved = least_squares(np.column_stack([np.ones(self.n), columns]), np.zeros(self.n))
        if solved.rank == 1:
            raise DataError(f"Nothing varies in {_names(columns)}. Choose other columns.")
        self.notes += [
            f"{name} is constant, or a linear combination of the columns before it, so its "
            "coefficients are undefined."
            for place, name in enumerate(columns, start=1)
            if place not in solved.kept
        ]
        return solved

    def _lines(self) -> list[str]:
        rows = [["Pair", *map(str, self.correlations.index)]]
        rows.append(["Correlation", *(shown(r, scale=1) for r in self.correlations)])
        rows += [
            [f"Loading of {name}", *(f"{value:z.3f}".replace("nan", "NaN") for value in loadings)]
            for name, loadings in self.loadings.iterrows()
        ]
        sets = f"{_names(self.x_coef.T)} with {_names(self.y_coef.T)}"
        return [f"Canonical correlation of {sets}  ({self.n:,} rows)", "", *text_table(rows)]


def _names(table: pd.DataFrame) -> str:
    return ", ".join(map(str, table.columns))


def _loadings(solved: LeastSquares, turn: Array) -> Array:
    columns = solved.triangle[1:, 1:-1]
    return ratio(columns, np.linalg.norm(columns, axis=0)).T @ turn


def canonical(data: Any = None, *, x: Any = None, y: Any = None) -> Canonical:
    """The canonical correlations between two lists of columns, as R's `cancor` gives them.

    >>> found = rk.canonical(rk.load("savings"), x=["pop15", "pop75"], y=["sr", "dpi", "ddpi"])
    >>> found.correlations.round(3).tolist()
    [0.825, 0.365]
    """
    left, right = listed(x), listed(y)
    if not (left and right):
        raise DataError("Name the columns of each set, like x=['a', 'b'], y=['c', 'd'].")
    data = as_table(data)
    table = numeric_table(data, left + right)
    check_shape(*table.shape)
    table, notes = complete_rows(table, at_least=3)
    for column in columns_of(data, table.columns):
        if clock := clock_of(column):
            notes.append(clock.note(str(column.name)))
    return Canonical(table.iloc[:, : len(left)], table.iloc[:, len(left) :], notes)
