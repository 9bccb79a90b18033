"""The website: the manual and the lessons as they were saved, built by Sphinx. Nothing is run."""

import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import nbformat

from regression_kit.course.folder import Report, files_in, make_writable, write_files
from regression_kit.course.links import binder_link
from regression_kit.course.names import lessons_named
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.errors import DataError

SOURCE = NOTEBOOKS.parent
CONFIG = Path(__file__).with_name("website")
EXTRA = ("furo", "latex2mathml", "myst_nb", "sphinx")
LICENCES = {"notebooks": "Licence of the lessons", "datasets": "Licences of the data"}
HOME_LINK = re.compile(r"(?<=\]\(\.\./)README\.md")
TABLED_PAGE = re.compile(r"^\|.*?\]\((docs/[^)#]+)\.md", re.MULTILINE)
STILL = "This page is a still copy. To drag the figures and do the exercises,"


def publish(folder: Path, repo_url: str | None = None, ref: str = "HEAD") -> tuple[Report, str]:
    """Write the site. Also returns Sphinx's warnings, such as of a link that leads nowhere."""
    launches = {
        name: None if repo_url is None else binder_link(repo_url, name, ref)
        for name in lessons_named()
    }
    if not all(map(find_spec, EXTRA)):
        raise DataError(
            "The website needs the extra named site. In a copy of the repository, use "
            'uv run --extra site regression-kit publish DIR, or first pip install ".[site]".'
        )
    make_writable(folder)
    with tempfile.TemporaryDirectory() as scratch:
        pages, html = Path(scratch, "pages").resolve(), Path(scratch, "html")
        _gather(pages, launches)
        command = [sys.executable, "-m", "sphinx", "-q", "--no-color", "-c", CONFIG, pages, html]
        built = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        warnings = built.stderr.replace(str(pages), ".").strip()
        if built.returncode:
            raise DataError(f"Sphinx could not build the site:\n{warnings}")
        # Without .nojekyll, GitHub Pages leaves out the folders whose names begin with "_".
        return write_files(folder, files_in(html) | {".nojekyll": b""}), warnings


def _gather(pages: Path, launches: dict[str, str | None]) -> None:
    """Lay out the pages as the repository does, so that the links between them hold."""
    for name in ("docs", "notebooks", "datasets"):
        write_files(pages / name, files_in(SOURCE / name))
    for page in pages.rglob("*.md"):
        page.write_text(HOME_LINK.sub("index.md", page.read_text("utf-8")), "utf-8")
    for name, launch in launches.items():
        _prepare_lesson(pages / "notebooks" / f"{name}.ipynb", launch)
    for folder, title in LICENCES.items():
        page = pages / folder / "LICENSE.md"
        page.write_text(f"# {title}\n\n{page.read_text('utf-8')}", "utf-8")
    readme = (SOURCE / "README.md").read_text("utf-8")
    extras = sorted({page.stem for page in pages.glob("notebooks/*.md")} - {"LICENSE"})
    contents = {
        "Lessons": [f"notebooks/{name}" for name in [*launches, *extras]],
        "Manual": _manual(readme, pages),
        "Licences": [f"{folder}/LICENSE" for folder in LICENCES],
    }
    trees = [
        "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *names, "```"])
        for caption, names in contents.items()
    ]
    (pages / "index.md").write_text("\n\n".join([readme, *trees]), "utf-8")


def _manual(readme: str, pages: Path) -> list[str]:
    """The pages in the order of the README's table, and then any that it leaves out."""
    found = sorted(f"docs/{page.stem}" for page in pages.glob("docs/*.md"))
    return [name for name in dict.fromkeys([*TABLED_PAGE.findall(readme), *found]) if name in found]


def _prepare_lesson(path: Path, launch: str | None) -> None:
    lesson = nbformat.read(path, as_version=4)
    for cell in lesson.cells:
        # MyST-NB looks for a picture's description on its cell, and Jupyter on the picture.
        pictures = [each.get("metadata", {}).get("image/png") for each in cell.get("outputs", [])]
        if alt := " ".join(picture.get("alt", "") for picture in pictures if picture):
            cell.metadata.mystnb = {"image": {"alt": " ".join(alt.split())}}
    install = "[install the course](../docs/install.md)"
    way = f"**[launch this lesson on Binder]({launch})**, or {install}" if launch else install
    title, _, opening = lesson.cells[0].source.partition("\n")
    lesson.cells[0].source = f"{title}\n\n```{{note}}\n{STILL} {way}.\n```\n{opening}"
    nbformat.write(lesson, path)
