import errno
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_kit import DataError
from regression_kit.course.folder import MANIFEST, Report, files_in, write_files

ABC_SHA256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180-2


def test_an_upgrade_updates_only_what_is_untouched(tmp_path):
    write_files(tmp_path, dict.fromkeys(["same", "untouched", "edited", "both", "gone"], b"1"))
    for name in ("edited", "both", "own"):
        (tmp_path / name).write_bytes(b"mine")
    (tmp_path / "gone").unlink()

    upgrade = {"same": b"1", "edited": b"1"}
    upgrade |= dict.fromkeys(["untouched", "both", "gone", "own", "data/new"], b"2")
    assert write_files(tmp_path, upgrade) == Report(
        added=["gone", "data/new"],
        updated=["untouched"],
        behind=["both", "own"],
    )
    assert files_in(tmp_path) == upgrade | dict.fromkeys(["edited", "both", "own"], b"mine")


def test_the_manifest_has_the_documented_form(tmp_path):
    write_files(tmp_path, {"a/b": b"abc"})
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    assert manifest == {"format": 1, "files": {"a/b": ABC_SHA256}}


@pytest.mark.parametrize("damage", [b"", b"\xff\x00{", b"[]", b'{"format": 1, "files": 3}'])
def test_without_a_sound_manifest_nothing_is_replaced(tmp_path, damage):
    write_files(tmp_path, {"a": b"1"})
    (tmp_path / MANIFEST).write_bytes(damage)
    assert write_files(tmp_path, {"a": b"2", "b": b"2"}) == Report(added=["b"], behind=["a"])
    assert files_in(tmp_path) == {"a": b"1", "b": b"2"}


def test_a_manifest_from_a_newer_version_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text('{"format": 2}')
    with pytest.raises(DataError, match="newer"):
        write_files(tmp_path, {"a": b"1"})
    assert files_in(tmp_path) == {}


def test_links_and_folders_in_the_way_are_left_alone(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "folder").mkdir()
    assert write_files(tmp_path, {"link": b"", "folder": b""}).behind == ["link", "folder"]
    assert (tmp_path / "link").is_symlink() and not (tmp_path / "elsewhere").exists()


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    write_files(tmp_path, {"a": b"1"})
    with monkeypatch.context() as patch, pytest.raises(DataError, match="No space left"):
        patch.setattr(Path, "write_bytes", write_half)
        write_files(tmp_path, {"a": b"2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [MANIFEST, "a"]
    assert write_files(tmp_path, {"a": b"2"}).updated == ["a"]


@given(st.lists(st.sampled_from(["edit", "delete", "lose the manifest", "v1", "v2", "v3"])))
def test_no_history_loses_an_edit(steps):
    with tempfile.TemporaryDirectory() as name:
        lesson, edited = Path(name, "lesson"), False
        for step in steps:
            if step == "edit":
                lesson.write_text("mine")
                edited = True
            elif step == "delete":
                lesson.unlink(missing_ok=True)
                edited = False
            elif step == "lose the manifest":
                Path(name, MANIFEST).unlink(missing_ok=True)
            else:
                write_files(Path(name), {"lesson": step.encode()})
                assert (lesson.read_text() == "mine") == edited
