"""The `regression-kit` command. Each subcommand is a function, and a few lines in `_parser`."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from regression_kit.course.folder import files_in, write_files
from regression_kit.course.lab import FIRST_LESSON, start_lab
from regression_kit.course.links import listing
from regression_kit.course.names import SUFFIX
from regression_kit.data.bundled import NOTEBOOKS
from regression_kit.errors import DataError

PROGRAM = "regression-kit"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: {message}. See {PROGRAM} --help.\n")


def _copy(arguments: argparse.Namespace) -> None:
    report = write_files(arguments.dir, files_in(NOTEBOOKS))
    print(f"The course is in {arguments.dir}\n{report}", flush=True)


def _open(arguments: argparse.Namespace) -> None:
    editions = sorted(arguments.dir.glob(f"*{SUFFIX}"))
    if editions and not (arguments.dir / FIRST_LESSON).exists():  # the instructor's edition alone
        start_lab(arguments.dir, arguments.others, editions[0].name)
    else:
        _copy(arguments)
        start_lab(arguments.dir, arguments.others)


def _links(arguments: argparse.Namespace) -> None:
    print(listing(arguments.repo, arguments.hub, arguments.ref, arguments.branch, arguments.lesson))


def _solutions(arguments: argparse.Namespace) -> None:
    from regression_kit.course.solutions import write_solutions  # slow to import

    report = write_solutions(arguments.dir, arguments.lesson)
    print(f"The instructor's edition is in {arguments.dir}\n{report}")
    print(f'To open it: {PROGRAM} --dir "{arguments.dir}"')


def _publish(arguments: argparse.Namespace) -> None:
    from regression_kit.course.site import publish  # slow to import

    report, warnings = publish(arguments.dir, arguments.repo, arguments.ref)
    print(f"The site starts at {arguments.dir / 'index.html'}\n{report}")
    if warnings:
        print(warnings, file=sys.stderr)


def _folder(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("the folder's name is empty")
    # Unlike Path.resolve in older Pythons, this leaves a loop of links for the writer to report.
    return Path(os.path.realpath(os.path.expanduser(text)))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=PROGRAM,
        description="A course in regression and correlation. No command overwrites your changes.",
    )
    parser.add_argument("--version", action="version", version=version(PROGRAM))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    command = commands.add_parser(
        "open",
        help="the default: copy the course to ~/regression-course, or to --dir DIR, and open it; "
        "other options, such as --port=8900, go to JupyterLab",
        allow_abbrev=False,
    )
    command.add_argument("--dir", type=_folder, default="~/regression-course", help="your folder")
    command.set_defaults(run=_open)

    command = commands.add_parser("copy", help="copy the course to DIR, without opening it")
    command.add_argument("dir", type=_folder, metavar="DIR")
    command.set_defaults(run=_copy)

    command = commands.add_parser("links", help="print a Binder link, or a hub's, for each lesson")
    command.add_argument("repo", metavar="REPO_URL", help="a public copy of this repository")
    command.add_argument("--hub", metavar="URL", help="your JupyterHub, which has nbgitpuller")
    command.add_argument("--branch", metavar="NAME", help="a branch, for Binder and the hub")
    command.add_argument("--ref", help="a tag or a commit, for Binder only")
    command.add_argument("--lesson", metavar="NAME", help="only this one: 11, loess or 11_loess")
    command.set_defaults(run=_links)

    command = commands.add_parser("solutions", help="write the instructor's edition to DIR")
    command.add_argument("dir", type=_folder, metavar="DIR")
    command.add_argument(
        "--lesson", nargs="+", action="extend", default=[], metavar="NAME", help="only these"
    )
    command.set_defaults(run=_solutions)

    command = commands.add_parser("publish", help="build a website of the course in DIR")
    command.add_argument("dir", type=_folder, metavar="DIR")
    command.add_argument("--repo", metavar="URL", help="a public copy, for links to Binder")
    command.add_argument("--ref", "--branch", default="HEAD", help="its branch or tag")
    command.set_defaults(run=_publish)
    return parser


def main(words: list[str] | None = None) -> None:
    """Run the command line, or `words` in its place."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for letters that the console lacks
    words = sys.argv[1:] if words is None else words
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["open", *words]
    parser = _parser()
    arguments, others = parser.parse_known_args(words)
    if others and (arguments.run is not _open or not others[0].startswith("-")):
        parser.error(f"unexpected argument {others[0]!r}")
    arguments.others = others
    try:
        arguments.run(arguments)
    except DataError as error:
        parser.exit(1, f"{PROGRAM}: {error}\n")
