"""Where `explore.plane` meets tables: its input, its `data` and its `fit`. This needs pandas."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from regression_kit.data.design import design_of
from regression_kit.data.expression import quoted
from regression_kit.data.formula import Formula
from regression_kit.data.frame import frame
from regression_kit.data.several import row_names
from regression_kit.errors import DataError
from regression_kit.explore.kinds.plane.surface import TERMS, Triple
from regression_kit.explore.rows import Rows
from regression_kit.models.lm import LinearFit
from regression_kit.scenes import MOST_STEMS


def read(formula: Any, data: Any, x: Any, y: Any) -> Triple:
    checked = frame(formula, data, x, y, at_least=3)
    model, plain = checked.formula, checked.formula.predictors
    if len(plain) > 2:  # with just two, as in y ~ t + I(t^2), each gets an axis
        squares = {f"I({each.name}^2)" for each in plain}
        plain = [each for each in plain if each.name not in squares]
    names = [each.name for each in plain]
    known = {}
    if len(names) == 2:
        known = {TERMS[term].format(*names): term for term in reversed(TERMS)}
        known[":".join(names[::-1])] = "interaction"
    if not (known and model.intercept and set(model.term_names) <= set(known)):
        raise DataError(
            "This takes two numeric predictors and an intercept, like 'y ~ a + b', with a:b, "
            f"I(a^2) and I(b^2) if you wish, but it was given '{model}'. "
            "For other models, use rk.lm."
        )
    variables = [*plain, model.response]
    way_out = " To show two groups, make a column of 0 and 1."
    values = [checked.numbers(each, way_out) for each in variables]
    headings = [each.heading for each in variables]
    table = pd.DataFrame(index=checked.index) if checked.table is None else checked.table
    return Triple(
        values,
        names=headings,
        quoted=[quoted(heading) for heading in headings],
        labels=[checked.label(each) for each in variables],
        terms=[known[name] for name in model.term_names],
        notes=checked.notes,
        rows=Rows(checked.index),
        row_names=list(map(str, row_names(table))) if len(table) <= MOST_STEMS else None,
        checked=checked,
        variables=variables,
    )


def table_of(data: Triple) -> pd.DataFrame:
    values = dict(zip(data.variables, data.values, strict=True))
    return data.checked.table_of(values, data.checked.index)


def fit_of(data: Triple, terms: Sequence[str]) -> LinearFit:
    """The fit for the student, which predicts from x where an axis has log(x)."""
    x1, x2, y = data.variables
    squares = (x1.inside("I({}^2)"),), (x2.inside("I({}^2)"),)
    products = dict(zip(TERMS, [(x1,), (x2,), *squares, (x1, x2)], strict=True))
    formula = Formula(y, tuple(sorted((products[term] for term in terms), key=len)))
    values = dict(zip(data.variables, data.values, strict=True))
    return LinearFit(design_of(data.checked.edited(formula, values, data.checked.index)))
