"""Run the lessons and save their outputs: `uv run python -m tools.refresh [NOTEBOOK...]`.

A second run changes nothing. A figure drawn with plain matplotlib has no description of its own,
so give its cell the metadata `"alt": "what the picture shows"`.
"""

import argparse
import sys
from pathlib import Path

import nbformat

from regression_kit.course.running import RunError, as_bytes, run, tidy
from regression_kit.data.bundled import NOTEBOOKS

SIZE_LIMIT = 1_000_000  # bytes


def refresh(path: Path) -> int:
    """Save fresh outputs and return the file's size. On failure the file stays as it was."""
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    tidy(notebook)
    content = as_bytes(notebook)
    if len(content) >= SIZE_LIMIT:
        raise RunError(f"{len(content):,} bytes is too large: keep it under {SIZE_LIMIT:,}.")
    path.write_bytes(content)
    return len(content)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    failed = False
    for path in parser.parse_args(arguments).notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        try:
            print(f"{path.name}: {refresh(path) // 1000} kB")
        except (OSError, RunError) as error:
            print(f"{path.name} was not saved: {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
