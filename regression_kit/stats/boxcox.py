"""Box and Cox's search for the power of y that a linear model fits best."""

from functools import cached_property

import numpy as np
from scipy import special

from regression_kit.stats.least_squares import least_squares
from regression_kit.stats.moments import Array

REACH = 10  # The search runs from −REACH to REACH.
_GRID = np.linspace(-REACH, REACH, 4 * REACH + 1)


class PowerSearch:
    """The profile likelihood of the power. y is positive, and `matrix` starts with a column of 1.

    For one predictor: `PowerSearch(np.column_stack([np.ones_like(x), x]), y).power`.
    """

    def __init__(self, matrix: Array, y: Array) -> None:
        self._basis = least_squares(matrix, y).basis()
        self._n = len(y)
        self.df_residual = len(y) - self._basis.shape[1] - 1  # The power uses one too.
        # Dividing y by its geometric mean makes the errors of different powers comparable.
        logs = np.log(y / y[0])
        self._logs = logs - logs.mean()
        # With no more distinct rows than coefficients, every power fits exactly.
        self.fits_always = all(least_squares(matrix, each).rss == 0 for each in (y, logs))

    def rss(self, power: float) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            z = self._logs * special.exprel(power * self._logs)  # (y^power − 1) / power
            residuals = z - self._basis @ (z @ self._basis)
            return float(np.fmin(residuals @ residuals, np.finfo(float).max))

    def log_lik(self, power: float) -> float:
        """On the scale of R's MASS::boxcox."""
        if self.fits_always or np.isnan(power):
            return np.nan
        return float(special.xlogy(-self._n / 2, self.rss(power)))

    @cached_property
    def power(self) -> float:
        """The best power, or NaN if there is none within reach."""
        from scipy.optimize import minimize_scalar

        best = np.argmin([self.rss(power) for power in _GRID])
        if self.fits_always or best in (0, len(_GRID) - 1):
            return np.nan
        between = _GRID[best - 1], _GRID[best + 1]
        found = minimize_scalar(self.rss, bounds=between, options={"xatol": 1e-10})
        return float(min(_GRID[best], found.x, key=self.rss))

    def limits(self, level: float) -> tuple[float, float]:
        """The likelihood-ratio interval. An end that is out of reach is NaN."""
        from scipy.optimize import brentq

        if np.isnan(self.power):
            return np.nan, np.nan
        allowed = self.rss(self.power) * np.exp(special.chdtri(1, 1 - level) / self._n)

        def limit(outwards: Array) -> float:
            beyond = next((power for power in outwards if self.rss(power) > allowed), None)
            if beyond is None:
                return np.nan
            return float(brentq(lambda power: self.rss(power) - allowed, self.power, beyond))

        return limit(_GRID[self.power > _GRID][::-1]), limit(_GRID[self.power < _GRID])
