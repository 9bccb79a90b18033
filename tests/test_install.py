"""Every documented way to install works from wheels alone. These tests ask the package index."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import nbformat
import pytest
from packaging.specifiers import SpecifierSet

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{k}" for k in range(8, 30)))
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
]
TARGETS = [(platform, python) for platform in PLATFORMS for python in PYTHONS]
TARGETS += [("aarch64-pc-windows-msvc", "3.14")]  # as docs/install.md advises there


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {what}.")


def uv(*words, cwd, check=True):
    if not shutil.which("uv"):
        lacking("`uv` on PATH")
    # These would point uv at the environment that the tests are running in.
    ours = ("UV_PROJECT_ENVIRONMENT", "UV_NO_SYNC", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    done = subprocess.run(["uv", *words], cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stderr
    return done


@pytest.fixture(scope="module", params=["uv run", "pip"])
def chosen(request, tmp_path_factory):
    """A folder whose pylock.toml has the versions that this installer takes, on every platform."""
    folder = tmp_path_factory.mktemp("project")
    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    if request.param == "pip":  # Like `uv tool install`, it takes the newest, wheels or no wheels.
        text, found = re.subn(r"(?s)required-environments = \[.*?\]", "", text)
        assert found
    (folder / "pyproject.toml").write_text(text, encoding="utf-8")
    uv("export", "--all-extras", "--no-emit-project", "--output-file=pylock.toml", cwd=folder)
    return folder


@pytest.mark.parametrize(("platform", "python"), TARGETS)
def test_what_an_installer_chooses_has_wheels(chosen, platform, python):
    target = [f"--python-platform={platform}", f"--python-version={python}", "--target=unused"]
    plan = uv("pip", "sync", "--dry-run", "--only-binary=:all:", *target, "pylock.toml", cwd=chosen)
    assert "+ jupyterlab==" in plan.stderr


@pytest.mark.parametrize("python", [PYTHONS[0], PYTHONS[-1]])
def test_a_lesson_runs_on_the_oldest_and_the_newest_python(python, tmp_path):
    if uv("python", "find", "--no-project", python, cwd=tmp_path, check=False).returncode:
        lacking(f"Python {python}: `uv python install {python}`")
    uv("build", "--wheel", f"--out-dir={tmp_path}", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["tool", "run", "--isolated", "--no-build", f"--python={python}", f"--from={wheel}"]
    uv(*install, "regression-kit", "solutions", "out", "--lesson=0", cwd=tmp_path)
    lesson = nbformat.read(tmp_path / "out/00_start_here_solutions.ipynb", as_version=4)
    assert "9 of 9 exercises passed" in lesson.cells[-1].outputs[0].data["text/plain"]
