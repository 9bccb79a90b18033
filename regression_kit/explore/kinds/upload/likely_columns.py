"""The two columns that the upload form starts with."""

import re

import pandas as pd

from regression_kit.data.columns import numeric_names

# Such as ID, "Pond no.", sample_id, PatientID and Subject, but not "Number of eggs" or "acid".
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|no|nr|code|index)\W*$|^(id[\W_]|#$|(row|case|subject|participant)$))|[a-z]I[Dd]$"
)
TIME_NAME = re.compile(r"(year|month|week|day|date|time)s?", re.IGNORECASE)


def likely_columns(table: pd.DataFrame) -> tuple[str, str]:
    """A predictor and a response. A date is seldom a response, and an ID is seldom either."""
    numbers = [name for name in numeric_names(table) if not ID_NAME.search(name)]
    dates = list(table.select_dtypes(["datetime", "datetimetz"]))
    times = [name for name in numbers if TIME_NAME.fullmatch(name)] + dates
    counters = [name for name in numbers if _counts_the_rows(table[name])]
    measured = [name for name in numbers if name not in times + counters]
    first, second = list(dict.fromkeys([*measured, *times, *counters, *table.columns]))[:2]
    return (second, first) if len(measured) == 1 else (first, second)


def _counts_the_rows(column: pd.Series) -> bool:
    """As 1, 2, 3, ... do. In a very short table that may well be chance."""
    steps = pd.to_numeric(column, errors="coerce").diff().iloc[1:]
    return len(column) > 3 and bool((steps == 1).all())
