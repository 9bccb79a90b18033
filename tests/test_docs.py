"""The manual covers what exists, and its links lead somewhere."""

import doctest
import json
import re
from pathlib import Path

import pytest

import regression_kit as rk
from regression_kit.places import DATASETS, NOTEBOOKS
from tests.lessons import REVIEWS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
TAUGHT = [lesson for lesson in LESSONS if lesson.stem not in REVIEWS]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_public_name_has_an_example():
    examples = "\n".join(re.findall(r"```pycon(.*?)```", text("docs/reference.md"), re.DOTALL))
    names = set(rk.__all__) - {"explore"}  # which has a page of its own
    assert [name for name in names if not re.search(rf"(rk|kit)\.{name}\b", examples)] == []


def test_every_explorer_and_page_is_listed():
    listed = text("docs/explorers.md")
    assert [name for name in rk.explore.__all__ if f"`{name}" not in listed] == []
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text("README.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`[^`]*`", "", text(page)))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_map_and_the_index_have_every_lesson():
    for page, lessons in (("00_start_here.ipynb", LESSONS), ("topics.md", TAUGHT)):
        assert [each.name for each in lessons[1:] if each.name not in text(NOTEBOOKS / page)] == []


def test_the_datasets_are_those_that_lessons_use_each_with_its_credit():
    used = set(re.findall(r'rk\.load\(\\"(\w+)', "".join(map(text, LESSONS))))
    catalogue = rk.catalogue()
    assert used == set(catalogue.index) == {path.stem for path in DATASETS.glob("*.csv")}
    assert catalogue[["title", "source", "citation", "licence"]].map(bool).all(axis=None)
    for name in catalogue.index:
        assert list(rk.load(name).attrs["labels"]) == list(rk.load(name).columns)


def cells_of(lesson):
    return "\n".join("".join(cell["source"]) for cell in json.loads(text(lesson))["cells"])


def names_in(term):
    """'Standard units (z-score)' goes by either name, and so does 'Homoscedastic, ...icity'."""
    return {name.strip().lower() for name in re.split(r"[(),]", term)} - {""}


@pytest.mark.parametrize("lesson", TAUGHT, ids=lambda lesson: lesson.stem)
def test_the_glossary_has_every_term(lesson):
    entries = re.findall(r"^\*\*(.+?)\.\*\*", text(NOTEBOOKS / "glossary.md"), re.MULTILINE)
    defined = set().union(*map(names_in, entries))
    (terms,) = re.findall(r"^\*\*Terms:\*\* (.+)\.$", cells_of(lesson), re.MULTILINE)
    assert names_in(terms) - defined == set()


def test_the_glossary_links_only_to_files_that_students_get():
    links = set(re.findall(r"\]\(([^)#]+)", text(NOTEBOOKS / "glossary.md")))
    assert links == {lesson.name for lesson in TAUGHT}


BLOCK = re.compile(r"^```pycon\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def examples(page):
    """The page with all but its examples blanked, so that failures give true line numbers."""
    text, kept = page.read_text(encoding="utf-8"), ""
    for block in BLOCK.finditer(text):
        kept += "\n" * (text.count("\n", 0, block.start(1)) - kept.count("\n")) + block[1]
    return kept


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_examples(page, example_names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        examples(page), dict(example_names), page.name, str(page), lineno=0
    )
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    report = []
    failed, attempted = runner.run(test, out=report.append)
    assert attempted
    if failed:
        pytest.fail("".join(report), pytrace=False)
