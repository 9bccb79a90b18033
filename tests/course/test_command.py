import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from regression_kit.course import command, site, solutions
from regression_kit.course.command import main
from regression_kit.course.folder import write_files
from tests.browser.lab import request, serving

ROOT = Path(__file__).parents[2]
FIRST = "00_start_here.ipynb"
WRITERS = [["--dir"], ["copy"], ["solutions", "--lesson=0", "--"], ["publish"]]


def test_copying_again_keeps_a_students_work_and_says_so(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    assert (tmp_path / FIRST).read_bytes() == (ROOT / "notebooks" / FIRST).read_bytes()
    main(["copy", str(tmp_path)])
    assert capsys.readouterr().out.endswith("Everything is up to date.\n")

    (tmp_path / FIRST).write_text("my answers")
    (tmp_path / "LICENSE.md").unlink()
    main(["copy", str(tmp_path)])
    assert (tmp_path / FIRST).read_text() == "my answers"
    assert capsys.readouterr().out.splitlines()[1:] == ["Added LICENSE.md."]


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "regression-course", []),
        (["--port", "8900", "--dir=~/mine", "--debug"], "mine", ["--port", "8900", "--debug"]),
        (["open", "--dir", "~/Größe 1"], "Größe 1", []),
    ],
)
def test_opening_copies_first_and_passes_options_on(tmp_path, monkeypatch, words, folder, options):
    started = []
    monkeypatch.setattr(command, "start_lab", lambda *arguments: started.append(arguments))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    main(words)
    assert started == [(tmp_path / folder, options, FIRST)]
    assert (tmp_path / folder / FIRST).is_file()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["cpoy", "here"], "cpoy"),
        (["copy"], "DIR"),
        (["copy", ""], "empty"),
        (["copy", "my", "course"], "'course'"),
        (["--dir", "my", "course"], "'course'"),
        (["--dir"], "--dir"),
        (["copy", "a_file"], "Cannot write to"),
        (["--dir", "a_file/inside"], "Cannot write to"),
    ],
)
def test_bad_arguments_get_one_line(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a_file").touch()
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code in (1, 2)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert os.listdir(tmp_path) == ["a_file"]


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs special rights")
@pytest.mark.parametrize("folder", ["loop", "loop/inside"])
@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])
def test_a_loop_of_links_gets_one_line(tmp_path, capsys, words, folder):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(SystemExit, match="1"):
        main([*words, str(tmp_path / folder)])
    (line,) = capsys.readouterr().err.splitlines()
    assert f"Cannot write to {tmp_path / folder} ({os.strerror(errno.ELOOP)})" in line


@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])
def test_a_name_that_the_console_cannot_print_is_still_used(tmp_path, monkeypatch, words):
    def write(folder, *_):
        return write_files(folder, {FIRST: b""})

    monkeypatch.setattr(command, "start_lab", lambda *_: None)
    monkeypatch.setattr(solutions, "write_solutions", write)
    monkeypatch.setattr(site, "publish", lambda folder, *_: (write(folder), ""))
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main([*words, str(tmp_path / "é回")])
    console.seek(0)
    assert r"é\u56de" in console.readline()
    assert (tmp_path / "é回" / FIRST).is_file()


def test_a_wheel_installed_elsewhere_serves_the_course_with_its_own_python(tmp_path, monkeypatch):
    def python(*words, cwd=tmp_path):
        return subprocess.check_output([sys.executable, *words], cwd=cwd, text=True)

    python("-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}", cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    python("-m", "installer", "--no-compile-bytecode", f"--destdir={tmp_path / 'site'}", wheel)
    (package,) = tmp_path.glob("site/**/regression_kit")
    (script,) = tmp_path.glob("site/**/bin/regression-kit")
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    found = python("-c", "import regression_kit as rk; print(rk.__path__[0], len(rk.load('cars')))")
    assert found == f"{package} 50\n"
    web = "explore/web"
    assert set(os.listdir(package / web)) == set(os.listdir(ROOT / "regression_kit" / web))

    stranger = tmp_path / "stranger/kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["another-python"], "display_name": "Another"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "stranger"))
    with serving([script, "--dir=course"], tmp_path, cwd=tmp_path) as server:
        served = {file["name"] for file in request(*server, "contents")["content"]}
        kernel = request(*server, "kernelspecs")["kernelspecs"]["python3"]["spec"]
        assert request(server[0], "not-the-token", "contents")["message"] == "Forbidden"
    assert served >= {lesson.name for lesson in ROOT.glob("notebooks/*.ipynb")} | {FIRST}
    assert Path(kernel["argv"][0]).parent == Path(sys.executable).parent
