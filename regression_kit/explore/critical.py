"""Critical values of t for an explorer, which may have to draw where there is no SciPy."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from regression_kit.errors import DataError
from regression_kit.stats.distributions import t_critical


class CriticalValues:
    """Stands for `t_critical`. A pickle of it carries a table of the values that may be needed.

    The table has each of `dfs`, at each of `levels` and at any other level that was asked for.
    """

    def __init__(self, levels: Iterable[float], dfs: Iterable[int]) -> None:
        self.levels, self.dfs = set(map(_tidy, levels)), list(dfs)
        self.table: dict[tuple[float, int], float] = {}

    def __call__(self, level: float, df: int) -> float:
        level, df = _tidy(level), int(df)
        if (level, df) in self.table:
            return self.table[level, df]
        self.levels.add(level)
        try:
            return float(t_critical(level, df))
        except ImportError:
            raise DataError(
                f"The table of t here has no entry for a level of {level:g} with {df} degrees of "
                "freedom. The notebook can work it out."
            ) from None

    def __getstate__(self) -> dict[str, Any]:
        table = {entry: self(*entry) for entry in product(self.levels, self.dfs)}
        return vars(self) | {"table": table}


def _tidy(level: float) -> float:
    return round(float(level), 12)  # 0.5 + 7 * 0.01 is not quite 0.57
