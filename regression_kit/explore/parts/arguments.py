"""What the explorers' doors take. The types are text, so that naming them loads no library."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from regression_kit.data import options
from regression_kit.scenes import Control, Toggle

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from pandas import DataFrame

Table: TypeAlias = "DataFrame | dict | None"
Column: TypeAlias = "str | ArrayLike | None"
Seed: TypeAlias = int | str | None


def toggles(**labels: str) -> list[Toggle]:
    return [Toggle(name, label) for name, label in labels.items()]


def chosen(controls: Sequence[str], offered: Sequence[Control]) -> list[Control]:
    """The controls that a caller has named, of those on offer."""
    by_name: Mapping[str, Control] = {control.name: control for control in offered}
    return [by_name[name] for name in options.several("controls", controls, by_name)]
