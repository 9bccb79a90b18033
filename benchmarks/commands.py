"""Reading files, checking answers, and the commands."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

import regression_kit as rk
from benchmarks.timing import heading, ms, once, row, sample, seconds
from tests.browser.lab import serving
from tests.lessons import NAMES

COMMAND = str(Path(sys.executable).with_name("regression-kit"))


def reading() -> None:
    title = "`read_table`, beside pandas told exactly how the file is written"
    heading(title, "file", "rows", "our ms", "pandas' ms", "ours ÷ pandas")
    for n in (30, 1381, 100_000):
        table = sample(n).round(4).assign(group="pond")
        book = io.BytesIO()
        table.to_excel(book, index=False)
        european = {"sep": ";", "decimal": ","}
        files = {
            "CSV": (table.to_csv(index=False).encode(), pd.read_csv),
            "semicolons": (
                table.to_csv(index=False, **european).encode(),
                partial(pd.read_csv, **european),
            ),
            "workbook": (book.getvalue(), partial(pd.read_excel, engine="calamine")),
        }
        for kind, (content, read) in files.items():
            ours = seconds(partial(rk.read_table, content))
            theirs = seconds(lambda read=read, content=content: read(io.BytesIO(content)))
            row([kind, f"{n:,}", ms(ours), ms(theirs), f"{ours / theirs:.1f}"])


def starting(folder: Path) -> float:
    def until_it_answers() -> None:
        server.__enter__()

    server = serving([COMMAND, "--dir", str(folder / "course")], folder)
    duration = once(until_it_answers)
    server.__exit__(None, None, None)
    return duration


def main(only: str = "") -> None:
    reading()
    heading("Checks and commands", "job", "ms")
    first = max(once(partial(rk.progress, lesson)) for lesson in NAMES)
    row(["the first `check` of a lesson, at worst", ms(first)])
    row(["a later `check`", ms(seconds(lambda: rk.check("start.prediction", 48.5)))])
    row(["`practice`", ms(seconds(lambda: rk.practice("rms", seed="someone")))])
    with tempfile.TemporaryDirectory() as folder:
        row(["`regression-kit`, until JupyterLab answers", ms(starting(Path(folder)))])
        commands = [[name, f"{folder}/{name}"] for name in ("copy", "solutions", "publish", "new")]
        own = f"{folder}/new"
        commands += [["refresh", own], ["copy", f"--from={own}", f"{folder}/students"]]
        for words in (*commands, ["links", "https://github.com/OWNER/REPOSITORY"]):
            run = partial(subprocess.run, [COMMAND, *words], capture_output=True, check=True)
            option = " --from" if "--from" in words[1] else ""
            row([f"`regression-kit {words[0]}{option}`", ms(once(run))])
