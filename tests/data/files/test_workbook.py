import datetime
import io
import struct
import zipfile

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


def test_a_hidden_table_is_asked_about_like_any_other():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Rates=[["x"], [1], [2]], Data=ROWS)))
    book["Rates"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    with pytest.raises(rk.DataError, match=r"'Rates', 'Data'\. Choose one"):
        rk.read_table(file.getvalue())
    assert_frame_equal(rk.read_table(file.getvalue(), sheet="Data"), TABLE)


def test_real_numbers_are_not_reread_with_the_decimal_mark_of_typed_ones():
    assert rk.read_table(workbook(Data=[["x"], [1.234], ["2,5"]])).x.tolist() == [1.234, 2.5]


@pytest.mark.parametrize("typed", ["2,5", "2.5"])
def test_real_numbers_keep_every_digit_and_truths_their_spelling(typed):
    values = [float(f"{1.37**at:.16g}") for at in range(-90, 90)]  # openpyxl saves 16 digits
    rows = [["x", "y", "z"], [1, typed, "unsure"], *([each, 1, True] for each in values)]
    table = rk.read_table(workbook(Data=rows))
    assert table.x.tolist() == [1, *values] and set(table.z) == {"unsure", "TRUE"}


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


def test_remarks_scattered_under_the_table():
    remarks = [["Remarks"], [None, "scale was wet", "check again"], [None, None, None, "signed"]]
    table = rk.read_table(workbook(Data=ROWS + remarks))
    assert_frame_equal(table, TABLE)
    assert "line 4 ('Remarks') and 2 more" in table.attrs["notes"][0]


def test_times_and_durations():
    rows = [
        ["at", "took"],
        [datetime.time(0, 0), datetime.timedelta(minutes=5)],
        [datetime.time(13, 30, 15), datetime.timedelta(hours=36)],
    ]
    table = rk.read_table(workbook(Data=rows))
    assert table["at"].dt.total_seconds().tolist() == [0, 48615]
    assert table.took.dt.total_seconds().tolist() == [300, 129600]


def test_a_long_sheet_keeps_every_row():
    rows = [["x", "y"], *([at, at / 8] for at in range(600)), ["Total", 599 * 300 / 8]]
    rows[300] = [299, "n/a"]
    rows[-1][1] -= 299 / 8
    table = rk.read_table(workbook(Data=rows))
    assert table.x.tolist() == list(range(600))
    assert table.y.dropna().tolist() == [at / 8 for at in range(600) if at != 299]


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(name, content)
    return file.getvalue()


def ods(last_cell):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{cell.format(n) * 2}</table:table-row>" for n in (5, 7))
    return zipped(
        "content.xml",
        f'<office:spreadsheet><table:table table:name="A">{rows}'
        '<table:table-row table:number-rows-repeated="1048574">'
        f'<table:table-cell table:number-columns-repeated="78" {last_cell}/>'
        "</table:table-row></table:table></office:spreadsheet>",
    )


def xlsx(**far_cell):
    book = openpyxl.Workbook()
    for row in [5, 5], [7, 7]:
        book.active.append(row)
    for key, value in far_cell.items():
        setattr(book.active["BZ1048576"], key, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        lambda: xlsx(value=1),
        lambda: ods('office:value-type="float" office:value="1"'),
        # Only the record in which .xlsb and .xls state a sheet's size.
        lambda: zipped(
            "xl/worksheets/sheet1.bin", b"\x94\x01\x10" + struct.pack("<4I", 0, 2**20 - 1, 0, 77)
        ),
        lambda: b"\xd0\xcf\x11\xe0" + struct.pack("<2H2I3H", 0x200, 14, 0, 2**16, 0, 256, 0),
    ],
)
def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(content, monkeypatch):
    monkeypatch.delattr("regression_kit.data.files.workbook.CalamineWorkbook")
    with pytest.raises(rk.DataError, match="far-off stray cells"):
        rk.read_table(content())


def test_far_off_cells_that_are_empty_do_no_harm():
    for content in xlsx(number_format="0.0"), ods(""):
        assert rk.read_table(content).to_dict("list") == {"V1": [5, 7], "V2": [5, 7]}


def test_typed_numbers_with_both_marks_are_asked_about():
    content = workbook(Data=[["ticked", "x"], ["1,2", "3.5"], ["3", 1.234]])
    with pytest.raises(rk.DataError, match=r"'1,2' on line 2 and '3\.5' on line 2 .* decimal="):
        rk.read_table(content)
    table = rk.read_table(content, decimal=".")
    assert table.to_dict("list") == {"ticked": ["1,2", "3"], "x": [3.5, 1.234]}


def test_tabs_quotes_and_line_breaks_stay_in_their_cell():
    rows = [["said", "y"], ['"a\tb', 1], ["two\nlines", 2], ["c", "#REF!"]]
    table = rk.read_table(workbook(Data=rows))
    assert table.said.tolist() == ['"a\tb', "two lines", "c"]
    assert "'#REF!' on line 4" in table.attrs["notes"][0]
