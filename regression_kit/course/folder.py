"""Writes files into someone's folder without overwriting what they have changed.

The folder's manifest holds the SHA-256 of each file as we wrote it:
`{"format": 1, "files": {"00_start_here.ipynb": "9f86d081..."}}`.
A file that still has that hash is untouched, and only such a file is ever replaced.
"""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from regression_kit.data.disk import write_whole
from regression_kit.errors import DataError

MANIFEST = ".regression-kit.json"
FORMAT = 1


@dataclass
class Report:
    """The names of the files, by what happened to them."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # left alone
    behind: list[str] = field(default_factory=list)  # left alone, though we have another version

    def __str__(self) -> str:
        lines = [f"Added {_count(self.added)}."] if self.added else []
        lines += [f"Updated {name}, which you had not changed." for name in self.updated]
        lines += [f"Left {name} alone: you have worked in it." for name in self.changed]
        lines += [
            f"Left {name} alone. To get the newest version too, rename yours and run this again."
            for name in self.behind
        ]
        return "\n".join(lines) or "Everything is up to date."


def _count(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} files"


def files_in(folder: Path) -> dict[str, bytes]:
    """The contents of a folder by relative name, without hidden files such as checkpoints."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") for part in name.parts)
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> Report:
    """Add the files that are missing, update the untouched ones, and leave the rest alone."""
    with _writing_to(folder):
        return _write_files(folder, files)


def make_writable(folder: Path) -> None:
    """Make the folder, or refuse it now as `write_files` would after some slow work."""
    with _writing_to(folder):
        _write_files(folder, {})
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(
            f"Cannot write to {folder} ({error.strerror}). Choose another folder."
        ) from error


def _write_files(folder: Path, files: Mapping[str, bytes]) -> Report:
    # Reading comes first, since of a loop of links mkdir would say only "File exists".
    before = _read_manifest(folder / MANIFEST)
    folder.mkdir(parents=True, exist_ok=True)
    hashes, report = dict(before), Report()
    for name, content in files.items():
        path, ours = folder / name, _hash(content)
        # A link or a folder of this name is the owner's doing, like any other change.
        theirs = _hash(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""
        if theirs != ours:
            exists = os.path.lexists(path)
            if exists and theirs != before.get(name):
                (report.changed if before.get(name) == ours else report.behind).append(name)
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            (report.updated if exists else report.added).append(name)
        hashes[name] = ours
    if hashes != before:
        manifest = json.dumps({"format": FORMAT, "files": hashes}, indent=1, sort_keys=True)
        write_whole(folder / MANIFEST, f"{manifest}\n".encode())
    return report


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        manifest = None
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise DataError(
                f"A newer regression-kit wrote {path.parent}. Upgrade, or choose another folder."
            )
        case {"format": 1, "files": dict(hashes)}:
            return hashes
    return {}  # With no record, nothing is known to be untouched, so nothing is replaced.
