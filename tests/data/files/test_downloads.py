"""Made-up numbers, laid out as agencies and programs lay out theirs."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import regression_kit as rk

NAN = np.nan
GAUGE = " 2011    1    1.92\n 2011    2    1.85\n"
UNNAMED = {"V1": [2011, 2011], "V2": [1, 2], "V3": [1.92, 1.85]}
NAMED = dict(zip(["year", "mo", "level"], UNNAMED.values(), strict=True))
SURVEY = "Id,Q1,Q2\nResponse ID,{},Your mood\n{}R_1,6.5,4\nR_2,7,\n"
IDS = ",".join(['"{""ImportId"":""QID"",""timeZone"":""Z""}"'] * 3) + "\n"
ANSWERS = {"Id": ["R_1", "R_2"], "Q1": [6.5, 7], "Q2": [4, NAN]}

FILES = {
    "a comment over other columns": (f"# Weir\n#         river  level\n{GAUGE}", UNNAMED),
    "a comment out of line": (f"#        level  in  metres\n{GAUGE}", UNNAMED),
    "a comment in prose": (f"# Level of weir\n{GAUGE}", UNNAMED),
    "comments with percent signs": (f"% Weir\n%\n% Year, Month, Level in m\n{GAUGE}", UNNAMED),
    "names in a comment": ("# Use, freely; 1\n" * 300 + f"#\n# year  mo   level\n{GAUGE}", NAMED),
    "names and units in comments": (f"#year   mo   level\n#yr     mo       m\n{GAUGE}", NAMED),
    "comments above names": ("# a,b,c\n#\nyear,mo,level\n2011,1,1.92\n2011,2,1.85", NAMED),
    "an open quotation in a comment": ('# a,"b\n#\nx,y\n1,"c"', {"x": [1], "y": ["c"]}),
    "a column called #": ("#,g\n1,a\n2,b", {"#": [1, 2], "g": ["a", "b"]}),
    "a column of counts": ("# of eggs,g\n7,a\n2,b", {"# of eggs": [7, 2], "g": ["a", "b"]}),
    "a column of percentages": ("% cover,y\n7,1\n2,3", {"% cover": [7, 2], "y": [1, 3]}),
    "nines for missing": (
        "y,ppm,sd\n1,315.7,-9.99\n2,-99.99,-9.99\n3,317.5,0.3",
        {"y": [1, 2, 3], "ppm": [315.7, NAN, 317.5], "sd": [NAN, NAN, 0.3]},
    ),
    "nines that are data": ("y\n-99\n-60\n40", {"y": [-99, -60, 40]}),
    "temperatures in blocks": (
        """   Index in 0.01 degrees   base period: 1951-1980

      sources:  land 1880-2025 + sea, v5

                    AnnMean
Year   Jan  Feb  Mar    J-D  Year
1880   -19  -25  -10    ***  1880
1881   -20  -14    3     -9  1881

Year   Jan  Feb  Mar    J-D  Year
1882    16   14 ****   ****  1882
Year   Jan  Feb  Mar    J-D  Year

Divide by 100 for degrees.

Example  --  Value :   40
       change :    0.40 deg-C  or  0.72 deg-F
""",
        {
            "Year": [1880, 1881, 1882],
            "Jan": [-19, -20, 16],
            "Feb": [-25, -14, 14],
            "Mar": [-10, 3, NAN],
            "J-D": [NAN, -9, NAN],
            "Year_2": [1880, 1881, 1882],
        },
    ),
    "years as names": (
        '"Source","Census",\n\n"Updated","2021-06-30",\n\n"Land","Code","2015","2016","2017",\n'
        '"Ash","A","","","",\n"Elm, The","E","","1.5","2",\n"Yew","Y","","","",\n',
        {
            "Land": ["Ash", "Elm, The", "Yew"],
            "Code": ["A", "E", "Y"],
            "2015": [NAN] * 3,
            "2016": [NAN, 1.5, NAN],
            "2017": [NAN, 2, NAN],
        },
    ),
    "years as data": (
        "g,from,to\nA,2019,2020\nB,2001,2007",
        {"g": ["A", "B"], "from": [2019, 2001], "to": [2020, 2007]},
    ),
    "a data bank": (
        "Land,2015 [YR2015]\nAsh,..\nElm,2.5\nYew,..\n,\n,\nFrom: Census,\nUpdated: 1/2/24,",
        {"Land": ["Ash", "Elm", "Yew"], "2015 [YR2015]": [NAN, 2.5, NAN]},
    ),
    "flags and colons": (
        "unit,geo\\time\t2020 \t2019 \t2018 \nPC,AT\t4.5 p\t: \t: \nPC,BE\t: c\t7.125 be\t: z\n"
        "PC,CY\t3 \t2.5 \t: \n",
        {
            "unit,geo\\time": ["PC,AT", "PC,BE", "PC,CY"],
            "2020": [4.5, NAN, 3],
            "2019": [NAN, 7.125, 2.5],
            "2018": [NAN] * 3,
        },
    ),
    "a key under the table": (
        "Dataset:,Jobs,,\n,,,\nTIME,2019,,2020\nAsh,1.5,p,2\nElm,:,,3\nYew,2,,4\n,,,\n"
        "Special value,,,\n:,not available,,\n",
        {
            "TIME": ["Ash", "Elm", "Yew"],
            "2019": [1.5, NAN, 2],
            "V3": ["p", NAN, NAN],
            "2020": [2, 3, 4],
        },
    ),
    "newer flags": (
        "geo\t2023-Q1 \t2023-Q2 \nAT\t4.5 \t4.7 p\nBE\t5.5 e\t: @C\nCY\t: m\t2 \n",
        {"geo": ["AT", "BE", "CY"], "2023-Q1": [4.5, 5.5, NAN], "2023-Q2": [4.7, NAN, 2]},
    ),
    "a column of nothing but nines": ("x,y\n1,-999.99\n2,-999.99", {"x": [1, 2], "y": [NAN, NAN]}),
    "dollars beside decimal commas": (
        "pay;score\n$57,000;3,5\n$40,200;,75",
        {"pay": [57000, 40200], "score": [3.5, 0.75]},
    ),
    "a survey": (SURVEY.format('"Hours\n\nof sleep"', IDS), ANSWERS),
    "a survey without its ids": (SURVEY.format("How long did you sleep?", ""), ANSWERS),
    "a survey with two rows": (SURVEY.format("Hours of sleep", ""), ANSWERS),
    "a remark under numbers": ("x,y\n1,2\n3,4\nby Ann,", {"x": [1, 3], "y": [2, 4]}),
    "merged names": (
        "Week,Height,\n,Shade,Sun\n1,2.5,3\n2,3.5,5",
        {"Week": [1, 2], "Shade": [2.5, 3.5], "Sun": [3, 5]},
    ),
    "merged names that repeat": (
        "Town,2019,,2020,\n,M,F,M,F\nAsh,1,2,3,4\nElm,5,6,7,8",
        {
            "Town": ["Ash", "Elm"],
            "2019 M": [1, 5],
            "2019 F": [2, 6],
            "2020 M": [3, 7],
            "2020 F": [4, 8],
        },
    ),
    "years without a name": (
        "Snow,\n,depth\n2004,8\n2005,7",
        {"V1": [2004, 2005], "depth": [8, 7]},
    ),
    "weeks without a name": (",depth\n1,8\n2,7", {"V1": [1, 2], "depth": [8, 7]}),
    "SPSS": ("x,g\n#NULL!,a\n2,#NULL!\n ,b", {"x": [NAN, 2, NAN], "g": ["a", NAN, "b"]}),
    "signs that are labels": ("x,g\n1,-\n2,+\n3,-", {"x": [1, 2, 3], "g": ["-", "+", "-"]}),
    "last rows without numbers": (
        "g,y\nA,1\nB,2\nC,\nLong Ford,\nD,",
        {"g": ["A", "B", "C", "Long Ford", "D"], "y": [1, 2, NAN, NAN, NAN]},
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_each_is_read_as_it_comes(name):
    text, expected = FILES[name]
    assert_frame_equal(rk.read_table(text), pd.DataFrame(expected))


SERIES = (
    '"Title","Prices"\n"CDID","AB12"\n"Source dataset ID","CD34"\n"PreUnit",""\n"Unit","%"\n'
    '"Release date","16-10-2024"\n"Next release","20 November 2024"\n"Important notes",\n'
    '"1989","5.7"\n"1990","8.0"\n"1989 Q1","5.8"\n"1989 Q2","5.9"\n"1989 JAN","5.6"\n'
)
QUESTIONS = {
    "details under the names": (
        SERIES,
        r"Both line 1 .* and line 2 .* header=1 .* skip=\[2\]",
        {"header": 1, "skip": [2, 3, 4, 5, 6, 7, 8]},
        {
            "Title": ["1989", "1990", "1989 Q1", "1989 Q2", "1989 JAN"],
            "Prices": [5.7, 8, 5.8, 5.9, 5.6],
        },
    ),
    "details under a title": (
        "Land, July\nUnits: mm\nx,y\n1,2\n3,4",
        "Both line 1 .* and line 3 .* header=3",
        {"header": 3},
        {"x": [1, 3], "y": [2, 4]},
    ),
    "the day of a download": (
        "on,y\n14/03/24,2\n14/03/24,4",
        """'14/03/24' on line 2 .* dates="dmy" for 2024-03-14""",
        {"dates": "dmy"},
        {"on": pd.to_datetime(["2024-03-14"] * 2).as_unit("us"), "y": [2, 4]},
    ),
    "Minitab": (
        "C1\tC2-T\nx\tg\n*\ta\n2\tb\n3\tb",
        "Both line 1 .* and line 2 .* header=2",
        {"header": 2},
        {"x": [NAN, 2, 3], "g": ["a", "b", "b"]},
    ),
    "labels and no names": (
        "5.1,a\n4.9,a\n7,b",
        "line 1 .* looks like data. If so, give header=False",
        {"header": False},
        {"V1": [5.1, 4.9, 7], "V2": ["a", "a", "b"]},
    ),
    "a first row of words": (
        "x,y\nA,lost\nA,3\nB,4",
        "Both line 1 .* and line 2 .* header=1",
        {"header": 1},
        {"x": ["A", "A", "B"], "y": ["lost", "3", "4"]},
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_doubt_names_the_argument_that_settles_it(name):
    text, question, answer, expected = QUESTIONS[name]
    with pytest.raises(rk.DataError, match=question):
        rk.read_table(text)
    assert_frame_equal(rk.read_table(text, **answer), pd.DataFrame(expected))


@pytest.mark.parametrize("sign", ["***", ":", "--", "..", "n/a", "#NULL!", "(NA)", "null"])
def test_a_sign_for_a_missing_number_is_reported(sign, capsys):
    np.testing.assert_array_equal(rk.read_table(f"x,y\n1,{sign}\n2,.5").y, [NAN, 0.5])
    assert repr(sign) in capsys.readouterr().out


@pytest.mark.parametrize("sep", ",\t")
def test_a_comma_that_may_part_ticked_answers_is_reported(sep, capsys):
    text = f'id{sep}ticked\nA{sep}"1,2"\nB{sep}3'
    assert rk.read_table(text).ticked.tolist() == [1.2, 3]
    assert "The comma in '1,2' was read as a decimal" in capsys.readouterr().out
    assert rk.read_table(text, decimal=".").ticked.tolist() == ["1,2", "3"]


def test_other_codes_for_missing_values():
    text = "MM y\n1 MM\n2 MM\n3 MM\n4 99.0\n5 -999\n6 2.5"
    assert "missing=['MM']" in rk.read_table(text).attrs["notes"][0]
    np.testing.assert_array_equal(
        rk.read_table(text, missing=["MM", 99]).y, [NAN] * 4 + [-999, 2.5]
    )


LONG = ["g;x;y", *(f"a;{at};{at},5" for at in range(900))]


def long_file(line, at=450):
    return "\n".join([*LONG[:at], line, *LONG[at:]])


@settings(max_examples=20)
@given(st.sampled_from(["", ";;", "# checked", "Note: wet;;", "---", LONG[0]]), st.integers(1, 901))
def test_what_is_not_data_is_found_anywhere_in_a_long_file(line, at):
    table = rk.read_table(long_file(line, at + 1))
    expected = {"g": "a", "x": range(900), "y": np.arange(900) + 0.5}
    assert_frame_equal(table, pd.DataFrame(expected))
    assert ("notes" in table.attrs) == bool(line.strip(";"))


@pytest.mark.parametrize("at", [3, 450])
def test_a_sign_is_missing_only_among_numbers_wherever_it_stands(at):
    text = long_file("***;***;***", at)
    table = rk.read_table(text)
    np.testing.assert_equal(table.iloc[at - 1].tolist(), ["***", NAN, NAN])
    np.testing.assert_array_equal(table.y.dropna(), np.arange(900) + 0.5)
    assert table.attrs["notes"] == ["'***' was read as a missing value."]
    assert rk.read_table(text, text=["x"]).x[at - 1] == "***"


def test_names_that_come_again_can_be_kept():
    assert rk.read_table(long_file(LONG[0]), keep=[451]).iloc[449].tolist() == ["g", "x", "y"]


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ('"b;\nc;1;2\nd";1;2', ["b;\nc;1;2\nd", 1, 2]),
        ("b;1.200;***", ["b", 1200, NAN]),
        ("b;;1.200,5", ["b", NAN, 1200.5]),
        ("b;true;2", ["b", "true", 2]),
    ],
)
def test_odd_cells_in_the_middle_of_a_long_file(line, row):
    table = rk.read_table(long_file(line))
    assert len(table) == 901
    np.testing.assert_equal(table.iloc[449].tolist(), row)


@pytest.mark.parametrize("line", ["b;1", "b;1;2;3", "Subtotal;1;2", 'b;"1;2', "b;1;2.5"])
def test_a_doubt_in_the_middle_of_a_long_file_names_its_line(line):
    with pytest.raises(rk.DataError, match="ine 451 "):
        rk.read_table(long_file(line))
