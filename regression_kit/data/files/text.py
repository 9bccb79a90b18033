"""Bytes as text, and what separates its columns."""

import re
import unicodedata
from collections import Counter
from itertools import compress, groupby

import numpy as np

from regression_kit.data.files.cells import COMMENT
from regression_kit.data.files.grid import MAX_BYTES, SAMPLE, Grid
from regression_kit.data.files.numbers import is_number
from regression_kit.data.files.options import Options
from regression_kit.errors import DataError

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"(?<![^\s,;|]")[^"]*+(?:""[^"]*+)*+"')
_TRUE_SEPARATOR = re.compile(r"[;\t|]|(?<!\d),|,(?!\d)")  # not the comma of 1,5


def decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    from bs4 import UnicodeDammit

    if encoding is not None or not content[3:]:
        try:
            return content.decode("utf-8-sig" if encoding is None else encoding)
        except (LookupError, TypeError, ValueError) as error:
            raise DataError(f"encoding={encoding!r} cannot read this file: {error}.") from None
    # Any bytes are Latin-1, so with that last, the library never has to guess.
    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    text = found.unicode_markup or ""
    if found.original_encoding == "latin-1" or re.search("[\x01-\x08\x0e-\x19]", text[:4000]):
        raise DataError(
            "This is neither a workbook nor text in a usual encoding. Save it as CSV UTF-8, or "
            'name its encoding, such as encoding="cp1251" for Russian or "gbk" for Chinese.'
        )
    if found.original_encoding == "cp1252":
        notes.append("Read as Western European text. If letters look wrong, give encoding=.")
    return text


def text_grid(text: str, how: Options) -> Grid:
    # Macs store an accent apart from its letter, so that a name would not equal the same one typed.
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a"))
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if told := _SEP_LINE.match(text):
        how.sep, text = how.sep or told[1], text[told.end() :]
    how.sep = how.sep or _separator(text[:200_000], how)
    if not how.sep.isascii():  # pandas needs a separator of one byte
        how.sep, text = "\x1f", text.replace(how.sep, "\x1f")
    if how.sep == " ":
        lines = [line.expandtabs().rstrip() for line in text.split("\n")]
        text = "\n".join(lines if '"' in text else _aligned(lines))
    return Grid(text, how)


def _separator(text: str, how: Options) -> str:
    """The one that cuts most lines into the same number of cells, and is not part of a phrase."""
    bare = _QUOTED.sub(lambda found: "q" + "\n" * found[0].count("\n"), text)
    numbered = list(enumerate(bare.split("\n", 2000)[:2000], 1))[max(how.header or 1, 1) - 1 :]
    lines = [line for at, line in numbered if line.strip() and at not in how.skip]
    # Of a long block of comments, only the last can be the names.
    first = next((at for at, line in enumerate(lines) if not COMMENT.match(line)), 0)
    lines = [re.sub("  +", " ", line).strip(" ") for line in lines[max(first - 1, 0) :][:SAMPLE]]
    votes = {sep: _most_alike(lines, sep) for sep in "\t;,| "}
    is_decimal = how.decimal == "," and '"' not in text
    if is_decimal or all(";" in line or "\t" in line for line in lines if "," in line):
        del votes[","]
    spaced = [line.split() for line in lines if len(line.split()) > 1]
    has_numbers = any(is_number(word) for words in spaced for word in words[:50])
    separated = sum(bool(_TRUE_SEPARATOR.search(line)) for line in lines)
    is_phrases = 2 * len(spaced) < len(lines) or not has_numbers
    if is_phrases or (2 * separated > len(lines) and votes[" "] < len(lines)):
        del votes[" "]
    return max(votes, key=votes.__getitem__)


def _most_alike(lines: list[str], sep: str) -> int:
    widths = Counter(len(line.split(None if sep == " " else sep)) for line in lines)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _aligned(lines: list[str]) -> list[str]:
    """Where gaps run down the page between columns, quotes the cells that are empty or phrases."""
    runs = groupby(lines, lambda line: bool(line) and not COMMENT.match(line))
    table = max((list(run) for filled, run in runs if filled), key=len, default=[""])
    if not any("  " in line for line in table) or max(map(len, table)) * len(table) > MAX_BYTES:
        return lines
    is_ink = np.array(table)[:, None].view(np.uint32) > ord(" ")
    # At each place there is ink in the names (n), in the data (d), in both (b) or in neither.
    ink = "".join(" ndb"[kind] for kind in is_ink[0] + 2 * is_ink[1:].any(axis=0))
    # A single space inside a name or a label can line up by chance. Row names need no name.
    spans = [found.span() for found in re.finditer(r"(?:n+ )*+\S+(?: (?:n+|d+)(?!\S))*+", ink)]
    kinds = [set(ink[a:b]) - {" "} for a, b in spans]
    if len(spans) < 2 or {"n"} in kinds or {"d"} in kinds[1:]:
        return lines
    edges = np.add.reduceat(np.diff(is_ink, prepend=False, append=False), [a for a, _ in spans], 1)
    odd = compress(table, (edges != 2).any(axis=1))  # a cell of one word has two edges
    cut = {line: [line[a:b].strip() for a, b in spans] for line in odd}
    phrases = {cell for cells in cut.values() for cell in cells if " " in cell}
    if any("  " in cell or sum(map(is_number, cell.split())) > 1 for cell in phrases):
        return lines
    return ['"' + '" "'.join(cut[line]) + '"' if line in cut else line for line in lines]
