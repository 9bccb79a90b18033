import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regression_kit as rk
from tests import answers
from tests.answers import assert_close

X, Y = ["pop15", "pop75"], ["sr", "dpi", "ddpi"]
WANT = answers.case("correlation", "canonical_savings")["outputs"]["cor"]


@pytest.fixture(scope="module")
def savings():
    return answers.dataset("savings")


@answers.each_case("correlation", lambda case: case["inputs"]["kind"] == "canonical")
def test_equals_r(case):
    inputs, want, data = case["inputs"], case["outputs"], answers.table(case)
    got = rk.canonical(data, x=inputs["x"], y=inputs["y"])
    signs = np.sign(got.x_coef.iloc[0] * want["xcoef"][0])
    assert got.n == want["n"]
    assert_close(got.correlations, want["cor"])
    assert_close(got.x_coef * signs, want["xcoef"])
    assert_close(got.y_coef * signs, want["ycoef"])
    assert_close(got.x_scores, (data[inputs["x"]] - want["xcenter"]) @ got.x_coef)
    assert_close(got.y_scores, (data[inputs["y"]] - want["ycenter"]) @ got.y_coef)
    assert_close(got.loadings.loc[inputs["y"], 1], data[inputs["y"]].corrwith(got.y_scores[1]))
    assert (got.loadings.iloc[0] > 0).all()
    assert f"{want['cor'][0]:.4f}" in str(got)


def test_one_response_gives_the_multiple_correlation(savings):
    got = rk.canonical(savings, x=[*X, "dpi", "ddpi"], y="sr")
    assert_close(
        got.correlations**2, [answers.case("lm", "multiple_savings")["outputs"]["r_squared"]]
    )


def test_redundant_columns_change_nothing(savings):
    data = savings.assign(one=[0.3, 0.1 + 0.2] * 25, both=savings.pop15 + savings.pop75)
    got = rk.canonical(data, x=["one", *X, "both"], y=Y)
    assert_close(got.correlations, WANT)
    assert got.x_coef[1].isna().tolist() == [True, False, False, True]
    assert "both is constant, or a linear combination" in str(got)


def test_few_rows_and_missing_values_are_noted(savings):
    got = rk.canonical(savings.head(6).assign(sr=lambda d: d.sr.shift()), x=X, y=Y)
    assert "1 row was left out" in got.notes[0] and "too few rows" in got.notes[1]
    assert got.correlations[1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("x", "words"),
    [([], "Name the columns"), (["sr"], "twice"), (["country"], "text"), (["one"], "varies")],
)
def test_refusals(savings, x, words):
    with pytest.raises(rk.DataError, match=words):
        rk.canonical(savings.assign(one=1), x=x, y=Y)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(-90, 90))
def test_units_and_order_do_not_matter(savings, seed, power):
    data = savings.assign(dpi=savings.dpi * 10.0**power, pop15=savings.pop15 + seed)
    assert_close(rk.canonical(data.sample(frac=1, random_state=seed), x=Y, y=X).correlations, WANT)
