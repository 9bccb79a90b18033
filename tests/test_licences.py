"""Each dataset has its notice and its licence's text."""

import re
from pathlib import Path

import pytest

import regression_kit as rk
from regression_kit.data.bundled import DATASETS

TESTS_DATA = Path(__file__).parent / "answers/data"
NAME = re.compile(r"\b[A-Z]{2,}[\w.-]*")  # such as GPL-2 or CC0
NO_TEXT = ("Public domain", "Published figures", "Constructed figures")
# Words that only the whole text has.
WORDS = {
    "BSD-3-Clause": ["Copyright 2019-2021 Gavin Huttley", "3. Neither the name", "SUCH DAMAGE."],
    "CC0": ["CC0 1.0 Universal", "4. Limitations and Disclaimers."],
    "GPL-2": ["Version 2, June 1991", "END OF TERMS AND CONDITIONS"],
    "GPL-3": ["Version 3, 29 June 2007", "END OF TERMS AND CONDITIONS"],
    "MIT": ["datasauRus authors", "Permission is hereby granted", "OTHER DEALINGS"],
}


def row_of(dataset, folder):
    lines = (folder / "LICENSE.md").read_text("utf-8").splitlines()
    (row,) = [line for line in lines if line.startswith("|") and f"`{dataset}`" in line]
    return row


@pytest.mark.parametrize("dataset", rk.catalogue().index)
def test_every_licence_that_the_catalogue_names_has_its_text(dataset):
    terms = rk.catalogue().loc[dataset, "licence"]
    assert NAME.search(terms) or terms.startswith(NO_TEXT)
    for name in NAME.findall(terms):
        name = "GPL-3" if name == "GPL" else name  # With no version named, any will do.
        assert (DATASETS / f"licences/{name}.txt").is_file()
    row = row_of(dataset, DATASETS)
    assert all(name in row for name in NAME.findall(terms.partition("; carried by")[0]))


@pytest.mark.parametrize("name", WORDS)
def test_a_text_is_the_licence_of_its_name(name):
    text = " ".join((DATASETS / f"licences/{name}.txt").read_text("utf-8").split())
    assert [words for words in WORDS[name] if words not in text] == []


def test_the_tests_own_data_have_their_notices():
    rows = {path.stem: row_of(path.stem, TESTS_DATA) for path in TESTS_DATA.glob("*.csv")}
    assert "BSD-3-Clause.txt" in rows["linnerud"]
    assert "The scikit-learn developers" in (TESTS_DATA / "BSD-3-Clause.txt").read_text("utf-8")
