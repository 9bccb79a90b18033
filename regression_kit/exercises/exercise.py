"""An exercise, and a lesson's set of them. The question itself stands in the notebook."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from inspect import cleandoc
from typing import Any, Protocol

from regression_kit.data import options
from regression_kit.exercises.feedback import Note, Verdict


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students really give, and what to say to one who gives it."""

    answer: Any
    says: str


class Answer(Protocol):
    """The right answer to one sort of question, with the foreseen mistakes."""

    @property
    def mistakes(self) -> Sequence[Mistake]: ...

    def judge(self, given: Any) -> Verdict:
        """A wrong answer that is not understood gets no message."""


@dataclass(frozen=True)
class Exercise:
    """`code` is the worked solution, to stand above the notebook's `rk.check(...)` line.

    `why` explains the answer, both to one who has found it and in the solution. `hints` go from
    a nudge to nearly all.
    """

    name: str
    title: str
    answer: Answer
    _: KW_ONLY
    hints: Sequence[str]
    code: str
    why: str

    def judge(self, given: Any, hint_call: str) -> Verdict:
        if _is_blank(given):
            return Verdict("not yet", "Put your answer in place of `...` and run the cell again.")
        verdict = self.answer.judge(given)
        if verdict.passed:
            return replace(verdict, message=self.why)
        return replace(verdict, message=verdict.message or f"For a hint, run `{hint_call}`.")

    def hint(self, stage: int, hint_call: str, solution_call: str) -> Note:
        stage, last = options.whole("stage", stage, 1, len(self.hints)), len(self.hints)
        hints = [f"**Hint {k + 1} of {last}.** {self.hints[k]}" for k in range(stage)]
        more = f"Run `{hint_call}` again for the next."
        return Note("\n\n".join([*hints, more if stage < last else f"Then: `{solution_call}`."]))

    def solution(self) -> Note:
        return Note(f"**{self.title}**\n\n```python\n{cleandoc(self.code)}\n```\n\n{self.why}")


@dataclass(frozen=True)
class Lesson:
    """`plan` gives the minutes and the business of each part of a 50-minute class."""

    notebook: str
    exercises: Sequence[Exercise]
    _: KW_ONLY
    plan: Sequence[tuple[int, str]]
    demonstrate: Sequence[str]


def _is_blank(given: Any) -> bool:
    if isinstance(given, dict):
        given = list(given.values())
    if isinstance(given, list | tuple | set):
        return not given or any(part is ... for part in given)
    return given is ... or given is None or (isinstance(given, str) and given.strip(" .") == "")
