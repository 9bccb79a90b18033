"""A file's lines. We split those at each end and any odd ones, and leave the rest to pandas."""

import csv
import re
from functools import partial

import numpy as np

from regression_kit.data.files.cells import REMARK, RULE, SUMMARY
from regression_kit.data.files.options import Options
from regression_kit.errors import DataError

MAX_BYTES = 100_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 16_384  # as in Excel
SAMPLE = 200  # plain lines from each end


class Row:
    def __init__(self, line: int, cells: list[str], text: str, apart: bool = False) -> None:
        self.line = line  # counted from 1, as an editor or a spreadsheet shows it
        self.end = line + text.count("\n")
        self.text, self.apart = text, apart  # apart, if the line above is empty
        self.cells = [cell.strip() for cell in cells]
        self.filled = {at: cell for at, cell in enumerate(self.cells) if cell}
        self.label = next(iter(self.filled.values()), "")
        self.is_remark = bool(REMARK.match(self.label))
        self.is_rule = all(map(RULE.fullmatch, self.filled.values()))

    def __str__(self) -> str:
        text = " | ".join(self.cells).strip(" |")
        return f"{self.line} ({text[:60]!r}{'...' if len(text) > 60 else ''})"


class Grid:
    def __init__(self, text: str, how: Options) -> None:
        text = "\n" + text.rstrip("\n") + "\n"  # so that line 1 is at place 1
        plain = _plain(text, how.sep)
        self.text = np.fromiter(text.split("\n"), object, len(plain))
        filled = self.text.astype(bool)
        plain &= filled
        plain[: how.header or 0] = False
        if how.skip:
            plain &= [line not in how.skip for line in range(len(plain))]
        places = np.flatnonzero(plain)
        plain[places[:SAMPLE]] = plain[places[-SAMPLE:]] = False
        self.rows: list[Row] = []
        row = Row(0, [], "")
        for line in np.flatnonzero(filled & ~plain).tolist():
            if line > row.end:
                apart = not (row.filled if line == row.end + 1 else filled[line - 1])
                row = Row(line, self._split(line, how), self.text[line], apart)
                self.rows += [row] if row.filled and line not in how.skip else []
                plain[line : row.end + 1] = False  # the further lines of a cell
        self.unsplit = np.flatnonzero(plain)

    def _split(self, line: int, how: Options) -> list[str]:
        """A cell in quotation marks may run on over further lines, which then join this one."""
        split = partial(csv.reader, delimiter=how.sep, skipinitialspace=True)
        try:
            cells = next(split([f"{self.text[line]}\n"]))
            if cells and cells[-1].endswith("\n"):
                if self.text[line].startswith("#"):  # a comment ends with its line
                    self.text[line] = self.text[line].replace('"', "")
                cells = next(split((f"{each}\n" for each in self.text[line:]), strict=True))
                # Two lone quotation marks, as for "ditto", would swallow the lines between them.
                if any(re.match(r"\n(?=.*\d).*$", cell) for cell in cells):
                    raise csv.Error
                end = line + "".join(cells).count("\n") + 1
                self.text[line] = "\n".join(self.text[line:end])
            return cells
        except csv.Error:
            if line in how.skip:
                return []
            raise DataError(
                f'Line {line} has a quotation mark (") that is not closed at the end of its cell, '
                f"or a cell of over {csv.field_size_limit():,} characters. Correct the line, or, "
                f"if the columns are not separated by {how.sep!r}, give sep=."
            ) from None


def _plain(text: str, sep: str) -> np.ndarray:
    """The lines that have the usual number of cells, and start like data."""
    content = text.encode(errors="replace")
    if sep == " ":
        content = b"\n".join(b" ".join(line.split()) for line in content.split(b"\n"))
    edge = rb"[\n%s]" % re.escape(sep.encode())
    content = re.sub(rb'"(?<=%s")[^"\n]*+"(?=%s)' % (edge, edge), b"", content)  # quoted cells
    others = bytes(set(range(256)) - set(f'{sep}"\n'.encode()))
    marks = np.frombuffer(content.translate(None, others), np.uint8)
    count = text.count("\n") - 1
    check_cells(count, len(marks) // count)
    ends = np.flatnonzero(marks == ord("\n"))
    widths = np.diff(ends, prepend=-1)
    plain = widths == np.bincount(widths).argmax()
    plain[ends.searchsorted(np.flatnonzero(marks == ord('"')))] = False
    words = rf"{REMARK.pattern}|{RULE.pattern}|(?:{SUMMARY.pattern})(?![a-z])"
    text, line, place = text.lower(), 0, 0
    for odd in re.finditer(rf'\n(?!-?\d|\n)[ \t\xa0"{re.escape(sep)}]*+(?=\n|{words})', text):
        line, place = line + text.count("\n", place, odd.end()), odd.end()
        plain[line] = False
    return plain


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS or columns > MAX_COLUMNS:
        raise DataError(
            f"The table has about {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells in {MAX_COLUMNS:,} columns. Save only the part that you need, "
            "with no far-off stray cells (in a spreadsheet, Ctrl+End finds the last)."
        )


def name_lines(rows: list[Row]) -> str:
    return f"{rows[0]} and {len(rows) - 1:,} more" if len(rows) > 1 else str(rows[0])


def ways_out(rows: list[Row]) -> tuple[str, str]:
    lines = [row.line for row in rows]
    return (f"skip={lines}", f"keep={lines}") if len(lines) <= 20 else ("skip=", 'keep="all"')
