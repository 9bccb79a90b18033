"""A student's copy of a course."""

from pathlib import Path

from regression_kit.course.folder import MANIFEST, Report, files_in, read_manifest, write_files
from regression_kit.course.names import SUFFIX, is_lesson, lessons_in
from regression_kit.errors import DataError
from regression_kit.exercises.lesson import FOLDER, lesson_files
from regression_kit.places import NOTEBOOKS


def is_own_course(folder: Path) -> bool:
    return bool(lesson_files(folder)) and not (folder / MANIFEST).exists()


def holds_only_solutions(folder: Path) -> bool:
    return any(folder.glob(f"*{SUFFIX}")) and not lessons_in(folder)


def course_for(folder: Path, given: Path | None) -> Path:
    """The course that a folder is made from: the one given, or as last time, or the kit's own."""
    course = given or Path(read_manifest(folder).get("from", NOTEBOOKS))
    if is_own_course(folder) or folder == course:
        raise DataError(f"{folder} holds a course that someone edits. Choose another folder.")
    if folder.is_relative_to(course):
        raise DataError(f"{folder} is inside the course, so students would get it. Choose another.")
    if not given and not lessons_in(course):
        raise DataError(f"{folder} was made from {course}, which is gone. Give --from again.")
    return course


def remembered(course: Path) -> Path | None:
    """The kit's own course moves whenever the kit is installed afresh."""
    return None if course == NOTEBOOKS else course


def copy_course(folder: Path, course: Path) -> Report:
    if course == NOTEBOOKS:  # The tests keep its notebooks in line with their exercises.
        files = files_in(course)
    else:
        from regression_kit.course.source import students_files  # slow to import

        files = students_files(course)
    return write_files(folder, files, _is_part_of_a_lesson, remembered(course))


def _is_part_of_a_lesson(name: str) -> bool:
    return is_lesson(name) or name.startswith(f"{FOLDER}/")
