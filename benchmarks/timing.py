"""Timing, test data, and the tables that the benchmarks print."""

import statistics
import time
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

SHAPES = ("even", "skewed", "tied")
# Code that prints its own process's peak memory, on Linux.
PEAK_MB = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1000)"


def sample(n: int, shape: str = "even", seed: int = 2027) -> pd.DataFrame:
    """A wavy trend with noise. Tied x has 20 distinct values."""
    random = np.random.default_rng([seed, n])
    x = {
        "even": random.uniform(0, 10, n),
        "skewed": random.lognormal(0.5, 0.9, n),
        "tied": random.integers(0, 20, n) / 2,
    }[shape]
    return pd.DataFrame({"x": x, "y": 3 + 0.6 * x + np.sin(x) + random.normal(0, 1, n)})


def once(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def seconds(job: Callable[[], object], budget: float = 0.4) -> float:
    """The median over as many runs as fit the budget. Only a slow job's first run counts."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 4 and sum(times) < 3):
        times.append(once(job))
    return statistics.median(times[1:] or times)


def ms(duration: float) -> str:
    return f"{1000 * duration:,.0f}" if duration >= 0.1 else f"{1000 * duration:.3g}"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(columns)
    row(["---"] * len(columns))


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
