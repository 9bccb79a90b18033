import os
import shutil

import pytest

from tests.browser.lab import running_lab


@pytest.fixture(scope="session")
def lab():
    """One JupyterLab and one Chromium for all the browser tests."""
    if not shutil.which("chromium"):
        reason = "The browser tests need `chromium` on PATH (Debian: apt install chromium)."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_lab() as running:
        yield running
