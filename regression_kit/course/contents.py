"""What follows from the list of lessons: their numbers, the links, the map and the index."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from regression_kit.course.names import number_of, subject_of
from regression_kit.course.notebook import has_tag
from regression_kit.exercises.lesson import Lesson

LINK = re.compile(r"\[([^][]*)\]\((\.\./notebooks/|notebooks/|)([^/()]+)\.ipynb(#[^()]*|)\)")
NEXT = re.compile(r"^\*\*Next:\*\*.*", re.MULTILINE)
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)


@dataclass
class Chapter:
    """A lesson in its place in a course. `news` tells its author what was done to its cells."""

    name: str
    notebook: NotebookNode
    lesson: Lesson
    news: list[str] = field(default_factory=list)

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def prose(self) -> list[NotebookNode]:
        return [cell for cell in self.notebook.cells if cell.cell_type == "markdown"]

    @property
    def headings(self) -> list[str]:
        return [heading for cell in self.prose for heading in HEADING.findall(cell.source)]

    @property
    def title(self) -> str:
        return next(iter(self.headings), self.name)

    @property
    def link(self) -> str:
        return f"[{self.title}]({quote(self.file)})"


def write_contents(course: Sequence[Chapter]) -> None:
    for chapter in course:
        if (number := number_of(chapter.name)) is not None and chapter.prose:
            first = chapter.prose[0]
            first.source = re.sub(r"\A# \d+\.", f"# {number}.", first.source)
    for place, chapter in enumerate(course):
        following = [each for each in course[place + 1 :] if number_of(each.name) is not None]
        for cell in chapter.prose:
            if has_tag(cell, "map"):
                cell.source = course_map([each for each in course if each is not chapter])
            elif line := NEXT.search(cell.source):
                cell.source = cell.source.replace(line[0], _next(line[0], following)).rstrip()
            cell.source = relinked(cell.source, {each.name: each.name for each in course})


def relinked(markdown: str, files: Mapping[str, str]) -> str:
    """Each link follows its lesson to its place in `files`, or becomes plain text."""
    by_subject = {subject_of(name): name for name in files}

    def link(found: re.Match[str]) -> str:
        label, folder, old, anchor = map(unquote, found.groups())
        new = old if old in files else by_subject.get(subject_of(old))
        if new is None:
            return label
        if number_of(new) is not None:
            label = re.sub(rf"\b{number_of(old)}\b", str(number_of(new)), label, count=1)
        return f"[{label}]({folder}{quote(files[new])}.ipynb{anchor})"

    return LINK.sub(link, markdown)


def _next(line: str, following: Sequence[Chapter]) -> str:
    """A line that leads to the right lesson keeps its own words."""
    if not following:
        return "" if LINK.search(line) else line
    link = LINK.search(line)
    is_right = link and subject_of(unquote(link[3])) == subject_of(following[0].name)
    return line if is_right else f"**Next:** {following[0].link}."


def course_map(course: Sequence[Chapter]) -> str:
    rows = [["★" if each.lesson.core else "", each.link, each.lesson.asks] for each in course]
    return table(["core", "lesson", "its question"], rows)


def topic_index(course: Sequence[Chapter]) -> str:
    parts = ["# Where each topic is taught", "`regression-kit refresh` writes this page."]
    for chapter in course:
        rows = []
        for topic, under in chapter.lesson.topics.items():
            sections = [under] if isinstance(under, str) else under
            if there := [f"*{each}*" for each in sections if each in chapter.headings]:
                rows.append([topic, "; ".join(there)])
        parts += [f"## {chapter.link}", table(["topic", "section"], rows)] if rows else []
    beliefs = [[*pair, each.link] for each in course for pair in each.lesson.beliefs.items()]
    if beliefs:
        parts += ["## Mistaken beliefs", table(["belief", "what confronts it", "where"], beliefs)]
    return "\n\n".join(parts) + "\n"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [headings, [":--"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)
