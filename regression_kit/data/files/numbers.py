"""Numbers as people write them: 1,5 and 1 234.5 and −3 and 15% and $20."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from regression_kit.data.files.grid import Cell
from regression_kit.errors import DataError

_OTHER = {".": ",", ",": "."}
# Digits are grouped in threes, or in India in twos and then a three.
_THOUSANDS = {".": r"(?:(?:[, '’]\d{3})+|(?:,\d\d)+,\d{3})", ",": r"(?:[. '’]\d{3})+"}
_WITH_MARK = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?|inf(?:inity)?"
        rf"|[1-9]\d{{0,2}}{groups}(?:[{mark}]\d*)?)",
        re.ASCII | re.IGNORECASE,
    ).fullmatch
    for mark, groups in _THOUSANDS.items()
}
_PLAIN = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", re.ASCII).fullmatch
_DRESSED = re.compile(r"(\(?)([-+]?)([$€£¥₹]?) ?([^%$€£¥₹()]*?) ?([%$€£¥₹]?)(\)?)").fullmatch
# Full-width digits and signs, typographic minus signs, and no-break spaces.
_AS_TYPED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\u00a0\u202f\u2009", "--   "
)


def _undress(text: str) -> tuple[str, str]:
    """The signed digits, or "" if this is no number; and any %, currency sign or brackets."""
    if _PLAIN(text):
        return text, ""
    found = len(text) < 400 and _DRESSED(text.translate(_AS_TYPED))
    if not found or len(found[1]) != len(found[6]):
        return "", ""
    bracket, sign, before, digits, after, _ = found.groups()
    if digits.endswith("-") and not digits[:-1].isdigit():  # 3.25- in accounts, but not grade 2-
        digits = f"-{digits[:-1]}"
    digits = "-" * len(bracket) + sign + digits
    fits = _WITH_MARK["."](digits) or _WITH_MARK[","](digits)
    return (digits, bracket + before + after) if fits else ("", "")


def _plain(digits: str, mark: str) -> str:
    """As Python writes it, or "" if the digits make no sense with this decimal mark."""
    if mark == "." and _PLAIN(digits):
        return digits
    if not _WITH_MARK[mark](digits):
        return ""
    return re.sub(f"[{_OTHER[mark]} '’]", "", digits).replace(",", ".")


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_undress(cell)[0])


def as_python(text: str, mark: str) -> str:
    """The number in a cell as Python writes it, or "" if it has none with this decimal mark."""
    return _plain(_undress(text)[0], mark)


def number(cell: Cell, mark: str) -> float:
    return float(as_python(cell, mark) or math.nan) if isinstance(cell, str) else cell


@dataclass
class Numbers:
    """The numbers of one column, before it is known which mark is the decimal one."""

    digits: dict[str, str]  # by the text of the cell
    unit: str

    @classmethod
    def among(cls, texts: Iterable[str], others: bool) -> "Numbers":
        """`others` says that the column also has cells that a workbook holds as numbers."""
        digits, dress = {}, {}
        for text in texts:
            bare, around = _undress(text)
            if bare:
                digits[text] = bare
                if around:
                    dress[text] = around
        units = {around.lstrip("(") for around in dress.values()} - {""}
        bracketed = [text for text, around in dress.items() if "(" in around]
        # 15% beside 0.2, or $ beside €, is on another scale. Brackets mean minus in accounts,
        # but not where they are on every number, or beside real minus signs.
        if len(units) > 1 or (units == {"%"} and (others or len(dress) < len(digits))):
            doubtful, units = list(dress), set()
        else:
            negative = sum(bare[0] == "-" for bare in digits.values())
            doubtful = [] if negative == len(bracketed) < len(digits) + others else bracketed
        for text in doubtful:
            del digits[text]
        return cls(digits, "".join(units))

    def proof(self) -> dict[str, str]:
        """For each decimal mark, a cell that can be read with that mark only."""
        found = {}
        for mark, other in _OTHER.items():
            only = (text for text, bare in self.digits.items() if not _WITH_MARK[other](bare))
            # Without a comma in the column, there is no need to try each cell for one.
            if mark == "." or re.search(r",|\.\d+\.", " ".join(self.digits.values())):
                found[mark] = next(only, "")
        return {mark: text for mark, text in found.items() if text}

    def doubt(self, sep: str) -> str:
        """A cell such as 1,234 that could be read with either mark, if there is one."""
        marked = [text for text, bare in self.digits.items() if "," in bare or "." in bare]
        if commas := [text for text in marked if "," in self.digits[text]]:
            return commas[0]
        # 1.234 is a decimal, except with semicolons or where it is odd beside whole numbers.
        if sep != ";" and len(marked) == len(self.digits):
            return ""
        return next((text for text in marked if sep != "," or self.digits[text][-1] == "0"), "")

    def readable(self, mark: str) -> set[str]:
        return {text for text, bare in self.digits.items() if _plain(bare, mark)}


def decimal_mark(
    column: Numbers, in_file: set[str], sep: str, name: str, line_of: Callable[[str], int]
) -> str:
    """The mark that the column proves, or else the one that the rest of the file proves."""
    proof = column.proof()
    if len(proof) == 2:
        point, comma = (f"{text!r} on line {line_of(text)}" for text in proof.values())
        raise DataError(
            f"The column {name!r} has both {point} and {comma}. Write all its numbers in one way, "
            'or say which is right with decimal="." or decimal=",".'
        )
    if proof:
        return min(proof)
    if len(in_file) == 1:
        (mark,) = in_file
        # A mark that is unusual with this separator may come from labels such as 1,2 or 3.1.
        unusual = (sep, mark) in ((",", ","), (";", "."))
        if not (unusual and any(_OTHER[mark] in bare for bare in column.digits.values())):
            return mark
    if text := column.doubt(sep):
        point, comma = (f"{number(text, mark):g}" for mark in ".,")
        raise DataError(
            f"In the column {name!r}, {text!r} on line {line_of(text)} could mean {point} or "
            f'{comma}. Give decimal="." for {point}, or decimal="," for {comma}.'
        )
    return "."
