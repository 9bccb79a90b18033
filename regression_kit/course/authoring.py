"""A course of one's own: starting it, and bringing its notebooks into line with its exercises."""

import os
from collections.abc import Sequence
from pathlib import Path

from regression_kit.course.folder import MANIFEST, files_in, folder_for_copies, put, writing_to
from regression_kit.course.in_use import refuse_if_open
from regression_kit.course.names import lessons_named
from regression_kit.course.notebook import as_bytes
from regression_kit.course.running import run_all
from regression_kit.course.source import files_beside, read_course
from regression_kit.errors import DataError
from regression_kit.places import NOTEBOOKS


def new_course(folder: Path) -> None:
    """The kit's course, with no manifest: that is what marks a student's copy."""
    with writing_to(folder):
        if os.path.lexists(folder) and any(name[0] != "." for name in os.listdir(folder)):
            raise DataError(f"{folder} is not empty. Choose a new folder.")
        for name, content in files_in(NOTEBOOKS).items():
            put(folder / name, content)
        (folder / MANIFEST).unlink(missing_ok=True)


def refresh(folder: Path, wanted: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """Write all the lessons' cells, and run those wanted. Returns the news, and any faults."""
    if (folder / MANIFEST).exists():
        raise DataError(
            f"{folder} is a student's copy, whose answers this would erase. "
            "For a course to edit, use: regression-kit new DIR"
        )
    names = lessons_named(folder, wanted)
    before, course = files_in(folder), read_course(folder)
    beside = files_beside(folder, course)
    # A lesson that is not run still gets its links and its exercises.
    due = [c for c in course if c.name in names or as_bytes(c.notebook) != before[c.file]]
    paths = [folder / chapter.file for chapter in due]
    refuse_if_open(paths)
    faults = run_all({c.file: c.notebook for c in due if c.name in names}, beside)
    refuse_if_open(paths)
    now = files_in(folder)
    faults |= {c.file: "it changed meanwhile" for c in due if now.get(c.file) != before[c.file]}

    saved = [chapter for chapter in due if chapter.file not in faults]
    news, copies = [], folder_for_copies(folder)
    with writing_to(folder):
        for chapter in (each for each in saved if each.news):
            put(folder / copies / chapter.file, before[chapter.file])
            news.append(f"{chapter.file}: {' '.join(chapter.news)} It is in {copies} as it was.")
        for name, content in (beside | {c.file: as_bytes(c.notebook) for c in saved}).items():
            if content != before.get(name):
                put(folder / name, content)
    ran = sum(chapter.name in names for chapter in saved)
    news.append(f"Ran and saved {ran} of {len(course)} lessons.")
    return news, [f"{name} was not saved: {fault}" for name, fault in faults.items()]
