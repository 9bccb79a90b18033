import json
import subprocess
import sys

PROGRAM = """
import sys
from unittest import mock
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler

server = ServerApp()
server.initialize(sys.argv[1:], new_httpserver=False)
settings, socket = server.web_app.settings, mock.Mock(KernelWebsocketHandler)
connection = settings["kernel_websocket_connection_class"](websocket_handler=socket)
with mock.patch.object(ZMQChannelsWebsocketConnection, "connect", lambda _: "connected"):
    print(connection.connect(), socket.set_nodelay.call_args, "numpy" in sys.modules)
print(settings["websocket_max_message_size"] > 100e6, settings["headers"])
"""


def test_any_server_sends_at_once_and_takes_large_uploads_without_loading_numpy(tmp_path):
    # mybinder.org gives tornado_settings like these, which replace those of any other file.
    config = {"ServerApp": {"tornado_settings": {"headers": {"Served-By": "Binder"}}}}
    (tmp_path / "host.json").write_text(json.dumps(config))
    command = [sys.executable, "-c", PROGRAM, f"--config={tmp_path / 'host.json'}"]
    printed = subprocess.check_output(command, text=True)
    assert printed == "connected call(True) False\nTrue {'Served-By': 'Binder'}\n"
