"""The errors that bad input raises, wherever it comes from."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ggt.words.rulebook import Rule


class InputError(ValueError):
    """An argument, a file or a line of text that cannot be used. The message says why."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message alone: its reader may not know Python."""
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(InputError):
    """A move that was refused, and the `rule` that forbids it. The game has not changed."""

    def __init__(self, message: str, rule: "Rule") -> None:
        super().__init__(message, rule)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[0])
