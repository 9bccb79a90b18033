"""For students' servers that share one machine. See docs/jupyterhub.md."""

import os
from pathlib import Path

c = get_config()  # noqa: F821

# Kernels that start together can pick the same free TCP port, and then one of them dies.
# Socket files cannot clash, and other students cannot listen to them.
c.KernelManager.transport = "ipc"
# A socket's path is limited to 107 bytes, which the usual folder and a long user name would pass.
os.environ["JUPYTER_RUNTIME_DIR"] = str(Path.home() / ".run")
