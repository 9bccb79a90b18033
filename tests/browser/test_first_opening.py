"""What a student sees after typing `regression-kit`, before running anything."""

import re

from playwright.sync_api import expect

from tests.browser.lab import HOST, serving
from tests.browser.sitting import COMMAND


def test_the_first_lesson_opens_with_its_pictures_and_needs_no_network(lab, tmp_path):
    with serving([*COMMAND, f"--dir={tmp_path / 'course'}"], tmp_path) as (port, token):
        server = f"http://{HOST}:{port}/"
        page = lab.visit(f"{server}?token={token}")
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_start_here.ipynb"
        expect(page.locator(".jp-RenderedMarkdown h1").first).to_be_visible()
        picture = page.locator(".jp-OutputArea img").first
        expect(picture).to_be_visible()
        expect(picture).to_have_attribute("src", re.compile("^data:image/png"))
        assert page.get_by_text("Jupyter news").count() == 0
        fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        assert [url for url in fetched if not url.startswith(server)] == []
        assert lab.errors(page) == []
        page.close()
