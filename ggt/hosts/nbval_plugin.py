"""What pytest loads, so that nbval sees a notebook as a new reader would, and changes no file."""

import os
from typing import Any


def pytest_configure(config: Any) -> None:
    """Have the kernels that nbval starts keep everything in memory."""
    if config.getoption("nbval", None) or config.getoption("nbval_lax", None):
        os.environ["GGT_COURSE"] = ":memory:"
