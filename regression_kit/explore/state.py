"""The traits that make up an explorer's state. Each refuses a bad value with a DataError."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import inf
from types import SimpleNamespace
from typing import Any

from traitlets import TraitType

from regression_kit.data import options
from regression_kit.stats.moments import Numbers

# The value of each setting, by name: all that `Explorer.draw` may depend on, with the fixed data.
State = SimpleNamespace
Check = Callable[[str, Any], Any]


@dataclass(frozen=True)
class Grip:
    """A handle, or the point at position `row` of the marks with that link, held at (x, y).

    A point without a row is a new one, and a point without a place is only being selected.
    """

    name: str
    row: int | None = None
    x: Numbers = None
    y: Numbers = None


class Setting(TraitType[Any, Any]):
    """Any value, which `check(name, value)` may refuse or convert. Replace it; never mutate it."""

    allow_none = True

    def __init__(
        self, default: Any = None, check: Check | None = None, *, doc: str = "", takes: Any = Any
    ) -> None:
        super().__init__(default)
        self.check, self.doc, self.takes = check, doc, takes

    def validate(self, _: object, value: Any) -> Any:
        return self.check(str(self.name), value) if self.check else value


def number(
    default: float | None,
    low: float = -inf,
    high: float = inf,
    *,
    open_low: bool = False,
    doc: str = "",
) -> Setting:
    """A setting that is a number from `low` to `high`. With `open_low`, it is above `low`."""
    check = partial(options.number, low=low, high=high, open_low=open_low)
    return Setting(default, check, doc=doc, takes=float)


def whole(default: int | None, low: int, high: int, *, doc: str = "") -> Setting:
    """A setting that is a whole number from `low` to `high`."""
    return Setting(default, partial(options.whole, low=low, high=high), doc=doc, takes=int)


def flag(default: bool | None = False, *, doc: str = "") -> Setting:
    """A setting that is True or False."""
    return Setting(default, options.flag, doc=doc, takes=bool)


def one_of(default: Any, allowed: Iterable[Any], *, doc: str = "") -> Setting:
    """A setting that is one of a few values."""
    values = tuple(allowed)
    return Setting(default, partial(options.choice, allowed=values), doc=doc)
