"""Critical values of t for an explorer, which may have to draw where there is no SciPy."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from regression_kit.errors import DataError
from regression_kit.stats.distributions import t_critical


class CriticalValues:
    """Stands for `t_critical`. A pickle of it carries the values for these `levels` and `dfs`."""

    def __init__(self, levels: Iterable[float], dfs: Iterable[int]) -> None:
        self.levels, self.dfs = [float(level) for level in levels], list(dfs)
        self.table: dict[tuple[float, int], float] = {}

    def __call__(self, level: float, df: int) -> float:
        if (key := _key(level, df)) in self.table:
            return self.table[key]
        try:
            return t_critical(level, df)
        except ImportError:
            raise DataError(
                f"The table of t here has no entry for a level of {level:g} with {df} degrees of "
                "freedom. The notebook can work it out."
            ) from None

    def __getstate__(self) -> dict[str, Any]:
        table = {_key(*entry): self(*entry) for entry in product(self.levels, self.dfs)}
        return vars(self) | {"table": table}


def _key(level: float, df: int) -> tuple[float, int]:
    return round(float(level), 12), int(df)  # 0.5 + 7 * 0.01 is not quite 0.57
