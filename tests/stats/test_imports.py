import subprocess
import sys

import pytest

PROGRAM = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib"]))
import regression_kit.models.notes, regression_kit.stats as stats
for module in pkgutil.walk_packages(stats.__path__, "regression_kit.stats."):
    print(importlib.import_module(module.name).__name__)
"""


@pytest.mark.slow
def test_every_module_imports_with_numpy_alone():
    loaded = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split()
    assert {"regression_kit.stats.smooth", "regression_kit.stats.fast.growth"} <= set(loaded)
