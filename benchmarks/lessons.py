"""Each lesson from top to bottom in a new kernel: the time, and the kernel's peak memory."""

from functools import partial

import nbformat

from benchmarks.timing import PEAK_MB, heading, once, row
from regression_kit.course.folder import files_in
from regression_kit.course.running import run_all
from regression_kit.places import NOTEBOOKS


def main(only: str = "") -> None:
    heading("Lessons, with the kernel's start", "lesson", "seconds (limit 15)", "MB (limit 400)")
    for path in sorted(path for path in NOTEBOOKS.glob("*.ipynb") if only in path.name):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MB))
        duration = once(partial(run_all, {path.stem: notebook}, files_in(NOTEBOOKS)))
        row([path.stem, f"{duration:.1f}", notebook.cells[-1].outputs[0].text.strip()])
