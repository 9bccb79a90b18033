"""A real JupyterHub on loopback, for the length of a `with` block.

Its students all run as you, each in a folder of their own, so it is no model for a real class.
"""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
from jupyterhub.auth import Authenticator
from traitlets import Dict

from regression_kit.course.lab import CONFIG
from regression_kit.course.links import FOLDER
from regression_kit.places import NOTEBOOKS

ROOT = Path(__file__).parents[1]
HOST = "127.0.0.1"
PROXY = "configurable-http-proxy"
PATIENCE = 300  # seconds, for any one step


class Roster(Authenticator):
    passwords = Dict(config=True)

    async def authenticate(self, handler: Any, data: dict[str, str]) -> str | None:
        known = self.passwords.get(data["username"])
        right = known and secrets.compare_digest(known.encode(), data["password"].encode())
        return data["username"] if right else None


@dataclass
class Hub:
    url: str
    repository: str
    passwords: dict[str, str]
    process: psutil.Popen
    started: set[psutil.Process] = field(default_factory=set)  # to end, even if the hub dies

    def shared(self) -> list[psutil.Process]:
        """The hub and its proxy."""
        proxy = int(Path(self.process.cwd(), "jupyterhub-proxy.pid").read_text())
        return [self.process, psutil.Process(proxy)]

    def seats(self) -> list[psutil.Process]:
        """The students' servers and kernels."""
        children, shared = self.process.children(recursive=True), self.shared()
        self.started.update(children)
        return [each for each in children if each not in shared]

    def end(self) -> None:
        """A hub stops its proxy and its servers itself. Whichever it misses is ended by its id."""
        with contextlib.suppress(psutil.NoSuchProcess):
            self.started.update([self.process, *self.process.children(recursive=True)])
            self.process.terminate()
            psutil.wait_procs([self.process], timeout=60)
        for process in self.started:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(self.started, timeout=10)


@contextlib.contextmanager
def running_hub(students: int) -> Iterator[Hub]:
    if not shutil.which(PROXY):
        raise SystemExit(f"JupyterHub needs its proxy on PATH: npm install --global {PROXY}")
    passwords = {f"student{i}": secrets.token_hex(16) for i in range(students)}
    with tempfile.TemporaryDirectory() as name:
        folder, ports = Path(name), _free_ports(3)
        url = f"http://{HOST}:{ports[0]}"
        repository = f"{url}/course"
        _commit_lessons(folder / "course")
        config, log = folder / "hub.json", folder / "hub.log"
        config.write_text(json.dumps(_settings(folder, ports, passwords, repository)))
        with log.open("w") as output:
            process = psutil.Popen(
                [sys.executable, "-m", "jupyterhub", f"--config={config}"],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # so that Ctrl-C leaves the ending to `Hub.end`
            )
        hub = Hub(url, repository, passwords, process)
        try:
            deadline = time.monotonic() + PATIENCE
            while "JupyterHub is now running" not in log.read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterHub did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield hub
        finally:
            hub.end()


def _settings(
    folder: Path, ports: list[int], passwords: dict[str, str], repository: str
) -> dict[str, Any]:
    public, private, proxy = (f"http://{HOST}:{port}" for port in ports)
    return {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": private,
            "authenticator_class": "benchmarks.hub.Roster",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "Roster": {"passwords": passwords, "allowed_users": list(passwords), "allow_all": False},
        "SimpleLocalProcessSpawner": {
            "ip": HOST,
            "home_dir_template": f"{folder}/{{username}}",
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": ["--allow-root"],
            "http_timeout": PATIENCE,
            "environment": {
                "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
                "JUPYTER_CONFIG_PATH": f"{ROOT / 'hub'}{os.pathsep}{CONFIG}",
                "OPENBLAS_NUM_THREADS": "1",
                # A link names a web address. Git reads this one from the folder instead.
                "GIT_CONFIG_COUNT": "1",
                "GIT_CONFIG_KEY_0": f"url.{(folder / 'course').as_uri()}.insteadOf",
                "GIT_CONFIG_VALUE_0": repository,
            },
        },
    }


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def _commit_lessons(folder: Path) -> None:
    shutil.copytree(NOTEBOOKS, folder / FOLDER)
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "--message=Lessons"]):
        subprocess.run([*git, *words], cwd=folder, check=True, capture_output=True)
