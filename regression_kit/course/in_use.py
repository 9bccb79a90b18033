"""Asks this user's running Jupyter servers which notebooks they have open."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from regression_kit.errors import DataError

PATIENCE = 5  # seconds


class InUse(DataError):
    """JupyterLab would save an open notebook's old cells over the new ones."""


def refuse_if_open(notebooks: Iterable[Path]) -> None:
    if not (paths := sorted(path.resolve() for path in notebooks if path.exists())):
        return
    from jupyter_server.serverapp import list_running_servers  # slow to import

    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        served = [path for path in paths if path.is_relative_to(root)]
        if served and (names := [path.name for path in _open_in(server, root, served)]):
            raise InUse(
                f"Nothing was changed, since JupyterLab has {', '.join(names)} open. Save, choose "
                "File > Close and Shut Down Notebook or stop JupyterLab, and run this again."
            )


def _open_in(server: dict[str, Any], root: Path, paths: list[Path]) -> list[Path]:
    """An open notebook has a kernel, or at least a tab in JupyterLab's saved layout."""
    try:
        sessions = _ask(server, "api/sessions")
        layout = _ask(server, "lab/api/workspaces/default")["data"]
    except (OSError, ValueError):
        return paths  # It will not say, so any of them may be.
    tabs = [key.removeprefix("notebook:") for key in layout if key.startswith("notebook:")]
    opened = {(root / name).resolve() for name in [*(each["path"] for each in sessions), *tabs]}
    return [path for path in paths if path in opened]


def _ask(server: dict[str, Any], path: str) -> Any:
    request = Request(server["url"] + path, headers={"Authorization": f"token {server['token']}"})
    # No proxy is to see the token.
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return json.load(response)
