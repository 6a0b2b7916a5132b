"""The error that bad input raises, wherever it comes from."""


class InputError(ValueError):
    """An argument, a file or a line of text that cannot be used. The message says why."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message alone: its reader may not know Python."""
        return [f"{type(self).__name__}: {self}"]
