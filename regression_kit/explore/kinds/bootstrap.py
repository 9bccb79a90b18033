"""Watch one bootstrap resample at a time, and then thousands."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.design import design_of
from regression_kit.data.frame import Frame
from regression_kit.data.pair import pair, pair_of
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud, why_undefined
from regression_kit.explore.explorer import Explorer, refuse_too_many
from regression_kit.explore.parts.draws import (
    NOT_YET,
    check_seed,
    draw_buttons,
    off_scale,
    pile_of,
    pile_panel,
    trail,
)
from regression_kit.explore.state import Setting, State, number, one_of, whole
from regression_kit.models.bootstrap import Bootstrap
from regression_kit.models.lad import LadFit
from regression_kit.models.lm import LinearFit
from regression_kit.models.model2 import Model2Fit
from regression_kit.scenes import (
    Axis,
    Choice,
    Control,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Rule,
    Scene,
    Slider,
    Text,
)
from regression_kit.scenes.style import FEW, dot
from regression_kit.stats.bootstrap import resample_counts
from regression_kit.stats.moments import Array

MOST_DRAWS, MOST_ROWS = 5000, 20_000
MOST_CELLS = 4_000_000  # rows times resamples: all are fitted at once, to fix the axis of slopes
METHODS: dict[str, tuple[str, Callable[[Frame], Any]]] = {
    "least_squares": ("least squares", lambda rows: LinearFit(design_of(rows))),
    "lad": ("LAD", lambda rows: LadFit(design_of(rows))),
    "major": ("major axis", lambda rows: Model2Fit(pair_of(rows), "major")),
    "standardized": ("standardized axis", lambda rows: Model2Fit(pair_of(rows), "standardized")),
}


class bootstrap(Explorer):
    """The latest resample of the rows, with its line, beside a histogram of all the slopes.

    `draws` counts the resamples so far, from `seed`: they are those of `rk.bootstrap`. `method` is
    "least_squares", "lad", "major" or "standardized", and `methods` lists those that the student
    can choose. The limits are at `level`, and `controls=["level"]` gives it a slider.

    >>> w = rk.explore.bootstrap("WtLoss ~ Humid", rk.load("beetles"), draws=2000)
    >>> round(w.readouts["se"], 4)
    0.0032
    """

    draws = whole(0, 0, MOST_DRAWS)
    seed = Setting(1, check_seed)
    method = one_of("least_squares", METHODS)
    level = number(0.95, 0.5, 0.9999)

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        methods: Sequence[str] = ("least_squares", "lad"),
        controls: Sequence[str] = ("method",),
        **settings: Any,
    ) -> None:
        source = pair(formula, data, x=x, y=y, at_least=3)
        refuse_too_many(len(source.x), MOST_ROWS)
        self._cloud = Cloud.of(source)
        self._most = min(MOST_DRAWS, MOST_CELLS // len(source.x))
        self._methods = options.several("methods", methods, METHODS)
        self._controls = options.several("controls", controls, ("method", "level"))
        self._counts = lru_cache(maxsize=1)(self._count)
        self._refits = lru_cache(maxsize=len(METHODS))(self._refit)
        super().__init__(**{"method": next(iter(self._methods), "least_squares")} | settings)

    def _count(self, seed: int | str) -> Array:
        blocks = resample_counts(len(self._cloud), self._most, options.generator(seed))
        return np.concatenate([block.copy() for block in blocks])

    def _refit(self, method: str, seed: int | str) -> tuple[Any, Array]:
        """The fit to the data, and the intercept and slope of every resample there will be."""
        fit = METHODS[method][1](self._cloud.frame())
        if np.isnan(fit.slope):
            return fit, np.full((self._most, 2), np.nan)
        return fit, fit._refit(self._counts(seed))

    @property
    def data(self) -> pd.DataFrame:
        """The data that are resampled, in a new table."""
        return self._cloud.table()

    @property
    def fit(self) -> Any:
        """The fit to the data, by the method on show."""
        return self._refits(self.method, self.seed)[0]

    @property
    def resample(self) -> pd.DataFrame:
        """The rows of the latest resample, each as often as it was drawn."""
        return self.data.take(np.repeat(range(len(self._cloud)), self._times(self.state)))

    def _times(self, state: State) -> Any:
        drawn = self._counts(state.seed)[state.draws - 1] if state.draws else np.ones(1)
        return np.broadcast_to(drawn.astype(int), len(self._cloud))

    def draw(self, state: State) -> Scene:
        if state.draws > self._most:
            raise DataError(
                f"With {len(self._cloud):,} rows, draws can be at most {self._most:,}. "
                "For more, use rk.bootstrap."
            )
        fit, every = self._refits(state.method, state.seed)
        refits = every[: state.draws]
        slopes, boot = refits[:, 1], Bootstrap(fit, refits.copy())
        # A limit says little until at least one slope can lie beyond it.
        enough = state.draws >= round(2 / (1 - state.level))
        lower, upper = boot.confint(state.level).iloc[1] if enough else (np.nan, np.nan)
        axis = self._slope_axis(fit.slope, every[:, 1])
        rules = [Rule(x=fit.slope, tone="ink", width=1.6)]
        rules += [
            Rule(x=limit, tone="second", dash="solid", width=2, label=label, at=0.98)
            for limit, label in ((lower, "lower"), (upper, "upper"))
        ]
        percent = f"{100 * state.level:g}%"
        readouts = [
            Readout("draws", "resamples", state.draws, decimals=0),
            Readout("estimate", "slope of the data", fit.slope),
            Readout("slope", "this slope", slopes[-1] if state.draws else NOT_YET, tone="fit"),
            Readout(
                "se", "SD of slopes", boot.se.iloc[1] if state.draws > 1 else NOT_YET, tone="data"
            ),
            Readout("lower", f"lower {percent}", lower if enough else NOT_YET, tone="second"),
            Readout("upper", f"upper {percent}", upper if enough else NOT_YET, tone="second"),
        ]
        source, name = self._cloud.source, METHODS[state.method][0]
        notes = [why_undefined(self._cloud), off_scale(axis, slopes), *source.notes]
        if np.isnan(fit.slope):
            notes = [notes[0] or fit.notes[-1]]
        elif boot.left_out:
            notes.insert(0, f"Resamples that fix no one line, and are left out: {boot.left_out:,}.")
        return Scene(
            [
                self._resample_panel(state, fit, refits),
                pile_panel(axis, pile_of(axis, slopes), slopes[-1:], "Resamples", rules),
            ],
            readouts,
            [*draw_buttons(state.draws, self._most, (1, 20, 1000)), *self._settable(state)],
            description=f"{source.y_label} against {source.x_label}, resampled, with the line "
            f"({name}), beside a histogram of the slopes of all resamples so far.",
            note=" ".join(filter(None, notes)),
            hint="A larger dot was drawn more than once, and a ring not at all.",
            widths=[1.2, 1.0],
            aspect=0.42,
        )

    def _slope_axis(self, estimate: float, slopes: Array) -> Axis:
        """Room for nearly all the slopes to come. A few wild ones would squeeze the rest."""
        known = np.append(slopes, estimate)
        known = known[np.isfinite(known)]
        bulk = np.quantile(known, [0.003, 0.997]) if len(known) else known
        return Axis.around(np.append(bulk, estimate), "Slope", pad=0.15)

    def _resample_panel(self, state: State, fit: Any, refits: Array) -> Panel:
        cloud, times = self._cloud, self._times(state)
        drawn, middle = times > 0, cloud.moments.mean_x
        radius = dot(len(cloud))[0]
        heights, slopes = refits[:, 0] + refits[:, 1] * middle, refits[:, 1]
        through = (middle, fit.intercept + fit.slope * middle, fit.slope)
        original = Line(*through, tone="ink", dash="dashed", width=2, label="fit to the data")
        original.at, original.below = 0.02, True
        marks: list[Mark] = [
            trail(cloud.axes[0], middle, heights, slopes),
            Points(cloud.x[~drawn], cloud.y[~drawn], tone="muted", shape="ring", size=radius),
            Points(cloud.x[drawn], cloud.y[drawn], size=radius * np.sqrt(times[drawn])),
            original,
        ]
        if state.draws:
            marks.append(Line(middle, heights[-1], slopes[-1], label="resample"))
        if len(cloud) <= FEW // 4:
            marks += [
                Text(cloud.x[i], cloud.y[i], f"×{times[i]}", tone="data", dy=20)
                for i in np.flatnonzero(times > 1)
            ]
        title = f"Resample {state.draws:,}" if state.draws else "The data"
        return Panel(*cloud.axes, marks, title=title)

    def _settable(self, state: State) -> list[Control]:
        offered = {name: METHODS[name][0] for name in (*self._methods, state.method)}
        controls: dict[str, Control] = {
            "method": Choice("method", "Line", offered),
            "level": Slider("level", "Level", 0.5, 0.99, 0.01),
        }
        return [controls[name] for name in self._controls]
