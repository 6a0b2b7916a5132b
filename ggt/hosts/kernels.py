"""The kernels that notebooks run on: which Python, for how long, and what is saved of a widget."""

import os
from collections.abc import Callable, MutableMapping
from contextvars import ContextVar
from typing import Any

import zmq
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from ggt.errors import InputError
from ggt.text.catalogue import _

#: Traffic with a kernel is encrypted wherever ZeroMQ was built for it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"
#: The MIME type of a live widget in a cell's output.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
#: How many seconds a kernel waits for its page, unless ``GGT_KERNEL_WAIT`` says otherwise.
WAIT = 75
#: In milliseconds. A page that vanishes without closing its socket is missed within 30 seconds.
PINGS = {"ws_ping_interval": 10_000, "ws_ping_timeout": 15_000}

#: Whether the page that starts a kernel is still being sent. Until then it has no socket.
page_is_loading: ContextVar[Callable[[], bool]] = ContextVar("loading", default=lambda: False)


class ThisPython(KernelSpecManager):
    """Offers one kernel, this environment's, and answers with it for any kernel's name."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """Return this environment's kernel."""
        return super().get_kernel_spec(NATIVE_KERNEL_NAME)


class PageKernels(AsyncMappingKernelManager):
    """Ends the kernels that have no page.

    Jupyter's own rule counts from a kernel's last message, so it would end that of a quiet
    reader the moment that their connection blinked. This one counts from the page's leaving. It
    adds up its own checks instead of reading the clock, so a computer's sleep does not count.
    """

    def __init__(self, **settings: Any) -> None:
        wait = os.environ.get("GGT_KERNEL_WAIT") or str(WAIT)
        if not (wait.isdecimal() and len(wait) < 10 and int(wait)):
            message = _("GGT_KERNEL_WAIT must be a whole number of seconds, from 1, not {value}.")
            raise InputError(message.format(value=repr(wait)))
        settings |= {"cull_idle_timeout": int(wait), "cull_interval": min(5, int(wait))}
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._loading: dict[str, Callable[[], bool]] = {}
        #: The seconds that each kernel has been without its page.
        self._waited: dict[str, int] = {}

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        """Start a kernel, and note which page it is for."""
        kernel_id: str = await super().start_kernel(**options)
        self._loading[kernel_id] = page_is_loading.get()
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        """Forget a kernel that has ended."""
        self._loading.pop(kernel_id, None)
        self._waited.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Look at a kernel, and end it if it has waited long enough for its page."""
        if kernel_id not in self._loading:  # it is starting, or has just ended
            return
        model = self.kernel_model(kernel_id)  # type: ignore[no-untyped-call]
        busy = model["execution_state"] == "busy"
        if model["connections"] or self._loading[kernel_id]() or (busy and not self.cull_busy):
            self._waited[kernel_id] = 0
        elif self._waited.get(kernel_id, 0) < self.cull_idle_timeout:
            self._waited[kernel_id] = self._waited.get(kernel_id, 0) + self.cull_interval
        else:
            # Asked politely in the middle of a cell, a kernel prints a traceback as it goes.
            await self.shutdown_kernel(kernel_id, now=busy)  # type: ignore[no-untyped-call]


def keep_stills(notebook: MutableMapping[str, Any]) -> None:
    """Remove the live widgets from a notebook's outputs, leaving their other forms."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop(WIDGET_VIEW, None)
