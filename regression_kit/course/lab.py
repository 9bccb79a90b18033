"""Starts JupyterLab on the first lesson."""

import os
from pathlib import Path
from urllib.parse import quote

CONFIG = Path(__file__).with_name("config")  # JupyterLab's defaults: no news, a rendered glossary


def start_lab(folder: Path, options: list[str], first: str) -> None:
    """Serve the folder until the student stops the server. `options` are Jupyter's own."""
    from jupyterlab.labapp import LabApp  # Slow to import, and no other command needs it.

    searched = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, searched))
    settings = {
        "ServerApp.root_dir": folder,
        "ServerApp.kernel_spec_manager_class": "regression_kit.course.kernel.OwnPython",
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
        # These three would reach for the network.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    # Jupyter refuses a setting that is given twice, so ours give way.
    given = {option.lstrip("-").partition("=")[0] for option in options}
    defaults = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance([*defaults, *options])
