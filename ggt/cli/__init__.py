"""The ``ggt`` command. It imports next to nothing, so that Ctrl-C is quiet from the start."""

from collections.abc import Sequence

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status: 2 for bad input, 130 after Ctrl-C."""
    try:
        from ggt import interrupts

        try:
            with interrupts.held():
                from ggt.cli import commands
            return commands.run(argv)
        finally:
            if argv is None:  # the process is ours, and is about to end
                interrupts.end_at_once()
    except KeyboardInterrupt:
        return INTERRUPTED
