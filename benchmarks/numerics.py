"""Each public calculation beside its fastest peer, on the same data in the same run."""

import io
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import process_time
from timeit import timeit
from typing import Any

import numpy as np
import pandas as pd
import seaborn
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib import pyplot
from scipy import stats
from skmisc.loess import loess as skmisc_loess

import regression_kit as rk
from benchmarks.scaling import MILLION
from benchmarks.timing import PEAK_MB, SHAPES, heading, ms, once, row, sample, seconds

SIZES = (30, 1381, 100_000)
CAP = 20  # seconds, after which a peer in R is stopped
Form = dict[str, Any]  # the keywords that name the data: a formula and a table, or x= and y=


def in_r(job: str, table: pd.DataFrame, setting: float = 0) -> float:
    """The setting is the span of lowess, or the number of resamples."""
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(f"{folder}/d.csv", index=False)
        script = Path(__file__).with_name("peers.R")
        command = ["Rscript", str(script), job, f"{folder}/d.csv", str(setting)]
        try:
            return float(subprocess.check_output(command, timeout=CAP))
        except subprocess.TimeoutExpired:
            return CAP


def resamples(n: int, slow: bool = False) -> int:
    return 1000 if n < 10_000 else 10 if slow else 200


def loess_peers(table: pd.DataFrame) -> float:
    def fit() -> None:
        skmisc_loess(table.x, table.y, surface="direct", statistics="approximate").fit()

    return min(in_r("loess", table), seconds(fit))


def ols(table: pd.DataFrame, form: Form) -> Any:
    """statsmodels in the matching form."""
    if "formula" in form:
        return smf.ols("y ~ x", table).fit()
    return sm.OLS(form["y"], sm.add_constant(form["x"])).fit()


def their_prediction(table: pd.DataFrame, form: Form) -> float:
    fit = ols(table, form)
    new = table if "formula" in form else sm.add_constant(form["x"])
    return seconds(lambda: fit.get_prediction(new).summary_frame())


def our_prediction(form: Form) -> float:
    fit = rk.lm(**form)
    return seconds(lambda: fit.predict(form.get("data", form.get("x")), interval="prediction"))


def their_influence(table: pd.DataFrame, form: Form) -> float:
    """The same columns as ours. These refit once for each row, so past 2,000 rows only the
    three that need no refit are timed."""
    fit = ols(table, form)

    def measures() -> object:
        found = fit.get_influence()
        if len(table) <= 2000:
            return found.summary_frame()
        return found.hat_matrix_diag, found.resid_studentized_internal, found.cooks_distance

    return seconds(measures)


def our_influence(form: Form) -> float:
    fits = [rk.lm(**form) for _ in range(8)]  # fresh ones, so that nothing is found cached
    return float(np.median([once(fit.influence) for fit in fits]))


def scipy_bootstrap(table: pd.DataFrame, major: bool) -> float:
    def line(x: np.ndarray, y: np.ndarray, axis: int = -1) -> np.ndarray:
        mean_x, mean_y = x.mean(axis), y.mean(axis)
        dx, dy = x - mean_x[..., None], y - mean_y[..., None]
        sxx, sxy = np.vecdot(dx, dx), np.vecdot(dx, dy)
        half = (np.vecdot(dy, dy) - sxx) / 2 if major else 0
        slope = (half + np.hypot(half, sxy)) / sxy if major else sxy / sxx
        return np.array([mean_y - slope * mean_x, slope])

    data, n = (table.x.to_numpy(), table.y.to_numpy()), len(table)
    settings = {"paired": True, "vectorized": True, "method": "percentile", "rng": 1}
    job = partial(stats.bootstrap, data, line, n_resamples=resamples(n), **settings)
    return min(seconds(partial(job, batch=max(1, cells // n))) for cells in (50_000, 200_000))


def our_bootstrap(estimator: Callable[..., Any], form: Form, slow: bool = False) -> float:
    def job() -> object:
        fit = estimator(**form)
        return rk.bootstrap(fit, resamples=resamples(fit.n, slow), seed=1).confint()

    return seconds(job)


def quantile_regression(table: pd.DataFrame, form: Form) -> float:
    if "formula" in form:
        return seconds(lambda: smf.quantreg("y ~ x", table).fit())
    return seconds(lambda: sm.QuantReg(form["y"], sm.add_constant(form["x"])).fit())


@dataclass
class Job:
    name: str
    peer_name: str
    ours: Callable[[Form], float]
    peer: Callable[[pd.DataFrame, Form], float]
    sizes: tuple[int, ...] = SIZES
    peer_has_forms: bool = False


def lowess(name: str, span: float) -> Job:
    def ours(form: Form) -> float:
        return seconds(lambda: rk.lowess(**form, span=span))

    return Job(name, "R", ours, lambda table, _: in_r("lowess", table, span))


JOBS = [
    lowess("`lowess`", 2 / 3),
    lowess("`lowess`, span 0.2", 0.2),
    Job(
        "`loess`",
        "R or scikit-misc",
        lambda f: seconds(lambda: rk.loess(**f).fitted),
        lambda t, _: loess_peers(t),
        sizes=(30, 1381, 20_000),
    ),
    Job(
        "`lm` to summary",
        "statsmodels",
        lambda f: seconds(lambda: repr(rk.lm(**f))),
        lambda t, f: seconds(lambda: str(ols(t, f).summary())),
        peer_has_forms=True,
    ),
    Job("`predict`", "statsmodels", our_prediction, their_prediction, peer_has_forms=True),
    Job("`influence`", "statsmodels", our_influence, their_influence),
    Job(
        "bootstrap of `lm`",
        "SciPy",
        lambda f: our_bootstrap(rk.lm, f),
        lambda t, _: scipy_bootstrap(t, major=False),
    ),
    Job(
        "bootstrap of `model2`",
        "SciPy",
        lambda f: our_bootstrap(rk.model2, f),
        lambda t, _: scipy_bootstrap(t, major=True),
    ),
    Job(
        "`lad`",
        "QuantReg",
        lambda f: seconds(lambda: rk.lad(**f)),
        quantile_regression,
        peer_has_forms=True,
    ),
    Job(
        "bootstrap of `lad`",
        "`boot.rq`",
        lambda f: our_bootstrap(rk.lad, f, slow=True),
        lambda t, _: in_r("boot.rq", t, resamples(len(t), slow=True)),
    ),
]


def compare(job: Job, n: int) -> None:
    ratios, times = [], []
    for shape in SHAPES:
        table = sample(n, shape)
        arrays = {"x": table.x.to_numpy(), "y": table.y.to_numpy()}
        forms = [arrays, {"formula": "y ~ x", "data": table}]
        ours = [job.ours(form) for form in forms]
        theirs = [job.peer(table, form) for form in forms[: 1 + job.peer_has_forms]]
        capped = "> " if theirs[0] == CAP else ""
        ratios.append(f"{capped}{theirs[0] / ours[0]:.1f} / {theirs[-1] / ours[1]:.1f}")
        times.append(" / ".join(map(ms, ours)))
    row([job.name, job.peer_name, f"{n:,}", *ratios, times[0]])


def pictures() -> None:
    def theirs(table: pd.DataFrame) -> None:
        seaborn.pairplot(table).figure.savefig(io.BytesIO(), format="png")
        pyplot.close("all")

    for n in SIZES:
        tables = [sample(n, shape).join(sample(n, shape, 1), rsuffix="2") for shape in SHAPES]
        ours = [seconds(lambda t=t: rk.pairs(t)._repr_png_()) for t in tables]
        peers = [seconds(lambda t=t: theirs(t)) for t in tables]
        ratios = [f"{peer / own:.1f}" for own, peer in zip(ours, peers, strict=True)]
        row(["`pairs` of 4 columns, to PNG", "seaborn", f"{n:,}", *ratios, ms(ours[0])])


def first_fit() -> None:
    data = "pd.DataFrame({'x': [1, 2, 3, 5, 8, 9, 11, 12], 'y': [2, 1, 4, 4, 7, 9, 8, 13]})"
    programs = (
        f"import regression_kit as rk; print(rk.lm('y ~ x', {data}))",
        f"import statsmodels.formula.api as smf; print(smf.ols('y ~ x', {data}).fit().summary())",
    )
    commands = ([sys.executable, "-c", f"import pandas as pd; {code}"] for code in programs)
    ours, theirs = (
        seconds(lambda c=c: subprocess.run(c, capture_output=True, check=True), 5) for c in commands
    )
    row(["new process to first fit", "statsmodels", 8, f"{theirs / ours:.1f}", "", "", ms(ours)])


def glm() -> None:
    """By formula alone, and by processor time."""

    def times(table: pd.DataFrame, family: Any, formula: str) -> list[float]:
        name = type(family).__name__.lower()
        jobs = (
            lambda: repr(rk.glm(formula, table, family=name)),
            lambda: str(smf.glm(formula, table, family=family).fit().summary()),
        )
        runs = [[timeit(job, timer=process_time, number=1) for job in jobs] for _ in range(7)]
        return list(np.min(runs, axis=0))

    for family, formula in (sm.families.Binomial(), "yes ~ x"), (sm.families.Poisson(), "k ~ x"):
        for n in SIZES:
            tables = [sample(n, shape) for shape in SHAPES]
            tables = [t.assign(yes=1 * (t.y > t.y.median()), k=t.y.abs().round()) for t in tables]
            pairs = [times(table, family, formula) for table in tables]
            ratios = [f"{peer / own:.1f}" for own, peer in pairs]
            name = f"`glm` to summary, {type(family).__name__}"
            row([name, "statsmodels", f"{n:,}", *ratios, ms(pairs[0][0])])
    million = MILLION.replace('rk.lm("y ~', 'rk.glm("I(y > a) ~')
    peak = subprocess.check_output([sys.executable, "-c", f"{million}\n{PEAK_MB}"], text=True)
    print(f"\n`glm` on a million rows and five predictors peaks at {peak.strip()} MB.")


def main(only: str = "") -> None:
    # Once a large array has been freed, the C library keeps its memory for later ones. Without
    # this, whichever side ran first would pay for fresh pages at every step.
    np.ones(4_000_000)
    warnings.simplefilter("ignore")  # the peers warn about ties
    pyplot.switch_backend("agg")
    title = "Numerics: how many times faster than the peer, as `x=, y=` / formula"
    heading(title, "job", "peer", "n", *(f"{shape} x" for shape in SHAPES), "our ms, even x")
    for job in JOBS:
        for n in job.sizes if only in job.name else ():
            compare(job, n)
    for extra in (pictures, first_fit, glm):
        if only in extra.__name__:
            extra()
