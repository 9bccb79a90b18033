"""What all results share: a count of rows, notes, and a summary in plain text."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from regression_kit.data.design import INTERCEPT
from regression_kit.errors import DataError
from regression_kit.stats.distributions import t_test
from regression_kit.stats.moments import Array, ratio


def shown(value: float, digits: int = 4, *, scale: float = 0.0) -> str:
    """A number to some significant digits, the same on every machine.

    A value that is only rounding noise beside `scale` shows as 0, and an undefined one as NaN.
    """
    if np.isnan(value):
        return "NaN"
    if abs(value) <= 1e-11 * scale or value == 0:
        return "0"
    # Rounding twice keeps noise from deciding a tie, such as 0.125 to two digits.
    value = float(f"{value:.{digits + 6}g}")
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"{value:.0f}"
    return f"{value:#.{digits}g}".removesuffix(".")


def shown_p(p: float) -> str:
    """A p-value to three digits, with R's floor."""
    return "< 2e-16" if p < 2e-16 else shown(p, 3)


def text_table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of aligned text: the first column to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


def coefficient_rows(
    names: Sequence[str], coef: Array, se: Array, df: float, scales: Iterable[float], se_digits: int
) -> list[list[str]]:
    """R's table of estimates and tests. Beside its scale, an estimate may be rounding noise."""
    rows = [["", "Estimate", "Std. Error", "t value", "Pr(>|t|)"]]
    for name, value, error, scale in zip(names, coef, se, scales, strict=True):
        estimate, t = shown(value, 5, scale=scale), ratio(value, error)
        t_value = shown(0 * t if estimate == "0" else t)
        rows.append([name, estimate, shown(error, se_digits), t_value, shown_p(t_test(t, df))])
    return rows


def coefficient_table(
    coef: pd.Series, se: pd.Series, limits: pd.DataFrame, p: pd.Series
) -> pd.DataFrame:
    """What a paper prints."""
    return pd.concat([coef.rename("estimate"), se, limits, p], axis=1).rename_axis("term")


class Text(str):
    """Text that a notebook shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


class Result(ABC):
    """`n` counts the rows used. `notes` say what was left out, and what is undefined and why."""

    def __init__(self, n: int, notes: Iterable[str]) -> None:
        self.n = n
        self.notes = list(notes)

    @abstractmethod
    def _lines(self) -> list[str]:
        """The summary, without the notes."""

    def summary(self) -> Text:
        """The text that the result displays.

        Returns
        -------
        str
        """
        notes = [textwrap.fill(f"Note: {note}", 88, subsequent_indent="  ") for note in self.notes]
        return Text("\n".join(self._lines() + ([""] if notes else []) + notes))

    def __repr__(self) -> str:
        return str(self.summary())


class Fit(Result):
    """A result with a fitted value for each row."""

    def __init__(self, index: pd.Index, y: Array, fitted: Array, notes: Iterable[str]) -> None:
        super().__init__(len(y), notes)
        self._index, self._y, self._fitted = index, y, fitted

    @property
    def fitted(self) -> pd.Series:
        """The fitted values, on the index of the rows used."""
        return pd.Series(self._fitted, self._index, name="fitted", copy=True)

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted, on the index of the rows used."""
        return pd.Series(self._y - self._fitted, self._index, name="residual")

    def _observed(self) -> pd.DataFrame:
        """What was fitted in each row. Two fits can be compared only if they agree in this."""
        return pd.DataFrame({"y": self._y}, self._index)


def observed(fit: Fit) -> pd.DataFrame:
    """The way in for `compare`. As a method, it would show among a fit's results."""
    return fit._observed()


class CoefficientFit(Fit):
    """A fit that is described by named coefficients, and so can be bootstrapped."""

    def __init__(
        self,
        index: pd.Index,
        y: Array,
        fitted: Array,
        notes: Iterable[str],
        names: Sequence[str],
        coef: Array,
    ) -> None:
        super().__init__(index, y, fitted, notes)
        self._names, self._coef = list(names), coef

    @abstractmethod
    def _refit(self, counts: Array) -> Array:
        """The coefficients for each resample, with a row of NaN where they are undefined.

        `counts` has one row for each resample, which says how often each row of data was drawn.
        """

    def _by_term(self, values: Array, name: str) -> pd.Series:
        return pd.Series(values, self._names, name=name, copy=True)

    @property
    def coef(self) -> pd.Series:
        """The coefficients, by name."""
        return self._by_term(self._coef, "coef")

    @property
    def intercept(self) -> float:
        """The height of the fit where every predictor is 0."""
        if INTERCEPT not in self._names:
            raise NotInThisFit(f"This fit has no intercept. Its .coef has {self._listed()}.")
        return float(self._coef[0])

    @property
    def slope(self) -> float:
        """The slope of a straight line."""
        if len(self._names) - (INTERCEPT in self._names) != 1:
            raise NotInThisFit(f"This fit has no single slope. Its .coef has {self._listed()}.")
        return float(self._coef[-1])

    def _listed(self) -> str:
        return ", ".join(map(repr, self._names))


def refit(fit: CoefficientFit, counts: Array) -> Array:
    """The bootstrap's way in. As a method, it would show among a fit's results."""
    return fit._refit(counts)


class FitWithErrors(CoefficientFit):
    """A fit whose coefficients have standard errors, and so t tests."""

    df_residual: int
    _se: Array

    @property
    def se(self) -> pd.Series:
        """The standard error of each coefficient."""
        return self._by_term(self._se, "se")

    @property
    def t(self) -> pd.Series:
        """Each coefficient divided by its standard error."""
        return self._by_term(ratio(self._coef, self._se), "t")

    @property
    def p(self) -> pd.Series:
        """The two-sided p-value for each coefficient being 0."""
        return self._by_term(t_test(self.t.to_numpy(), self.df_residual), "p")


class NotInThisFit(DataError, AttributeError):
    """A quantity that this model lacks. `hasattr` and tab completion pass over it."""
