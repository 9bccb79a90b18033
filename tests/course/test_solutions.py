import json
import re

import nbformat
import pytest

from regression_kit.course import solutions
from regression_kit.course.command import main
from regression_kit.course.folder import files_in
from regression_kit.course.notebook import WIDGET_VIEW
from regression_kit.course.source import read_course
from regression_kit.places import NOTEBOOKS
from tests.course.small import SUMS, edit
from tests.lessons import lesson_named

pytestmark = pytest.mark.slow
FIRST, LESSON = "00_start_here", lesson_named("start")


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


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
    said = [output.data["text/plain"][:8] for cell in checks for output in cell.outputs[:1]]
    assert said == ["✓ Right."] * 8 + ["Recorded", "✓ Right."]
    assert "9 of 9 exercises passed" in edition.cells[-1].outputs[0].data["text/markdown"]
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
    assert f"| 10–22 | {LESSON.plan[1][1]} | 1, 2 |" in first.source
    assert all(each in first.source for each in LESSON.demonstrate)
    marked = [cell for cell in tagged(edition, "exercise") if "start.describe" not in cell.source]
    assert others == [edition.cells[edition.cells.index(cell) + 1] for cell in marked]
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


def test_every_lesson_has_an_edition_with_no_blank_left():
    course = read_course(NOTEBOOKS)
    links = {each.name: f"{each.name}_solutions" for each in course}
    for edition in (solutions.edition(chapter, links) for chapter in course):
        checks = tagged(edition, "exercise")
        marked = [cell for cell in checks if '"""' not in cell.source]
        assert len(tagged(edition, "instructor")) > len(marked) and not tagged(
            edition, "prediction"
        )
        assert [cell.source for cell in checks if "..." in cell.source] == []
        prose = "".join(cell.source for cell in edition.cells if cell.cell_type == "markdown")
        assert prose.count(".ipynb") == prose.count("_solutions.ipynb")


def test_set_up_lines_stay_once_and_blanks_go(small):
    given = "people = rk.load(\n    'sbp'\n)"
    blanks = "n = 7\ndef f(x):\n    return ...\nhalf = [..., 1]"
    starter = f"{given}\n{blanks}"
    edit(small / SUMS, 'code="half = 7 / 2"', f'starter={starter!r}, code="n = 7\\nhalf = n / 2"')
    edition = solutions.edition(read_course(small)[0], links={})
    assert tagged(edition, "exercise")[0].source == (
        f'{given}\nn = 7\nhalf = n / 2\nrk.check("sums.half", half)'
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [("half = 1", "solution of sums.half fails its own check"), ("half = 1 / 0", "ZeroDivision")],
)
def test_a_faulty_solution_is_named_and_nothing_is_written(small, tmp_path, capsys, code, cause):
    edit(small / SUMS, "half = 7 / 2", code)
    with pytest.raises(SystemExit, match="1"):
        main(["solutions", str(tmp_path / "out"), "--from", str(small)])
    (line,) = capsys.readouterr().err.splitlines()
    assert "01_sums" in line and cause in line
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
    monkeypatch.delattr(solutions, "run_all")
    (tmp_path / "a_file").touch()
    with pytest.raises(SystemExit, match=r"1|2"):
        main(["solutions", *words])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "new").exists()
