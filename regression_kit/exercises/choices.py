"""Answers that are chosen: letters from a list, or names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regression_kit.exercises.exercise import Mistake
from regression_kit.exercises.feedback import RIGHT, Verdict, described, quoted, wrong


def _plain(text: object) -> str:
    """Without case, brackets or stray spaces: "(B)" is "b"."""
    return " ".join(str(text).split()).strip("().'\" ").casefold()


def _parts(given: Any) -> list[Any]:
    return list(given) if np.iterable(given) and not isinstance(given, str) else [given]


@dataclass(frozen=True)
class Choice:
    """One letter. `others` says, for each wrong letter, what is wrong with it."""

    letter: str
    others: Mapping[str, str]

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return [Mistake(letter, says) for letter, says in self.others.items()]

    def judge(self, given: Any) -> Verdict:
        parts = _parts(given)
        letter = _plain(parts[0]) if len(parts) == 1 else ""
        if letter == self.letter:
            return RIGHT
        if letter in self.others:
            return wrong(self.others[letter])
        letters = ", ".join(f'`"{each}"`' for each in sorted([self.letter, *self.others]))
        return wrong(f"Answer with one of {letters}. You gave {described(given)}.")


@dataclass(frozen=True)
class AllThatApply:
    """Several letters. `true` says why each belongs, and `false` why each of the rest does not."""

    true: Mapping[str, str]
    false: Mapping[str, str]

    @property
    def mistakes(self) -> Sequence[Mistake]:
        right = set(self.true)
        extra = [Mistake(sorted(right | {letter}), says) for letter, says in self.false.items()]
        return extra + [Mistake(sorted(right - {k}), says) for k, says in self.true.items()]

    def judge(self, given: Any) -> Verdict:
        words = " ".join(_plain(part) for part in _parts(given))
        chosen = set(re.sub(r"\band\b|[\s,;()]", "", words))
        if not chosen <= {*self.true, *self.false}:
            return wrong(f'Answer with letters, as in `"a, c"`. You gave {described(given)}.')
        if extra := sorted(chosen - set(self.true)):
            return wrong(f"Look again at ({extra[0]}). {self.false[extra[0]]}")
        if missing := sorted(set(self.true) - chosen):
            return wrong(f"What you chose holds, but there is more. {self.true[missing[0]]}")
        return RIGHT


@dataclass(frozen=True)
class Names:
    """A name or a row's label, or a list of them: in any case, and in any order unless `ordered`.

    `also` lists other spellings of the whole answer.
    """

    names: Any
    mistakes: Sequence[Mistake] = ()
    ordered: bool = False
    also: Sequence[Any] = ()

    def judge(self, given: Any) -> Verdict:
        names = self._read(given)
        if any(names == self._read(right) for right in (self.names, *self.also)):
            return RIGHT
        for mistake in self.mistakes:
            if names == self._read(mistake.answer):
                return wrong(mistake.says)
        count = len(self._read(self.names))
        if len(names) != count or not all(np.isscalar(part) for part in _parts(given)):
            wanted = "one name or label" if count == 1 else f"a list of {count} names or labels"
            seen = quoted(given) if isinstance(given, list | tuple) else described(given)
            return wrong(f"This asks for {wanted}, and you gave {seen}.")
        return wrong()

    def _read(self, given: Any) -> list[str]:
        parts = given.split(",") if isinstance(given, str) else _parts(given)
        names = [_plain(part).removesuffix(".0") for part in parts]
        return names if self.ordered else sorted(names)
