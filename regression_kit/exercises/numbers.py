"""Answers that are one number, or several."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.exercises.exercise import Mistake
from regression_kit.exercises.feedback import RIGHT, Verdict, described, quoted, wrong
from regression_kit.models.result import Result
from regression_kit.stats.moments import Array

SLACK = 0.002  # of the answer: what rounding on the way, to three or four digits, may leave
CLOSE = "Close. Check your arithmetic, and keep at least three significant digits."


def as_floats(given: Any) -> Array | None:
    """The numbers in an answer, or None if it is something else."""
    if isinstance(given, dict):
        given = list(given.values())
    if isinstance(given, str):
        given = given.replace("\N{MINUS SIGN}", "-")
    try:
        values = np.asarray(given)
        return None if values.dtype.kind in "bcmM" else values.astype(float).squeeze()
    except (TypeError, ValueError, OverflowError):
        return None


def rounds_to(target: float, given: float, digits: int) -> bool:
    """Whether `given` is the target rounded to at least so many significant digits."""
    if not given or not math.isfinite(given):
        return False
    # 0.5 may have been typed as 0.500, so read it as having the digits that are asked for.
    typed = Decimal(f"{given:.12g}").normalize()
    last = min(int(typed.as_tuple().exponent), typed.adjusted() - digits + 1)
    return abs(given - target) <= 0.5000001 * 10.0**last


def _miss(target: float, given: float, within: float | None, floor: float = 0.0) -> float:
    """How far an answer is from a target, or infinity if it cannot count as that target."""
    gap = abs(given - target)
    if abs(target) < 1e-13 and abs(given) < 1e-9:
        return 0.0  # both are 0, but for rounding noise
    allowed = max(SLACK * abs(target), floor) if within is None else within
    # Two digits will do for a small number, as in 0.54 or 6.5.
    near = gap <= allowed or (within != 0 and rounds_to(target, given, 2 + (abs(target) >= 10)))
    return gap if near else math.inf


@dataclass(frozen=True)
class Number:
    """One number, in any sensible form or rounding. `within=0` asks for it exactly: a count.

    A wider `within` suits a value that is read off a figure, or a table.
    """

    value: float
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    within: float | None = None

    def judge(self, given: Any) -> Verdict:
        values = as_floats(given)
        if values is None or values.ndim:
            comma = isinstance(given, tuple) and len(given) == 2
            advice = " Python writes decimals with a point: `0.5`, not `0,5`." if comma else ""
            if isinstance(given, pd.DataFrame):
                advice = f" Pick one of its columns: {quoted(', '.join(map(str, given)))}."
            elif isinstance(given, Result):
                advice = " Pick one number from it, with a dot and a name such as `.r` or `.slope`."
            return wrong(f"This asks for one number, and you gave {described(given)}.{advice}")
        number = float(values)
        if not math.isfinite(number):
            return wrong(f"You gave `{number}`. Look for a missing value, or a division by 0.")
        targets = [self.value, *(mistake.answer for mistake in self.mistakes)]
        misses = [_miss(float(target), number, self.within) for target in targets]
        nearest = int(np.argmin(misses))
        if misses[nearest] == math.inf:
            return wrong(self._common_slip(number))
        if misses[nearest] > 1e-9 * abs(number):
            fitting = [
                rounds_to(float(target), number, 1 + (abs(number) >= 10)) for target in targets
            ]
            if fitting[0] and sum(fitting) > 1:
                return wrong("A right and a wrong method both round to that. Give more digits.")
        return wrong(self.mistakes[nearest - 1].says) if nearest else RIGHT

    def _common_slip(self, number: float) -> str:
        def is_near(target: float) -> bool:
            return _miss(target, number, None) < math.inf

        if is_near(-self.value):
            return "The size is right, but the sign is not."
        if is_near(100 * self.value):
            return "That is 100 times too large. Have you given a percentage for a fraction?"
        if is_near(self.value / 100):
            return "That is 100 times too small. Have you given a fraction for a percentage?"
        close = rounds_to(self.value, number, 1) or abs(number - self.value) < 0.02 * abs(number)
        if close and self.within != 0:
            return CLOSE
        return ""


@dataclass(frozen=True)
class Values:
    """Several numbers in order: a list, an array, a Series or a table."""

    values: Any
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    within: float | None = None

    def judge(self, given: Any) -> Verdict:
        size = np.size(self.values)
        targets = [self.values, *(mistake.answer for mistake in self.mistakes)]
        misses = [self._total_miss(target, given) for target in targets]
        nearest = int(np.argmin(misses))
        if misses[nearest] < math.inf:
            return wrong(self.mistakes[nearest - 1].says) if nearest else RIGHT
        values = as_floats(given)
        wanted = np.asarray(self.values, dtype=float).squeeze()
        if values is None or values.shape != wanted.shape:
            words = ", which are not all numbers" if values is None and np.iterable(given) else ""
            return wrong(f"This asks for {size} numbers, and you gave {described(given)}{words}.")
        return wrong(
            CLOSE if np.allclose(values, wanted, rtol=0.02, atol=0, equal_nan=True) else ""
        )

    def _total_miss(self, target: Any, given: Any) -> float:
        labelled = isinstance(target, pd.Series) and isinstance(given, pd.Series)
        if labelled and given.index.is_unique and set(given.index) == set(target.index):
            given = given.reindex(target.index)  # a Series in another order is the same answer
        wanted, values = as_floats(target), as_floats(given)
        if wanted is None or values is None or wanted.shape != values.shape:
            return math.inf
        # Values of one kind, such as residuals, are rounded to one place, however small some are.
        floor = SLACK * float(np.nanmedian(np.abs(wanted))) if wanted.size > 4 else 0.0
        return sum(
            0.0 if math.isnan(a) and math.isnan(b) else _miss(a, b, self.within, floor)
            for a, b in zip(wanted.ravel().tolist(), values.ravel().tolist(), strict=True)
        )


@dataclass(frozen=True)
class Parts:
    """Several named numbers, as a list in order or by name. The first wrong one is diagnosed."""

    parts: Mapping[str, Number]

    @property
    def value(self) -> dict[str, float]:
        return {name: float(part.value) for name, part in self.parts.items()}

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return [
            Mistake(self.value | {name: mistake.answer}, mistake.says)
            for name, part in self.parts.items()
            for mistake in part.mistakes
        ]

    def judge(self, given: Any) -> Verdict:
        if isinstance(given, dict | pd.Series) and set(given.keys()) == set(self.parts):
            given = [given[name] for name in self.parts]
        values = None if isinstance(given, dict) else as_floats(given)
        if values is None or values.shape != (len(self.parts),):
            names = ", ".join(f"`{name}`" for name in self.parts)
            return wrong(f"This asks for {len(self.parts)} numbers: {names}.")
        right: list[str] = []
        for (name, part), value in zip(self.parts.items(), values, strict=True):
            if not (verdict := part.judge(value)):
                so_far = f"Right so far: {', '.join(right)}. " if right else ""
                return wrong(f"{so_far}Look again at `{name}`. {verdict.message}".strip())
            right.append(f"`{name}`")
        return RIGHT
