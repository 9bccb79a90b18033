"""Draw samples about a known line, collect their slopes, and count the intervals that cover it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from regression_kit.data import options
from regression_kit.data.pair import pair, pair_of
from regression_kit.errors import DataError
from regression_kit.explore.cloud import Cloud
from regression_kit.explore.explorer import Explorer
from regression_kit.explore.kinds.sampling.worlds import WORLDS, Samples, bend, simulate
from regression_kit.explore.parts.draws import (
    NOT_YET,
    check_seed,
    draw_buttons,
    off_scale,
    pile_of,
    pile_panel,
    trail,
)
from regression_kit.explore.parts.stops import Stops
from regression_kit.explore.state import Setting, State, flag, number, one_of, whole
from regression_kit.scenes import (
    Axis,
    Choice,
    Control,
    Curve,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Rule,
    Scene,
    Slider,
    segments,
)
from regression_kit.stats.distributions import t_critical
from regression_kit.stats.moments import Array, Moments

MOST_DRAWS, MOST_N = 2000, 200
LADDER = 40  # intervals on show
PILE = 20  # samples, before their histogram has a shape to compare with a curve


class sampling(Explorer):
    """Simulated samples about a true line, beside a histogram of their slopes.

    With data, their least-squares fit plays the truth. Without, it is an invented population with
    blood pressure = 100 + age, and errors of SD 16. `draws` counts the samples so far, from `seed`.
    Each has `n` points, over a share `spread` of the range of x, with true `slope` and error SD
    `sigma`. `intervals` shows confidence intervals at `level`. `world` is "ideal" or "random_x", or
    breaks an assumption: "skewed", "unequal", "linked", "curved" or "noisy_x". `controls` names
    those of "n", "spread", "sigma", "slope", "level" and "world" that the student can set.

    >>> w = rk.explore.sampling(intervals=True, draws=2000)
    >>> round(w.readouts["sd"], 2)
    0.19
    """

    draws = whole(1, 1, MOST_DRAWS)
    seed = Setting(1, check_seed)
    n = whole(30, 3, MOST_N)
    spread = number(1.0, 0.2, 1)
    slope = number(1.0)
    sigma = Setting(16.0, partial(options.number, low=0, open_low=True))
    world = one_of("ideal", WORLDS)
    intervals = flag()
    level = number(0.95, 0.5, 0.9999)

    def __init__(
        self,
        formula: str | None = None,
        data: Any = None,
        *,
        x: Any = None,
        y: Any = None,
        controls: Sequence[str] = ("n", "world"),
        **settings: Any,
    ) -> None:
        if formula is None and data is None and x is None and y is None:
            ends = pd.DataFrame({"age": [20, 70], "sbp": [120, 170]})
            ends.attrs["labels"] = {"age": "Age (years)", "sbp": "Blood pressure (mm Hg)"}
            source = pair("sbp ~ age", ends)
            truth = Moments.of(source.x, source.y)
        else:
            source = pair(formula, data, x=x, y=y, at_least=3)
            truth = Moments.of(source.x, source.y)
            if not truth.sigma > 0:
                why = "lie exactly on a line" if truth.sxx else f"all have the same {source.x_name}"
                raise DataError(f"These points {why}, so there is no line with scatter to sample.")
            fitted = {"slope": float(truth.slope), "sigma": float(truth.sigma)}
            settings = fitted | {"n": min(truth.n, MOST_N)} | settings
        self._source, self._centre = source, (truth.mean_x, truth.mean_y)
        self._labels, self._notes = (source.x_label, source.y_label), source.notes
        self._x = np.sort(source.x) - self._centre[0]
        self._controls = options.several("controls", controls, _CONTROLS)
        self._normals = lru_cache(maxsize=1)(_normals)
        super().__init__(**settings)

    def _design(self, n: int, spread: float) -> Array:
        """n values of x, spaced as the data's are."""
        return spread * np.interp(np.linspace(0, len(self._x) - 1, n), range(len(self._x)), self._x)

    def _samples(self, state: State) -> Samples:
        normals = self._normals(state.seed)[:, : state.draws, : state.n]
        design = self._design(state.n, state.spread)
        return simulate(state.world, design, state.slope, state.sigma, normals)

    def _standard_error(self, state: State) -> float:
        """The SD that the slopes have if every assumption holds."""
        return state.sigma / (self._design(state.n, state.spread).std() * np.sqrt(state.n))

    @property
    def data(self) -> pd.DataFrame:
        """The latest sample."""
        return self._latest().table()

    @property
    def fit(self) -> Any:
        """The least-squares fit of the latest sample."""
        return self._latest().fit()

    def _latest(self) -> Cloud:
        samples, source = self._samples(self.state), self._source
        x, y = samples.x[-1] + self._centre[0], samples.y[-1] + self._centre[1]
        values = dict(zip(source.variables, (x, y), strict=True))
        drawn = source.frame.edited(source.frame.formula, values, pd.RangeIndex(len(x)))
        return Cloud.of(pair_of(drawn))

    @property
    def samples(self) -> pd.DataFrame:
        """The slope of each sample so far, with its standard error and confidence limits."""
        return pd.DataFrame(_estimates(self._samples(self.state).moments, self.level))

    def draw(self, state: State) -> Scene:
        samples = self._samples(state)
        found = _estimates(samples.moments, state.level)
        slopes = found["slope"]
        missed = (found["lower"] > state.slope) | (found["upper"] < state.slope)
        reach = 5.5 * self._standard_error(self.start)
        axis = Axis(state.slope - reach, state.slope + reach, "Slope")
        truth = Rule(x=state.slope, tone="ink", width=1.6)
        panels = [self._sample_panel(state, samples), self._pile(state, axis, slopes, truth)]
        sd = slopes.std(ddof=1) if state.draws > 1 else NOT_YET
        readouts = [
            Readout("draws", "samples", state.draws, decimals=0),
            Readout("slope", "this slope", slopes[-1], tone="fit"),
            Readout("se", "its SE", found["se"][-1], tone="fit"),
            Readout("mean", "mean of slopes", slopes.mean(), tone="data"),
            Readout("sd", "SD of slopes", sd, tone="data"),
        ]
        if state.intervals:
            panels.append(_ladder(axis, found, missed, truth, state.level))
            clear = (found["lower"] > 0) | (found["upper"] < 0)
            readouts[3:] = [
                readouts[4],
                Readout("coverage", "% cover the truth", 100 * np.mean(~missed), decimals=1),
                Readout("significant", "% leave out 0", 100 * np.mean(clear), decimals=1),
            ]
        batches = (1, 20, 1000) if len(self._controls) < 3 else (1, 1000)
        controls = [self._control(name) for name in self._controls]
        return Scene(
            panels,
            readouts,
            [*draw_buttons(state.draws, MOST_DRAWS, batches), *controls],
            description=f"A simulated sample of {state.n} points about a line of slope "
            f"{state.slope:.4g}, beside a histogram of the slopes of all samples so far. "
            f"Assumptions: {WORLDS[state.world]}.",
            note=off_scale(axis, slopes) or " ".join(self._notes),
            hint="The curve is the shape that theory expects, if every assumption holds."
            if state.draws >= PILE
            else "Draw more samples, and watch their slopes pile up.",
            widths=[1.3] + [1.0] * (len(panels) - 1),
            aspect=0.42,
        )

    def _sample_panel(self, state: State, samples: Samples) -> Panel:
        (x0, y0), start, fits = self._centre, self.start, samples.moments
        x, y = x0 + samples.x[-1], y0 + samples.y[-1]
        across = Axis.around(x0 + self._x[[0, -1]], self._labels[0], pad=0.22).widened(x)
        ends = y0 + start.slope * self._x[[0, -1]]
        room = start.sigma * (4.5 if "sigma" in self._controls else 3)
        heights = [ends.min() - room, ends.max() + room]
        up = Axis.around(heights, self._labels[1]).widened(y)
        truth: Line | Curve = Line(x0, y0, state.slope)
        if state.world == "curved":
            design = self._design(state.n, state.spread)
            grid = np.linspace(design[0], design[-1], 60)
            truth = Curve(x0 + grid, y0 + state.slope * grid + state.sigma * bend(design, grid))
        truth = replace(truth, tone="ink", dash="dashed", width=2, label="truth", at=0.02)
        at_centre = y0 + fits.intercept
        fit = Line(x0, at_centre[-1], fits.slope[-1], label="fit")
        # The labels stand in the margins, each on the side away from the other line.
        edges = np.array([across.low, across.high])
        left, right = (fit.height(edges) - truth.height(edges)).tolist()
        truth.below, fit.below = left > 0, right < 0
        marks: list[Mark] = [trail(across, x0, at_centre, fits.slope), Points(x, y)]
        return Panel(across, up, [*marks, truth, fit], title=f"Sample {state.draws:,}")

    def _pile(self, state: State, axis: Axis, slopes: Array, truth: Rule) -> Panel:
        pile, error = pile_of(axis, slopes), self._standard_error(state)
        expected = pile.normal_curve(state.slope, error, state.draws, tone="ink", width=1.5)
        over: list[Mark] = [expected, truth] if state.draws >= PILE else [truth]
        return pile_panel(axis, pile, slopes[-1:], "Samples", over, expected.y.max())

    def _control(self, name: str) -> Control:
        start = self.start
        if name == "sigma":
            return Stops.within(start.sigma / 10, 2 * start.sigma, 50).slider(name, "σ")
        if name == "slope":
            reach = 1.5 * max(abs(start.slope), 4 * self._standard_error(start))
            return Stops.within(-reach, reach, 50).slider(name, "True slope")
        return _FIXED[name]


_FIXED: dict[str, Control] = {
    "n": Slider("n", "n", 5, MOST_N, 5),
    "spread": Slider("spread", "Spread of x", 0.2, 1, 0.05),
    "level": Slider("level", "Level", 0.5, 0.99, 0.01),
    "world": Choice("world", "Assumptions", WORLDS),
}
_CONTROLS = (*_FIXED, "sigma", "slope")


def _normals(seed: int | str) -> Array:
    """All the chance there will be, so that a slider changes the same samples smoothly."""
    return options.generator(seed).standard_normal((2, MOST_DRAWS, MOST_N))


def _estimates(fits: Moments, level: float) -> dict[str, Array]:
    slope, se = fits.slope, fits.slope_se
    margin = t_critical(level, fits.n - 2) * se
    return {"slope": slope, "se": se, "lower": slope - margin, "upper": slope + margin}


def _ladder(axis: Axis, found: dict[str, Array], missed: Any, truth: Rule, level: float) -> Panel:
    """The latest intervals, newest on top. A miss is thicker, and has a diamond for its dot."""
    slope, lower, upper = (found[name][-LADDER:] for name in ("slope", "lower", "upper"))
    missed, rungs = missed[-LADDER:], np.arange(1.0, len(slope) + 1)
    marks: list[Mark] = [truth]
    for rows, tone, shape, width in (
        (~missed, "data", "circle", 1.3),
        (missed, "third", "diamond", 3),
    ):
        style: dict[str, Any] = {"tone": tone, "shape": shape, "size": 1 + width}
        ends = (lower[rows], rungs[rows]), (upper[rows], rungs[rows])
        marks += [
            segments(*ends, tone=tone, width=width),
            Points(slope[rows], rungs[rows], **style),
        ]
    title = f"Latest {100 * level:g}% intervals"
    return Panel(axis, Axis(0, LADDER + 1, ticks={}, numbered=False), marks, title=title)
