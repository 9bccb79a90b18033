"""Takes each lesson as a student would, with every solution and every foreseen mistake."""

import ast
import json
import re
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

import pytest
from matplotlib import pyplot

import regression_kit as rk
from regression_kit.course.folder import files_in
from regression_kit.course.source import students_files
from regression_kit.exercises import Build, Choice, Sentence, Slip
from regression_kit.exercises.checker import exercises_of
from regression_kit.exercises.lesson import ANYONE
from regression_kit.places import NOTEBOOKS
from regression_kit.scenes import Toggle
from tests.lessons import FILES, NAMES, TAUGHT, cells_of, lesson_named, tagged

LESSONS = pytest.mark.parametrize("lesson", NAMES)
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
CHECK = re.compile(r'^rk\.check\("([\w.]+)", (\w+)\)\Z', re.MULTILINE)
NONSENSE = [
    object(),
    "zzz",
    [1, "two"],
    {"z": {}},
    print,
    float("nan"),
    1e300,
    [[1], [2, 3]],
    (),
]


def try_mistakes(key, exercise, variable, names):
    for mistake in exercise.answer.mistakes:
        if isinstance(mistake, Slip):
            exec(mistake.answer, names)
            verdict = rk.check(key, names[variable])
            names[variable].reset()
        else:
            verdict = rk.check(key, mistake.answer)
        assert verdict.status == "wrong" and mistake.says in verdict.message, (key, mistake.says)
    for nonsense in NONSENSE:
        assert not rk.check(key, nonsense), (key, nonsense)


def try_switches(key, explorer):
    """A switch alone solves nothing, and moves no point."""
    for control in explorer.scene.controls:
        if isinstance(control, Toggle) and (key, control.name) != ("polynomial.bend", "x2_squared"):
            setattr(explorer, control.name, not getattr(explorer, control.name))
            verdict = rk.check(key, explorer)
            assert not verdict and not re.search("one point|added|has changed", verdict.message)
            explorer.reset()


@pytest.mark.slow
@LESSONS
def test_every_solution_passes_and_every_mistake_gets_its_own_diagnosis(lesson, monkeypatch):
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    exercises, names = lesson_named(lesson).by_id, {"display": repr}
    marked = [key for key, each in exercises.items() if not isinstance(each.answer, Sentence)]
    for cell in cells_of(lesson):
        if cell.cell_type != "code":
            continue
        exec(
            cell.source.replace(f'review("{lesson}", ...', f'review("{lesson}", "{ANYONE}"'), names
        )
        if tagged([cell], "exercise"):
            key, variable = CHECK.search(cell.source).groups()
            assert rk.check(key, names[variable]).status == "not yet", key
            try_mistakes(key, exercises[key], variable, names)
            if isinstance(exercises[key].answer, Build):
                try_switches(key, names[variable])
            exec(exercises[key].worked, names)
            verdict = rk.check(key, names[variable])
            assert verdict.status == ("right" if key in marked else "noted"), (key, verdict)
            pyplot.close("all")
    assert f"{len(marked)} of {len(marked)} exercises passed" in rk.progress(lesson).text


def test_the_notebooks_agree_with_their_exercises():
    saved, written = files_in(NOTEBOOKS), students_files(NOTEBOOKS)
    stale = [name for name in saved | written if saved.get(name) != written.get(name)]
    assert stale == [], "Run: regression-kit refresh notebooks"


@LESSONS
def test_the_notebook_asks_the_exercises_in_order_under_their_titles(lesson):
    cells, exercises = cells_of(lesson), exercises_of(lesson)
    checks = [cell for cell in cells if cell.cell_type == "code" and "rk.check(" in cell.source]
    assert checks == tagged(cells, "exercise")
    assert [CHECK.search(cell.source)[1] for cell in checks] == list(exercises)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    titles = [(str(k), each.title) for k, each in enumerate(exercises.values(), start=1)]
    assert re.findall(r"^### Exercise (\d+)\. (.*)$", prose, re.MULTILINE) == titles
    assert cells[-1].source == f'rk.progress("{lesson}")'


@LESSONS
def test_a_lesson_has_all_its_parts(lesson):
    cells, found = cells_of(lesson), lesson_named(lesson)
    assert len(found.exercises) >= 8
    assert len(tagged(cells, "aims")) == 1
    if lesson in TAUGHT:
        assert tagged(cells, "predict")
        assert sum(minutes for minutes, *_ in found.plan) == 50
        assert found.demonstrate and found.topics
    for exercise in found.exercises:
        assert len(exercise.hints) >= 2, exercise.name
        if isinstance(exercise.answer, Sentence):
            assert len(exercise.answer.rubric) in (3, 4), exercise.name
        else:
            assert exercise.why and len(exercise.answer.mistakes) >= 2, exercise.name
        assert ast.parse(exercise.worked).body


def typed_numbers(text):
    """Those with decimals, or over 100. Small whole numbers are mostly constants, as in 1 − r²."""
    numbers = (found.replace(",", "") for found in re.findall(r"\d(?:,?\d)*(?:\.\d+)?", text))
    return {number for number in numbers if "." in number or int(number) > 100}


@LESSONS
def test_the_numbers_in_an_explanation_are_computed_or_given(lesson):
    for call in ast.walk(ast.parse(FILES[lesson].read_text("utf-8"))):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "Exercise":
            why = next((each.value for each in call.keywords if each.arg == "why"), None)
            parts = getattr(why, "values", [why])
            typed = " ".join(part.value for part in parts if isinstance(part, ast.Constant))
            exercise = exercises_of(lesson)[f"{lesson}.{call.args[0].value}"]
            given = f"{exercise.wording} {exercise.starter} {exercise.worked}"
            assert typed_numbers(typed) <= typed_numbers(given), exercise.name


@LESSONS
def test_each_topic_is_under_a_heading_that_exists(lesson):
    prose = "\n".join(cell.source for cell in cells_of(lesson) if cell.cell_type == "markdown")
    headings = set(re.findall(r"^#+ (.+)$", prose, re.MULTILINE))
    for under in lesson_named(lesson).topics.values():
        assert set([under] if isinstance(under, str) else under) <= headings


def test_every_notebook_has_its_exercises():
    assert [path.stem for path in FILES.values()] == sorted(
        path.stem for path in NOTEBOOKS.glob("*.ipynb")
    )


@LESSONS
def test_a_released_exercise_keeps_its_id_and_its_letters_their_meaning(lesson):
    """Saved notebooks hold both. An option may be reworded, if it is still known for itself."""
    exercises = exercises_of(lesson)
    for key, then in ((k, v) for k, v in RELEASED.items() if k.startswith(f"{lesson}.")):
        assert key in exercises
        if then:
            now = dict(re.findall(r"\*\*\((\w)\)\*\* (.*)", exercises[key].answer.listed))
            for letter, text in then["options"].items():
                assert get_close_matches(text, now.values(), n=1) == [now[letter]], (key, letter)
            assert rk.check(key, then["key"]), key


def test_no_released_lesson_is_gone():
    assert {key.partition(".")[0] for key in RELEASED} <= set(NAMES)


def test_guessing_one_letter_does_not_pay():
    answers = (each.answer for name in NAMES for each in exercises_of(name).values())
    letters = Counter(answer.letter for answer in answers if isinstance(answer, Choice))
    assert max(letters.values()) <= 0.4 * letters.total() + 1
