"""The website: the manual and the lessons as they were saved, built by Sphinx. Nothing is run."""

import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from regression_kit.course.contents import Chapter, course_map
from regression_kit.course.copying import remembered
from regression_kit.course.folder import Report, files_in, make_writable, put, write_files
from regression_kit.course.links import binder_link
from regression_kit.course.names import lessons_named
from regression_kit.course.notebook import as_bytes
from regression_kit.course.source import files_beside, read_course, with_links
from regression_kit.errors import DataError
from regression_kit.places import NOTEBOOKS, ROOT

CONFIG = Path(__file__).with_name("website")
EXTRA = ("furo", "myst_nb", "sphinx")
LICENCES = {
    "notebooks/LICENSE.md": "Licence of the lessons",
    "datasets/LICENSE.md": "Licences of the data",
}
HOME_LINK = re.compile(rb"(?<=\]\(\.\./)README\.md")
TABLED_PAGE = re.compile(r"^\|.*?\]\((docs/[^)#]+\.md)", re.MULTILINE)
STILL = "This page is a still copy. To drag the figures and do the exercises,"


def publish(
    folder: Path, course: Path, repo_url: str | None = None, ref: str = "HEAD"
) -> tuple[Report, str]:
    """Write the site. Also returns Sphinx's warnings, such as of a link that leads nowhere."""
    launches = {
        name: None if repo_url is None else binder_link(repo_url, name, ref)
        for name in lessons_named(course)
    }
    if not all(map(find_spec, EXTRA)):
        raise DataError(
            "The website needs the extra named site. In a copy of the repository, use "
            'uv run --extra site regression-kit publish DIR, or first pip install ".[site]".'
        )
    make_writable(folder)
    with tempfile.TemporaryDirectory() as scratch:
        pages, html = Path(scratch, "pages").resolve(), Path(scratch, "html")
        for name, content in _pages(course, launches).items():
            put(pages / name, content)
        command = [sys.executable, "-m", "sphinx", "-q", "--no-color", "-c", CONFIG, pages, html]
        built = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        warnings = built.stderr.replace(str(pages), ".").strip()
        if built.returncode:
            raise DataError(f"Sphinx could not build the site:\n{warnings}")
        # Without .nojekyll, GitHub Pages leaves out the folders whose names begin with "_".
        files = files_in(html) | {".nojekyll": b""}
    return write_files(
        folder, files, lambda name: name.endswith(".html"), remembered(course)
    ), warnings


def _pages(course: Path, launches: dict[str, str | None]) -> dict[str, bytes]:
    """Laid out as the repository is, so that the links between them hold."""
    chapters = read_course(course)
    readme = (ROOT / "README.md").read_text("utf-8")
    beside = files_beside(course, chapters)
    folders = {"docs": files_in(ROOT / "docs"), "datasets": files_in(ROOT / "datasets")}
    folders["notebooks"] = {n: c for n, c in beside.items() if not n.endswith((".py", ".ipynb"))}
    pages = {
        f"{top}/{n}": content for top, files in folders.items() for n, content in files.items()
    }
    for name in (name for name in pages if name.endswith(".md")):
        pages[name] = HOME_LINK.sub(b"index.md", pages[name])
    for name, title in LICENCES.items():
        pages[name] = f"# {title}\n\n".encode() + pages.get(name, b"")
    extras = [name for name in pages if re.fullmatch(r"notebooks/.*\.md", name)]
    contents = {
        "Lessons": [f"notebooks/{each.file}" for each in chapters]
        + [name for name in extras if name not in LICENCES],
        "Manual": _manual(readme, [name for name in pages if re.fullmatch(r"docs/.*\.md", name)]),
        "Licences": list(LICENCES),
    }
    trees = [
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *names, "```"])
        for caption, names in contents.items()
    ]
    # The kit's README describes the kit's course, so another course has its map at the door.
    own_map = "# The course\n\n" + re.sub(
        r"\]\((?=\S+\.ipynb)", "](notebooks/", course_map(chapters)
    )
    pages["index.md"] = "\n\n".join([readme if course == NOTEBOOKS else own_map, *trees]).encode()
    lessons = {f"notebooks/{each.file}": _still(each, launches[each.name]) for each in chapters}
    return with_links(pages, {name: name for name in launches}) | lessons


def _manual(readme: str, found: list[str]) -> list[str]:
    """The pages in the order of the README's table, and then any that it leaves out."""
    return [name for name in dict.fromkeys([*TABLED_PAGE.findall(readme), *found]) if name in found]


def _still(chapter: Chapter, launch: str | None) -> bytes:
    for cell in chapter.notebook.cells:
        # MyST-NB looks for a picture's description on its cell, and Jupyter on the picture.
        pictures = [each.get("metadata", {}).get("image/png") for each in cell.get("outputs", [])]
        if alt := " ".join(picture.get("alt", "") for picture in pictures if picture):
            cell.metadata.mystnb = {"image": {"alt": " ".join(alt.split())}}
    install = "[install the course](../docs/install.md)"
    way = f"**[launch this lesson on Binder]({launch})**, or {install}" if launch else install
    for first in chapter.prose[:1]:
        title, _, opening = first.source.partition("\n")
        first.source = f"{title}\n\n```{{note}}\n{STILL} {way}.\n```\n{opening}"
    return as_bytes(chapter.notebook)
