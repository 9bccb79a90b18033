"""Numbers as people write them: 1,5 and 1 234.5 and −3 and 15% and $20."""

import re
from collections.abc import Callable, Collection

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
_SWAPS = {mark: str.maketrans(mark, ".", f"{other} '’%$€£") for mark, other in _OTHER.items()}
_ONES = str.maketrans("23456789", "11111111")
_PLAIN = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", re.ASCII).fullmatch
_DRESSED = re.compile(r"(\(?)([-+]?)([$€£¥₹]?) ?([^%$€£¥₹()]*?) ?([%$€£¥₹]?)(\)?)").fullmatch
# Full-width digits and signs, typographic minus signs, and no-break spaces.
_AS_TYPED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\u00a0\u202f\u2009", "--   "
)


class Stored(str):
    """A number that a workbook holds as one, so that no decimal mark can change it."""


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


def is_number(text: str) -> bool:
    return bool(_undress(text)[0])


def as_python(text: str, mark: str) -> str:
    """The number in a cell as Python writes it, or "" if it has none with this decimal mark."""
    if isinstance(text, Stored) or (mark == "." and _PLAIN(text)):
        return text
    digits = _undress(text)[0]
    return digits.translate(_SWAPS[mark]) if _WITH_MARK[mark](digits) else ""


def spellings(texts: list[str]) -> list[str]:
    """For each text, the first that is spelt like it, as 12,5 is like 37,4. One stands for all."""
    spelt = "\0".join(texts).translate(_ONES).replace("101", "111").split("\0")
    kinds = ["stored" if type(t) is Stored else s for t, s in zip(texts, spelt, strict=False)]
    return list(map(dict[str, str]().setdefault, kinds, texts))


def proofs(texts: Collection[str]) -> dict[str, str]:
    """For each decimal mark, the first cell that can be read with that mark only."""
    found = {
        mark: next((text for text in texts if is_number(text) and not as_python(text, other)), "")
        for mark, other in _OTHER.items()
    }
    return {mark: text for mark, text in found.items() if text}


def read_numbers(texts: list[str], examples: list[str], mark: str) -> tuple[list[str], str]:
    """Each as Python writes it, or "" if it is not a number like the others; and their unit."""
    numbers = {text: number for text in set(examples) if (number := as_python(text, mark))}
    dress = {text: _undress(text)[1] for text in numbers}
    dressed = {text for text in dress if dress[text]}
    bracketed = {text for text in dress if "(" in dress[text]}
    units = {around.lstrip("(") for around in dress.values()} - {""}
    # 15% beside 0.2, or $ beside €, is on another scale. Brackets mean minus in accounts,
    # but not where they are on every number, or beside real minus signs.
    mixed = len(units) > 1 or (units == {"%"} and len(dressed) < len(numbers))
    in_accounts = sum(each[0] == "-" for each in numbers.values()) == len(bracketed) < len(numbers)
    sound = numbers.keys() - (dressed if mixed else set() if in_accounts else bracketed)
    quick = {e for e in sound if type(e) is not Stored and e.translate(_SWAPS[mark]) == numbers[e]}
    swapped = "\0".join(texts).translate(_SWAPS[mark]).split("\0")
    plain = [
        swap if example in quick else as_python(text, mark) if example in sound else ""
        for text, example, swap in zip(texts, examples, swapped, strict=False)
    ]
    return plain, "" if mixed else "".join(units)


def decimal_mark(texts: list[str], in_file: set[str], sep: str, where: Callable[..., str]) -> str:
    """The mark that the column proves, or else the one that the rest of the file proves."""
    if len(proof := proofs(texts)) == 2:
        raise DataError(
            f"{where(*proof.values())} have different decimal marks. Write all its numbers in one "
            'way, or say which is right with decimal="." or decimal=",".'
        )
    if proof:
        return min(proof)
    typed = [text for text in texts if not isinstance(text, Stored) and is_number(text)]
    commas, points = ([text for text in typed if mark in text] for mark in ",.")
    # A mark that is unusual with this separator may come from labels such as 1,2 or 3.1.
    if len(in_file) == 1 and not {";.": commas, ",,": points}.get(sep + min(in_file)):
        return min(in_file)
    # 1.234 is a decimal, except with semicolons or where it is odd beside whole numbers.
    if sep == ";" or len(points) < len(typed):
        commas += [text for text in points if sep != "," or _undress(text)[0].endswith("0")]
    if commas:
        point, comma = (f"{float(as_python(commas[0], mark)):g}" for mark in ".,")
        raise DataError(
            f"{where(commas[0])} could mean {point} or {comma}. "
            f'Give decimal="." for {point}, or decimal="," for {comma}.'
        )
    return "."
