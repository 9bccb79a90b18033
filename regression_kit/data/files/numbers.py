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


def _undress(text: str) -> tuple[str, str]:
    """The signed digits, or "" if this is no number; and any %, currency sign or brackets."""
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
    return bool(_PLAIN(text) or _undress(text)[0])


def as_python(text: str, mark: str) -> str:
    """The number in a cell as Python writes it, or "" if it has none with this decimal mark."""
    if mark == "." and _PLAIN(text):
        return text
    digits = _undress(text)[0]
    return digits.translate(_SWAPS[mark]) if _WITH_MARK[mark](digits) else ""


def spellings(texts: Collection[str]) -> list[str]:
    """A number of each spelling, as 12,5 is spelt like 37,4. One can stand for all."""
    spelt = "\0".join(texts).translate(_ONES).split("\0")
    return list(filter(is_number, dict(zip(spelt, texts, strict=False)).values()))


def proofs(numbers: list[str]) -> dict[str, str]:
    """For each decimal mark, a number that can be read with that mark only."""
    return {_OTHER[mark]: text for text in numbers for mark in ",." if not as_python(text, mark)}


def read_numbers(texts: list[str], examples: list[str], mark: str) -> tuple[list[str], str]:
    """Each as Python writes it, or "" if it is not a number like the others; and their unit."""
    dress = [_undress(text)[1] for text in examples]
    units = {around.lstrip("(") for around in dress} - {""}
    # 15% beside 0.2, or $ beside €, is on another scale.
    if len(units) > 1 or (units == {"%"} and not all(dress)):
        return ["" if _undress(text)[1] else as_python(text, mark) for text in texts], ""
    # Brackets mean minus in accounts, but not on every number, or beside real minus signs.
    negative = sum(as_python(text, mark).startswith("-") for text in examples)
    in_accounts = negative == sum("(" in around for around in dress) < len(dress)
    plain = [as_python(text, mark) if in_accounts or "(" not in text else "" for text in texts]
    return plain, "".join(units)


def decimal_mark(texts: list[str], in_file: Collection, sep: str, where: Callable[..., str]) -> str:
    """The mark that these numbers prove, or else the one that the rest of the file proves."""
    if len(proof := proofs(texts)) == 2:
        raise DataError(
            f"{where(*proof.values())} have different decimal marks. Write all its numbers in one "
            'way, or say which is right with decimal="." or decimal=",".'
        )
    if proof:
        return min(proof)
    commas, points = ([text for text in texts if mark in text] for mark in ",.")
    if commas and all("$" in text[:2] for text in commas):  # SPSS writes $57,000 in any country
        return "."
    # A mark that is unusual with this separator may come from labels such as 1,2 or 3.1.
    if len(in_file) == 1 and not {";.": commas, ",,": points}.get(sep + min(in_file)):
        return min(in_file)
    # 1.234 is a decimal, except with semicolons or where it is odd beside whole numbers.
    if sep == ";" or len(points) < len(texts):
        commas += [text for text in points if sep != "," or _undress(text)[0].endswith("0")]
    if commas:
        point, comma = (f"{float(as_python(commas[0], mark)):g}" for mark in ".,")
        raise DataError(
            f"{where(commas[0])} could mean {point} or {comma}. "
            f'Give decimal="." for {point}, or decimal="," for {comma}.'
        )
    return "."
