"""The summary of a linear fit, laid out like R's."""

import numpy as np

from regression_kit.data.design import Design
from regression_kit.models.result import coefficient_rows, shown, shown_p, text_table
from regression_kit.stats.distributions import f_test, t_test
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import ratio
from regression_kit.stats.sandwich import HC3

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: "."}


def summary(model: Design, fit: LeastSquares, robust: HC3 | None) -> list[str]:
    se, f = (robust or fit).se, (robust or fit).f
    weighted, df = model.weights is not None, fit.df_residual
    weightless = np.zeros(len(model.y) - fit.n)  # R counts these rows among the quartiles.
    quartiles = np.quantile(
        np.sort(np.append(fit.weighted_residuals, weightless)), np.linspace(0, 1, 5)
    )
    spread = np.sqrt(fit.mss + fit.rss)
    residuals = [shown(value, scale=spread / np.sqrt(fit.n)) for value in quartiles]

    # The size that each coefficient would have if its column explained all of y.
    scales = spread * np.linalg.norm(fit.qr.root, axis=1)
    scales[0] += 1e-4 * abs(fit.qr.mean_y)
    rows = coefficient_rows(model.names, fit.coef, se, df, scales, se_digits=5)
    for row, p in zip(rows, [np.nan, *t_test(ratio(fit.coef, se), df)], strict=True):
        row.append(next((mark for limit, mark in _STARS.items() if p < limit), "").ljust(3))

    lines = [
        f"Linear model: {model.formula}  ({fit.n:,} rows{', weighted' if weighted else ''})",
        "",
        "Weighted residuals:" if weighted else "Residuals:",
        *text_table([["", "Min", "1Q", "Median", "3Q", "Max"], ["", *residuals]]),
        "",
        "Coefficients, with robust (HC3) standard errors:" if robust else "Coefficients:",
        *text_table(rows),
        "---",
        "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
        "",
        f"Residual standard error: {shown(fit.sigma)} on {df} degrees of freedom",
    ]
    if fit.df_model:
        lines += [
            f"Multiple R-squared: {shown(fit.r_squared, scale=1e-9)},  "
            f"Adjusted R-squared: {shown(fit.adj_r_squared, scale=1e-3)}",
            f"{'Robust ' if robust else ''}F-statistic: {shown(f, scale=1e-7)} "
            f"on {fit.df_model} and {df} DF,  "
            f"p-value: {shown_p(f_test(f, fit.df_model, df))}",
        ]
    return lines
