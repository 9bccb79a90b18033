import numpy as np
import pandas as pd
import pytest

from regression_kit import DataError
from regression_kit.data.design import design
from tests.answers import assert_close


def by_group(groups, formula="y ~ g"):
    return design(formula, {"y": np.arange(len(groups)), "g": groups})


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (["b", "C", "a", "b "], ["gb", "gC"]),
        (["none", "None ", "null", "N/A"], ["gNone", "gnull"]),
        ([True, False, True], ["gTRUE"]),
        (pd.Categorical(["low", "high"], categories=["unused", "low", "high"]), ["ghigh"]),
        (pd.Categorical([10, 2, 2]), ["g10"]),
        (pd.cut([1, 5, 6], [0, 3, 9]), ["g(3, 9]"]),
        (["1", "2.5", "4"], ["g"]),
    ],
)
def test_levels(groups, names):
    assert by_group(groups).names[1:] == names


def test_factor_orders_numbers_by_size_and_accepts_anything():
    assert by_group(["10", "9", "9"], "y ~ factor(g)").names[1:] == ["factor(g)10"]
    assert by_group([1, 2, "3+"], "y ~ factor(g)").names[1:] == ["factor(g)2", "factor(g)3+"]
    assert len(by_group([10**15 + 1, 10**15 + 2], "y ~ factor(g)").names) == 2


def test_a_level_seen_only_in_incomplete_rows_is_dropped():
    assert design("y ~ g", {"y": [None, 1, 2], "g": list("abc")}).names == ["(Intercept)", "gc"]


def test_doubtful_readings_are_noted():
    assert "stored as text" in by_group(["1", "2", "3"]).notes[0]
    assert "both 'male' and 'Male'" in by_group(["Male", "male", "female"]).notes[0]


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        (["a", "a", None], "'a' in every row"),
        ([1.5, 2.5, 3.5, "n.d."], r"'n.d.' in row 3.*factor\(g\)"),
        ([1.5, 2.5, "lost", "lost", "lost"], "'lost' in rows 2, 3 and 4"),
        (["10%", "20%", "10%"], "plain number"),
        ([f"{k} kg" for k in range(9)], "differs in nearly every row"),
        (["1 kg", "2 kg", "3 kg", "4 kg"], "differs in nearly every row"),
        ([f"2024-01-0{k}" for k in range(1, 9)], "numbers or dates"),
        (pd.Categorical(range(2000)), "2,000 coefficients"),
    ],
)
def test_text_that_is_not_groups(groups, words):
    with pytest.raises(DataError, match=words):
        by_group(groups)


def test_new_rows_are_coded_by_the_levels_of_the_fit():
    model = by_group(["a", "b", "c"])
    new = pd.DataFrame({"g": pd.Categorical(["c", None], categories=["z", "c"])}, index=[7, 7])
    index, matrix = model.encode(new)
    assert index.tolist() == [7, 7]
    assert_close(matrix, [[1, 0, 1], [np.nan] * 3])
    assert_close(by_group(pd.Categorical([4, 6])).encode(6.0)[1], [[1, 1]])
    assert_close(by_group([True, False]).encode(True)[1], [[1, 1]])
    with pytest.raises(DataError, match=r"'d' in row 1 of the new data.*a, b, c"):
        model.encode(["a", "d"])


def test_names_that_would_collide():
    with pytest.raises(DataError, match="both be named gb"):
        design("y ~ g + gb", {"y": [1, 2, 3], "g": list("abb"), "gb": [3, 1, 2]})


def test_integers_do_not_overflow():
    data = pd.DataFrame({"y": [1, 2], "a": np.int8([100, 120]), "b": [4 * 10**9, 1]})
    got = design("y ~ I(a^2) + I(b^2) + a:b - 1", data).matrix
    assert got.tolist() == [[1e4, 1.6e19, 4e11], [14400, 1, 120]]


def test_a_product_that_is_too_large():
    with pytest.raises(DataError, match="a:b is too large"):
        design("y ~ a:b", {"y": [1, 2], "a": [1e90, 1], "b": [1e90, 1]})
