"""A check keeps a challenge's work in its own cell."""

import pytest

from regression_kit.exercises import Build
from regression_kit.exercises.checker import exercises_of
from tests.lessons import TAUGHT, cells_of

MAKE = "import regression_kit as rk\nw = rk.explore.points('sbp ~ age', rk.load('sbp'))"
CHECK = 'rk.check("start.weaken", w)'


def test_a_newer_drag_is_not_wiped_and_a_failure_does_not_erase_a_pass(notebook):
    notebook.run("make", MAKE)
    assert notebook.run("check", CHECK).status == "not yet" and notebook.cells["check"] == CHECK
    notebook.by_hand("w.move(17, y=150)")
    assert not notebook.run("check") and "y=150.0" in notebook.cells["check"]
    notebook.by_hand("w.move(17, y=230)")
    assert notebook.run("check")
    passing = notebook.cells["check"]
    assert "y=230.0" in passing and "y=150.0" not in passing
    for gesture, status in (("w.move(3, y=100)", "wrong"), ("w.reset()", "not yet")):
        notebook.by_hand(gesture)
        assert notebook.run("check").status == status and notebook.cells["check"] == passing
    notebook.run("make")
    notebook.by_hand("w.ring(5)")  # a click on a point is no work
    assert notebook.run("check") and notebook.cells["check"] == passing


def test_an_attempt_goes_once_it_has_been_reset(notebook):
    notebook.run("make", MAKE)
    notebook.by_hand("w.move(17, y=150)")
    notebook.run("check", CHECK)
    notebook.by_hand("w.reset()")
    notebook.run("check")
    assert notebook.cells["check"] == CHECK


@pytest.mark.parametrize("magic", ["", "%%time\n"])
def test_the_students_own_lines_stay_and_are_not_done_twice(notebook, magic):
    own = f"w.add(x=30, y=100)  # mine\n{CHECK}"
    notebook.run("make", MAKE)
    notebook.by_hand("w.move(17, y=230)")
    notebook.run("check", magic + own)
    assert notebook.cells["check"].startswith(magic) and notebook.cells["check"].endswith(own)
    notebook.run("make")
    notebook.run("check")
    assert notebook.run("look", "w.edits") == {"move": 1, "add": 1}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", TAUGHT)
def test_every_challenge_passes_again_after_run_all_with_its_explorer_as_it_was(lesson, notebook):
    built = {k: each for k, each in exercises_of(lesson).items() if isinstance(each.answer, Build)}
    verdicts = {}
    for cell in (cell for cell in cells_of(lesson) if cell.cell_type == "code"):
        key = next((key for key in built if f'"{key}"' in cell.source), None)
        if key and "rk.check" in cell.source:
            notebook.by_hand(built[key].worked)
            verdicts[cell.id] = notebook.run(cell.id, cell.source)
        elif len(verdicts) < len(built):
            notebook.run(cell.id, cell.source)
    again = {cell: notebook.run(cell) for cell in list(notebook.cells)}
    assert len(verdicts) == len(built) and all(verdicts.values())
    assert {cell: again[cell] for cell in verdicts} == verdicts  # which hold their pictures
