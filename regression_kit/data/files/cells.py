"""What a single cell looks like, and the apostrophe that marks a cell as mere text."""

import re

from regression_kit.data.columns import MISSING
from regression_kit.data.files.dates import is_date
from regression_kit.data.files.grid import Cell
from regression_kit.data.files.numbers import is_number

TRUTH = {"true": True, "false": False}
TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub-?)?totals?|sums?|summe|gesamt|totale?|totaal):?"
).fullmatch
AVERAGE = re.compile(
    r"(?i)(?:means?|averages?|avg|median|sd|st(?:d|andard)?\.? ?dev\w*|mittelwert|moyenne)[.:]?"
).fullmatch
REMARK = re.compile(r"(?i)#\s|(?:sources?|notes?|quelle)\s*:").match
RULE = re.compile(r"```\w*|[-=:+_]{3,}").fullmatch


def is_value(cell: Cell) -> bool:
    return is_number(cell) or is_date(cell)


def is_word(cell: Cell) -> bool:
    return cell not in MISSING and not is_value(cell)


def _needs_mark(text: str) -> bool:
    """Whether a spreadsheet would run the text as a formula, or we would take it for something."""
    text = text.lstrip("'")
    return bool(text) and bool(
        text[0] in "=+-@＝＋－＠"
        or text[0].isspace()
        or not is_word(text)
        or text.lower() in TRUTH
        or any(looks(text) for looks in (TOTAL, AVERAGE, REMARK, RULE))
    )


def marked(text: str) -> str:
    return f"'{text}" if _needs_mark(text) else text


def unmarked(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_mark(text) else text
