"""Answers that are built in an explorer."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import regression_kit.explore as explore
from regression_kit.errors import unknown_name
from regression_kit.exercises.exercise import Mistake
from regression_kit.exercises.feedback import Verdict, described, wrong


@dataclass(frozen=True)
class Slip(Mistake):
    """A mistake in an explorer. `when` spots it, and `answer` is code that makes it."""

    _: KW_ONLY
    when: Callable[[Any], Any]


@dataclass(frozen=True)
class Build:
    """A state of an explorer: one of the kit's, by its name, or a class of your own.

    Slips are looked for first, so they can set rules. `belongs` tells this exercise's explorer
    from others of its sort.
    """

    explorer: str | type
    goal: Callable[[Any], Any]
    mistakes: Sequence[Slip] = ()
    _: KW_ONLY
    belongs: Callable[[Any], Any] = lambda explorer: True

    def __post_init__(self) -> None:
        if isinstance(self.explorer, str) and self.explorer not in dir(explore):
            raise unknown_name("explorer", self.explorer, dir(explore))

    def judge(self, given: Any) -> Verdict:
        kind: Any = self.explorer
        kind = getattr(explore, kind) if isinstance(kind, str) else kind
        if not isinstance(given, kind) or not self.belongs(given):
            sort = "another one" if isinstance(given, explore.Explorer) else described(given)
            return wrong(f"This asks for this exercise's own explorer, and you gave {sort}.")
        from regression_kit.explore.jupyter.keeping import keep  # Other checks need no widgets.

        verdict = self._verdict(given)
        keep(given, verdict.passed)
        return verdict

    def _verdict(self, explorer: Any) -> Verdict:
        if not explorer.code():
            return Verdict("not yet", "Work in the explorer, then run this cell again.")
        for slip in self.mistakes:
            if slip.when(explorer):
                return wrong(slip.says)
        return Verdict("right", "", _picture(explorer)) if self.goal(explorer) else wrong()


def _picture(explorer: Any) -> str:
    """A picture of the explorer as it passed, since the student may go on to change it."""
    png, details = explorer.plot()._repr_png_()
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    # Markdown would find code, mathematics and paragraphs in a label's ` and $ and line ends.
    alt = re.sub(r"[^\w .,]", lambda mark: f"&#{ord(mark[0])};", repr(explorer))
    return (
        "<details><summary>A picture of what you built</summary>"
        f'<img src="{source}" width="{details["width"]}" alt="{alt}"></details>'
    )
