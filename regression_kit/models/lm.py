"""The linear model, fitted by least squares."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.design import Design, design
from regression_kit.errors import DataError
from regression_kit.models import anova, lm_plots, lm_text
from regression_kit.models.result import CoefficientFit, NotInThisFit
from regression_kit.stats import distributions, influence
from regression_kit.stats.least_squares import LeastSquares, least_squares
from regression_kit.stats.moments import Array, ratio

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class FTest(NamedTuple):
    """The test that no predictor matters."""

    f: float
    df_model: int
    df_residual: int
    p: float


def solve(model: Design) -> LeastSquares:
    """Least squares on the rows that have some weight."""
    rows = model.counted
    weights = None if model.weights is None else model.weights[rows]
    return least_squares(
        model.matrix[rows], model.y[rows], weights, intercept=model.formula.intercept
    )


class LinearFit(CoefficientFit):
    """The result of `rk.lm`. It displays as R's summary does.

    `sigma` is the residual standard error, √(rss / df_residual), and `rms_error` is √(rss / n).
    """

    def __init__(self, model: Design) -> None:
        self._design = model
        self._solved = solved = solve(model)
        self._leverage = influence.leverage(solved)
        if len(solved.y) == len(model.y):
            fitted = model.y - solved.residuals
        else:
            fitted = solved.predict(model.matrix)[0]
            fitted[model.counted] = solved.y - solved.residuals
        notes = model.notes + lm_text.notes(model, solved, self._leverage)
        super().__init__(model.index, model.y, fitted, notes, model.names, solved.coef)

        self.formula = str(model.formula)
        self.n, self.rank, self.df_residual = len(solved.y), solved.rank, solved.df_residual
        self.rss, self.sigma = solved.rss, solved.sigma
        weight = self.n if solved.weights is None else solved.weights.sum()
        self.rms_error = float(np.sqrt(self.rss / weight))
        self._se = self.sigma * np.linalg.norm(solved.root, axis=1)
        self._t = ratio(self._coef, self._se)
        self._p = distributions.t_test(self._t, self.df_residual)

        effects = solved.effects[solved.intercept :]
        explained = effects @ effects
        self.r_squared = float(ratio(explained, explained + self.rss))
        inflation = ratio(self.n - solved.intercept, self.df_residual)
        self.adj_r_squared = float(1 - (1 - self.r_squared) * inflation)
        f, p = distributions.f_test(explained, len(effects), self.rss, self.df_residual)
        self.f_test = FTest(float(f), len(effects), self.df_residual, float(p))

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, on the index of the rows used."""
        residuals = self._y - self._fitted
        residuals[self._design.counted] = self._solved.residuals  # These keep more digits.
        return pd.Series(residuals, self._index, name="residual")

    @property
    def se(self) -> pd.Series:
        """The standard error of each coefficient."""
        return self._by_term(self._se, "se")

    @property
    def t(self) -> pd.Series:
        """Each coefficient divided by its standard error."""
        return self._by_term(self._t, "t")

    @property
    def p(self) -> pd.Series:
        """The two-sided p-value for each coefficient being 0."""
        return self._by_term(self._p, "p")

    @property
    def r(self) -> float:
        """The correlation of y with the one predictor."""
        if len(self._names) != 2 or not self._solved.intercept:
            raise NotInThisFit("r needs one predictor and an intercept. Use .r_squared instead.")
        return float(np.sign(self.slope) * np.sqrt(self.r_squared))

    @property
    def vcov(self) -> pd.DataFrame:
        """The covariance matrix of the coefficients."""
        root = self.sigma * self._solved.root
        return pd.DataFrame(root @ root.T, self._names, self._names)

    @property
    def log_lik(self) -> float:
        """The log-likelihood under normal errors; NaN for an exact fit, where it has no maximum."""
        weights = self._solved.weights
        constant = 0 if weights is None else np.log(weights).sum()
        return float(constant + self.n * (np.log(ratio(self.n, 2 * np.pi * self.rss)) - 1)) / 2

    @property
    def aic(self) -> float:
        """Akaike's criterion. As in R, sigma counts as a parameter."""
        return 2 * (self.rank + 1) - 2 * self.log_lik

    @property
    def bic(self) -> float:
        """Schwarz's criterion. As in R, sigma counts as a parameter."""
        return float(np.log(self.n) * (self.rank + 1) - 2 * self.log_lik)

    def confint(self, level: float = 0.95) -> pd.DataFrame:
        """A confidence interval for each coefficient.

        >>> rk.lm("dist ~ speed", rk.load("cars")).confint().round(2)
                     lower  upper
        (Intercept) -31.17  -3.99
        speed         3.10   4.77
        """
        margin = distributions.t_critical(options.confidence(level), self.df_residual) * self._se
        limits = {"lower": self._coef - margin, "upper": self._coef + margin}
        return pd.DataFrame(limits, self._names)

    def predict(
        self, new: Any = None, interval: str | None = None, level: float = 0.95, weights: Any = None
    ) -> pd.DataFrame:
        """The fit and its standard error at new rows, or else at the rows of the data.

        `new` is a table or a dict; with one predictor, a list or a number will do. The
        "confidence" interval is for the mean response, and the "prediction" interval for one new
        row. For a weighted fit the latter needs the `weights` of the new rows.

        >>> rk.lm("dist ~ speed", rk.load("cars")).predict(21, interval="prediction").round(2)
            fit    se  lower  upper
        0  65.0  3.19  33.42  96.58
        """
        options.choice("interval", interval, [None, "confidence", "prediction"])
        t = distributions.t_critical(options.confidence(level), self.df_residual)
        model = self._design
        index, matrix = (model.index, model.matrix) if new is None else model.encode(new)
        fit, spread = self._solved.predict(matrix)
        columns = {"fit": fit, "se": self.sigma * spread}
        if interval == "prediction":
            spread = np.sqrt(spread**2 + ratio(1, model.new_weights(weights, new, index)))
        if interval:
            margin = t * self.sigma * spread
            columns |= {"lower": fit - margin, "upper": fit + margin}
        return pd.DataFrame(columns, index, copy=False)

    def anova(self, other: "LinearFit | None" = None) -> pd.DataFrame:
        """What each term adds to those before it, or what the larger of two nested fits adds.

        >>> rk.lm("dist ~ speed", rk.load("cars")).anova().round(1)
        sequential  df   sum_sq  mean_sq     f    p
        speed        1  21185.5  21185.5  89.6  0.0
        Residuals   48  11353.5    236.5   NaN  NaN
        """
        if other is None:
            return anova.sequential(self._design, self._solved)
        if not isinstance(other, LinearFit):
            raise DataError("anova compares this fit with another from rk.lm, or takes nothing.")
        small, large = sorted([self, other], key=lambda fit: fit.rank)
        return anova.nested(small._solved, large._solved, [small.formula, large.formula])

    def influence(self) -> pd.DataFrame:
        """Each row's leverage, scaled residuals, Cook's distance, dffits, and dfbetas by term.

        >>> fit = rk.lm("dist ~ speed", rk.load("cars"))
        >>> fit.influence().loc[[48], ["leverage", "studentized", "cooks_distance"]].round(3)
            leverage  studentized  cooks_distance
        48     0.074        3.185            0.34
        """
        measures, dfbetas = influence.deletion_measures(self._solved, self._leverage)
        measures |= {f"dfbetas_{name}": dfbetas[at] for at, name in enumerate(self._names)}
        return pd.DataFrame(measures, self._index[self._design.counted], copy=False)

    def vif(self) -> pd.Series:
        """How many times the other predictors multiply the variance of each term's coefficient.

        >>> rk.lm("sat ~ expend + frac", rk.load("sat")).vif().round(2).to_dict()
        {'expend': 1.54, 'frac': 1.54}
        """
        if not self._solved.intercept:
            raise DataError("Variance inflation needs an intercept. Take - 1 or + 0 out.")
        if aliased := self.coef.index[np.isnan(self._coef)].tolist():
            raise DataError(
                f"The variance inflation of {', '.join(aliased)} is infinite: it is constant, or "
                "a linear combination of other predictors. Take it out of the formula."
            )
        terms, assign = self._design.formula.term_names, np.array(self._design.assign)
        values = [
            influence.variance_inflation(self._solved, np.flatnonzero(assign == term).tolist())
            for term in range(len(terms))
        ]
        return pd.Series(values, terms, dtype=float, name="vif")

    def plot(self) -> "Figure":
        """The data and the fit, beside the residuals. Several predictors show as fitted values."""
        return lm_plots.picture(self)

    def plot_diagnostics(self) -> "Figure":
        """R's four checks: residuals, normal Q-Q, scale against location, and leverage."""
        return lm_plots.diagnostics(self)

    def _refit(self, counts: Array) -> Array:
        return self._solved.refit(counts)

    def _lines(self) -> list[str]:
        return lm_text.summary(self)


def lm(
    formula: str | None = None,
    data: Any = None,
    *,
    x: Any = None,
    y: Any = None,
    weights: Any = None,
) -> LinearFit:
    """Fit a linear model by least squares, as R's `lm` does.

    Give a formula and a table, or `x=` and `y=`. `weights` is a column's name or a list: a row of
    weight 4 has a quarter of the variance of a row of weight 1.

    >>> fit = rk.lm("dist ~ speed", rk.load("cars"))
    >>> round(fit.slope, 3), round(fit.intercept, 2), round(fit.r, 3)
    (3.932, -17.58, 0.807)
    """
    return LinearFit(design(formula, data, x=x, y=y, weights=weights))
