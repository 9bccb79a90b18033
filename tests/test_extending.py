import tomllib
from collections import defaultdict
from dataclasses import replace

import pytest
from scipy.stats import linregress

import regression_kit as rk
from regression_kit.data import bundled
from regression_kit.exercises import add_exercise, checker
from tests.extending import CATALOGUE, CSV, DATASET, EXERCISE, EXPLORER, QUESTION

LINE = linregress([12, 30, 55, 80, 140], [4, 7, 8, 12, 14])


@pytest.fixture
def names(example_names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checker, "_added", defaultdict(dict))
    monkeypatch.setattr(checker, "_verdicts", {})
    (tmp_path / "ponds.csv").write_text(CSV)
    names = dict(example_names)
    exec(DATASET + EXERCISE + QUESTION, names)
    return names


def test_a_file_takes_the_place_of_a_dataset(names):
    w = eval(DATASET.splitlines()[-1], names)
    assert w.fit.slope == pytest.approx(LINE.slope)
    assert "Species of snail against Area (m²)" in repr(w)


def test_a_dataset_joins_the_catalogue(names, tmp_path, monkeypatch):
    entries = tomllib.loads((bundled.DATASETS / "catalogue.toml").read_text("utf-8") + CATALOGUE)
    monkeypatch.setattr(bundled, "_entries", lambda: entries)
    monkeypatch.setattr(bundled, "DATASETS", tmp_path)
    assert rk.load("ponds").attrs["labels"] == names["ponds"].attrs["labels"]
    assert rk.load("ponds").species.tolist() == [4, 7, 8, 12, 14]
    assert rk.catalogue().loc["ponds", "licence"] == "CC0"


def test_an_instructors_exercise_is_checked_like_any_other(names):
    assert "0 of 1 exercises passed" in rk.progress("ponds").text
    assert "gain for 1 m²" in rk.check("ponds.gain", LINE.slope).message
    assert "cancels" in rk.check("ponds.gain", LINE.intercept + 50 * LINE.slope).message
    assert rk.check("ponds.gain", round(50 * LINE.slope, 2))
    assert "Multiply it by 50" in rk.hint("ponds.gain", 2).text
    exec(names["gain"].code, names)
    assert rk.check("ponds.gain", names["more"])
    assert "1 of 1 exercises passed" in rk.progress("ponds").text

    exec(EXERCISE, names)  # An exercise that is set again has not been passed.
    assert "0 of 1 exercises passed" in rk.progress("ponds").text
    with pytest.raises(rk.DataError, match="Did you mean 'ponds'"):
        rk.check("pond.gain", 1)


def test_an_exercise_joins_a_lesson_or_replaces_one_of_its_own(names):
    before = list(checker.exercises_of("start"))
    add_exercise("start", names["gain"])
    add_exercise("start", replace(names["gain"], name="prediction"))
    assert list(checker.exercises_of("start")) == [*before, "start.gain"]
    assert rk.check("start.prediction", 50 * LINE.slope)


def test_an_exercise_that_could_not_be_used_is_refused(names):
    gain = names["gain"]
    for lesson, exercise, cause in [
        ("week.3", gain, "one word"),
        ("ponds", [gain], "one Exercise"),
    ]:
        with pytest.raises(rk.DataError, match=cause):
            add_exercise(lesson, exercise)
    for change, cause in [
        ({"name": ""}, "one word"),
        ({"hints": "Multiply."}, "list"),
        ({"hints": []}, "list"),
        ({"answer": 3.5}, "its sort"),
        ({"why": ("Because.",)}, "comma"),
    ]:
        with pytest.raises(rk.DataError, match=cause):
            replace(gain, **change)


def test_the_explorer_is_short_and_right_at_every_stop(names):
    assert len([line for line in EXPLORER.splitlines() if line]) <= 22
    exec(EXPLORER, names)
    w, people = names["w"], rk.load("sbp")
    for share in range(20, 101, 5):
        w.share = share
        kept = people[
            people.age.between(*people.age.quantile([0.5 - share / 200, 0.5 + share / 200]))
        ]
        line = linregress(kept.age, kept.sbp)
        assert w.readouts == pytest.approx({"slope": line.slope, "r": line.rvalue})
    assert w._repr_mimebundle_()[0]["image/png"]
    with pytest.raises(rk.DataError):
        w.share = 5
