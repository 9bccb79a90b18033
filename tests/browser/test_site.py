"""One site, built from a wheel outside the checkout, then read as files and in Chromium."""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.lessons import REVIEWS

ROOT = Path(__file__).parents[2]
LESSONS = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = tmp_path_factory.mktemp("publish")

    def python(*words, cwd=home, **more):
        command = [sys.executable, *words]
        return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True, **more)

    python("-m", "hatchling", "build", "--target=wheel", f"--directory={home}", cwd=ROOT)
    python("-m", "installer", "--no-compile-bytecode", "--destdir=kit", *home.glob("*.whl"))
    (package,), (script,) = (
        home.glob("kit/**/regression_kit"),
        home.glob("kit/**/bin/regression-kit"),
    )
    words = ["publish", "site", "--repo=https://github.com/OWNER/NAME", "--ref=v1"]
    done = python(script, *words, env=os.environ | {"PYTHONPATH": str(package.parent)})
    return home / "site", done.stderr


@pytest.fixture(scope="module")
def site(built):
    return built[0]


@pytest.fixture(scope="module")
def pages(site):
    return {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}


def test_the_build_has_no_warnings(built):
    assert built[1] == ""


def test_the_contents_list_every_lesson_and_page(site, pages):
    listed = [link["href"] for link in pages[site / "index.html"].select(".sidebar-tree a")]
    assert listed[: len(LESSONS)] == [f"notebooks/{name}.html" for name in LESSONS]
    assert {f"docs/{page.stem}.html" for page in ROOT.glob("docs/*.md")} < set(listed)


def test_every_link_leads_somewhere_and_nothing_loads_from_elsewhere(site, pages):
    for path, page in pages.items():
        for element in page.select("[href], [src]"):
            link = urlsplit(element.get("href", element.get("src")))
            if link.scheme or link.netloc:
                assert element.name == "a", (path, element)
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file() and target.is_relative_to(site), (path, element)
            if link.fragment:
                assert pages[target].find(id=unquote(link.fragment)), (path, element)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_launch_link_pictures_boxes_and_results(site, pages, name):
    article = pages[site / f"notebooks/{name}.html"].article
    cells = nbformat.read(ROOT / f"notebooks/{name}.ipynb", 4).cells
    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]
    launch = f"https://mybinder.org/v2/gh/OWNER/NAME/v1?labpath=notebooks%2F{name}.ipynb"
    assert article.find("a", href=launch)
    about = [each.get("metadata", {}) for cell in cells for each in cell.get("outputs", [])]
    saved = [" ".join(each["image/png"]["alt"].split()) for each in about if "image/png" in each]
    shown = [picture["alt"] for picture in article.select(".cell_output img")]
    assert len(shown) >= tags.count("figure") >= (0 if name in REVIEWS else 1)
    assert all(alt in text for alt, text in zip(saved, shown, strict=True))
    boxes = article.select(".cell_output > div > p > strong")
    blanks = tags.count("exercise") + tags.count("prediction")
    assert [box.text for box in boxes].count("Not yet answered.") == blanks
    assert len(article.select("details > p > strong:-soup-contains('In fact')")) == tags.count(
        "prediction"
    )
    assert len(article.select("table")[-1].select("tbody tr")) == tags.count("exercise")


def test_the_licences_texts_come_through_the_wheel_to_the_site(site, pages):
    links = pages[site / "datasets/LICENSE.html"].select("article a[href$='.txt']")
    shown = {(site / "datasets" / link["href"]).read_bytes() for link in links}
    assert shown == {path.read_bytes() for path in ROOT.glob("datasets/licences/*")} != set()


def test_all_mathematics_is_converted(site, pages):
    assert pages[site / "notebooks/00_start_here.html"].select(".formula msqrt mfrac")
    for path, page in pages.items():
        assert [each.text for each in page.select("math") if "\\" in each.text] == [], path
        assert [each.text for each in page.select("article p") if "$$" in each.text] == [], path


@pytest.fixture
def phone(lab):
    """A narrow page. Any error in it fails the test."""
    with lab.browser.new_page(viewport={"width": 360, "height": 740}) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("requestfailed", lambda request: errors.append(request.url))
        yield page
        assert errors == []


def test_no_page_is_wider_than_a_phone(phone, pages):
    too_wide = []
    for path in pages:
        phone.goto(path.as_uri())
        if phone.evaluate("document.documentElement.scrollWidth") > 360:
            too_wide.append(path.name)
    assert too_wide == []


@pytest.fixture(scope="module")
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("from_disk", [True, False])
def test_a_search_finishes_and_leads_to_the_lesson(phone, site, served, from_disk):
    phone.goto(f"{site.as_uri() if from_disk else served}/index.html")
    for word, outcome in [("xylophone", "did not match any"), ("Anscombe", "Search finished")]:
        phone.locator(".mobile-header .nav-overlay-icon").click()
        phone.locator(".sidebar-search").fill(word)
        with phone.expect_navigation():
            phone.keyboard.press("Enter")
        expect(phone.locator(".search-summary")).to_contain_text(outcome, timeout=30_000)
    phone.wait_for_load_state("networkidle")
    assert (phone.locator("ul.search .context").count() > 0) != from_disk
    phone.locator("ul.search a[href*='07_anscombe']").first.click()
    expect(phone.locator("h1")).to_contain_text("Anscombe")
