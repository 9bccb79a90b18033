"""Analysis-of-variance tables for linear models."""

import numpy as np
import pandas as pd

from regression_kit.data.design import Design
from regression_kit.errors import DataError
from regression_kit.stats.distributions import f_test
from regression_kit.stats.least_squares import LeastSquares, least_squares
from regression_kit.stats.moments import ratio


def sequential(model: Design, fit: LeastSquares) -> pd.DataFrame:
    """Type I sums of squares. As in R, a term that is wholly aliased has no row."""
    assign = np.array(model.assign)[fit.kept]
    terms = np.unique(assign[assign >= 0])
    df = np.array([np.sum(assign == term) for term in terms], dtype=int)
    sum_sq = np.array([np.sum(fit.effects[assign == term] ** 2) for term in terms])
    sum_sq[sum_sq < 1e-28 * sum_sq.sum() + 1e-28 * fit.rss] = 0  # rounding noise
    f, p = f_test(sum_sq, df, fit.rss, fit.df_residual)
    df, sum_sq = np.append(df, fit.df_residual), np.append(sum_sq, fit.rss)
    columns = {"df": df, "sum_sq": sum_sq, "mean_sq": ratio(sum_sq, df)}
    columns |= {"f": np.append(f, np.nan), "p": np.append(p, np.nan)}
    names = model.formula.term_names
    table = pd.DataFrame(columns, [*(names[term] for term in terms), "Residuals"])
    # The corner of the table is shown wherever it is, and survives rounding.
    table.columns.name = "sequential"
    return table


def nested(small: LeastSquares, large: LeastSquares, formulas: list[str]) -> pd.DataFrame:
    """The F test of a fit against a larger one that contains it."""
    _check_nested(small, large, formulas)
    df, sum_sq = large.rank - small.rank, max(small.rss - large.rss, 0.0)
    f, p = f_test(sum_sq, df, large.rss, large.df_residual)
    rows = [
        [small.df_residual, small.rss, np.nan, np.nan, np.nan, np.nan],
        [large.df_residual, large.rss, df, sum_sq, float(f), float(p)],
    ]
    return pd.DataFrame(rows, formulas, ["df_residual", "rss", "df", "sum_sq", "f", "p"])


def _check_nested(small: LeastSquares, large: LeastSquares, formulas: list[str]) -> None:
    if len(small.y) != len(large.y):
        raise DataError(
            f"The two fits use different rows: {len(small.y):,} and {len(large.y):,}. "
            "If values are missing, drop those rows from the table first, and fit both again."
        )
    weights = [
        np.ones(len(fit.y)) if fit.weights is None else fit.weights for fit in (small, large)
    ]
    if not (np.array_equal(small.y, large.y) and np.array_equal(weights[0], weights[1])):
        raise DataError(
            "The two fits must have the same response and weights, on the same rows in the same "
            "order. Fit both to one table."
        )
    both = np.column_stack([large.matrix, small.matrix])
    if least_squares(both, large.y, large.weights, intercept=large.intercept).rank > large.rank:
        raise DataError(
            f"{formulas[0]!r} is not a special case of {formulas[1]!r}, so the F test does not "
            "apply. Compare their .aic instead."
        )
    if small.rank == large.rank:
        raise DataError("The two fits are the same model, so there is nothing to test.")
