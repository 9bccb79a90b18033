"""For students' kernels that share one machine. See docs/jupyterhub.md."""

from ipykernel.ipkernel import IPythonKernel


class NoDebugger(IPythonKernel):
    """The debugger listens on a loopback port, and runs code for any student who connects."""

    async def do_debug_request(self, msg):
        # JupyterLab asks these of every kernel, and they need no port.
        if msg["command"] in self.debugger.static_debug_msg_types:
            return await super().do_debug_request(msg)
        return {
            "type": "response",
            "request_seq": msg["seq"],
            "command": msg["command"],
            "success": False,
            "message": "The debugger is switched off on this shared machine.",
        }


c = get_config()  # noqa: F821
c.IPKernelApp.kernel_class = NoDebugger
