"""Notebooks run on the Python that runs ``ggt``, whichever kernels the machine has."""

from typing import Any

import zmq
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager

#: Traffic with a kernel is encrypted wherever ZeroMQ was built for it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class ThisPython(KernelSpecManager):
    """Offers one kernel, this environment's, and answers with it for any kernel's name."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """Return this environment's kernel."""
        return super().get_kernel_spec(NATIVE_KERNEL_NAME)
