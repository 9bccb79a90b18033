"""Pearson's, Spearman's and Kendall's correlations, with their tests."""

from dataclasses import replace
from math import comb, copysign, inf, nan, sqrt
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from regression_kit.data import options
from regression_kit.data.design import design_of
from regression_kit.data.formula import Formula
from regression_kit.data.frame import Frame, frame
from regression_kit.data.pair import pair_of
from regression_kit.errors import DataError
from regression_kit.models.result import Result, shown, shown_p
from regression_kit.stats import ranks
from regression_kit.stats.least_squares import least_squares
from regression_kit.stats.moments import Array, Moments

_SYMBOLS = {"pearson": "r", "spearman": "rho", "kendall": "tau"}
_ALTERNATIVES = {"two-sided": "is not 0", "less": "is below 0", "greater": "is above 0"}


class Correlation(Result):
    """The result of `rk.correlation`. `statistic_name` says if `statistic` is t, S, T or z."""

    def __init__(self, checked: Frame, method: str, alternative: str, exact: bool | None) -> None:
        points = pair_of(checked, way_out="To hold other columns fixed, name them in given=.")
        super().__init__(len(points.x), points.notes)
        self.method, self.alternative = method, alternative
        self.given = [each.name for each in checked.given]
        self._names = (points.x_name, points.y_name)
        self.r = self.p = self.statistic = nan
        self.statistic_name, self.df = "t", self.n - 2

        x, y = points.x, points.y
        if method == "spearman":
            x, y = ranks.ranks(x), ranks.ranks(y)
        if self._is_flat(x, y, "does not vary"):
            return
        if self.given:
            x, y = self._adjusted(checked, x, y)
            if self._is_flat(x, y, f"does not vary once {', '.join(self.given)} is held fixed"):
                return
        cloud = Moments.of(x, y)
        if method == "kendall":
            self.r = ranks.kendall_tau(x, y)
        else:
            self.r = float(cloud.r) if cloud.rss else copysign(1, cloud.r)
        if self.df < 1:
            self.notes.append("There are too few points for a test: these must lie on a line.")
        elif method == "kendall":
            self.p = self._p_of(self._kendall(x, y, exact))
        elif method == "spearman" and not self.given:
            self.p = self._p_of(self._spearman(x, y, cloud, exact))
        else:
            self.p = self._p_of(self._t_test(cloud))
            if self.df == 1 and method == "pearson":
                self.notes.append("There are too few points for a confidence interval.")

    def _is_flat(self, x: Array, y: Array, reason: str) -> bool:
        flat = [name for name, each in zip(self._names, (x, y), strict=True) if not np.ptp(each)]
        self.notes += [f"{name} {reason}, so the correlation is undefined." for name in flat]
        return bool(flat)

    def _adjusted(self, checked: Frame, x: Array, y: Array) -> tuple[Array, Array]:
        """What is left of x and of y once each is regressed on the given variables."""
        terms = tuple((each,) for each in checked.given)
        model = design_of(replace(checked, formula=Formula(checked.formula.response, terms)))
        self.notes, matrix = model.notes, model.matrix
        if self.method == "spearman":
            matrix[:, 1:] = np.apply_along_axis(ranks.ranks, 0, matrix[:, 1:])
        on_x, on_y = least_squares(matrix, x), least_squares(matrix, y)
        self.df = on_x.df_residual - 1
        return on_x.residuals, on_y.residuals

    def _p_of(self, tails: ranks.Tails) -> float:
        by_side = {"less": tails[0], "greater": tails[1], "two-sided": 2 * min(tails)}
        return min(float(by_side[self.alternative]), 1.0)

    def _t_test(self, cloud: Moments) -> ranks.Tails:
        self.statistic = self.r * (sqrt(self.df * (cloud.syy / cloud.rss)) if cloud.rss else inf)
        return special.stdtr(self.df, self.statistic), special.stdtr(self.df, -self.statistic)

    def _can_be_exact(self, x: Array, y: Array, wanted: bool) -> bool:
        tied = len(ranks.tie_sizes(x)) or len(ranks.tie_sizes(y))
        if wanted and tied:
            self.notes.append("Some values are tied, so the p-value is approximate.")
        return wanted and not tied

    def _spearman(self, x: Array, y: Array, cloud: Moments, exact: bool | None) -> ranks.Tails:
        tails = by_t = self._t_test(cloud)
        self.statistic_name, self.statistic = "S", (self.n**3 - self.n) * (1 - self.r) / 6
        untied = self._can_be_exact(x, y, exact is not False and self.n <= ranks.SPEARMAN_SERIES)
        if untied:
            tails = ranks.spearman_tails(round(self.statistic), self.n)
        elif exact and self.n > ranks.SPEARMAN_SERIES:
            self.notes.append("With this many rows the p-value is approximate, and very close.")
        if self._p_of(tails) > 0:
            return tails
        if counted := untied and self.n <= ranks.SPEARMAN_TAIL_COUNTED:
            tails = ranks.spearman_tails(round(self.statistic), self.n, counted=True)
        else:
            floor = ranks.smallest_p(x, y)
            tails = max(by_t[0], floor), max(by_t[1], floor)
        if self._p_of(tails) > 2e-16:  # Below that, the display is the same as R's.
            self.notes.append(
                "R's approximation gives a p-value of 0 here, which no sample can. This one is "
                + ("exact." if counted or abs(self.r) == 1 else "a rough one, from t.")
            )
        return tails

    def _kendall(self, x: Array, y: Array, exact: bool | None) -> ranks.Tails:
        if self._can_be_exact(x, y, self.n < 50 if exact is None else exact):
            if self.n > ranks.KENDALL_COUNTED:
                raise DataError(
                    f"Kendall's exact test takes at most {ranks.KENDALL_COUNTED} rows, and there "
                    f"are {self.n:,}. Leave exact= out: the approximation is very close here."
                )
            concordant = round((self.r + 1) * comb(self.n, 2) / 2)
            self.statistic_name, self.statistic = "T", float(concordant)
            return ranks.kendall_tails(concordant, self.n)
        self.statistic_name, self.statistic = "z", ranks.kendall_z(self.r, x, y)
        return special.ndtr(self.statistic), special.ndtr(-self.statistic)

    def confint(self, level: float = 0.95) -> pd.Series:
        """Fisher's interval for Pearson's r. As in R, a one-sided test has a one-sided interval."""
        level = options.confidence(level)
        if self.method != "pearson":
            raise DataError(f"Only method='pearson' has an interval, and this is {self.method!r}.")
        limits = np.full(2, nan)
        if self.df > 1 and not np.isnan(self.r):
            tail = (1 - level) / (2 if self.alternative == "two-sided" else 1)
            reach = np.tanh(special.ndtri(tail) / sqrt(self.df - 1)) * np.array([1, -1])
            limits = (self.r + reach) / (1 + self.r * reach)  # This is tanh(atanh(r) ± margin).
            if self.alternative == "less":
                limits[0] = -1
            if self.alternative == "greater":
                limits[1] = 1
        return pd.Series(limits, ["lower", "upper"], name="r")

    def _lines(self) -> list[str]:
        kind = "partial correlation" if self.given else "correlation"
        given = f", given {', '.join(self.given)}" if self.given else ""
        df = f" on {self.df} degrees of freedom" if self.statistic_name == "t" else ""
        whole = self.statistic_name in "ST" and self.statistic < 1e9
        statistic = f"{self.statistic:.6g}" if whole else shown(self.statistic, scale=1)
        lines = [
            f"{self.method.title()}'s {kind} of {self._names[1]} and {self._names[0]}{given}"
            f"  ({self.n:,} rows)",
            "",
            f"{_SYMBOLS[self.method]} = {shown(self.r, scale=1)}",
            f"{self.statistic_name} = {statistic}{df},  p-value: {shown_p(self.p)}",
            f"Alternative: the true {_SYMBOLS[self.method]} {_ALTERNATIVES[self.alternative]}",
        ]
        if self.method == "pearson":
            lines.append("95% confidence interval: " + " to ".join(map(shown, self.confint())))
        return lines


def correlation(
    formula: str | None = None,
    data: Any = None,
    method: str = "pearson",
    given: Any = None,
    *,
    x: Any = None,
    y: Any = None,
    alternative: str = "two-sided",
    exact: bool | None = None,
) -> Correlation:
    """A correlation and its test, as R's `cor.test` gives them.

    `method` is "pearson", "spearman" or "kendall", and `alternative` is "two-sided", "less" or
    "greater". Rank tests are exact in small samples without ties, unless `exact=False`. `given`
    names one or more columns to hold fixed, which makes the correlation a partial one.

    >>> sat = rk.load("sat")
    >>> round(rk.correlation("sat ~ expend", sat).r, 3)
    -0.381
    >>> round(rk.correlation("sat ~ expend", sat, given="frac").r, 3)
    0.391
    """
    method = options.choice("method", method, _SYMBOLS)
    if isinstance(alternative, str):
        alternative = alternative.replace("two.sided", "two-sided")  # R's spelling
    alternative = options.choice("alternative", alternative, _ALTERNATIVES)
    exact = None if exact is None else options.flag("exact", exact)
    checked = frame(formula, data, x, y, given=given, at_least=2)
    if checked.given and method == "kendall":
        raise DataError("A partial correlation needs method='pearson' or method='spearman'.")
    return Correlation(checked, method, alternative, exact)
