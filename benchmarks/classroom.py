"""A class on a real JupyterHub: all sign in, get a copy, run a lesson and move points, at once.

`python -m benchmarks classroom 3` runs it with 3 students in place of 30. It needs Linux.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import aiohttp
import numpy as np
import psutil

from benchmarks.hub import PATIENCE, Hub, running_hub
from benchmarks.student import Failure, Student
from benchmarks.timing import heading, ms, row

LESSON = "08_outliers_and_influence"
STUDENTS, MOST_STUDENTS, LECTURE = 30, 60, 300
DRAGS, PAUSE = 20, 1.0  # each student drags a point about every PAUSE seconds
HEADROOM = 1.5
START_WITHIN = 120  # seconds, from the link to the end of the lesson

MOVE = "move points"
STEPS: dict[str, Callable[[Student], Awaitable[None]]] = {
    "sign in and start a server": Student.sign_in,
    "get a copy": Student.get_copy,
    "run the lesson": Student.run_lesson,
    MOVE: lambda student: student.move_points(DRAGS, PAUSE),
}


@dataclass
class Step:
    seconds: list[float] = field(default_factory=list)  # of each student who got through
    failures: list[str] = field(default_factory=list)
    cpu: float = 0  # seconds, of the hub, the proxy and all seats


def main(only: str = "") -> None:
    if only and not (only.isdecimal() and 1 <= int(only) <= MOST_STUDENTS):
        raise SystemExit(f"Give a number of students from 1 to {MOST_STUDENTS}, not {only!r}.")
    with running_hub(int(only or STUDENTS)) as hub:
        steps, students = asyncio.run(_teach(hub))
        _print_steps(steps, len(hub.passwords))
        if failures := [failure for step in steps.values() for failure in step.failures]:
            raise SystemExit("\n".join(failures))  # Figures from part of a class would flatter.
        _print_answers(students)
        _print_size(hub, steps)


async def _teach(hub: Hub) -> tuple[dict[str, Step], list[Student]]:
    """Each step begins for everyone at the same moment. A student who fails one drops out."""
    everyone = [
        Student(name, password, hub.url, hub.repository, LESSON)
        for name, password in hub.passwords.items()
    ]
    steps, present = {name: Step() for name in STEPS}, everyone
    try:
        for name, step in steps.items():
            before = _cpu(hub)
            passed = await asyncio.gather(*(_take(STEPS[name], each, step) for each in present))
            present = [each for each, well in zip(present, passed, strict=True) if well]
            step.cpu = _cpu(hub) - before
    finally:
        await asyncio.gather(*(each.web.close() for each in everyone))
    return steps, present


async def _take(action: Callable[[Student], Awaitable[None]], student: Student, step: Step) -> bool:
    began = time.perf_counter()
    try:
        await asyncio.wait_for(action(student), PATIENCE)
    except (Failure, TimeoutError, aiohttp.ClientError) as error:
        step.failures.append(f"{student.name}: {type(error).__name__}: {error}")
        return False
    step.seconds.append(time.perf_counter() - began)
    return True


def _cpu(hub: Hub) -> float:
    """Seconds so far. The four times are a process's own, and those of its ended children."""
    return sum(sum(each.cpu_times()[:4]) for each in hub.shared() + hub.seats())


def _megabytes(processes: list[psutil.Process], kind: str) -> float:
    return sum(getattr(each.memory_full_info(), kind) for each in processes) / 1e6


def _print_steps(steps: dict[str, Step], count: int) -> None:
    columns = "step", "failures", "median, s", "slowest, s", "CPU a student, s"
    heading(f"{count} students at once, in {LESSON}", *columns)
    for name, step in steps.items():
        times = np.percentile(step.seconds or math.nan, [50, 100])
        row([name, len(step.failures), *(f"{each:.1f}" for each in (*times, step.cpu / count))])


def _print_answers(students: list[Student]) -> None:
    columns = "answer", "count", "median, ms", "95th percentile, ms", "slowest, ms"
    heading("Answer times while everyone drags", *columns)
    for name, times in (
        ("to a grab: the fits for the whole drag", [t for s in students for t in s.grabs]),
        ("to a drop: the exact fit", [t for s in students for t in s.drops]),
    ):
        row([name, len(times), *map(ms, np.percentile(times, [50, 95, 100]))])


def _print_size(hub: Hub, steps: dict[str, Step]) -> None:
    count = len(hub.passwords)
    seat, alone = (_megabytes(hub.seats(), kind) / count for kind in ("pss", "rss"))
    shared = _megabytes(hub.shared(), "pss")
    drag = steps[MOVE].cpu / count / DRAGS
    start = sum(step.cpu for name, step in steps.items() if name != MOVE) / count
    heading("Size", "what", "measured", f"for {LECTURE}, with {HEADROOM - 1:.0%} to spare")
    for what, measured, each, unit in (
        ("a seat's memory, sharing libraries (PSS)", f"{seat:.0f} MB", seat / 1000, "GB"),
        ("a seat's memory, sharing nothing (RSS)", f"{alone:.0f} MB", alone / 1000, "GB"),
        (f"CPU for a drag, one every {PAUSE:g} s", f"{ms(drag)} ms", drag / PAUSE, "cores"),
        (
            f"CPU from the link to the lesson's end, all within {START_WITHIN} s",
            f"{start:.1f} s",
            start / START_WITHIN,
            "cores",
        ),
    ):
        row([what, measured, f"{math.ceil(LECTURE * HEADROOM * each)} {unit}"])
    row(["memory of the hub and its proxy", f"{shared:.0f} MB", "not scaled"])
