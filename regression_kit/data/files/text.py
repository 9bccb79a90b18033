"""Splits a text file into rows of cells."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from regression_kit.data.files.grid import Cell, Grid, Row, Rows, check_cells
from regression_kit.data.files.numbers import is_number
from regression_kit.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BINARY = re.compile("[\x01-\x08\x0e-\x19]")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'(?<![^\s,;|])"[^"]*+(?:""[^"]*+)*+"')
_TRUE_SEPARATOR = re.compile(r"[;\t|]|(?<!\d),|,(?!\d)")  # not the comma of 1,5


def decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    from charset_normalizer import from_bytes

    if encoding is not None:
        try:
            return content.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise DataError(f"encoding={encoding!r} cannot read this file: {error}.") from None
    # The library ranks encodings by how much the text looks like prose, and tables full of µ, °
    # and € do not. So take the strictest encoding that fits.
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or _BINARY.search(str(match), 0, 4000):
        raise DataError(
            "This is neither a workbook nor text in a usual encoding. Save it as CSV UTF-8, or "
            'name its encoding, such as encoding="cp1251" for Russian or "gbk" for Chinese.'
        )
    if match.encoding == "cp1252":
        notes.append("Read as Western European text. If letters look wrong, give encoding=.")
    return str(match)


def text_grid(text: str, sep: str | None, decimal: str | None) -> Grid:
    # Macs store an accent apart from its letter, so that a name would not equal the same one typed.
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\0", ""))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if told := _SEP_LINE.match(text):
        sep, text = sep or told[1], text[told.end() :]
    sep = sep or _separator(text, decimal)
    if sep == " ":
        text = text.expandtabs()
    lines = text.count("\n") + (not text.endswith("\n"))
    gaps = sum(1 for _ in re.finditer(r"\S +(?=\S)", text)) if sep == " " else text.count(sep)
    check_cells(lines, gaps // lines + 1)
    rows = Rows.of((sep == " " and _aligned_rows(text)) or _separated_rows(text, sep))
    return Grid(rows, sep, like_r=sep in " \t" or text.rstrip().rpartition("\n")[2][:1] == '"')


def _separator(text: str, decimal: str | None) -> str:
    """The most regular of the separators that are not part of a number or a phrase."""
    unquoted = _QUOTED.sub("q", text[:200_000]) if '"' in text else text[:200_000]
    squeezed = (" ".join(filter(None, line.split(" ")))[:400] for line in unquoted.split("\n"))
    lines = list(islice(filter(None, squeezed), 100))
    possible = {sep for sep in ",;\t| " if any(sep in line for line in lines)}
    with_comma = [line for line in lines if "," in line]
    if all(";" in line or "\t" in line for line in with_comma):
        possible.discard(",")
    if decimal == "," and '"' not in text:
        possible.discard(",")
    separated = sum(bool(_TRUE_SEPARATOR.search(line)) for line in lines)
    spaced = sum(" " in line and any(map(is_number, line.split())) for line in lines)
    gapped = sum(len(line.split()) > 1 for line in lines)
    if possible == {" ", "\t"} and _mixes_tabs_and_spaces(lines):
        return " "
    if spaced < max(separated, 1) or separated >= max(2, len(lines) / 2) or gapped < len(lines) / 2:
        possible.discard(" ")
    if not possible:
        return "\t"  # a single column
    return max((sep for sep in "\t;,| " if sep in possible), key=lambda sep: _even(lines, sep))


def _even(lines: list[str], sep: str) -> int:
    """How many lines the separator cuts into the same number of cells."""
    counts = Counter(line.count(sep) for line in lines if sep in line)
    return max(counts.values())


def _mixes_tabs_and_spaces(lines: list[str]) -> bool:
    even = len({len(line.split()) for line in lines}) == 1
    return even and len({line.strip().count("\t") for line in lines}) > 1


def _separated_rows(text: str, sep: str) -> Iterator[tuple[int, Iterable[Cell]]]:
    if sep == " ":
        text = "\n".join(line.strip() for line in text.split("\n"))
    elif '" ' in text:
        padded = rf"({_QUOTED.pattern})(?: +(?={re.escape(sep)}|$))?"
        text = re.sub(padded, r"\1", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            # Two lone quotation marks, as for "ditto", would swallow the lines between them.
            if reader.line_num > line and any(re.match(r"\n.*\d.*$", cell) for cell in cells):
                raise csv.Error
            yield line, map(str.strip, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise DataError(
            f'Line {line} has a quotation mark (") that is not closed at the end of its cell, or '
            f"a cell of over {csv.field_size_limit():,} characters. Correct the line, or, if the "
            f"columns are not separated by {sep!r}, give sep=."
        ) from None


def _aligned_rows(text: str) -> list[Row]:
    """Columns cut at the gaps that run down the page, so cells may be empty or hold spaces.

    The result is empty unless the text is plainly laid out in that way.
    """
    if '"' in text or "  " not in text:
        return []
    lines = [line.rstrip() for line in text.split("\n")]
    table = max((list(run) for filled, run in groupby(lines, bool) if filled), key=len, default=[])
    spans, words = _spans(table), {len(line.split()) for line in table}
    if len(spans) < 2 or (len(words) == 1 and words != {len(spans)}):
        return []
    rows, inside = [], set(table)
    for number, line in enumerate(lines, 1):
        cells = [line[a:b].strip() for a, b in spans] if line in inside else line.split()
        if any(_is_two_cells(cell) for cell in cells if " " in cell):
            return []
        if cells:
            rows.append(Row(number, list(cells)))
    return rows


def _is_two_cells(cell: str) -> bool:
    return "  " in cell or sum(map(is_number, cell.split())) > 1


def _spans(table: list[str]) -> list[tuple[int, int]]:
    """Where each column starts and ends, provided that each stands under its name."""
    heading, body = _ink(table[:1]), _ink(table[1:])

    def is_column(start: int, end: int) -> bool:
        span = (1 << end) - (1 << start)
        return bool(body & span and (heading & span or not spans or start == spans[0][0]))

    spans: list[tuple[int, int]] = []
    for found in re.finditer("1+", f"{heading | body:b}"[::-1]):
        start, end = found.span()
        # A single space inside a name or a label can line up by chance.
        close = spans and start == spans[-1][1] + 1
        if close and not (is_column(*spans[-1]) and is_column(start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans if all(is_column(*span) for span in spans) else []


def _ink(lines: list[str]) -> int:
    """One bit for each position at which any of the lines has something other than a space."""
    bits = 0
    for line in lines:
        bits |= int(re.sub("[^ ]", "1", line).replace(" ", "0")[::-1], 2)
    return bits
