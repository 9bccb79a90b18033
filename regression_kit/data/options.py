"""Checks of the settings that functions take beside their data."""

import hashlib
from collections.abc import Iterable
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from regression_kit.errors import DataError

T = TypeVar("T")


def _refuse(name: str, allowed: str, value: object) -> DataError:
    shown = repr(value.item() if isinstance(value, np.generic) else value)
    if len(shown) > 60 or "\n" in shown:
        shown = f"a {type(value).__name__}"
    return DataError(f"{name} must be {allowed}, but it is {shown}.")


def _is_number(value: Any) -> bool:
    if isinstance(value, bool | np.timedelta64) or not isinstance(value, Real):
        return False
    return abs(value) < 10**308 if isinstance(value, int) else isfinite(value)


def number(
    name: str,
    value: Any,
    low: float = -inf,
    high: float = inf,
    *,
    open_low: bool = False,
    open_high: bool = False,
) -> float:
    """A finite number from low to high. An open end is not itself allowed."""
    if (
        _is_number(value)
        and (value > low if open_low else value >= low)
        and (value < high if open_high else value <= high)
    ):
        return float(value)
    limits = []
    if isfinite(low):
        limits.append(f"{'above' if open_low else 'at least'} {low:g}")
    if isfinite(high):
        limits.append(f"{'below' if open_high else 'at most'} {high:g}")
    raise _refuse(name, "a number" + (" that is " if limits else "") + " and ".join(limits), value)


def whole(name: str, value: Any, low: float, high: float) -> int:
    """A whole number from low to high. 3.0 counts as 3."""
    if _is_number(value) and low <= value <= high and value == int(value):
        return int(value)
    limits = f"from {low:,.0f} to {high:,.0f}" if isfinite(high) else f"of at least {low:,.0f}"
    raise _refuse(name, f"a whole number {limits}", value)


def choice(name: str, value: Any, allowed: Iterable[T]) -> T:
    """One of the allowed values."""
    options = list(allowed)
    if value is None or np.isscalar(value):
        for option in options:
            if option == value and isinstance(option, bool) == isinstance(value, bool):
                return option
    raise _refuse(name, "one of " + ", ".join(map(repr, options)), value)


def listed(given: Any) -> list[Any]:
    """One value, several, or None, as a list."""
    if np.iterable(given) and not isinstance(given, str | bytes):
        return list(given)
    return [] if given is None else [given]


def several(name: str, given: Any, allowed: Iterable[T]) -> list[T]:
    """Some of the allowed values, each once and in the order given. One may stand alone."""
    values = [given] if isinstance(given, str) or not np.iterable(given) else given
    options = list(allowed)
    return list(dict.fromkeys(choice(f"Each of {name}", value, options) for value in values))


def flag(name: str, value: Any) -> bool:
    """True or False. Text such as "False" would otherwise count as true."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise _refuse(name, "True or False", value)


def confidence(level: Any) -> float:
    """A confidence level, as a fraction."""
    if _is_number(level) and 0 < level <= 0.1:
        raise DataError(
            f"level is the share of intervals that hold the truth, so {level:g} is probably a "
            f"significance level. For {100 - 100 * level:g}% limits, give level={1 - level:g}."
        )
    if _is_number(level) and 0 < level < 1:
        return float(level)
    raise _refuse("level", "a number above 0 and below 1, such as 0.95 for 95%", level)


def could_be_year(number: float) -> bool:
    return 1500 <= number <= 2200


def generator(seed: Any) -> "np.random.Generator":
    """Random numbers of our own. A whole number or any text gives the same ones on any machine."""
    if seed is None:
        return np.random.default_rng()
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise _refuse("seed", "a whole number, some text, or None", seed)
    if isinstance(seed, Integral) and int(seed) >= 0:
        return np.random.default_rng(int(seed))
    digest = hashlib.sha256(str(seed).encode(errors="backslashreplace")).digest()
    return np.random.default_rng(int.from_bytes(digest))
