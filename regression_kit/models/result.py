"""What all results share: a count of rows, notes, and a summary in plain text."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from regression_kit.data.design import INTERCEPT
from regression_kit.errors import DataError
from regression_kit.stats.distributions import t_test
from regression_kit.stats.moments import Array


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


def short_limits(n: int, t: float, df: int) -> list[str]:
    """A note for 95% limits that rest on a large sample, if with n rows they reach only ± t SEs."""
    coverage = 1 - t_test(t, df)
    if not coverage < 0.925:
        return []
    return [
        f"With only {n:,} rows, these 95% limits are too narrow: expect them to hold the truth in "
        f"about {coverage:.0%} of samples."
    ]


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
        """The text that the result displays."""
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


class NotInThisFit(DataError, AttributeError):
    """A quantity that this model lacks. `hasattr` and tab completion pass over it."""
