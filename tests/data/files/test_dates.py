import pandas as pd
import pytest

import regression_kit as rk

DAYS = pd.to_datetime(["2024-01-31", "2024-03-04"]).tolist()


def column(*cells, **arguments):
    return rk.read_table(
        "\n".join(["date;x", *(f"{c};1" for c in cells)]), **arguments
    ).date.tolist()


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-01-31", "2024/3/4"),
        ("31/01/2024", "04/03/2024"),
        ("1/31/2024", "3/4/2024"),
        ("31/01/24", "04/03/24"),
        ("1/31/24", "3/4/24"),
        ("31.01.2024", "4.3.2024"),
        ("31 Jan 2024", "4-Mar-24"),
        ("January 31st, 2024", "Mon, 4 March 2024"),
        ("31JAN2024", "2024-03-04T00:00:00"),
        ("45322", "45355"),
    ],
)
def test_spellings(cells):
    assert column(*cells) == DAYS


def test_times_zones_and_gaps():
    assert column("1/31/2024 3:05 PM", "") == [pd.Timestamp("2024-01-31 15:05"), pd.NaT]
    assert column("2024-01-31T12:00+01:00", "2024-07-31T12:00+02:00") == [
        pd.Timestamp("2024-01-31 11:00", tz="UTC"),
        pd.Timestamp("2024-07-31 10:00", tz="UTC"),
    ]


def test_an_unclear_order_is_asked_about():
    cells = "01/01/2024", "01/02/2024"
    with pytest.raises(
        rk.DataError, match=r"""'01/02/2024' on line 3 .*dates="dmy" for 2024-02-01"""
    ):
        column(*cells)
    assert column(*cells, dates="dmy")[1] == pd.Timestamp("2024-02-01")
    assert column(*cells, dates="mdy")[1] == pd.Timestamp("2024-01-02")
    with pytest.raises(rk.DataError, match='dates="ymd" for 2024-01-31'):
        column("24/01/31", "24/03/04")


@pytest.mark.parametrize("odd", ["30/02/2024", "01/30/2024", "13/01/2024 25:00"])
def test_a_day_that_does_not_fit_is_named(odd):
    with pytest.raises(rk.DataError, match=f"'{odd}' on line 4"):
        column("13/01/2024", "14/01/2024", odd)


def test_codes_and_years_are_not_dates():
    assert column("20-45-67", "40-47-84") == ["20-45-67", "40-47-84"]
    assert column("1999", "2024") == [1999, 2024]


def test_two_digit_years_are_not_put_in_the_future():
    assert [day.year for day in column("1/31/55", "6/15/62", "9/25/88")] == [1955, 1962, 1988]
    assert [day.year for day in column("1/31/95", "6/15/05")] == [1995, 2005]


def test_two_digit_years_that_span_a_lifetime_are_asked_about():
    cells = "1/31/24", "6/15/50"
    with pytest.raises(rk.DataError, match="years_from=1950"):
        column(*cells)
    assert [day.year for day in column(*cells, years_from=1950)] == [2024, 1950]
    assert [day.year for day in column(*cells, years_from=2020)] == [2024, 2050]


def test_times_are_lengths_of_time():
    assert [each.total_seconds() for each in column("0:00:30.5", "36:01:00")] == [30.5, 129660]
    assert [each.total_seconds() for each in column("9:30", "-0:15")] == [34200, -900]
    assert [each.total_seconds() for each in column("12:30 AM", "1:05 PM")] == [1800, 47100]
    assert [each.total_seconds() for each in column("2:20 PM", "16:15")] == [51600, 58500]
    assert [each.total_seconds() for each in column("1:43.5", "2:00")] == [103.5, 120]
    assert column("59:30", "1:02:10") == ["59:30", "1:02:10"]
