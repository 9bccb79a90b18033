"""Has the server pass on a kernel's messages at once.

The class stands here, since importing it from the kit would load pandas into every server.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # An answer follows a short "busy" message, and TCP would hold it until that is
        # acknowledged, which takes up to 40 ms.
        self.websocket_handler.set_nodelay(True)
        return super().connect()


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ServerApp.kernel_websocket_connection_class = PromptConnection
