"""A prediction binds, and the saved notebook keeps the way to each answer."""

import shutil

import pandas as pd
from playwright.sync_api import expect

from regression_kit.course.command import main
from regression_kit.course.notebook import RECORD_KEY
from tests.browser.sitting import sitting

PREDICT, CHECK = 'rk.predict("start.outlier"', 'rk.check("start.prediction", predicted)'


def test_a_prediction_and_a_mistake_outlast_a_restart_and_run_all(chromium, tmp_path):
    with sitting(chromium, tmp_path) as student:
        student.run_all()
        explanation = student.cell("What happened")
        expect(explanation.get_by_role("heading")).to_be_hidden()
        student.run(PREDICT, f'{PREDICT}, "a")')
        expect(student.cell(PREDICT)).to_contain_text("You predict: (a)")
        expect(student.cell("What happened").locator("p", has_text="leaps from")).to_be_hidden()
        student.run(CHECK, f"predicted = fit.slope * 50\n{CHECK}")
        expect(student.cell(CHECK)).to_contain_text("Add the intercept")
        student.run(CHECK, f"predicted = 147.3\n{CHECK}")
        expect(student.cell(CHECK)).to_contain_text("✓ Right.")
        student.save()

    with sitting(chromium, tmp_path) as student:
        student.run(PREDICT, f'import regression_kit as rk\n{PREDICT}, "b")')  # on second thoughts
        student.run_all()
        summary = student.cell("What happened").locator("summary")
        summary.click()
        expect(student.cell("What happened").locator("p", has_text="leaps from")).to_be_visible()
        said = summary.evaluate("summary => getComputedStyle(summary, '::after').content")
        assert said == '"You predicted (a) The slope, but not r."'
        student.save()
        record = student.saved("00_start_here.ipynb").metadata[RECORD_KEY]
        assert student.errors == []
    assert record["start.outlier"][0].answer.startswith("(a)")
    assert record["start.prediction"] == [
        {"status": "wrong", "mistake": "That is slope × age alone. Add the intercept."},
        {"status": "right"},
    ]

    (handed_in := tmp_path / "handed_in/Ana").mkdir(parents=True)
    shutil.copy(student.folder / "00_start_here.ipynb", handed_in)
    main(["gradebook", str(handed_in.parent), str(tmp_path / "marks")])
    (row,) = pd.read_csv(tmp_path / "marks/gradebook.csv").itertuples()
    assert (row.student, row.passed, row.of, row.predictions) == ("Ana", 1, 9, 1)
    assert "Add the intercept" in (tmp_path / "marks/class.html").read_text("utf-8")
