"""The other browser tests prove nothing unless the harness reports faults and really delays."""

import time

import pytest


def test_a_distant_dark_page_runs_its_cells_and_reports_faults(lab):
    page = lab.open(lab.write("answer = 6 * 7"), dark=True, delay=True)
    assert page.get_attribute("body", "data-jp-theme-name") == "JupyterLab Dark"
    start = time.monotonic()
    assert lab.execute(page, "print(answer)") == "42\n"
    assert time.monotonic() - start >= 0.1
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        lab.execute(page, "1 / 0")

    assert lab.errors(page) == []
    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => { throw new Error('planted') })")
    assert "planted" in lab.errors(page)[0]
    lab.close(page)
