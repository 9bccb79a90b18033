import datetime
import io

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import regression_kit as rk

ROWS = [
    ["day", "depth", "fish", "clear"],
    [datetime.date(2024, 1, 2), 1.234, 1200, True],
    [datetime.date(2024, 2, 1), "#N/A", 35, False],
]
TABLE = pd.DataFrame(
    {
        "day": pd.to_datetime(["2024-01-02", "2024-02-01"]).as_unit("us"),
        "depth": [1.234, None],
        "fish": [1200, 35],
        "clear": [True, False],
    }
)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_table_among_titles_totals_and_notes():
    rows = [[], [None, "Ponds"], [], *([None, *row] for row in ROWS), [None, "Total", None, 1235]]
    assert_frame_equal(rk.read_table(workbook(Notes=[["Read me"]], Data=rows)), TABLE)


def test_several_tables_need_a_sheet():
    content = workbook(May=[["x"], [1], [2]], June=ROWS)
    with pytest.raises(rk.DataError, match=r"'May', 'June'\. Choose one, such as sheet='May'"):
        rk.read_table(content)
    with pytest.raises(rk.DataError, match="Did you mean 'June'"):
        rk.read_table(content, sheet="june")
    assert_frame_equal(rk.read_table(content, sheet="June"), TABLE)


def test_real_numbers_are_not_reread_with_the_decimal_mark_of_typed_ones():
    assert rk.read_table(workbook(Data=[["x"], [1.234], ["2,5"]])).x.tolist() == [1.234, 2.5]


def test_an_error_cell_is_not_a_missing_value():
    table = rk.read_table(workbook(Data=[[], ["x", "y"], [1, 2], [2, "#DIV/0!"], [3, 5]]))
    assert "'#DIV/0!' on line 4" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: workbook(), "empty"),
        (lambda: workbook(Data=ROWS)[:900], "cannot be opened as a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "cannot be opened as a workbook"),
    ],
)
def test_an_unusable_workbook(content, cause):
    with pytest.raises(rk.DataError, match=cause):
        rk.read_table(content())
