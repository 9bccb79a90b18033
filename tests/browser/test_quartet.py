"""`explore.quartet` in a real JupyterLab. Expected values come from SciPy."""

from playwright.sync_api import expect
from scipy.stats import linregress

from tests.browser.driver import explorer


def assert_exact(e, name):
    line = linregress(*e.python(f"w.tables['{name}'].to_numpy(float).T"))
    e.shows(set=int(name), slope=line.slope, intercept=line.intercept, r=line.rvalue)


def test_panels_are_revealed_and_the_readouts_go_to_the_set_that_is_grabbed(lab):
    with explorer(lab, "w = rk.explore.quartet()") as e:
        expect(e.control("delete")).to_be_disabled()
        e.page.mouse.click(*e.place(0.75, 0.25))
        e.rest()
        in_set_2 = e.centre(e.handle)
        e.click("reveal_3")
        e.press(e.handle, "Shift+ArrowUp")
        assert e.python("w.tables['3'].y[0]") > 7.46
        assert_exact(e, "3")

        e.drag(in_set_2, 90, 60, release=False)
        expect(e.root.locator('[data-stat="set"]')).to_have_text("2")
        expect(e.root.locator('[data-stat="r"]')).not_to_have_text("0.816")
        e.page.mouse.up()
        e.rest()
        assert e.python("w.edits") == {"move": 2}
        assert_exact(e, "2")
