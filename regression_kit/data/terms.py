"""The terms that the right side of a formula stands for, such as a + b + a:b for a*b.

formulaic reads the signs and the brackets. The products are made here, one sign at a time, so that
a formula is refused as soon as it has too many terms, and not before.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from regression_kit.data.expression import QUOTING
from regression_kit.errors import DataError

MOST_COLUMNS = 1000

# A term has a bit set for each of its variables, so a product of terms is their union.
Terms = list[int]


def expand(
    algebra: list[str], meanings: dict[str, list[int]], typed: str
) -> tuple[list[list[int]], bool]:
    """Each term as the numbers of its variables, in R's order, and whether there is an intercept.

    `algebra` has stand-ins such as v0, and `meanings` lists the variables that each adds up.
    """
    text = " ".join(algebra)
    if re.fullmatch(r"v\d+( \+ v\d+)*", text):  # A plain sum spares the import of formulaic.
        added = dict.fromkeys(at for name in algebra[::2] for at in meanings[name])
        return [[at] for at in added], True
    rest = re.sub(r"(?<=\)) \^ [1-9]\b(?!\.)|(^|(?<=[-+] ))[01](?= [-+]|$)|v\d+", "", text)
    if re.search(r"[\d^]|\* \*", rest):
        raise _arithmetic(typed)
    if "/" in text:
        raise DataError(f"In {typed!r}, write a ratio as I(a/b), or b within a as a + a:b.")
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser

    expansion = _Expansion(meanings, typed)
    try:
        terms = expansion.terms(DefaultFormulaParser(include_intercept=False).get_ast(text))
    except (FormulaicError, RecursionError):
        raise _unreadable(typed) from None
    terms.sort(key=int.bit_count)
    products = [[at for at in range(term.bit_length()) if term >> at & 1] for term in terms]
    return products, expansion.intercept


@dataclass
class _Expansion:
    meanings: dict[str, list[int]]
    typed: str
    intercept: bool = True

    def terms(self, node: Any, adding: bool = True) -> Terms:
        if node is None:
            raise _unreadable(self.typed)
        if not hasattr(node, "operator"):
            if node.token == "1":
                self.intercept = adding
                return []
            return [1 << at for at in self.meanings[node.token]]
        sign, (*first, last) = node.operator.symbol, list(node.args)
        left = self.terms(first[0], adding) if first else []
        if sign == "^":
            return self.power(left, int(last.token))
        right = self.terms(last, adding != (sign == "-"))
        if sign == "-":
            gone = set(right)
            return [term for term in left if term not in gone]
        if sign == "+":
            return self.union([left, right])
        # R reads x*x as x, but a square was meant.
        factors = _factors(node)
        if any(len(self.meanings[name]) == 1 and factors.count(name) > 1 for name in factors):
            raise _arithmetic(self.typed)
        products = self.products(left, right)
        return products if sign == ":" else self.union([left, right, products])

    def power(self, terms: Terms, order: int) -> Terms:
        if len(terms) < 2:
            raise _arithmetic(self.typed)
        result = terms
        for _ in range(order - 1):
            result = self.products(terms, result)
        return result

    def products(self, left: Terms, right: Terms) -> Terms:
        return self.union([one | other for other in right] for one in left)

    def union(self, lists: Iterable[Terms]) -> Terms:
        found: dict[int, None] = {}
        for terms in lists:
            found |= dict.fromkeys(terms)
            if len(found) > MOST_COLUMNS:
                raise DataError(
                    f"{self.typed!r} makes too many terms: a model can have {MOST_COLUMNS:,} "
                    "coefficients. Name the interactions that you need."
                )
        return list(found)


def _factors(node: Any) -> list[str]:
    """The stand-ins that are multiplied directly, as a and b are in a*b*(c + d)."""
    if not hasattr(node, "operator"):
        return [node.token]
    parts = node.args if node.operator.symbol in "*:" else []
    return [name for part in parts for name in _factors(part)]


def _arithmetic(typed: str) -> DataError:
    return DataError(
        f"In {typed!r}, put arithmetic inside I(), like I(x^2) or I(2 * x). "
        "Outside it, the signs + - * : and ^ choose terms and do not calculate."
    )


def _unreadable(typed: str) -> DataError:
    return DataError(
        f"Cannot read {typed!r} in the formula. Join predictors with +, and check the brackets. "
        + QUOTING
    )
