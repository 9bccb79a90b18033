import json
import re
import shutil
from dataclasses import replace
from inspect import cleandoc

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_kit.course import solutions
from regression_kit.course.command import main
from regression_kit.course.folder import files_in
from regression_kit.course.names import lessons_named
from regression_kit.course.running import WIDGET_VIEW
from regression_kit.course.solutions import annotated, answered
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.exercises.checker import exercises_of
from regression_kit.exercises.lessons.start import LESSON

FIRST = "00_start_here"


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def exercise_cell(source):
    return new_code_cell(source, metadata={"tags": ["exercise"]})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A student's untouched copy of the course, with the first lesson's solutions added."""
    folder = tmp_path_factory.mktemp("course")
    main(["copy", str(folder)])
    main(["solutions", str(folder), "--lesson", "0"])
    return folder


@pytest.fixture(scope="module")
def edition(folder):
    return read(folder / f"{FIRST}_solutions.ipynb")


def test_every_check_passes_and_explorers_are_pictures(edition):
    nbformat.validate(edition)
    checks = tagged(edition, "exercise")
    assert checks[0].source == (
        'predicted = fit.intercept + fit.slope * 50\nrk.check("start.prediction", predicted)'
    )
    assert [cell.outputs[-1].data["text/plain"][:8] for cell in checks] == ["✓ Right."] * 8
    assert "8 of 8 exercises passed" in edition.cells[-1].outputs[0].data["text/markdown"]
    assert all(cell.outputs[0].data["image/png"] for cell in tagged(edition, "figure"))
    assert WIDGET_VIEW not in json.dumps(edition)


def test_a_challenge_is_solved_in_a_twin_of_its_explorer(edition):
    making = 'rk.explore.points("sbp ~ age", people, controls=["squares"], show=["slope", "r"])'
    assert tagged(edition, "exercise")[3].source.splitlines()[1:] == [
        f"solved = {making}",
        "solved.move(17, y=230)",
        'rk.check("start.weaken", solved)',
    ]


def test_the_notes_come_first_and_after_each_exercise_but_not_on_slides(edition):
    first, *others = notes = tagged(edition, "instructor")
    assert first == edition.cells[0]
    assert tagged(edition, "aims")[0].source in first.source
    assert f"| 10–22 | {LESSON.plan[1][1]} |" in first.source
    assert all(each in first.source for each in LESSON.demonstrate)
    assert others == [
        edition.cells[edition.cells.index(c) + 1] for c in tagged(edition, "exercise")
    ]
    assert "- `48.54`: That is slope × age alone." in others[0].source  # 0.97087 × 50
    assert "- `b`: That has the variables the wrong way round." in others[1].source
    assert "- `challenge.move(1, y=150)`: r has gone up" in others[3].source
    assert "- Those are the predictions." in others[6].source
    assert {cell.metadata.slideshow.slide_type for cell in notes} == {"skip"}


def test_neither_edition_replaces_the_other(folder):
    before = files_in(folder)
    assert before.items() > files_in(NOTEBOOKS).items()
    main(["copy", str(folder)])
    assert files_in(folder) == before


def test_a_second_run_gives_the_same_bytes_and_keeps_changes(folder, tmp_path, capsys):
    (tmp_path / "slides.css").write_text("mine")
    main(["solutions", str(tmp_path), "--lesson", "start", "--lesson", FIRST])
    name = f"{FIRST}_solutions.ipynb"
    written = files_in(tmp_path)
    assert written[name] == (folder / name).read_bytes()
    assert written["slides.css"] == b"mine"
    assert [each for each in written if each.endswith(".ipynb")] == [name]
    links = re.findall(r"\]\((.*?)\)", written["glossary.md"].decode())
    assert set(links) == {name}
    assert "Left slides.css alone" in capsys.readouterr().out


@pytest.mark.parametrize("name", lessons_named())
def test_every_lesson_has_an_edition_with_no_blank_left(name):
    edition = annotated(answered(read(NOTEBOOKS / f"{name}.ipynb")))
    checks = tagged(edition, "exercise")
    assert len(tagged(edition, "instructor")) == len(checks) + 1
    assert [cell.source for cell in checks if "..." in cell.source] == []
    prose = "".join(cell.source for cell in edition.cells if cell.cell_type == "markdown")
    assert prose.count(".ipynb") == prose.count("_solutions.ipynb")


def test_set_up_lines_stay_once_and_blanks_go():
    check = 'rk.check("start.rows", older_mean)'
    given = "people = rk.load(\n    'sbp'\n)"
    blanks = "older = people[people.age >= 60]\ndef f(x):\n    return ...\nolder_mean = [..., 1]"
    lesson = new_notebook(cells=[exercise_cell(f"{given}\n{blanks}\n{check}")])
    solution = cleandoc(exercises_of("start")["start.rows"].code)
    assert answered(lesson).cells[0].source == f"{given}\n{solution}\n{check}"


@pytest.mark.parametrize(
    ("code", "cause"),
    [("sd = 1", "fails its own check for start.spread"), ("sd = 1 / 0", "ZeroDivisionError")],
)
def test_a_faulty_solution_is_named_and_nothing_is_written(
    tmp_path, monkeypatch, capsys, code, cause
):
    cells = [
        new_markdown_cell("# 0. Short"),
        new_code_cell("import regression_kit as rk"),
        exercise_cell('sd = ...\nrk.check("start.spread", sd)'),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / f"{FIRST}.ipynb")
    shutil.copy(NOTEBOOKS / "slides.css", tmp_path)
    faulty = {"start.spread": replace(exercises_of("start")["start.spread"], code=code)}
    monkeypatch.setattr(solutions, "NOTEBOOKS", tmp_path)
    monkeypatch.setattr(solutions, "exercises_of", lambda lesson: faulty)
    with pytest.raises(SystemExit, match="1"):
        main(["solutions", str(tmp_path / "out"), "--lesson", FIRST])
    said = capsys.readouterr().err
    assert FIRST in said and cause in said
    assert files_in(tmp_path / "out") == {}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["new", "--lesson", "0", "11_loes"], "Did you mean '11_loess'?"),
        (["new", "--lesson", ""], "no lesson named ''"),
        (["new", "--lesson"], "--lesson"),
        (["a_file/inside"], "Cannot write to"),
    ],
)
def test_bad_arguments_get_one_line_before_any_lesson_runs(
    tmp_path, monkeypatch, capsys, words, cause
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(solutions, "run")
    (tmp_path / "a_file").touch()
    with pytest.raises(SystemExit, match=r"1|2"):
        main(["solutions", *words])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "new").exists()
