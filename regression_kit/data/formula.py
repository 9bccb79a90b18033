"""From the text of an R formula to its response and its terms.

formulaic expands `a*b`, `(a + b + c)^2` and `- a`. It sees only stand-ins for the variables, so it
never evaluates anything, and any column name will do.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from regression_kit.data.expression import QUOTING, Expression, is_name, is_number, tokens_of
from regression_kit.errors import DataError, unknown_name

MOST_COLUMNS = 1000
_MOST_TOKENS = 800
_MOST_PRODUCTS = 20_000


@dataclass(frozen=True)
class Formula:
    """A response, and terms that are each a product of variables, in R's order."""

    response: Expression
    terms: tuple[tuple[Expression, ...], ...]
    intercept: bool = True

    @property
    def predictors(self) -> list[Expression]:
        return list({each.name: each for term in self.terms for each in term}.values())

    @property
    def term_names(self) -> list[str]:
        return [":".join(each.name for each in term) for term in self.terms]

    def __str__(self) -> str:
        right = " + ".join(self.term_names) or "1"
        return f"{self.response.name} ~ {right}{'' if self.intercept else ' - 1'}"


@lru_cache(maxsize=256)
def parse(text: str, columns: tuple[str, ...]) -> Formula:
    """Read a formula. The table's columns give the meaning of a lone dot."""
    tokens = tokens_of(text)
    if tokens.count("~") != 1 or "~" in (tokens[0], tokens[-1]):
        raise DataError(
            f"A formula has the response, then ~, then the predictors, like 'y ~ x'. "
            f"This one is {text!r}."
        )
    if len(tokens) > _MOST_TOKENS:
        raise DataError("The formula is too long. Write 'y ~ .' to use all the other columns.")
    _check_quoting(text, columns)
    left, right = tokens[: tokens.index("~")], tokens[tokens.index("~") + 1 :]
    response = Expression.parse(left)
    others = [column for column in columns if column not in response.columns]
    algebra, variables = _with_stand_ins(right, others)
    for variable in variables:
        if variable.name == response.name:
            raise DataError(f"{response.name} is on both sides of ~. Take it off the right side.")
    products, intercept = _expand(algebra, " ".join(right))
    terms = tuple(tuple(variables[at] for at in product) for product in products)
    if not terms and not intercept:
        raise DataError(f"The formula {text!r} leaves nothing to fit. Add a predictor.")
    for variable in (response, *variables):
        for name in variable.columns:
            if name not in columns and (name != "pi" or len(variable.columns) == 1):
                raise unknown_name("column", name, columns)
    for at in set(range(len(variables))).difference(*products):
        if algebra.count(f"v{at}") == 1:
            raise DataError(
                f"A minus sign takes a term out, but {variables[at].name} is not in the model. "
                "To subtract, use I(), like I(a - b)."
            )
    return Formula(response, terms, intercept)


def _check_quoting(text: str, columns: tuple[str, ...]) -> None:
    """Catch `rain (mm)` or `a-b` typed without its backticks, unless it also reads as a formula."""
    bare = re.sub(r"`[^`]*`", "", text)
    for column in columns:
        parts = tokens_of(column)
        if len(parts) > 1 and column.strip() in bare:
            names = [a for a, b in zip(parts, [*parts[1:], ""], strict=True) if b != "("]
            if any(is_name(name) and name not in columns for name in names):
                raise DataError(f"Put the column's name in backticks in the formula: `{column}`.")


def _with_stand_ins(tokens: list[str], others: list[str]) -> tuple[list[str], list[Expression]]:
    """The right side with v0, v1, ... for its variables, and those variables."""
    variables: dict[str, tuple[str, Expression]] = {}

    def stand_in(variable: Expression) -> str:
        return variables.setdefault(variable.name, (f"v{len(variables)}", variable))[0]

    algebra, at = [], 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if is_name(token):
            if tokens[end : end + 1] == ["("]:
                depths = list(accumulate((t == "(") - (t == ")") for t in tokens[end:]))
                end += depths.index(0) + 1 if 0 in depths else len(depths)
            algebra.append(stand_in(Expression.parse(tokens[at:end])))
        elif token == ".":
            if not 0 < len(others) <= MOST_COLUMNS:
                raise DataError(f"The dot needs from 1 to {MOST_COLUMNS:,} other columns.")
            each = [stand_in(Expression.of_column(column)) for column in others]
            algebra += ["(", *" + ".join(each).split(), ")"]
        elif token in "+-*:/^()" or is_number(token):
            algebra.append(token)
        else:
            raise DataError(f"A formula cannot use {token!r} here. {QUOTING}")
        at = end
    return algebra, [variable for _, variable in variables.values()]


def _expand(algebra: list[str], typed: str) -> tuple[list[list[int]], bool]:
    """Each term as the numbers of its variables, and whether there is an intercept."""
    text = " ".join(algebra)
    if re.fullmatch(r"v\d+( \+ v\d+)*", text):  # A plain sum spares the import of formulaic.
        return [[int(name[1:])] for name in dict.fromkeys(algebra[::2])], True
    _check_algebra(text, typed)
    from formulaic import Formula as Terms
    from formulaic.errors import FormulaicError

    try:
        terms = [[factor.expr for factor in term.factors] for term in Terms(text)]
    except (FormulaicError, RecursionError):
        raise DataError(
            f"Cannot read {typed!r} in the formula. Join predictors with +, and check the "
            f"brackets. {QUOTING}"
        ) from None
    products = [sorted(int(name[1:]) for name in term) for term in terms if term != ["1"]]
    return products, ["1"] in terms


def _check_algebra(text: str, typed: str) -> None:
    """Refuse arithmetic outside I(), which R would quietly read as something else."""
    rest = re.sub(r"(?<=\)) \^ [1-9]\b(?!\.)|(^|(?<=[-+] ))[01](?= [-+]|$)|v\d+", "", text)
    if re.search(r"[\d^]", rest) or re.search(r"\( v\d+ (- 1 )?\) \^", text):
        raise DataError(
            f"In {typed!r}, put arithmetic inside I(), like I(x^2) or I(2 * x). "
            "Outside it, the signs + - * : and ^ choose terms and do not calculate."
        )
    if "/" in text:
        raise DataError(f"In {typed!r}, write a ratio as I(a/b), or b within a as a + a:b.")
    size = 1
    for factor in text.split("*"):
        size *= factor.count("v") + 1 if "(" in factor or ")" in factor else 2
    powers = [int(power) for power in re.findall(r"\^ (\d)", text)]
    if max(size, text.count("v") ** max(powers, default=1)) > _MOST_PRODUCTS:
        raise DataError(f"{typed!r} makes too many interactions. Name the ones that you need.")
