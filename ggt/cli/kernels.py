"""Notebooks run on the Python that runs ``ggt``, whichever kernels the machine has."""

from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager


class ThisPython(KernelSpecManager):
    """Offers one kernel, this environment's, and answers with it for any kernel's name."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """Return this environment's kernel."""
        return super().get_kernel_spec(NATIVE_KERNEL_NAME)
