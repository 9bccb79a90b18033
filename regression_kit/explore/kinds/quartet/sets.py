"""The door of `explore.quartet`: a table, cut into its sets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from regression_kit.data.bundled import load
from regression_kit.data.columns import Labels, level_name
from regression_kit.data.frame import frame
from regression_kit.data.pair import Pair, pair, pair_of
from regression_kit.errors import DataError
from regression_kit.explore.cloud import FEWEST

MOST_SETS = 20


def anscombe() -> dict[str, Pair]:
    wide = load("anscombe")
    return {k: pair("y ~ x", {"x": wide[f"x{k}"], "y": wide[f"y{k}"]}) for k in "1234"}


def groups(formula: str | None, data: Any, x: Any, y: Any, by: Any) -> Mapping[str, Pair]:
    checked = frame(formula, data, x, y, given=by, at_least=FEWEST)
    whole = pair_of(checked)
    if by is None:
        return {"1": whole}
    if len(checked.given) != 1:
        raise DataError("by takes one column, whose values name the sets.")
    column = checked.values[checked.given[0].name]
    values, codes = np.unique(
        column.codes if isinstance(column, Labels) else column, return_inverse=True
    )
    if len(values) > MOST_SETS:
        raise DataError(
            f"This explorer shows at most {MOST_SETS} sets, and by makes {len(values):,}. "
            "Choose a column with fewer values, or pick the rows of some sets."
        )
    sets = {}
    for code, value in enumerate(values.tolist()):
        name = column.levels[value] if isinstance(column, Labels) else level_name(value)
        rows, used = codes == code, checked.used.copy()
        if rows.sum() < FEWEST:
            raise DataError(f"The set {name!r} has one row, and a line needs two. Leave it out.")
        used[checked.used] = rows
        part = replace(whole, x=whole.x[rows], y=whole.y[rows], index=whole.index[rows])
        sets[name] = replace(part, frame=replace(checked, used=used))
    return sets
