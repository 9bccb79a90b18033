import contextlib

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from regression_kit.data.design import design
from regression_kit.data.formula import droppable, parse

TABLE = pd.DataFrame(
    {"y": [2, 3, 7, 5, 9], "a": [1, 2, 3, 4, 6], "b": [0, 1, 1, 5, 2], "g": list("ppqqp")}
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("y~I(a**2)", "y ~ I(a^2)"),
        ("y ~ I(a+1) + I( a + 1.0 )", "y ~ I(a + 1)"),
        ("`y` ~ `a`\n + b", "y ~ a + b"),
        ("y ~ 0 + a", "y ~ a - 1"),
        ("y ~ -1 + a", "y ~ a - 1"),
        ("y ~ a − 1", "y ~ a - 1"),
        ("y ~ 1 + a", "y ~ a"),
        ("y ~ (a + b) * (a + b)", "y ~ a + b + a:b"),
        ("y ~ (a + b)^9", "y ~ a + b + a:b"),
        ("y ~ a*b - a", "y ~ b + a:b"),
        ("y ~ b:a + a:b", "y ~ b:a"),
        ("y ~ (a + b)**2", "y ~ a + b + a:b"),
        ("y/a ~ .", "y/a ~ b + g"),
        ("y ~ .^2 - g:a - g:b", "y ~ a + b + g + a:b"),
        ("y ~ poly(a, 2, raw=True)", "y ~ poly(a, 2, raw = TRUE)"),
    ],
)
def test_spellings(typed, meant):
    assert str(parse(typed, tuple(TABLE))) == meant


@pytest.mark.parametrize(
    "name",
    [
        "yield",
        "class",
        "stack.loss",
        "Größe",
        "身長",
        "ऊँचाई",
        "I",
        "C",
        "log",
        "pi",
        "v0",
        "_0",
        "None",
    ],
)
def test_any_plain_name_works_as_it_is(name):
    got = design(f"y ~ {name} * I(2 * {name})", TABLE.rename(columns={"a": name}))
    assert got.names[1] == name and got.matrix[:, 2].tolist() == [2, 4, 6, 8, 12]


@settings(max_examples=60)
@given(st.text(st.characters(), min_size=1).filter(lambda n: n not in TABLE))
def test_any_name_works_in_backticks_and_by_keyword(name):
    data = TABLE.set_axis(pd.Index(["y", name, "b", "g"], dtype=object), axis=1)
    typed = name.replace("`", "``")
    assert design(f"y ~ b * abs(`{typed}`)", data).matrix[:, 2].tolist() == [1, 2, 3, 4, 6]
    assert design(data=data, x=name, y="y").matrix[:, 1].tolist() == [1, 2, 3, 4, 6]


def test_a_name_that_contains_another_needs_no_backticks_around_that_one():
    data = TABLE.rename(columns={"b": "log(a)"}).assign(**{"a + 1": 0, "y ": 1})
    assert design("y ~ I(a + 1)", data).matrix[:, 1].tolist() == [2, 3, 4, 5, 7]


def test_nothing_is_run_as_code(tmp_path):
    code = f"open({str(tmp_path / 'made')!r}, 'w')"
    data = TABLE.assign(g=[code, code, "q", "q", "q"]).rename(columns={"a": code})
    assert len(rk.lm("y ~ .", data).coef) == 4
    for formula in [f"y ~ {code}", f"y ~ I(b + {code})", "y ~ {b}", "y ~ I(b.__class__)"]:
        with pytest.raises(rk.DataError):
            rk.lm(formula, data)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("y = a", "like 'y ~ x'"),
        ("~ a", "like 'y ~ x'"),
        ("y ~ a^2", r"I\(x\^2\)"),
        ("y ~ a + a**2", r"I\(x\^2\)"),
        ("y ~ (a)^2", r"I\(x\^2\)"),
        ("y ~ log(a)^2", r"I\(x\^2\)"),
        ("y ~ 2*a", "inside I"),
        ("y ~ a + 3", "inside I"),
        ("y ~ 1/a", "I\\("),
        ("y ~ a/b", "ratio"),
        ("y ~ a - b", r"I\(a - b\)"),
        ("y ~ -a", "I\\("),
        ("y ~ a + y", "both sides"),
        ("y ~ a b", "Join predictors"),
        ("y ~ a, b", "cannot use ','"),
        ("y ~ a +", "Cannot read"),
        ("y ~ (a + b", "brackets"),
        ("y ~ log(a", "brackets"),
        ("y ~ a | g", "cannot use"),
        ("y ~ 0", "nothing to fit"),
        ("y ~ 'a'", "backticks"),
        ("y ~ ln(a)", "natural log"),
        ("y ~ a + b - bb", "no column named 'bb'"),
        ("y ~ rain (mm)", r"`rain \(mm\)`"),
        ("y ~ a + a*a", r"I\(x\^2\)"),
        ("y ~ log(a):b:log(a)", r"I\(x\^2\)"),
        ("y ~ (a:b)^2", r"I\(x\^2\)"),
        ("y ~ a + (1 | g)", "mixed models.*factor"),
        ("y ~ pmax(a - 3, 0)", "bends"),
        ("y ~ np.maximum(a, 3)", "bends"),
        ("y ~ max(a, 3)", "bends"),
        ("y ~ cut(a, c(0, 2, 9))", "pd.cut"),
        ("y ~ relevel(factor(b), ref = 2)", "in that position, which is 1"),
        ("y ~ " + "*".join(f"I(a + {k})" for k in range(30)), "too many"),
        ("y ~ " + "*".join(f"(I(a + {k}) + I(b + {k}))" for k in range(30)), "too many"),
        ("y ~ I(" + "-" * 700 + "a)", "too"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(formula, words):
    with pytest.raises(rk.DataError, match=words):
        design(formula, TABLE.assign(**{"rain (mm)": 1}))


PIECES = [*"abg.+-*:/^(),012=<", "I(", "log(", "poly(", "factor(", "scale(", "mean(", "'p'", "=="]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["{}", "I({})", "a + {})"]))
def test_any_formula_is_fitted_or_refused_in_our_words(pieces, frame):
    with contextlib.suppress(rk.DataError):
        fit = rk.lm("y ~ " + frame.format(" ".join(pieces)), TABLE)
        assert fit.predict(TABLE).fit.tolist() == pytest.approx(fit.fitted.tolist())


@pytest.mark.parametrize(
    ("right", "count"),
    [
        ("(a + b + c + d + e + f)^6", 2**6),
        ("(a*b*c*d*e*f)^5", 2**6),
        ("((a*b*c*d*e*f*g*h*i)^9)^9", 2**9),
        (".^2", 1 + 12 + 66),
        ("(a + b) * (c + d) + (e + f) * (g + h) + (i + j) * (k + l)", 1 + 3 * 8),
        ("+".join(f"{one}*a" for one in "bcdefghijkl" * 2), 2 + 2 * 11),
    ],
)
def test_the_guard_counts_the_terms_that_result(right, count):
    assert 1 + len(parse(f"y ~ {right}", tuple("abcdefghijkly")).terms) == count


@pytest.mark.parametrize(
    ("ref", "kept"),
    [('"2"', ["0", "1", "5"]), ("5", ["0", "1", "2"]), ("0", ["1", "2", "5"])],
)
def test_a_baseline_that_is_not_in_doubt(ref, kept):
    names = design(f"y ~ relevel(factor(b), ref = {ref})", TABLE).names
    assert [name[-1] for name in names[1:]] == kept


@pytest.mark.parametrize(
    ("right", "terms"),
    [("a + b", ["a", "b"]), ("a*b + c", ["c", "a:b"]), ("a + a:b:c + I(a^2)", ["I(a^2)", "a:b:c"])],
)
def test_the_terms_that_may_be_dropped_are_those_of_drop_scope_in_r(right, terms):
    model = parse(f"y ~ {right}", tuple("abcy"))
    assert [model.term_names[at] for at in droppable(model)] == terms
