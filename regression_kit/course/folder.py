"""Writes files into someone's folder without losing what they have changed.

The folder's manifest holds the SHA-256 of each file as we gave it, and the folder of any
instructor's course that they came from:
`{"format": 1, "files": {"00_start_here.ipynb": "9f86d081..."}, "from": "/srv/my-course"}`.
A file that still has that hash is untouched.
"""

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regression_kit.course.in_use import refuse_if_open
from regression_kit.course.names import renumbered, subject_of
from regression_kit.data.disk import write_whole
from regression_kit.errors import DataError
from regression_kit.exercises.lesson import FOLDER as EXERCISES

MANIFEST = ".regression-kit.json"
FORMAT = 1
EARLIER = "earlier_versions"


@dataclass
class Report:
    """The names of the files, by what happened to them."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    revised: list[str] = field(default_factory=list)  # updated, though their owner had changed them
    renamed: dict[str, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)  # left alone, though we have another version
    copies: str = field(default="", compare=False)  # the folder that holds the revised as they were

    def __str__(self) -> str:
        lines = [f"Added {_count(self.added)}."] if self.added else []
        lines += [f"Updated {_count(self.updated)}."] if self.updated else []
        lines += (
            [f"Removed {_count(self.removed)}, no longer in the course."] if self.removed else []
        )
        lines += [f"{old} is now {new}." for old, new in self.renamed.items()]
        if begun := [name for name in self.revised if name.endswith(".ipynb")]:
            lines.append(f"Updated {_count(begun)}, and kept all that you typed.")
        if keys := [name for name in self.revised if name not in begun]:
            lines.append(f"Replaced {_count(keys)}, so that the checks agree with the questions.")
        lines += [f"What you had before is in {self.copies}."] if self.revised else []
        lines += [
            f"Left {name} alone. To get the newest version too, rename yours and run this again."
            for name in self.behind
        ]
        return "\n".join(lines) or "Everything is up to date."


def _count(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} files"


def files_in(folder: Path) -> dict[str, bytes]:
    """The contents of a folder by relative name, without hidden files, caches and old copies."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part in ("__pycache__", EARLIER) for part in name.parts)
    }


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    complete: Callable[[str], bool] = lambda name: False,
    source: Path | None = None,
) -> Report:
    """Add the files that are missing, and bring the others up to date.

    `complete` says of which sorts of file these are all. Of those sorts, one that we gave before
    follows its lesson to a new number, or goes with it if it is untouched.
    """
    with writing_to(folder):
        manifest = read_manifest(folder)
        report, given = Report(copies=folder_for_copies(folder)), dict(manifest["files"])
        ours = [name for name in given if complete(name) and (folder / name).is_file()]
        free = [name for name in files if name in ours or not os.path.lexists(folder / name)]
        report.renamed = renumbered(ours, free)
        report.removed = _unused(folder, given, set(ours) - {*files, *report.renamed})
        was = {new: old for old, new in report.renamed.items()}
        contents = {}
        for name, content in files.items():
            old = was.get(name, name)
            if (new := _update(folder / old, name, content, given.get(old), report)) is not None:
                contents[name] = new
            if name not in report.behind:
                given[name] = _hash(content)

        if contents or report.renamed or report.removed:
            refuse_if_open(folder / name for name in {*given, *was} if name.endswith(".ipynb"))
        folder.mkdir(parents=True, exist_ok=True)
        for name in report.revised:
            put(folder / report.copies / name, (folder / was.get(name, name)).read_bytes())
        for old, new_name in report.renamed.items():
            (folder / old).rename(folder / new_name)
        for name, content in contents.items():
            put(folder / name, content)
        for name in report.removed:
            (folder / name).unlink()
        kept = {name: given[name] for name in given.keys() - {*report.removed, *report.renamed}}
        after = manifest | {"files": kept} | ({"from": str(source)} if source else {})
        if after != manifest:
            put(folder / MANIFEST, f"{json.dumps(after, indent=1, sort_keys=True)}\n".encode())
    return report


def _update(path: Path, name: str, ours: bytes, given: str | None, report: Report) -> bytes | None:
    """What a file is to hold, if that is not what it holds."""
    if not os.path.lexists(path):
        report.added.append(name)
        return ours
    # A link or a folder of this name is the owner's doing, like any other change.
    theirs = path.read_bytes() if path.is_file() and not path.is_symlink() else None
    if theirs == ours:
        return None
    if theirs is not None and _hash(theirs) == given:
        report.updated.append(name)
        return ours
    if theirs is not None and name.startswith(f"{EXERCISES}/"):  # a key must follow its question
        report.revised.append(name)
        return ours
    is_news = _hash(ours) != given
    if theirs and name.endswith(".ipynb"):
        from regression_kit.course import merging, notebook  # slow to import

        old, new = notebook.from_bytes(theirs), notebook.from_bytes(ours)
        if old and new:
            is_due = is_news or merging.is_behind(old, new)
            if both := is_due and merging.merged(old, new, report.copies):
                report.revised.append(name)
            return notebook.as_bytes(both) if both else None
    if is_news:
        report.behind.append(name)
    return None


def _unused(folder: Path, given: Mapping[str, str], names: set[str]) -> list[str]:
    """A begun lesson stays, and so do its exercises."""
    begun = [name for name in names if _hash((folder / name).read_bytes()) != given[name]]
    subjects = {subject_of(Path(name).stem) for name in begun}
    return sorted(name for name in names if subject_of(Path(name).stem) not in subjects)


def folder_for_copies(folder: Path) -> str:
    name = f"{EARLIER}/{time.strftime('%Y-%m-%d')}"
    taken = len(list(folder.glob(f"{name}*")))
    while os.path.lexists(folder / (free := f"{name}_{taken + 1}" if taken else name)):
        taken += 1
    return free


def put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


def make_writable(folder: Path) -> None:
    """Make the folder, or refuse it now as `write_files` would after some slow work."""
    write_files(folder, {})
    with writing_to(folder):
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(
            f"Cannot write to {folder} ({error.strerror}). Choose another folder."
        ) from error


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_manifest(folder: Path) -> dict[str, Any]:
    with writing_to(folder):
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
        except (FileNotFoundError, ValueError):
            manifest = None
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise DataError(
                f"A newer regression-kit wrote {folder}. Upgrade, or choose another folder."
            )
        case {"format": 1, "files": dict()}:
            return manifest
    return {"format": FORMAT, "files": {}}  # With no record, no file is known to be untouched.
