"""Print every public call and command as it is today, in the form in which docs/api.md lists them.

python tools/interface.py > tests/releases/NAME/interface.txt
"""

import inspect
import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from typing import Any

import ggt
from ggt.cli import main
from ggt.cli.commands import COMMANDS


class _Named(str):
    """A default that is a function, which a signature shows by its name."""

    __repr__ = str.__str__


def call(name: str, function: Any) -> str:
    """A call with its arguments and their defaults, without types."""
    if isinstance(function, type) and issubclass(function, (Exception, ggt.Game)):
        return name  # only ggt makes these
    parameters = [
        parameter.replace(
            annotation=parameter.empty,
            default=_Named(parameter.default.__name__)
            if inspect.isfunction(parameter.default)
            else parameter.default,
        )
        for parameter in inspect.signature(function).parameters.values()
    ]
    return name + str(inspect.Signature(parameters)).replace("'", '"')


def calls(module: Any = ggt, prefix: str = "ggt") -> Iterator[str]:
    """Every public function and class of ggt and of its rooms."""
    for name in sorted(module.__all__):
        value, path = getattr(module, name), f"{prefix}.{name}"
        yield from calls(value, path) if inspect.ismodule(value) else [call(path, value)]


def commands() -> Iterator[str]:
    """Every command, with its flags."""
    for name in COMMANDS:
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main([name, "--help"])
        flags = re.findall(r"(?m)^  (--[\w-]+)", printed.getvalue())
        yield " ".join(["ggt", name, *flags])


if __name__ == "__main__":
    print(*calls(), *commands(), sep="\n")
