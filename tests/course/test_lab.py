import os
import subprocess
import sys

from regression_kit.course.lab import CONFIG

PROGRAM = """
import sys
from unittest import mock
from jupyterlab.labapp import LabApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler

server = LabApp.make_serverapp(jpserver_extensions={"jupyterlab": True})
server.initialize([], find_extensions=False, new_httpserver=False)
socket = mock.Mock(KernelWebsocketHandler)
connection = server.web_app.settings["kernel_websocket_connection_class"](websocket_handler=socket)
with mock.patch.object(ZMQChannelsWebsocketConnection, "connect", lambda _: "connected"):
    print(connection.connect(), socket.set_nodelay.call_args, "pandas" in sys.modules)
"""


def test_the_server_sends_a_kernels_messages_at_once_and_does_not_load_the_kit(tmp_path):
    environment = os.environ | {"HOME": str(tmp_path), "JUPYTER_CONFIG_PATH": str(CONFIG)}
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment, text=True)
    assert printed == "connected call(True) False\n"
