"""The datasets that come with the kit."""

import tomllib
from functools import cache
from typing import Any

import pandas as pd

from regression_kit.errors import unknown_name
from regression_kit.places import DATASETS


@cache
def _entries() -> dict[str, dict[str, Any]]:
    return tomllib.loads((DATASETS / "catalogue.toml").read_text(encoding="utf-8"))


def catalogue() -> pd.DataFrame:
    """The bundled datasets by name, with their columns, units, source, citation and licence.

    Returns
    -------
    DataFrame
        A row for each dataset, labelled with the name that `load` takes.

    Examples
    --------
    >>> rk.catalogue().loc["forbes", "columns"]
    'bp: Boiling point (°F); pres: Pressure (inches of mercury)'
    """
    table = pd.DataFrame.from_dict(_entries(), orient="index").fillna("")
    table["columns"] = [
        "; ".join(f"{name}: {label}" for name, label in labels.items())
        for labels in table["columns"]
    ]
    order = ["title", "columns", "source", "citation", "licence", "note"]
    return table[order].rename_axis("name").sort_index()


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a bundled dataset.

    Parameters
    ----------
    name : str
        One of those in `catalogue`.

    Returns
    -------
    DataFrame
        Figures take their axis labels from its `attrs["labels"]`.

    Examples
    --------
    >>> rk.load("heights").shape
    (1381, 2)
    """
    if not isinstance(name, str) or name not in _entries():
        raise unknown_name("dataset", name, sorted(_entries()))
    table = pd.read_csv(DATASETS / f"{name}.csv")
    table.attrs["labels"] = dict(_entries()[name]["columns"])
    return table
