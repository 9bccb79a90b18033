"""The words of a linear fit: its notes, and a summary laid out like R's."""

from typing import TYPE_CHECKING

import numpy as np

from regression_kit.data.columns import name_rows, yes_or_no
from regression_kit.data.design import Design
from regression_kit.models.result import shown, shown_p, text_table
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array

if TYPE_CHECKING:
    from regression_kit.models.lm import LinearFit

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}


def notes(model: Design, fit: LeastSquares, leverage: Array) -> list[str]:
    """What is undefined or unreliable in this fit, and why."""
    found = about_columns(model, fit)
    response = model.formula.response.name
    if fit.df_residual == 0:
        found.append(
            f"There are too few points: {len(fit.y)} rows fix {fit.rank} coefficients exactly, and "
            "leave no residual degrees of freedom. Standard errors, tests and intervals are "
            "undefined."
        )
    elif fit.rss == 0 and not fit.effects[fit.intercept :].any():
        found.append(f"{response} does not vary, so r, R-squared and the tests are undefined.")
    elif fit.rss == 0:
        found.append(
            "The fit is exact: every residual is 0. With no scatter to compare with, the tests, "
            "the scaled residuals and the likelihood are undefined."
        )
    elif (leverage == 1).any():
        rows = name_rows(model.index[model.counted], leverage == 1)
        found.append(
            f"There is a leverage of 1 in {rows}. Such a row alone decides part of the fit, which "
            "passes through it whatever its value. Its scaled residuals and Cook's distance are "
            "undefined."
        )
    if yes_or_no(model.y):
        found.append(_about_two_values(response, model.y.min(), model.y.max()))
    if not fit.intercept:
        found.append(
            f"With no intercept, R-squared and F are measured about zero, not about the mean of "
            f"{response}. Do not compare them with those of a fit that has an intercept."
        )
    return found


def _about_two_values(response: str, low: float, high: float) -> str:
    chance = (
        "is the chance of a 1" if (low, high) == (0, 1) else f"rises with the chance of {high:g}"
    )
    return (
        f"{response} is only ever {low:g} or {high:g}, so this is a linear probability model, and "
        f"not logistic regression. A fitted value {chance}, but can fall outside {low:g} to "
        f"{high:g}. Tests and limits are rough, and prediction intervals do not apply."
    )


def about_columns(model: Design, fit: LeastSquares) -> list[str]:
    found = []
    aliased = sorted(set(range(len(model.names))).difference(fit.kept))
    constant = [column for column in aliased if not fit.triangle[:, column].any()]
    combined = [column for column in aliased if column not in constant]
    shaky = [column for column, new in zip(fit.kept, fit.novelty, strict=True) if new < 1e-6]
    for columns, one, many in [
        (
            constant,
            "does not vary: all its values are equal, so its coefficient is undefined",
            "do not vary, so their coefficients are undefined",
        ),
        (
            combined,
            "is a linear combination of other predictors, so its coefficient is undefined",
            "are linear combinations of other predictors, so their coefficients are undefined",
        ),
        (
            shaky,
            "is very nearly a linear combination of other predictors",
            "are very nearly linear combinations of other predictors",
        ),
    ]:
        if columns:
            names = ", ".join(model.names[column] for column in columns[:8])
            more = f" and {len(columns) - 8} more" if len(columns) > 8 else ""
            found.append(f"{names}{more} {one if len(columns) == 1 else many}.")
    if shaky:
        found[-1] += " Tiny changes in the data can change the coefficients completely."
    if aliased:
        found.append("Predictions that would need an undefined coefficient are undefined too.")
    return found


def summary(fit: "LinearFit") -> list[str]:
    solved = fit._solved
    weighted = solved.weights is not None
    weightless = np.zeros(len(fit._y) - fit.n)  # R counts these rows among the quartiles.
    ordered = np.sort(np.append(solved.weighted_residuals, weightless))  # faster than np.quantile
    quartiles = np.interp(np.linspace(0, len(ordered) - 1, 5), np.arange(len(ordered)), ordered)
    spread = np.sqrt(solved.effects @ solved.effects + solved.rss)
    residuals = [shown(value, scale=spread / np.sqrt(fit.n)) for value in quartiles]

    # The size that each coefficient would have if its column explained all of y.
    sizes = spread * np.linalg.norm(solved.root, axis=1)
    sizes[0] += 1e-4 * abs(solved.centres[-1])
    rows = [["", "Estimate", "Std. Error", "t value", "Pr(>|t|)", ""]]
    for name, coef, se, t, p, size in zip(
        fit._names, fit._coef, fit._se, fit._t, fit._p, sizes, strict=True
    ):
        estimate = shown(coef, 5, scale=size)
        stars = next((mark for limit, mark in _STARS.items() if p < limit), "")
        t_value = shown(0 * t if estimate == "0" else t)
        rows.append([name, estimate, shown(se, 5), t_value, shown_p(p), stars.ljust(3)])

    lines = [
        f"Linear model: {fit.formula}  ({fit.n:,} rows{', weighted' if weighted else ''})",
        "",
        "Weighted residuals:" if weighted else "Residuals:",
        *text_table([["", "Min", "1Q", "Median", "3Q", "Max"], ["", *residuals]]),
        "",
        "Coefficients:",
        *text_table(rows),
        "---",
        "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
        "",
        f"Residual standard error: {shown(fit.sigma)} on {fit.df_residual} degrees of freedom",
    ]
    f, df_model, df_residual, p = fit.f_test
    if df_model:
        lines += [
            f"Multiple R-squared: {shown(fit.r_squared, scale=1e-9)},  "
            f"Adjusted R-squared: {shown(fit.adj_r_squared, scale=1e-3)}",
            f"F-statistic: {shown(f, scale=1e-7)} on {df_model} and {df_residual} DF,  "
            f"p-value: {shown_p(p)}",
        ]
    return lines
