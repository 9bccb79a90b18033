"""How time and memory grow at ten times the size."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

import regression_kit as rk
from benchmarks.timing import PEAK_MB, heading, ms, row, sample, seconds

Job = Callable[[pd.DataFrame], Any]
# Each ends at ten times the largest size at which the job is compared with a peer.
TO_A_MILLION, TO_200_000 = (10_000, 100_000, 1_000_000), (2000, 20_000, 200_000)


def resampling(estimator: Callable[..., Any], resamples: int) -> Job:
    return lambda table: rk.bootstrap(estimator("y ~ x", table), resamples, seed=1)


JOBS: dict[str, tuple[Job, tuple[int, ...]]] = {
    "`lm`": (lambda t: repr(rk.lm("y ~ x", t)), TO_A_MILLION),
    "`predict`": (lambda t: rk.lm("y ~ x", t).predict(t, interval="prediction"), TO_A_MILLION),
    "`influence`": (lambda t: rk.lm("y ~ x", t).influence(), TO_A_MILLION),
    "Kendall's tau": (lambda t: rk.correlation("y ~ x", t, method="kendall").p, TO_A_MILLION),
    "`lowess`": (lambda t: rk.lowess("y ~ x", t), TO_A_MILLION),
    "`loess`": (lambda t: rk.loess("y ~ x", t).fitted, TO_200_000),
    "`lad`": (lambda t: rk.lad("y ~ x", t), TO_A_MILLION),
    "`curve`": (lambda t: rk.curve("y ~ x", t, shape="exponential"), TO_A_MILLION),
    "`boxcox`": (lambda t: rk.boxcox("I(y + 10) ~ x", t).confint(), TO_A_MILLION),
    "200 resamples of `lm`": (resampling(rk.lm, 200), TO_A_MILLION),
    "200 resamples of `model2`": (resampling(rk.model2, 200), TO_A_MILLION),
    "10 resamples of `lad`": (resampling(rk.lad, 10), TO_A_MILLION),
    "`pairs`": (lambda t: rk.pairs(t)._repr_png_(), TO_A_MILLION),
    "`explore.points`": (lambda t: rk.explore.points("y ~ x", t).close(), TO_200_000),
    "`explore.span`": (lambda t: rk.explore.span("y ~ x", t).close(), TO_200_000),
}
MILLION = """if True:
    import numpy as np, pandas as pd, regression_kit as rk
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(10**6, 6)), columns=list("yabcde"))
    repr(rk.lm("y ~ a + b + c + d + e", table))
"""


def peak_bytes(job: Callable[[], Any]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(name: str, jobs: dict[int, Callable[[], Any]]) -> None:
    times = [seconds(job) for job in jobs.values()]
    peaks = [peak_bytes(job) for job in jobs.values()]
    steps = (f"{v[1] / v[0]:.1f}, {v[2] / v[1]:.1f}" for v in (times, peaks))
    row([name, f"{max(jobs):,}", ms(times[-1]), f"{peaks[-1] / 1e6:.0f}", *steps])


def main(only: str = "") -> None:
    title = "Growth over two steps of ten times the rows (10 is in proportion)"
    heading(title, "job", "largest n", "ms there", "MB there", "time grows", "memory grows")
    for name, (job, sizes) in JOBS.items():
        if only in name:
            growth(name, {n: partial(job, sample(n)) for n in sizes})
    texts = {n: sample(n).round(4).to_csv(index=False) for n in TO_A_MILLION}
    growth("`read_table`", {n: partial(rk.read_table, text) for n, text in texts.items()})
    peak = subprocess.check_output([sys.executable, "-c", f"{MILLION}\n{PEAK_MB}"], text=True)
    print(f"\nA process that fits a million rows and five predictors peaks at {peak.strip()} MB.")
