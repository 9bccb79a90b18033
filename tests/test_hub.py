"""No example in hub/ lets anyone in who has not signed in, or who is not on its list."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import yaml
from jupyter_client.manager import KernelManager

from regression_kit.course.kernel import OwnPython

ROOT = Path(__file__).parents[1]
# Settings that open a hub or a server, and the authenticators that check nobody's identity.
OPEN_DOOR = re.compile(
    r"dummy|tmpauth|nullauth|firstuse|shared-?password|open_signup|allow_unauthenticated"
    r"|allow_(all|existing_users)\W+(true|yes|on)|\.token\b|JUPYTER_TOKEN|extraConfig",
    re.IGNORECASE,
)

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The Littlest JupyterHub needs Linux")


def tljh(values):
    users = values["users"]
    return values["auth"]["type"], values["auth"], users["allowed"], users["admin"], values["https"]


def z2jh(values):
    config, https = values["hub"]["config"], values["proxy"]["https"]
    kind, users = config["JupyterHub"]["authenticator_class"], config["Authenticator"]
    assert set(users) == {"allowed_users", "admin_users"}
    return kind, config, users["allowed_users"], users["admin_users"], https


READERS = {"tljh.yaml": tljh, "z2jh.yaml": z2jh}
EXAMPLES = [*READERS, "Dockerfile", "jupyter_server_config.py", "ipython_kernel_config.py"]


def test_every_example_is_checked():
    assert {path.name for path in (ROOT / "hub").iterdir() if path.is_file()} == set(EXAMPLES)


@pytest.mark.parametrize("name", READERS)
def test_only_those_on_the_list_get_in_and_only_by_signing_in(name):
    values = yaml.safe_load((ROOT / "hub" / name).read_text())
    kind, classes, allowed, admins, https = READERS[name](values)
    # Left out, this would be a default that takes any name.
    assert kind in ("github", "oauthenticator.github.GitHubOAuthenticator")
    assert set(classes) - {"type", "JupyterHub", "Authenticator", "Spawner"} == {
        "GitHubOAuthenticator"
    }
    github = classes["GitHubOAuthenticator"]
    doors = {key: value for key, value in github.items() if key.startswith(("allow", "admin"))}
    assert doors == {"allow_all": False, "allow_existing_users": False}
    assert https["enabled"] is True
    assert github["oauth_callback_url"].startswith("https://")
    # A GitHub name has no spaces, so no stranger can own one of the placeholders.
    assert allowed and admins
    assert all(" " in placeholder for placeholder in allowed + admins)


@pytest.mark.parametrize("name", [*(f"hub/{n}" for n in EXAMPLES), "docs/jupyterhub.md"])
def test_no_file_shows_how_to_open_the_door(name):
    assert OPEN_DOOR.search((ROOT / name).read_text(encoding="utf-8")) is None


@pytest.mark.parametrize(
    "line",
    [
        "authenticator_class: dummy",
        "allow_all: true",
        "c.Authenticator.allow_all = True",
        "--IdentityProvider.token=''",
    ],
)
def test_an_open_door_would_be_noticed(line):
    assert OPEN_DOOR.search(line)


def test_the_image_has_binders_python():
    version = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    assert f"\nFROM python:{version}-" in (ROOT / "hub/Dockerfile").read_text()


@on_linux
def test_kernels_on_a_shared_machine_use_socket_files_with_short_paths(tmp_path):
    code = (
        "from jupyter_server.serverapp import ServerApp; app = ServerApp(); "
        "app.initialize([], find_extensions=False, new_httpserver=False); "
        "print(app.config.KernelManager.transport, app.kernel_manager.connection_dir)"
    )
    environment = os.environ | {"HOME": str(tmp_path), "JUPYTER_CONFIG_PATH": str(ROOT / "hub")}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed == f"ipc {tmp_path / '.run'}\n"


def listening(pid):
    """Open ports at either end of a process's sockets. The debugger's is in a detached helper."""
    own = psutil.Process(pid).net_connections("tcp")
    ends = {end for each in own for end in (each.laddr, each.raddr)}
    return ends & {each.laddr for each in psutil.net_connections("tcp") if each.status == "LISTEN"}


def debug(client, command, **arguments):
    request = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
    client.control_channel.send(client.session.msg("debug_request", request))
    return client.get_control_msg(timeout=120)["content"]


@on_linux
@pytest.mark.parametrize("shared", [False, True])
def test_the_debugger_opens_a_port_except_on_a_shared_machine(tmp_path, shared):
    (tmp_path / "profile_default").mkdir()
    if shared:
        shutil.copy(ROOT / "hub/ipython_kernel_config.py", tmp_path / "profile_default")
    kernel = KernelManager(kernel_spec_manager=OwnPython())
    kernel.start_kernel(env=os.environ | {"IPYTHONDIR": str(tmp_path)})
    client = kernel.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        before = listening(kernel.provisioner.pid)
        started = debug(client, "initialize", adapterID="python")["success"]
        opened = listening(kernel.provisioner.pid) - before
        assert started == bool(opened) == (not shared)
        assert debug(client, "debugInfo")["body"]["isStarted"] == started
        assert client.execute_interactive("6 * 7", timeout=120)["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        kernel.shutdown_kernel()
