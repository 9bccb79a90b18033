"""Logistic and Poisson regression, by maximum likelihood."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regression_kit.data import options
from regression_kit.data.counts import count_design
from regression_kit.data.design import Design
from regression_kit.errors import DataError
from regression_kit.models import anova, glm_report, prediction
from regression_kit.models.result import CoefficientFit, coefficient_table
from regression_kit.scenes import drawn_on, still_of
from regression_kit.stats import inference
from regression_kit.stats.bootstrap import refit_each
from regression_kit.stats.distributions import normal_cdf, normal_quantile
from regression_kit.stats.families import Binomial, Poisson
from regression_kit.stats.glm import Glm, Problem
from regression_kit.stats.moments import Array, ratio

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FAMILIES = {"binomial": Binomial(), "poisson": Poisson()}
REFIT_LIMITS = 60, 40_000_000  # on coefficients, and on rows times their square


@contextmanager
def _converging() -> Iterator[None]:
    try:
        yield
    except ArithmeticError:
        raise DataError(
            "The fit did not converge. The predictors may all but separate the responses, or one "
            "may have a very remote value. Plot the data, and try fewer terms."
        ) from None


class GlmFit(CoefficientFit):
    """The result of `rk.glm`. It displays as R's summary does.

    The coefficients are on the scale of the log of the odds, or of the log of the mean count.
    `fitted` and `residuals` are on that of the response: with trials, the share of yeses.
    """

    def __init__(self, model: Design, family: str, yes: str | None) -> None:
        n = np.ones(len(model.y)) if model.weights is None else model.weights
        problem = Problem(FAMILIES[family], model.matrix, model.y / n, n, model.formula.intercept)
        with _converging():
            self._design, self._glm = model, (fit := Glm(problem))
        notes = model.notes + glm_report.notes(model, fit)
        super().__init__(model.index, problem.y, fit.mu, notes, model.names, fit.coef)
        self.formula, self.family, self.yes = str(model.formula), family, yes
        self.rank, self.df_residual = fit.rank, fit.df_residual
        self.deviance, self.null_deviance = fit.deviance, fit.null_deviance
        self.log_lik, self.aic = fit.log_lik, inference.aic(fit.log_lik, fit.rank)

    @property
    def se(self) -> pd.Series:
        """The standard error of each coefficient."""
        return self._by_term(self._glm.se, "se")

    @property
    def z(self) -> pd.Series:
        """Each coefficient divided by its standard error."""
        return self._by_term(ratio(self._coef, self._glm.se), "z")

    @property
    def p(self) -> pd.Series:
        """Wald's two-sided p-value for each coefficient being 0."""
        return self._by_term(2 * normal_cdf(-np.abs(self.z.to_numpy())), "p")

    @property
    def deviance_residuals(self) -> pd.Series:
        """R's `resid`: their squares add up to the deviance."""
        signed = np.sign(self._y - self._fitted) * np.sqrt(self._glm.deviances)
        return pd.Series(signed, self._index, name="deviance_residual")

    def confint(self, level: float = 0.95) -> pd.DataFrame:
        """Limits from the profile of the likelihood, as R's `confint` gives.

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
        >>> rk.glm("Menarche ~ Age", rk.load("menarche"), trials="Total").confint().round(2)
                     lower  upper
        (Intercept) -22.79 -19.76
        Age           1.52   1.75
        """
        z = -normal_quantile((1 - options.confidence(level)) / 2)
        self._check_size("Profile limits", "For rough limits, take .coef ± 1.96 * .se.")
        with _converging():
            return pd.DataFrame(self._glm.limits(z), self._names, ["lower", "upper"])

    def table(self, level: float = 0.95) -> pd.DataFrame:
        """What a paper prints, ready for `rk.write_table`.

        Parameters
        ----------
        level : float, default 0.95
            That of the limits, which are those of `confint`.

        Returns
        -------
        DataFrame
            `estimate`, `se`, `lower`, `upper` and `p`, by term.
        """
        return coefficient_table(self.coef, self.se, self.confint(level), self.p)

    def drop1(self) -> pd.DataFrame:
        """The likelihood-ratio test of each term, given all the others.

        As in R, a term that is part of an interaction is not dropped.

        Returns
        -------
        DataFrame
            The `deviance` and `aic` without each term, the rise in deviance `lrt`, `df` and `p`.

        Examples
        --------
        >>> rk.glm("Menarche ~ Age", rk.load("menarche"), trials="Total").drop1().round(1)
        dropped  df  deviance     aic     lrt    p
        Age       1    3693.9  3779.9  3667.2  0.0
        """
        self._check_size("The tests of drop1", "Fit without the term, and compare the deviances.")
        with _converging():
            return anova.likelihood_ratio_tests(self._design, self._glm)

    def predict(
        self,
        new: ArrayLike | pd.DataFrame | dict | None = None,
        interval: str | None = None,
        level: float = 0.95,
    ) -> pd.DataFrame:
        """The chance of a yes, or the mean count, and its standard error at new rows.

        Parameters
        ----------
        new : number, array_like, dict or DataFrame, optional
            The new rows, or values of the one predictor. By default, those of the data.
        interval : {"confidence"}, optional
            Limits for that mean. They are found for η and carried over, so they stay in bounds.
        level : float, default 0.95
            The share of such intervals that hold the truth.

        Returns
        -------
        DataFrame
            `fit` and `se`; with an interval, also `lower` and `upper`. The table's corner names
            any rows that lie far outside the data.

        Examples
        --------
        >>> fit = rk.glm("Menarche ~ Age", rk.load("menarche"), trials="Total")
        >>> fit.predict(13, interval="confidence").round(3)
             fit     se  lower  upper
        0  0.497  0.016  0.466  0.528
        """
        options.choice("interval", interval, [None, "confidence"])
        model = self._design
        index, matrix = (model.index, model.matrix) if new is None else model.encode(new)
        table = self._predict(matrix, interval, level).set_axis(index)
        if new is None:
            return table.assign(fit=self._fitted)  # This has the separated rows too.
        extremes = model.matrix.min(axis=0), model.matrix.max(axis=0)
        return table.rename_axis(columns=prediction.far_rows(index, matrix, extremes))

    def _predict(self, matrix: Array, interval: str | None, level: float = 0.95) -> pd.DataFrame:
        solved, family = self._glm.solved, self._glm.problem.family
        eta, variance = np.full((2, len(matrix)), np.nan)
        if solved:
            eta, variance = solved.predict(matrix), solved.leverage_at(matrix)
        errors = prediction.Errors(1, np.inf, interval, level)
        of_eta = prediction.table(pd.RangeIndex(len(eta)), eta, variance, errors)
        table = family.mean(of_eta)
        table["se"] = of_eta["se"] * family.variance(table["fit"])  # That is the slope of μ in η.
        return table

    def plot(self, ax: Axes | None = None, band: bool = True) -> Figure | Axes:
        """The data and the fit against the one numeric predictor, with a curve for each group.

        Parameters
        ----------
        ax : Axes, optional
            Your own matplotlib axes to draw on.
        band : bool, default True
            A 95% confidence band about each curve.

        Returns
        -------
        Figure, or `ax` if that is given
        """
        interval = "confidence" if options.flag("band", band) else None
        predict, note = partial(self._predict, interval=interval), " ".join(self.notes)
        scene = glm_report.scene(self._design, self._glm, self.yes, predict, interval, note)
        return still_of(scene) if ax is None else drawn_on(ax, scene)

    def _observed(self) -> pd.DataFrame:
        return super()._observed().assign(trials=self._glm.problem.n)

    def _check_size(self, what: str, way_out: str) -> None:
        most, work = REFIT_LIMITS
        if self.rank > most or self.n * self.rank**2 > work:
            raise DataError(
                f"{what} need many refits, and take up to {most} coefficients, and {work:,} for "
                f"rows times coefficients squared. This fit has {self.rank} coefficients and "
                f"{self.n:,} rows. {way_out}"
            )

    def _refit(self, counts: Array) -> Array:
        with _converging():
            return refit_each(lambda rows: Glm(self._glm.problem.rows(rows)).coef, counts)

    def _lines(self) -> list[str]:
        return glm_report.summary(self._design, self._glm, self.yes)


def glm(
    formula: str | None = None,
    data: pd.DataFrame | dict | None = None,
    *,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    family: str = "binomial",
    trials: ArrayLike | None = None,
) -> GlmFit:
    """Fit a logistic or a Poisson regression by maximum likelihood, as R's `glm` does.

    For the definition, run `rk.stats.glm??`; and for the distributions, `rk.stats.families??`.

    Parameters
    ----------
    formula : str
        Such as "y ~ x" or "y ~ a * b". Of 0 and 1, False and True, or two labels in their order,
        the second counts as a yes. To choose, write "I(y == 'alive') ~ x".
    data : DataFrame or dict
        The table that holds those columns.
    x, y : array_like or str
        In place of a formula: values, or names in `data`.
    family : {"binomial", "poisson"}
        For a yes or a no, with the logit link; or for a count, with the log link.
    trials : array_like, str or int, optional
        Each row's total, where a binomial response counts the yeses out of it.

    Returns
    -------
    GlmFit
        With `coef`, `se`, `z`, `p`, `deviance`, `confint`, `drop1`, `predict`, `plot` and more.

    Examples
    --------
    >>> fit = rk.glm("Menarche ~ Age", rk.load("menarche"), trials="Total")
    >>> round(fit.slope, 3), round(fit.deviance, 2)
    (1.632, 26.7)
    """
    family = options.choice("family", family, FAMILIES)
    model, yes = count_design(formula, data, x, y, family, trials)
    return GlmFit(model, family, yes)
