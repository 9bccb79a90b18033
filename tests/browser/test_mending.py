"""An instructor changes a question that a student has already answered."""

import os
import subprocess

from playwright.sync_api import expect

from regression_kit.course.command import main
from tests.browser.sitting import COMMAND, sitting
from tests.course.small import LESSON, SUMS, edit, write_small

CHECK = 'rk.check("sums.half", half)'


def test_a_mend_waits_for_an_open_lesson_and_then_reaches_it(chromium, tmp_path):
    course = write_small(tmp_path / "instructor")
    main(["copy", str(tmp_path / "course"), "--from", str(course)])

    def copy():
        environment = os.environ | {"JUPYTER_DATA_DIR": str(tmp_path / "data")}
        words = [*COMMAND, "copy", tmp_path / "course"]
        return subprocess.run(words, env=environment, capture_output=True, text=True)

    with sitting(chromium, tmp_path) as student:
        student.run("import regression_kit")
        student.run(CHECK, f"half = 3.5\n{CHECK}")
        expect(student.cell(CHECK)).to_contain_text("✓ Right.")
        student.save()
        (student.folder / "mine.ipynb").write_bytes((student.folder / LESSON).read_bytes())
        edit(course / SUMS, "half of 7", "half of 9")
        edit(course / SUMS, "Number(3.5", "Number(4.5")
        assert f"JupyterLab has {LESSON} open" in copy().stderr

    with sitting(chromium, tmp_path) as student:
        expect(student.cell("has been updated")).to_contain_text("Exercise 1. Halve it")
        expect(student.cell("Halve it¶")).to_contain_text("What is half of 9?")
        expect(student.cell(CHECK)).to_contain_text("half = 3.5")
        student.run("import regression_kit")
        student.run(CHECK, f"half = 4.5\n{CHECK}")
        expect(student.cell(CHECK)).to_contain_text("✓ Right.")
        expect(student.cell(CHECK)).not_to_contain_text("has changed")
        student.save()

        student.open("mine.ipynb")
        student.run("import regression_kit")
        student.run(CHECK)
        expect(student.cell(CHECK)).to_contain_text("It now reads: What is half of 9?")
        student.save()

        edit(course / SUMS, "half of 9", "half of nine")
        student.page.get_by_role("tab", name=LESSON).click()
        student.menu("File", "Close and Shut Down Notebook…")
        student.dialog("Ok")
        # JupyterLab saves its layout a moment later.
        assert any(f"Updated {LESSON}" in copy().stdout for _ in range(20))
