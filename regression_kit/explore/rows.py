"""How the rows of a table are named."""

import math
from collections.abc import Hashable


def plain_label(row: Hashable) -> Hashable:
    """A row's label in a form that can be typed. A date, say, goes by its text."""
    is_number = type(row) in (int, float) and math.isfinite(row)  # type: ignore[arg-type]
    return row if is_number else str(row)
