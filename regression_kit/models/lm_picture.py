"""The picture of a linear model: the data with a line for each group, beside the residuals."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regression_kit.data.design import Design
from regression_kit.data.evaluation import as_groups
from regression_kit.data.expression import Expression
from regression_kit.errors import DataError
from regression_kit.scenes import (
    GROUPS,
    Axis,
    Band,
    Curve,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Rule,
    Scene,
    clear_of,
    residual_panel,
)
from regression_kit.stats.least_squares import LeastSquares
from regression_kit.stats.moments import Array, Index

MOST_LINES = 2 * len(GROUPS)  # Each colour serves once solid and once dashed.


@dataclass
class Picture:
    """`predict` turns rows of the matrix into the fit, with limits if there is a `band`."""

    model: Design
    fit: LeastSquares
    fitted: Array
    predict: Callable[[Array], pd.DataFrame]
    band: str | None
    original: bool
    on_users_axes: bool
    label: str = "least squares"

    def __post_init__(self) -> None:
        model = self.model
        self.back: Callable[[Array], Array]
        as_written = model.formula.response, np.asarray
        response, self.back = model.original_response() if self.original else as_written
        self.y, self.y_label = self.back(model.y), model.frame.label(response)
        self.variable, self.groups = _variable(model), _groups(model)
        self.has_slope = len(model.names) - model.formula.intercept == 1 and (
            self.variable in model.formula.predictors
        )

    def scene(self, residuals: bool, note: str) -> Scene:
        readouts = [
            Readout("r_squared", "R²", self.fit.r_squared, decimals=3),
            Readout("sigma", "residual SE", self.fit.sigma),
        ]
        if self.has_slope:
            readouts.insert(0, Readout("slope", "slope", self.fit.coef[-1], tone="fit"))
        if self.original:
            note = f"The numbers are those of {self.model.formula}. {note}".strip()
        if self.variable and self.fit.df_model and len(self.groups) <= MOST_LINES:
            x, panel, words = self.lines(self.variable)
        elif self.has_slope and self.variable:  # but the slope is undefined
            x, label = _values(self.model, self.variable), self.model.frame.label(self.variable)
            axes = Axis.around(x, label), Axis.around(self.y, self.y_label)
            return Scene([Panel(*axes, [Points(x, self.y)])], readouts[:1], note=note)
        else:
            x, panel, words = self._against_fitted()
        if not residuals:
            return Scene([panel], readouts, description=f"{words}.", note=note)
        panels, words = (
            [panel, self._residuals(x, panel)],
            f"{words}, beside a plot of the residuals.",
        )
        return Scene(panels, readouts, description=words, note=note, aspect=0.4)

    def lines(self, variable: Expression) -> tuple[Array, Panel, str]:
        """Each line runs as far as the rows of its own group do."""
        values = _values(self.model, variable)
        shown, back_x = (self.original and variable.unlogged()) or (variable, np.asarray)
        x = back_x(values)
        bands, curves, heights = [], [], [self.y]
        for place, (name, rows) in enumerate(self.groups.items()):
            grid = np.linspace(values[rows].min(), values[rows].max(), 200)
            table = self.predict(self.model.varied(rows[0], variable, grid)).drop(columns="se")
            middle, *limits = self.back(table.to_numpy().T)
            curve = Curve(back_x(grid), middle, label=name or self.label)
            if name:
                curve.tone = GROUPS[place % len(GROUPS)][0]
                curve.dash = "solid" if place < len(GROUPS) else "dashed"
            curves.append(curve)
            if limits:
                bands.append(Band(curve.x, *limits, tone=curve.tone))
            heights += [middle, *limits]
        axes = (
            Axis.around(x, self.model.frame.label(shown)),
            Axis.around(np.concatenate(heights), self.y_label, pad=0.1),
        )
        marks: list[Mark] = [*bands, *self._points(x, self.y)]
        if self.has_slope and not (self.band or self.original or self.on_users_axes):
            line = Line(x[0], self.fitted[0], self.fit.coef[-1], label=self.label)  # edge to edge
            marks.append(clear_of(line, axes, x, self.y))
        else:
            marks += _labelled(curves, axes, x, self.y)
        what = f"the fit ({self.label})"
        if self.model.levels:
            what = f"a line for each group ({'; '.join(self.groups)})"
        words = f"{self.y_label} against {axes[0].label}, with {what}"
        if self.band:
            words += f" and its 95% {self.band} band"
        return x, Panel(*axes, marks), words

    def _against_fitted(self) -> tuple[Array, Panel, str]:
        if self.band:
            raise DataError(
                f"A band needs one numeric predictor, and at most {MOST_LINES} groups. For "
                f"'{self.model.formula}', get the limits from predict(new, interval=...)."
            )
        x, y = self.back(self.fitted), self.y
        axes = Axis.around(x, "Fitted value"), Axis.around(y, self.y_label, pad=0.1)
        equal = clear_of(Line(y[0], y[0], 1.0, label="observed = fitted"), axes, x, y)
        return x, Panel(*axes, [Points(x, y), equal]), f"{self.y_label} against its fitted values"

    def _points(self, x: Array, y: Array) -> list[Mark]:
        """Every group's dots have the size and the opacity that suit the whole cloud."""
        whole = Points(x, y)
        marks: list[Mark] = []
        for place, (name, rows) in enumerate(self.groups.items()):
            lap, at = divmod(place, len(GROUPS))
            tone, shape = GROUPS[at][0], GROUPS[at - lap][1]
            marks.append(replace(whole, x=x[rows], y=y[rows], tone=tone, shape=shape, label=name))
        return marks

    def _residuals(self, x: Array, beside: Panel) -> Panel:
        """These stay on the model's own scale, where their scatter should be even."""
        model = self.model
        residuals, noise = model.y - self.fitted, 1e-9 * np.abs(model.y).max()
        panel = residual_panel(beside.x, x, residuals, Line(0.0, 0.0, 0.0), reach=noise)
        if self.original:
            panel.y.label = f"Residual of {model.formula.response.name}"
        if any(isinstance(mark, Points) and mark.label for mark in beside.marks):
            panel.marks = [Rule(y=0.0, dash="solid"), *self._points(x, residuals)]
        return panel


def _labelled(curves: list[Curve], axes: tuple[Axis, Axis], x: Array, y: Array) -> list[Curve]:
    """Each label keeps clear of the points, the other lines, and the labels before it."""
    placed: list[Curve] = []
    taken, lift = [(x, y)], 0.03 * (axes[1].high - axes[1].low)
    for curve in curves:
        others = [(each.x, each.y) for each in curves if each is not curve]
        placed.append(last := clear_of(curve, axes, *np.hstack(taken + others)))
        near = np.abs(np.linspace(0, 1, len(last.x)) - last.at) < 0.3
        taken.append((last.x[near], last.y[near] + (-lift if last.below else lift)))
    return placed


def _variable(model: Design) -> Expression | None:
    """The one measurement that, with the groups, decides the fit: a predictor, or its column."""
    frame, predictors = model.frame, model.formula.predictors
    numeric = [each for each in predictors if each.name not in model.levels]
    grouping = {name for each in predictors if each.name in model.levels for name in each.columns}
    columns = [name for name in frame.needed if any(name in each.columns for each in numeric)]
    if grouping.intersection(columns):
        return None
    plain = {name for parts in model.parts for name, which in parts if which is None}  # not poly
    if len(numeric) == 1 and numeric[0].name in plain:
        return numeric[0]
    behind = frame.ready or tuple(map(Expression.of_column, columns))
    return behind[0] if numeric and len(behind) == 1 else None


def _values(model: Design, variable: Expression) -> Array:
    frame = model.frame
    return (
        frame.numbers(variable) if variable.name in frame.values else frame.held(variable.heading)
    )


def _groups(model: Design) -> dict[str, Index]:
    """The rows of each combination of groups that occurs. With no groups, all rows go under ""."""
    if not model.levels:
        return {"": np.arange(len(model.y))}
    columns = {}
    for each in model.formula.predictors:
        if each.name in model.levels:
            labels = as_groups(model.frame.values[each.name])
            name = each.columns[0] if each.name.startswith("factor(") else each.name
            # A bare 4 or TRUE would not say what it counts.
            names = [
                level
                if level[:1].isalpha() and level not in ("TRUE", "FALSE")
                else f"{name} = {level}"
                for level in labels.levels
            ]
            columns[each.name] = pd.Categorical.from_codes(labels.codes, names)
    table = pd.DataFrame(columns)
    return {
        ", ".join(key): rows.index.to_numpy()
        for key, rows in table.groupby(list(columns), observed=True)
    }
