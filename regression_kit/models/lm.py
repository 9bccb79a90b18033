"""The linear model, fitted by least squares."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regression_kit.data import options
from regression_kit.data.design import Design, design
from regression_kit.data.rows import name_rows
from regression_kit.errors import DataError
from regression_kit.models import anova, lm_plots, lm_summary, prediction
from regression_kit.models.lm_picture import Picture
from regression_kit.models.notes import about_least_squares
from regression_kit.models.result import FitWithErrors, NotInThisFit, coefficient_table
from regression_kit.scenes import drawn_on, still_of
from regression_kit.stats import inference, influence
from regression_kit.stats.distributions import f_test, t_critical
from regression_kit.stats.fast.resampling import ResampledFit
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array
from regression_kit.stats.sandwich import HC3

if TYPE_CHECKING:
    from matplotlib.axes import Axes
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
    return LeastSquares(
        model.matrix[rows], model.y[rows], weights, intercept=model.formula.intercept
    )


def _is_original(scale: str) -> bool:
    return options.choice("scale", scale, ["model", "original"]) == "original"


class LinearFit(FitWithErrors):
    """The result of `rk.lm`. It displays as R's summary does.

    `sigma` is the residual standard error, √(rss / df_residual), and `rms_error` is √(rss / n).
    """

    def __init__(self, model: Design, errors: str = "classical") -> None:
        self._design, self._solved = model, (fit := solve(model))
        fitted = fit.predict(model.matrix) if fit.n < len(model.y) else np.empty(fit.n)
        fitted[model.counted] = fit.y - fit.residuals
        rows = partial(name_rows, model.index[model.counted])
        notes = about_least_squares(fit, model.names, model.formula.response.name, rows)
        super().__init__(model.index, model.y, fitted, model.notes + notes, model.names, fit.coef)

        if errors == "robust" and (fit.leverage == 1).any():
            raise DataError(
                f"Robust errors are undefined, because of a leverage of 1 in "
                f"{rows(fit.leverage == 1)}. The fit must pass through such a row, as through a "
                "group of one, so it shows no scatter. Leave it out, or fit fewer terms."
            )
        self._robust = HC3(fit) if errors == "robust" else None
        self._errors = self._robust or fit  # Each has se, covariance and f.

        self.formula, self._se = str(model.formula), self._errors.se
        self.n, self.rank, self.df_residual = fit.n, fit.rank, fit.df_residual
        self.rss, self.sigma, self.rms_error = fit.rss, fit.sigma, fit.rms_error
        self.r_squared, self.adj_r_squared = fit.r_squared, fit.adj_r_squared

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, on the index of the rows used."""
        residuals = self._y - self._fitted
        residuals[self._design.counted] = self._solved.residuals  # These keep more digits.
        return pd.Series(residuals, self._index, name="residual")

    @property
    def f_test(self) -> FTest:
        """The test that no predictor matters: `f`, `df_model`, `df_residual` and `p`."""
        test = self._errors.f, self._solved.df_model, self.df_residual
        return FTest(*test, float(f_test(*test)))

    @property
    def r(self) -> float:
        """The correlation of y with the one predictor."""
        if len(self._names) != 2 or not self._solved.intercept:
            raise NotInThisFit("r needs one predictor and an intercept. Use .r_squared instead.")
        return float(np.sign(self.slope) * np.sqrt(self.r_squared))

    @property
    def vcov(self) -> pd.DataFrame:
        """The covariance matrix of the coefficients."""
        return pd.DataFrame(self._errors.covariance, self._names, self._names)

    @property
    def log_lik(self) -> float:
        """The log-likelihood under normal errors; NaN for an exact fit, where it has no maximum."""
        return self._solved.log_lik

    @property
    def aic(self) -> float:
        """Akaike's criterion. As in R, sigma counts as a parameter."""
        return inference.aic(self.log_lik, self.rank + 1)

    @property
    def bic(self) -> float:
        """Schwarz's criterion. As in R, sigma counts as a parameter."""
        return inference.bic(self.log_lik, self.rank + 1, self.n)

    @property
    def held_out_error(self) -> float:
        """The RMS error when each row is predicted by the fit to the others.

        It is NaN if a row has a leverage of 1, since the others cannot predict that row.
        """
        return influence.held_out_error(self._solved)

    def confint(self, level: float = 0.95) -> pd.DataFrame:
        """A confidence interval for each coefficient: the estimate ± t standard errors.

        Parameters
        ----------
        level : float, default 0.95
            The share of such intervals that hold the truth.

        Returns
        -------
        DataFrame
            `lower` and `upper`, by term.

        Examples
        --------
        >>> rk.lm("dist ~ speed", rk.load("cars")).confint().round(2)
                     lower  upper
        (Intercept) -31.17  -3.99
        speed         3.10   4.77
        """
        t = t_critical(options.confidence(level), self.df_residual)
        lower, upper = inference.limits(self._coef, t, self._se)
        return pd.DataFrame({"lower": lower, "upper": upper}, self._names)

    def table(self, level: float = 0.95) -> pd.DataFrame:
        """The coefficients as a paper prints them. `rk.write_table` saves this.

        Parameters
        ----------
        level : float, default 0.95
            The share of such intervals that hold the truth.

        Returns
        -------
        DataFrame
            `estimate`, `se`, `lower`, `upper` and `p`, by term.
        """
        return coefficient_table(self.coef, self.se, self.confint(level), self.p)

    def predict(
        self,
        new: ArrayLike | pd.DataFrame | dict | None = None,
        interval: str | None = None,
        level: float = 0.95,
        weights: ArrayLike | None = None,
        scale: str = "model",
    ) -> pd.DataFrame:
        """The fit and its standard error at new rows.

        Parameters
        ----------
        new : number, array_like, dict or DataFrame, optional
            The new rows, or values of the one predictor. By default, those of the data.
        interval : {"confidence", "prediction"}, optional
            Limits for the mean of y, or for one more y.
        level : float, default 0.95
            The share of such intervals that hold the truth.
        weights : number, array_like or str, optional
            Those of the new rows, which a weighted fit needs for a prediction interval.
        scale : {"model", "original"}
            "original" undoes the log of the response, and leaves out `se`. The fit is then a
            geometric mean, which lies below the mean of y.

        Returns
        -------
        DataFrame
            `fit` and `se`; with an interval, also `lower` and `upper`. The table's corner names
            any rows that lie far outside the data.

        Examples
        --------
        >>> rk.lm("dist ~ speed", rk.load("cars")).predict(21, interval="prediction").round(2)
            fit    se  lower  upper
        0  65.0  3.19  33.42  96.58
        """
        model = self._design
        index, matrix = (model.index, model.matrix) if new is None else model.encode(new)
        for_one_more = isinstance(interval, str) and interval == "prediction"
        weight = model.new_weights(weights, new, index) if for_one_more else 1.0
        table = self._predict(matrix, interval, level, weight).set_axis(index)
        if _is_original(scale):
            table, (_, back) = table.drop(columns="se"), model.original_response()
            table[:] = back(table.to_numpy())
        if new is not None:
            table.columns.name = prediction.far_rows(index, matrix, self._extremes)
        return table

    def _predict(
        self, matrix: Array, interval: str | None, level: float = 0.95, weight: Array | float = 1.0
    ) -> pd.DataFrame:
        if isinstance(interval, str) and interval == "prediction":
            self._needs_even_scatter("A prediction interval", "Ask for 'confidence'")
        if self._robust:
            unit, h = 1.0, self._robust.variance_at(matrix)
        else:
            unit, h = self.sigma, self._solved.leverage_at(matrix)
        errors = prediction.Errors(unit, self.df_residual, interval, level)
        fit = self._solved.predict(matrix)
        return prediction.table(pd.RangeIndex(len(fit)), fit, h, errors, weight)

    @cached_property
    def _extremes(self) -> tuple[Array, Array]:
        return self._solved.matrix.min(axis=0), self._solved.matrix.max(axis=0)

    def _needs_even_scatter(self, what: str, way_out: str) -> None:
        if self._robust:
            raise DataError(
                f"{what} takes the scatter to be the same in every row, and errors='robust' does "
                f"not. {way_out}, or fit again without errors='robust'."
            )

    def anova(self, other: LinearFit | None = None) -> pd.DataFrame:
        """What each term adds to those before it, or what the larger of two nested fits adds.

        Parameters
        ----------
        other : LinearFit, optional
            A fit to the same rows, with more terms or with fewer.

        Returns
        -------
        DataFrame
            Sums of squares, with `df`, `f` and `p`.

        Examples
        --------
        >>> rk.lm("dist ~ speed", rk.load("cars")).anova().round(1)
        sequential  df   sum_sq  mean_sq     f    p
        speed        1  21185.5  21185.5  89.6  0.0
        Residuals   48  11353.5    236.5   NaN  NaN
        """
        for fit in (self, other):
            if isinstance(fit, LinearFit):
                fit._needs_even_scatter("An analysis of variance", "Use drop1() or f_test")
        if other is None:
            return anova.sequential(self._design, self._solved)
        if not isinstance(other, LinearFit):
            raise DataError("anova compares this fit with another from rk.lm, or takes nothing.")
        small, large = sorted([self, other], key=lambda fit: fit.rank)
        return anova.nested(small._solved, large._solved, [small.formula, large.formula])

    def drop1(self) -> pd.DataFrame:
        """Test each term given all the others. A term within an interaction stays, as in R.

        Returns
        -------
        DataFrame
            By term: `df`, `sum_sq`, the `rss` and `aic` of the fit without it, `f` and `p`.
            With robust errors: `df`, Wald's `f`, and `p`.

        Examples
        --------
        >>> rk.lm("sat ~ expend + frac", rk.load("sat")).drop1()[["df", "f", "p"]].round(3)
        dropped  df        f      p
        expend    1    8.460  0.006
        frac      1  175.648  0.000
        """
        if self._robust:
            return anova.wald_tests(self._design, self._robust)
        return anova.each_term_last(self._design, self._solved)

    def influence(self) -> pd.DataFrame:
        """Each row's leverage, scaled residuals, Cook's distance, dffits, and dfbetas by term.

        Returns
        -------
        DataFrame
            One row for each row that has some weight.

        Examples
        --------
        >>> fit = rk.lm("dist ~ speed", rk.load("cars"))
        >>> fit.influence().loc[[48], ["leverage", "studentized", "cooks_distance"]].round(3)
            leverage  studentized  cooks_distance
        48     0.074        3.185            0.34
        """
        measures, dfbetas = influence.deletion_measures(self._solved)
        measures |= {f"dfbetas_{name}": dfbetas[at] for at, name in enumerate(self._names)}
        return pd.DataFrame(measures, self._index[self._design.counted], copy=False)

    def vif(self) -> pd.Series:
        """How many times the other predictors multiply the variance of each term's coefficient.

        Returns
        -------
        Series
            The variance inflation factor, by term.

        Examples
        --------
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

    def plot(
        self,
        ax: Axes | None = None,
        band: bool | str = False,
        residuals: bool | None = None,
        scale: str = "model",
    ) -> Figure | Axes:
        """The data and the fit, with a line for each group, beside the residuals.

        With several numeric predictors, it shows the response against the fitted values.

        Parameters
        ----------
        ax : Axes, optional
            Your own matplotlib axes to draw on.
        band : {False, True, "confidence", "prediction"}
            A 95% band about each line. True gives the confidence band.
        residuals : bool, optional
            Whether to add the panel of residuals. By default it is added unless `ax` is given.
        scale : {"model", "original"}
            "original" undoes the logs of the response and of the predictor.

        Returns
        -------
        Figure, or `ax` if that is given
        """
        options.choice("band", band, [False, True, "confidence", "prediction"])
        interval = band if isinstance(band, str) else "confidence" if band else None
        if interval == "prediction" and self._design.weights is not None:
            raise DataError(
                "In a weighted fit each weight has its own prediction band. Use predict."
            )
        residuals = ax is None if residuals is None else options.flag("residuals", residuals)
        if residuals and ax is not None:
            raise DataError("ax= holds one panel, so the residuals do not fit. Leave one out.")
        predict, original = partial(self._predict, interval=interval), _is_original(scale)
        picture = Picture(
            self._design, self._solved, self._fitted, predict, interval, original, ax is not None
        )
        scene = picture.scene(residuals, " ".join(self.notes))
        return still_of(scene) if ax is None else drawn_on(ax, scene)

    def plot_diagnostics(self) -> Figure:
        """R's four checks: residuals, normal Q-Q, scale against location, and leverage.

        Returns
        -------
        Figure
        """
        return lm_plots.diagnostics(self._design, self._solved, self._fitted, self.notes)

    @cached_property
    def _resampled(self) -> ResampledFit:
        return ResampledFit(self._solved)

    def _refit(self, counts: Array) -> Array:
        return self._resampled.refit(counts)

    def _observed(self) -> pd.DataFrame:
        weights = self._design.weights
        return super()._observed().assign(weight=1.0 if weights is None else weights)

    def _lines(self) -> list[str]:
        return lm_summary.summary(self._design, self._solved, self._robust)


def lm(
    formula: str | None = None,
    data: pd.DataFrame | dict | None = None,
    *,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    errors: str = "classical",
) -> LinearFit:
    """Fit a linear model by least squares, as R's `lm` does: it makes Σ (y − ŷ)² smallest.

    For the formulas of a line, run `rk.stats.moments??`; for any number of predictors,
    `rk.stats.least_squares??`; and for F and the bands, `rk.stats.inference??`.

    Parameters
    ----------
    formula : str
        Such as "y ~ x" or "log(y) ~ a + b".
    data : DataFrame or dict
        The table that holds those columns.
    x, y : array_like or str
        In place of a formula: values, or names in `data`.
    weights : array_like or str, optional
        A row of weight 4 has a quarter of the variance of a row of weight 1.
    errors : {"classical", "robust"}
        Robust (HC3) errors, tests and limits allow for uneven scatter: `rk.stats.sandwich??`.
        The coefficients stay the same.

    Returns
    -------
    LinearFit
        With `coef`, `se`, `p`, `sigma`, `r_squared`, `predict`, `anova`, `plot` and more.

    Examples
    --------
    >>> fit = rk.lm("dist ~ speed", rk.load("cars"))
    >>> round(fit.slope, 3), round(fit.intercept, 2), round(fit.r, 3)
    (3.932, -17.58, 0.807)
    """
    errors = options.choice("errors", errors, ["classical", "robust"])
    return LinearFit(design(formula, data, x=x, y=y, weights=weights), errors)
