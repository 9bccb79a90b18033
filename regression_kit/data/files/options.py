"""What the user has said about a file, and what the reader has to say in return."""

from collections.abc import Container
from dataclasses import dataclass, field


@dataclass
class Options:
    sep: str | None
    decimal: str | None
    header: int | None
    skip: Container[int]
    keep: Container[int]
    dates: str | None
    years_from: int | None
    text: list[str]
    missing: set[str] | None
    exact: bool = False  # `write_table` saved the file, so nothing needs guessing
    notes: list[str] = field(default_factory=list)
