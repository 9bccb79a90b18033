"""The smoothers lowess and loess."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.columns import yes_or_no
from regression_kit.data.pair import Pair, pair
from regression_kit.errors import DataError
from regression_kit.models.one_predictor import Function, curve_picture, prediction
from regression_kit.models.result import Fit, shown
from regression_kit.stats.smooth import Loess, Lowess
from regression_kit.stats.smooth_errors import LoessErrors

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_ROWS = 1_000_000
# Limits on distinct values of x. Time grows as its square for errors, and its cube for intervals.
MOST_FOR_ERRORS, MOST_FOR_INTERVALS = 20_000, 5_000


class SmoothFit(Fit):
    """What the results of `rk.lowess` and `rk.loess` share."""

    def __init__(self, data: Pair, smooth: Loess, iterations: int) -> None:
        notes = data.notes + _notes(data, smooth, iterations)
        super().__init__(data.index, data.y, smooth.fitted, notes)
        self._data, self._smooth, self._name = data, smooth, type(smooth).__name__
        self.span, self.degree, self.iterations = smooth.span, smooth.degree, iterations

    @property
    def robustness(self) -> pd.Series:
        """Each row's weight in the last pass: near 1 close to the curve, and 0 for an outlier."""
        return pd.Series(self._smooth.robustness, self._index, name="robustness")

    @property
    def rms_error(self) -> float:
        """The root mean square of the residuals. A narrower span nearly always lowers it."""
        return float(np.sqrt(np.mean((self._y - self._fitted) ** 2)))

    @property
    def held_out_error(self) -> float:
        """The RMS error in predicting each row from the others, with no robustness passes."""
        return self._smooth.held_out_error()

    @property
    def trace(self) -> float:
        """About how many parameters the curve uses: the sum of the rows' leverages."""
        return self._smooth.trace

    def plot(self) -> "Figure":
        """The data and the curve, beside the residuals."""
        numbers: dict[str, float | str] = {"span": f"{self.span:.3g}", "RMS error": self.rms_error}
        return curve_picture(self._data, self._smooth.curve, self._name.lower(), numbers)

    def _within_data(
        self,
        new: Any,
        errors: tuple[Function, float, float] | None = None,
        interval: str | None = None,
        level: float = 0.95,
    ) -> pd.DataFrame:
        """Predictions, but none beyond the data, where a local fit has nothing to go on."""
        data = self._data
        ends = data.x.min(), data.x.max()
        table = prediction(data, new, self._smooth.curve, errors, interval, level, ends)
        x = data.x if new is None else data.new_x(new)
        if (beyond := (x < ends[0]) | (x > ends[1])).any():
            why = f"beyond the data: {self._name.lower()} stops at the ends"
            table["note"] = np.where(beyond, why, "")
        return table

    def _lines(self) -> list[str]:
        data, smooth = self._data, self._smooth
        local = ("means", "lines", "parabolas")[self.degree]
        return [
            f"{self._name} smooth: {data.y_name} ~ {data.x_name}  ({self.n:,} rows)",
            "",
            f"Span: {self.span:.3g} (the nearest {smooth.size:,} rows), with local {local}",
            f"Robustness passes: {smooth.passes}",
            f"Equivalent parameters (trace): {self.trace:.2f}",
            f"RMS error: {shown(self.rms_error, scale=np.ptp(self._y))}",
        ]


class LowessFit(SmoothFit):
    """The result of `rk.lowess`."""

    def predict(self, new: Any = None) -> pd.DataFrame:
        """The curve at new x, read off the lines that join the fitted values.

        Beyond the data it is NaN, and a column `note` says so.

        >>> rk.lowess("dist ~ speed", rk.load("cars")).predict([10, 30]).round(2)
             fit                                       note
        0  21.28
        1    NaN  beyond the data: lowess stops at the ends
        """
        return self._within_data(new)


class LoessFit(SmoothFit):
    """The result of `rk.loess`. `sigma`, `enp` and `df_residual` are computed on first use."""

    def __init__(self, data: Pair, smooth: Loess, iterations: int) -> None:
        super().__init__(data, smooth, iterations)
        self._errors = LoessErrors(smooth)

    def _exact(self, what: str, limit: int = MOST_FOR_ERRORS) -> LoessErrors:
        distinct, name = len(self._smooth.sorted.distinct), self._data.x_name
        if distinct > limit:
            raise DataError(
                f"{what} of loess can be found for up to {limit:,} different values of x, but "
                f"{name} has {distinct:,}. Round {name}, or fit a sample of the rows."
            )
        return self._errors

    @property
    def sigma(self) -> float:
        """The residual standard error."""
        return self._exact("The standard errors").sigma

    @property
    def enp(self) -> float:
        """The equivalent number of parameters, as R prints it."""
        return self._exact("The equivalent number of parameters").enp

    @property
    def df_residual(self) -> float:
        """The degrees of freedom of t in an interval."""
        return self._exact("The intervals and degrees of freedom", MOST_FOR_INTERVALS).df

    def predict(
        self, new: Any = None, interval: str | None = None, level: float = 0.95, *, se: bool = False
    ) -> pd.DataFrame:
        """The curve at new x, or else at the data. Beyond the data it is NaN, as for lowess.

        `se=True` adds its standard error, as does an `interval`: "confidence" or "prediction".
        These allow for noise, and not for a peak that the span has flattened.

        >>> rk.loess("dist ~ speed", rk.load("cars")).predict(15, "confidence").round(2)
             fit    se  lower  upper
        0  41.21  4.71  31.72  50.69
        """
        if not options.flag("se", se) and interval is None:
            return self._within_data(new, level=level)
        df = np.nan if interval is None else self.df_residual
        errors = self._errors.spread, self.sigma, df
        return self._within_data(new, errors, interval, level)


def _notes(data: Pair, smooth: Loess, iterations: int) -> list[str]:
    notes = []
    start, stop = smooth.anchored.edges
    held = stop - start
    if smooth.sorted.range == 0:
        notes.append(f"{data.x_name} does not vary, so the smooth is one average of {data.y_name}.")
    elif thin := np.count_nonzero(held <= smooth.degree):
        notes.append(
            f"{thin:,} of {len(held):,} windows hold too few different values of {data.x_name} "
            f"for degree {smooth.degree}, so they use a lower degree. A wider span would help."
        )
    if smooth.empty:
        notes.append(
            f"{smooth.empty:,} of {len(held):,} windows hold only outliers. There the curve is the "
            f"mean of {data.y_name} at that {data.x_name}, and has no standard error."
        )
    if not smooth.sorted.tied and held.max() <= smooth.degree + 1:
        notes.append(
            "The windows are so narrow that the curve passes through every point. No scatter is "
            "left, so standard errors are undefined."
        )
    elif smooth.passes < iterations:
        notes.append(
            "Most points lie exactly on the curve, so there is no scale to judge outliers by. "
            f"The robustness passes stopped after {smooth.passes} of {iterations}."
        )
    elif iterations and not smooth.scale(np.abs(smooth.y - smooth.smooth)):
        notes.append("Most points lie exactly on the curve, so standard errors are undefined.")
    if iterations and yes_or_no(data.y):
        plain = "iterations=0" if isinstance(smooth, Lowess) else "robust=False"
        notes.append(
            f"{data.y_name} takes only two values, and robustness passes treat the rarer as "
            f"outliers. To estimate the chance of each, give {plain}."
        )
    return notes


def _rows(formula: str | None, data: Any, x: Any, y: Any, at_least: int) -> Pair:
    checked = pair(formula, data, x=x, y=y, at_least=at_least)
    if len(checked.x) > MOST_ROWS:
        raise DataError(
            f"A smoother takes up to {MOST_ROWS:,} rows, but the data have {len(checked.x):,}. "
            "Smooth a sample of them, such as data.sample(100_000)."
        )
    return checked


def lowess(
    formula: str | None = None,
    data: Any = None,
    *,
    x: Any = None,
    y: Any = None,
    span: float = 2 / 3,
    iterations: int = 3,
    delta: float | None = None,
) -> LowessFit:
    """Smooth with local straight lines that resist outliers, as R's `lowess` does.

    `span` is the share of the rows in each window, and `iterations` the number of robustness
    passes. Fits are made about `delta` apart in x (by default 1% of its range) and joined.

    >>> rk.lowess("dist ~ speed", rk.load("cars")).fitted.head(3).round(2).tolist()
    [4.97, 4.97, 13.12]
    """
    span = options.number("span", span, 0, 1, open_low=True)
    iterations = options.whole("iterations", iterations, 0, 100)
    delta = None if delta is None else options.number("delta", delta, 0)
    checked = _rows(formula, data, x, y, at_least=1)
    return LowessFit(checked, Lowess(checked.x, checked.y, span, iterations, delta), iterations)


def loess(
    formula: str | None = None,
    data: Any = None,
    *,
    x: Any = None,
    y: Any = None,
    span: float = 0.75,
    degree: int = 2,
    robust: bool = False,
) -> LoessFit:
    """Smooth with local polynomials, as R's `loess` does with `surface = "direct"`.

    `span` is the share of the rows in each window; above 1, it widens a window that holds them all.
    `degree` is 0, 1 or 2. `robust=True` makes three robustness passes (R's "symmetric" family).

    >>> fit = rk.loess("dist ~ speed", rk.load("cars"), degree=1)
    >>> round(fit.sigma, 2), round(fit.enp, 2)
    (15.36, 3.18)
    """
    span = options.number("span", span, 0, 10, open_low=True)
    degree = options.whole("degree", degree, 0, 2)
    iterations = 3 * options.flag("robust", robust)
    checked = _rows(formula, data, x, y, at_least=2)
    n = len(checked.x)
    if span * n + Loess.rounding < 2:
        raise DataError(
            f"span={span:g} puts fewer than 2 of the {n:,} rows in each window. Use a wider span, "
            f"such as {min(1, 10 / n):.2g}."
        )
    return LoessFit(checked, Loess(checked.x, checked.y, span, degree, iterations), iterations)
