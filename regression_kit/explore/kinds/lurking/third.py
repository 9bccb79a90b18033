"""The third variable of `lurking`: groups, or a measurement that is cut into three classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regression_kit.scenes import Axis, number_text, round_ticks
from regression_kit.stats.moments import Array, Index

STRIP = 0.3  # half the width of a group's strip of dots

Groups = Sequence[tuple[str, Index]]  # each one's label, and the positions of its rows


@dataclass(frozen=True, eq=False)
class Third:
    """`across` is each row's place on the `axis`. `groups` share a colour and a shape."""

    name: str
    axis: Axis
    across: Array
    groups: Groups
    is_grouped: bool

    @classmethod
    def measured(cls, name: str, label: str, values: Array) -> Self:
        axis = Axis.around(values, label, pad=0.1)
        axis.ticks = round_ticks(axis.low, axis.high, 4)
        return cls(name, axis, values, _classes(name, values), is_grouped=False)

    @classmethod
    def grouped(cls, name: str, label: str, groups: Groups) -> Self:
        across, ticks = np.zeros(sum(len(rows) for _, rows in groups)), {}
        letters = 18 // len(groups)  # the key has the whole names
        random = np.random.default_rng(0)  # in row order, a sorted table would show false streaks
        for place, (group, rows) in enumerate(groups):
            spread = np.linspace(-STRIP, STRIP, len(rows) + 2)[1:-1]
            across[rows] = place + random.permutation(spread)
            ticks[float(place)] = group if len(group) <= letters else f"{group[: letters - 1]}…"
        axis = Axis(-0.5, len(groups) - 0.5, label, ticks=ticks)
        return cls(name, axis, across, groups, is_grouped=True)

    @property
    def group(self) -> Index:
        """Each row's group, where there are groups. It is the strip that the row lies in."""
        return self.across.round().astype(int)

    @property
    def matrix(self) -> Array:
        """Its columns in a linear model: 1, and the values or a 0 or 1 for each further group."""
        further = np.arange(1, len(self.groups))
        columns = self.group[:, None] == further if self.is_grouped else self.across
        return np.column_stack([np.ones(len(self.across)), columns])

    def parts(self, values: Array) -> list[Array]:
        return [values[rows] for _, rows in self.groups]


def _classes(name: str, values: Array) -> Groups:
    """Low, middle and high values of a measurement: about a third of the rows in each."""
    distinct = np.unique(values)
    cuts = distinct if len(distinct) <= 3 else np.quantile(values, [1 / 3, 2 / 3])
    codes = cuts.searchsorted(values)
    classes = []
    for code in np.unique(codes):
        rows = np.flatnonzero(codes == code)
        ends = (values[rows].min(), values[rows].max())
        texts = (
            number_text(end, 0 if end.is_integer() and abs(end) < 1e15 else None) for end in ends
        )
        classes.append((f"{name} {' to '.join(dict.fromkeys(texts))}", rows))
    return classes
