"""Tasks shared out by joblib, under any backend, to workers that leave Ctrl-C to their parent.

A terminal, and Jupyter too, sends Ctrl-C to a whole group of processes.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from multiprocessing import resource_tracker
from typing import TypeVar

import joblib

from ggt import interrupts

Task = TypeVar("Task")
Result = TypeVar("Result")

#: The tasks that each worker is given at a time, by a backend that answers only when all are done.
WAVE = 4


@contextmanager
def shared_out(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int | None
) -> Iterator[Iterator[Result]]:
    """Give each task's result, in order, as it comes. Leaving the block cancels the rest."""
    workers = joblib.effective_n_jobs(jobs)
    backend, _jobs = joblib.parallel.get_active_backend()
    options = {"n_jobs": jobs, "batch_size": 1, "initializer": _follow_parent}
    with warnings.catch_warnings(), _quiet_cancelling(), ExitStack() as stack:
        warnings.filterwarnings("ignore", module="joblib")  # of the tasks that are cancelled
        with interrupts.held(), _deaf_children(workers):
            if backend.supports_return_generator:
                parallel = joblib.Parallel(return_as="generator", **options)
                results = stack.enter_context(closing(parallel(map(joblib.delayed(work), tasks))))
            else:  # multiprocessing, whose plain pickle would not send a notebook's own function
                parallel = stack.enter_context(joblib.Parallel(**options))
                calls = map(joblib.delayed(joblib.wrap_non_picklable_objects(work)), tasks)
                waves = iter(lambda: list(islice(calls, WAVE * workers)), [])
                results = chain.from_iterable(map(parallel, waves))
        yield results


@contextmanager
def _quiet_cancelling() -> Iterator[None]:
    """Keep loky from printing a KeyError for a task that was cancelled before it was handed out."""
    usual = threading.excepthook

    def hook(raised: threading.ExceptHookArgs) -> None:
        name = raised.thread.name if raised.thread else ""
        if (raised.exc_type, name) != (KeyError, "ExecutorManagerThread"):
            usual(raised)

    threading.excepthook = hook
    try:
        yield
    finally:
        threading.excepthook = usual


@contextmanager
def _deaf_children(workers: int) -> Iterator[None]:
    """Block Ctrl-C in every process and thread that starts here, from its first instruction.

    Windows cannot, so there a worker hears it until `_follow_parent` has run.
    """
    if sys.platform == "win32" or workers == 1:
        yield
        return
    resource_tracker.ensure_running()  # now, because starting it unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """In a new worker: ignore Ctrl-C, but end when the parent does, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    if parent.sentinel:
        parent.join()
    else:  # loky gives nothing to wait on, except on Windows
        while os.getppid() == parent.pid:
            time.sleep(0.5)
    os._exit(1)
