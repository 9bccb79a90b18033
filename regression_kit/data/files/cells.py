"""What a single cell looks like, and the apostrophe that marks a cell as mere text."""

import re
from functools import lru_cache

from regression_kit.data.columns import MISSING
from regression_kit.data.files.dates import TIME, date_parts
from regression_kit.data.files.numbers import is_number

TRUTH = {"true": True, "false": False}
TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|sums?|summe|gesamt|totale?|totaal):?", re.I)
_AVERAGE = r"(?:means?|averages?|avg|median|sd|st(?:d|andard)?\.? ?dev\w*|mittelwert|moyenne)[.:]?"
SUMMARY = re.compile(f"{TOTAL.pattern}|{_AVERAGE}", re.I)
REMARK = re.compile(r"#\s|(?:sources?|notes?|quelle)\s*:", re.I)
COMMENT = re.compile(r" *(?:#(?!\d)|%\s|%$)")
RULE = re.compile(r"```\w*|[-=:+_]{3,}")
YEAR = re.compile(r"(?:1[89]|20)\d\d")
FLAGGED = re.compile(r"(-?[\d.,]+|:) (?:[bcdefimnprsuz]{1,3}|@[CN])")  # Eurostat's 4.5 p
# What people and programs put where a number is lacking.
STAND_IN = re.compile(r"[-–—*:.?…_]+|[(<#]?(?:n[./]?a\.?|na[nt]|null|missing)[)>!]?", re.I)


@lru_cache(4096)
def is_value(cell: str) -> bool:
    return bool(is_number(cell) or date_parts(cell) or TIME.fullmatch(cell))


def is_word(cell: str) -> bool:
    return bool(cell) and not is_value(cell) and not STAND_IN.fullmatch(cell)


def _needs_mark(text: str) -> bool:
    """Whether a spreadsheet would run the text as a formula, or we would take it for something."""
    text = text.lstrip("'")
    is_other = text in MISSING or text.lower() in TRUTH or is_value(text)
    is_left_out = REMARK.match(text) or SUMMARY.fullmatch(text) or RULE.fullmatch(text)
    return bool(text and (re.match(r"[-=+@＝＋－＠\s]", text) or is_other or is_left_out))


def marked(text: str) -> str:
    return f"'{text}" if _needs_mark(text) else text


def unmarked(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_mark(text) else text
