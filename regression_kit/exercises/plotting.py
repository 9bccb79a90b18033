"""An answer that is drawn: a scatterplot, read from the student's matplotlib figure."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.exercises.drawing import Drawing, drawings_in
from regression_kit.exercises.exercise import Mistake
from regression_kit.exercises.feedback import RIGHT, Verdict, described, diagnosed, quoted, wrong
from regression_kit.stats.moments import Array

SWAPPED = "The axes have changed places. A response, or a residual, goes up the page."
HIDDEN = "These values are rounded, so many points hide one another. Jitter both before you plot."
SHAKEN = "That is so much jitter that it blurs the pattern. Half a unit of the rounding is enough."
NO_LABEL = "The {0} axis has no label. Say what it shows, with `ax.set_{0}label(...)`."
NO_UNIT = "The {0} axis does not give its units. Add them, with `ax.set_{0}label(...)`."
NO_LINE = "The points are right. Now add the line, with `ax.plot(...)`."
OTHER_LINE = "The points are right, but that is not the line that the question asks for."
ZIGZAG = "The line doubles back on itself. Sort the rows by x before you join them."


@dataclass(frozen=True)
class Plot:
    r"""A scatterplot with labelled axes.

    Parameters
    ----------
    x, y : array_like
        The points, in any order. On a log axis, the student's values count as their natural logs.
    others : list of Mistake
        Each has a pair (x, y) that a student might plot instead.
    units : (str, str)
        For each axis, a regular expression that its label must hold, such as "inch|in\b".
    columns : DataFrame, optional
        The table, so that the check can say which other column was plotted.
    jitter : float
        The points must be jittered, by at most about this much.
    line : array_like, optional
        The heights, at `x`, of a line or curve that must be drawn too.
    also : list of (x, y)
        Other points that are as good, such as logs to another base.
    """

    x: ArrayLike
    y: ArrayLike
    others: Sequence[Mistake] = ()
    _: KW_ONLY
    units: tuple[str, str] = ("", "")
    columns: Any = None
    jitter: float = 0.0
    line: ArrayLike | None = None
    also: Sequence[tuple[ArrayLike, ArrayLike]] = ()

    @property
    def mistakes(self) -> Sequence[Mistake]:
        unfinished = NO_LABEL.format("x") if self.line is None else NO_LINE
        return [
            *(Mistake(Drawing.of(*each.answer), each.says) for each in self.others),
            Mistake(Drawing.of(self.y, self.x), SWAPPED),
            Mistake(Drawing.of(self.x, self.y), HIDDEN if self.jitter else unfinished),
        ]

    def judge(self, given: Any) -> Verdict:
        from regression_kit.scenes.still import Still  # Other checks need no matplotlib.

        drawings = drawings_in(given)
        if drawings is None:
            seen = "a figure that the kit drew" if isinstance(given, Still) else described(given)
            return wrong(
                "This asks for the axes of a plot that you draw yourself, such as the `ax` of "
                f"`fig, ax = plt.subplots()`. You gave {seen}."
            )
        if not drawings:
            return wrong("That plot has no points. Draw them with `ax.scatter(x, y)`.")
        right = [(self.x, self.y), *self.also]
        for drawing in drawings:
            if any(self._shows(drawing, *points) for points in right):
                return self._finish(drawing)
        return diagnosed(self._diagnosis(drawings[0]))

    def _shows(self, drawing: Drawing, x: ArrayLike, y: ArrayLike) -> bool:
        wanted = Drawing.of(x, y)
        if not (self._same(drawing.x, wanted.x) and self._same(drawing.y, wanted.y)):
            return False
        # Each x must also go with its own y.
        r, wanted_r = (np.corrcoef(each.x, each.y)[0, 1] for each in (drawing, wanted))
        return bool(abs(r - wanted_r) < (0.15 if self.jitter else 0.01))

    def _same(self, given: Array, wanted: Array, times: float = 1.25) -> bool:
        allowed = times * self.jitter + 0.002 * np.ptp(wanted)
        same_size = len(given) == len(wanted)
        return same_size and np.allclose(np.sort(given), np.sort(wanted), rtol=0, atol=allowed)

    def _finish(self, drawing: Drawing) -> Verdict:
        """The points are right. What else does a reader need?"""
        if self.jitter and min(len(set(drawing.x)), len(set(drawing.y))) < len(drawing.x) / 2:
            return diagnosed(HIDDEN)
        if self.line is not None and (fault := self._about_line(drawing)):
            return diagnosed(fault)
        for axis, label, unit in zip("xy", drawing.labels, self.units, strict=True):
            if not label.strip():
                return diagnosed(NO_LABEL.format(axis))
            if not re.search(unit, label, re.IGNORECASE):
                return diagnosed(NO_UNIT.format(axis))
        return RIGHT

    def _about_line(self, drawing: Drawing) -> str:
        wanted, allowed = Drawing.of(self.x, self.line), 0.03 * np.ptp(drawing.y)
        bend = np.ptp(wanted.y - np.polyval(np.polyfit(wanted.x, wanted.y, 1), wanted.x))
        for line in drawing.lines:
            within = (line.x.min() <= wanted.x) & (wanted.x <= line.x.max())
            order = np.argsort(line.x)
            drawn = np.interp(wanted.x[within], line.x[order], line.y[order])
            if within.mean() > 0.8 and np.allclose(drawn, wanted.y[within], rtol=0, atol=allowed):
                doubles_back = np.abs(np.diff(line.x)).sum() > 1.5 * np.ptp(line.x)
                return ZIGZAG if doubles_back and bend > allowed else ""
        return OTHER_LINE if drawing.lines else NO_LINE

    def _diagnosis(self, drawing: Drawing) -> str:
        for mistake in self.others:
            if self._shows(drawing, *mistake.answer):
                return mistake.says
        if self._shows(drawing, self.y, self.x):
            return SWAPPED
        wanted = Drawing.of(self.x, self.y)
        if len(drawing.x) != len(wanted.x):
            return f"Your plot has {len(drawing.x):,} points, and it should have {len(wanted.x):,}."
        axes = {"x": (drawing.x, wanted.x), "y": (drawing.y, wanted.y)}
        for axis, (given, right) in axes.items():
            if self._same(given, right):
                continue
            numeric = {} if self.columns is None else self.columns.select_dtypes("number")
            for name, column in numeric.items():
                if self._same(given, column.dropna().to_numpy(float)):
                    return f"Your {axis} axis shows {quoted(name)}. Is that what the question asks?"
            if self.jitter and self._same(given, right, times=20):
                return SHAKEN
            return f"Look again at what you have put on the {axis} axis."
        return "Those are the right values, but they are not in their pairs. Has one been sorted?"
