"""Reference answers and their data. README.md in this folder gives the conventions."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regression_kit.data.bundled import DATASETS

HERE = Path(__file__).parent


@cache
def cases(topic):
    """The cases of one JSON file, such as "lm", "hard_cases" or "worked_examples"."""
    return json.loads((HERE / f"{topic}.json").read_text(encoding="utf-8"))["cases"]


def case(topic, name):
    return next(each for each in cases(topic) if each["id"] == name)


def each_case(topic, where=lambda case: True):
    """A decorator that runs a test once for each case, as its argument `case`."""
    chosen = [each for each in cases(topic) if where(each)]
    return pytest.mark.parametrize("case", chosen, ids=[each["id"] for each in chosen])


def dataset(name):
    own = HERE / "data" / f"{name}.csv"
    return pd.read_csv(own if own.exists() else DATASETS / f"{name}.csv")


def table(case):
    """The rows that a case uses, under their row numbers in the whole dataset."""
    if "input" in case:  # A hard case carries its own data.
        return pd.DataFrame(case["input"]["data"]).astype(case["input"].get("dtypes", {}))
    data = dataset(case["dataset"])
    rows = case.get("inputs", {}).get("subset_rows")
    return data if rows is None else data.iloc[rows]


def assert_close(got, want, tolerance=1e-8):
    """Equal within a share of the largest value expected, and undefined in the same places."""
    got, want = np.array(got, dtype=float), np.array(want, dtype=float)
    assert got.shape == want.shape
    largest = np.abs(want[np.isfinite(want)]).max(initial=0)
    np.testing.assert_allclose(got, want, rtol=0, atol=tolerance * largest)
