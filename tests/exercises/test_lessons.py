"""Takes each lesson as a student would, with every solution and every foreseen mistake."""

import ast
import re
from collections import Counter
from inspect import cleandoc

import nbformat
import pytest
from matplotlib import pyplot

import regression_kit as rk
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.exercises import Build, Choice, Slip
from regression_kit.exercises.checker import exercises_of, lesson_named, lesson_names
from regression_kit.scenes import Toggle

LESSONS = pytest.mark.parametrize("lesson", lesson_names())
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


def cells_of(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson_named(lesson).notebook}.ipynb", 4).cells


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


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


@LESSONS
def test_every_solution_passes_and_every_mistake_gets_its_own_diagnosis(lesson, monkeypatch):
    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    exercises, names = exercises_of(lesson), {"display": repr}
    for cell in cells_of(lesson):
        if cell.cell_type != "code":
            continue
        exec(cell.source, names)
        if tagged([cell], "exercise"):
            key, variable = CHECK.search(cell.source).groups()
            assert rk.check(key, names[variable]).status == "not yet", key
            try_mistakes(key, exercises[key], variable, names)
            if isinstance(exercises[key].answer, Build):
                try_switches(key, names[variable])
            exec(cleandoc(exercises[key].code), names)
            verdict = rk.check(key, names[variable])
            assert verdict, (key, verdict)
    assert f"{len(exercises)} of {len(exercises)} exercises passed" in rk.progress(lesson).text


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
    assert tagged(cells, "predict")
    assert sum(minutes for minutes, _ in found.plan) == 50
    assert found.demonstrate
    for exercise in found.exercises:
        assert len(exercise.hints) >= 2 and exercise.why, exercise.name
        assert len(exercise.answer.mistakes) >= 2, exercise.name
        assert ast.parse(cleandoc(exercise.code)).body


def test_every_notebook_has_its_exercises():
    lessons = {lesson_named(name).notebook for name in lesson_names()}
    assert lessons == {path.stem for path in NOTEBOOKS.glob("[0-9]*.ipynb")}


def test_guessing_one_letter_does_not_pay():
    answers = (each.answer for name in lesson_names() for each in exercises_of(name).values())
    letters = Counter(answer.letter for answer in answers if isinstance(answer, Choice))
    assert max(letters.values()) <= 0.4 * letters.total() + 1
