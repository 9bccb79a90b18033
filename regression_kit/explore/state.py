"""The traits that make up an explorer's state. Each refuses a bad value with a DataError."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from traitlets import TraitType

from regression_kit.data import options
from regression_kit.stats.moments import Numbers

# The value of each setting, by name: all that `Explorer.draw` may depend on, with the fixed data.
State = SimpleNamespace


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

    def __init__(self, default: Any = None, check: Callable[[str, Any], Any] | None = None) -> None:
        super().__init__(default)
        self.check = check

    def validate(self, _: object, value: Any) -> Any:
        return self.check(str(self.name), value) if self.check else value


def number(default: float, low: float = -float("inf"), high: float = float("inf")) -> Setting:
    return Setting(default, partial(options.number, low=low, high=high))


def whole(default: int, low: int, high: int) -> Setting:
    return Setting(default, partial(options.whole, low=low, high=high))


def flag(default: bool = False) -> Setting:
    return Setting(default, options.flag)


def one_of(default: Any, allowed: Iterable[Any]) -> Setting:
    return Setting(default, partial(options.choice, allowed=tuple(allowed)))
