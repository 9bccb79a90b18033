"""What the user has said about a file, and what the reader has to say in return."""

from collections.abc import Container
from dataclasses import dataclass, field


@dataclass
class Options:
    sep: str  # empty until it is known
    decimal: str | None
    header: int | None
    skip: Container[int]
    keep: Container[int]
    dates: str | None
    years_from: int | None
    text: list[str]
    missing: set[str] | None
    exact: bool = False  # `write_table` saved the file, so nothing needs guessing
    marks: dict[str, str] = field(default_factory=dict)  # for a decimal mark, a cell that proves it
    units: dict[str, str] = field(default_factory=dict)  # a column's % or currency sign
    notes: list[str] = field(default_factory=list)
