"""Decides which file counts for each student and lesson, and writes the gradebook."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from regression_kit.course.copying import remembered
from regression_kit.course.folder import make_writable, write_files
from regression_kit.course.gradebook.files import files_under
from regression_kit.course.gradebook.page import class_page
from regression_kit.course.gradebook.students import Owner, owners_of
from regression_kit.course.gradebook.work import Syllabus, Work, work_in
from regression_kit.course.source import files_beside, read_course
from regression_kit.data.files.write import write_table
from regression_kit.errors import DataError

COLUMNS = [
    *("student", "lesson", "passed", "of", "tried", "predictions", "sentences"),
    *("id", "late", "file", "note"),
]
MISSING = "No notebook of this lesson was found."

Copies = dict[tuple[str, str], list[tuple[Owner, Work]]]  # by student and lesson, the best first


def write_gradebook(handed_in: Path, out: Path, course: Path) -> str:
    """Returns what the instructor should be told."""
    if not (handed_in.is_dir() or handed_in.is_file()):
        raise DataError(f"There is no folder or zip at {handed_in}.")
    if out == handed_in:
        raise DataError(f"{out} holds what was handed in. Choose another folder to write to.")
    make_writable(out)
    chapters = read_course(course)
    lessons = {chapter.name: Syllabus(chapter) for chapter in chapters}
    given_out = tuple(f"/{name}" for name in files_beside(course, chapters))
    copies = _copies(_works(handed_in, out, lessons, given_out), lessons, handed_in.stem)

    counted: dict[Syllabus, dict[str, Work]] = {each: {} for each in lessons.values()}
    listed = defaultdict(list)
    for (student, lesson), found in copies.items():
        for _, work in found:
            if work.tries:
                counted[lessons[lesson]][student] = work
            for note in work.notes:
                listed[note].append(work.file)
    page = class_page(counted, listed).encode(errors="replace")
    table = _as_csv(pd.DataFrame(_rows(copies, lessons), columns=COLUMNS, dtype=object).fillna(""))
    files = {"gradebook.csv": table, "class.html": page}
    report = write_files(out, files, source=remembered(course))

    lines = ["\n  ".join([note, *names]) for note, names in listed.items()]
    total, all_files = sum(map(len, counted.values())), sum(map(len, copies.values()))
    lines.append(f"Files counted: {total:,} of {all_files:,}. The gradebook is in {out}")
    return "\n".join([*lines, str(report)])


def _works(
    handed_in: Path, out: Path, lessons: Mapping[str, Syllabus], given_out: tuple[str, ...]
) -> list[Work]:
    """The glossary and the like come along when a student zips their whole folder."""
    syllabus_of = {key: syllabus for syllabus in lessons.values() for key in syllabus.blanks}
    works = []
    for file in files_under(handed_in, skip=out):
        if not file.parts:
            raise DataError(f"{handed_in.name} is not a folder, or a zip with files to read.")
        if not "/".join(file.parts).endswith(given_out):
            works.append(work_in(file, syllabus_of))
    if not works:
        raise DataError(f"Nothing has been handed in: {handed_in} has no files to read.")
    return works


def _copies(works: list[Work], lessons: Mapping[str, Syllabus], nobody: str) -> Copies:
    def merit(copy: tuple[Owner, Work]) -> tuple[int, int]:
        work = copy[1]
        passed = lessons[work.lesson].passed(work) if work.tries else 0
        return passed, sum(map(len, work.tries.values()))

    copies: Copies = defaultdict(list)
    owners = owners_of([(work.parts, work.lesson) for work in works], lessons, nobody)
    for owner, work in zip(owners, works, strict=True):
        copies[owner.name, work.lesson].append((owner, work))
    for (_, lesson), found in copies.items():
        found.sort(key=merit, reverse=True)
        owner, best = found[0]
        if best.tries and not owner.is_loose and lesson not in best.parts[-1]:
            best.notes.append(f"Counted, though renamed: its exercises are those of {lesson}.")
        for place, (owner, work) in enumerate(found[1:], start=1):
            if work.tries:
                is_behind = merit(found[place])[0] < merit(found[0])[0]
                why = "passes more" if is_behind else "passes as many, and records no less"
                note = f"It is repeated. {best.file} counted, since it {why}."
                found[place] = owner, replace(work, notes=[note], tries={})
    return dict(sorted(copies.items(), key=lambda item: (item[0][0].casefold(), item[0])))


def _rows(copies: Copies, lessons: Mapping[str, Syllabus]) -> Iterator[dict[str, object]]:
    """Each student has a row for every lesson that anyone has had counted."""
    set_lessons = {lesson for (_, lesson), found in copies.items() if found[0][1].tries}
    # A stray file, such as the instructor's own notes, is nobody's.
    real = {name for (name, lesson), found in copies.items() if lesson or not found[0][0].is_loose}
    for student in dict.fromkeys(name for name, _ in copies):
        for lesson, syllabus in [*lessons.items(), ("", None)]:
            row = {"student": _number_or_text(student), "lesson": lesson}
            row |= {"of": len(syllabus.marked)} if syllabus else {}
            if found := copies.get((student, lesson)):
                yield row | _about_files(found) | _results(found[0][1], syllabus)
            elif lesson in set_lessons and student in real:
                yield row | {"note": MISSING}


def _about_files(found: list[tuple[Owner, Work]]) -> dict[str, object]:
    (owner, best), *others = found
    notes = best.notes + [f"{work.file}: {note}" for _, work in others for note in work.notes]
    late = "late" if owner.is_late else ""
    return {
        "id": _number_or_text(owner.id),
        "late": late,
        "file": best.file,
        "note": " ".join(notes),
    }


def _results(work: Work, syllabus: Syllabus | None) -> dict[str, object]:
    if not (syllabus and work.tries):
        return {}
    return {
        "passed": syllabus.passed(work),
        "tried": sum(key in work.tries for key in syllabus.marked),
        "predictions": sum(bool(work.answers(key)) for key in syllabus.predictions),
        "sentences": " | ".join(
            last for key in syllabus.written for last in work.answers(key)[-1:]
        ),
    }


def _number_or_text(text: str) -> object:
    """An id that a spreadsheet keeps whole as a number needs no apostrophe to guard it."""
    return int(text) if re.fullmatch(r"[1-9][0-9]{0,10}", text) else text


def _as_csv(table: pd.DataFrame) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, path := Path(folder, "table.csv"))
        return path.read_bytes()
