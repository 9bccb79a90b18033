"""What all the tests share. pyproject.toml says which are collected."""

import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from nbval.plugin import IPyNbCell
from xdist.scheduler import LoadScopeScheduling

import regression_kit as rk

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# The tests share the cores among themselves, so the processes that they start take one each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# uv installs no bytecode, so with this set each of a hundred kernels would compile pandas afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

collect_ignore = ["notebooks/exercises"]  # tests/exercises runs these as the checker does


def pytest_collection_modifyitems(items):
    for item in items:
        if isinstance(item, IPyNbCell) or item.path.parent.name in ("browser", "benchmarks"):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def example_names():
    """What the examples in docstrings and docs may use without importing it."""
    return {"np": np, "pd": pd, "rk": rk}


@pytest.fixture(autouse=True)
def _prepare_doctest(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace").update(
            request.getfixturevalue("example_names")
        )
        # Examples may write files.
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """nbval ignores pictures, so look for them in its run, instead of running each lesson twice."""
    yield
    if isinstance(item, IPyNbCell) and "figure" in item.cell.metadata.get("tags", []):
        pictures = [output for output in item.test_outputs if "image/png" in output.get("data", {})]
        if not pictures:
            item.raise_cell_error("This cell is tagged `figure` but showed no picture.")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """A file's tests stay in one process, to share its set-up. Each deck is a job apart."""

    class Scheduler(LoadScopeScheduling):
        def _split_scope(self, nodeid):
            return nodeid if "test_every_slide_fits" in nodeid else super()._split_scope(nodeid)

    return Scheduler(config, log)
