import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regression_kit as rk


def column(cells, sep="\t", **arguments):
    rows = (f'{row}{sep}"{cell}"' for row, cell in enumerate(cells))
    return rk.read_table("\n".join([f"row{sep}y", *rows]), **arguments)["y"].tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "1,200", "12,34,567"], [1234.5, 1200, 1234567]),
        (["1.234,5", "1.200"], [1234.5, 1200]),
        (["1.234.567", "1.200"], [1234567, 1200]),
        (["1\u00a0234,5", "1 200", "1'200"], [1234.5, 1200, 1200]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (
            ["−3.5", "+2", "１２", "1e-3", "2E2", ".5", "-Inf"],
            [-3.5, 2, 12, 0.001, 200, 0.5, -np.inf],
        ),
        (["(3.25)", "4"], [-3.25, 4]),
        (["3.25-", "4"], [-3.25, 4]),
        (["15%", "2,5 %"], [15, 2.5]),
        (["$1,200.50", "-$4", "3"], [1200.5, -4, 3]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        # These are not all numbers on one scale, so the column stays text.
        (["15%", "0.2", "0.3"], ["15%", "0.2", "0.3"]),
        (["$1", "€2"], ["$1", "€2"]),
        (["(0.1)", "(0.2)"], ["(0.1)", "(0.2)"]),
        (["10²", "2-", "3", "4"], ["10²", "2-", "3", "4"]),
    ],
)
def test_spellings(cells, expected):
    assert column(cells) == expected


@pytest.mark.parametrize(
    ("sep", "cells", "point", "comma"),
    [
        (",", ["35", "1,234"], [35, 1234], [35, 1.234]),
        (";", ["35", "1,234"], [35, 1234], [35, 1.234]),
        (";", ["NA", "1.234"], [np.nan, 1.234], [np.nan, 1234]),
        ("\t", ["35", "1.234"], [35, 1.234], [35, 1234]),
        (",", ["35", "1.200"], [35, 1.2], [35, 1200]),
    ],
)
def test_a_mark_that_could_be_either_is_asked_about(sep, cells, point, comma):
    with pytest.raises(rk.DataError, match=f"'y', '{cells[1]}' on line 3 could mean .* decimal="):
        column(cells, sep)
    np.testing.assert_array_equal(column(cells, sep, decimal="."), point)
    np.testing.assert_array_equal(column(cells, sep, decimal=","), comma)


def test_other_columns_settle_the_mark_unless_they_may_be_labels():
    assert rk.read_table("x;y\n1,5;1,234").y[0] == 1.234
    assert rk.read_table('x,y\n1.5,"1,234"').y[0] == 1234
    assert rk.read_table('ticked,y\n"1,2",1.234').y[0] == 1.234
    with pytest.raises(rk.DataError, match="could mean"):
        rk.read_table("section;y\n3.1;1,234")


def test_both_marks_in_one_column_are_refused():
    with pytest.raises(rk.DataError, match=r"'1\.5' on line 2 and '2,5' on line 3"):
        column(["1.5", "2,5"])


def test_a_word_among_numbers_is_the_one_named_when_the_column_is_used():
    table = rk.read_table("x;y\n1;1,5\n2;about 2\n3;1.200\n4;4")
    assert table.y.tolist() == ["1.5", "about 2", "1200", "4"]
    with pytest.raises(rk.DataError, match="'about 2' in row 1"):
        rk.lm("y ~ x", table)


def test_codes_can_be_kept_as_text():
    assert column(["007", "1,234"], text=["y"]) == ["007", "1,234"]


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=4),
    st.sampled_from([(".", ","), (".", ""), (",", "."), (",", "\u202f"), (",", "")]),
)
def test_money_in_any_convention(cents, marks):
    convention = str.maketrans(dict(zip(".,", marks, strict=True)))
    cells = [f"{each / 100:,.2f}".translate(convention) for each in cents]
    assert column(cells, keep="all") == [each / 100 for each in cents]


WRITINGS = {
    "plain": lambda value: f"{value:.2f}",
    "grouped": lambda value: f"{value:,.2f}",
    "spaced": lambda value: f"{value:,.2f}".replace(",", "\u00a0").replace("-", "−"),
    "money": lambda value: f"{'-' * (value < 0)}${abs(value):,.2f}",
    "accounts": lambda value: f"{abs(value):.2f}{'-' * (value < 0)}",
    "exponent": lambda value: f"{value:.11e}",
    "missing": lambda _: "NA",
}


@given(
    st.lists(st.tuples(st.integers(-(10**9), 10**9), st.sampled_from(sorted(WRITINGS)))),
    st.sampled_from([".,", ",."]),
)
def test_cells_that_are_spelt_alike_keep_their_own_values(entries, marks):
    entries = [(-1050, "plain"), *entries, *((-cents // 7, way) for cents, way in entries)]
    cells = [
        WRITINGS[way](cents / 100).translate(str.maketrans(".,", marks)) for cents, way in entries
    ]
    expected = [np.nan if way == "missing" else cents / 100 for cents, way in entries]
    np.testing.assert_array_equal(column(cells), expected)
