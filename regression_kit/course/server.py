"""What the kit adds to a Jupyter server. The wheel switches this on, with jupyter/server.json."""

from typing import Any

from jupyter_server.serverapp import ServerApp

LARGEST_MESSAGE = 256_000_000  # bytes. Tornado drops an upload of over 10 MB in silence.
EXPORT = "regression_kit.course.export"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """This runs after the host's own configuration, which on Binder would replace ours."""
    settings = server.web_app.settings
    settings.setdefault("websocket_max_message_size", LARGEST_MESSAGE)

    class PromptConnection(server.kernel_websocket_connection_class):  # type: ignore[name-defined]
        def connect(self) -> Any:
            # An answer follows a short "busy" message, and TCP would hold it until that is
            # acknowledged, which takes up to 40 ms.
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = PromptConnection
    server.config.HTMLExporter.preprocessors.extend(
        [f"{EXPORT}.DescribedPictures", f"{EXPORT}.ReadableLesson"]
    )
