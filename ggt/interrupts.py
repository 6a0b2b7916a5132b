"""Ctrl-C, which Python raises wherever it happens to be, at moments that cannot take it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def held() -> Iterator[None]:
    """Put Ctrl-C off until the end of a short block.

    In the middle of an import, for one, it may be swallowed or come out as another error.
    """
    if not _raised_here():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def end_at_once() -> None:
    """From now on, have Ctrl-C end the process without a word."""
    if _raised_here():
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _raised_here() -> bool:
    """Whether Python handles Ctrl-C, and in this thread."""
    in_main = threading.current_thread() is threading.main_thread()
    return in_main and callable(signal.getsignal(signal.SIGINT))
