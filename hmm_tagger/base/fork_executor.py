"""Copies of this process as an executor, for work that holds the GIL."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

_inherited: list[Callable[..., Any]] = []  # filled only in a worker


class ForkExecutor(ProcessPoolExecutor):
    """Runs one function, which the workers inherit with its models. Only arguments are sent."""

    def __init__(self, function: Callable[..., Any], count: int) -> None:
        super().__init__(count, multiprocessing.get_context("fork"), _start, (function,))
        others = set(multiprocessing.active_children())
        try:
            super().submit(int)  # forks them all, before this process has threads
        except OSError:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """`fn` is that function."""
        try:
            return super().submit(_call, pickle.dumps((args, kwargs)))
        except RecursionError:  # JSON may be nested too deeply to be sent
            done: Future[Any] = Future()
            done.set_result(fn(*args, **kwargs))
            return done


def _start(function: Callable[..., Any]) -> None:
    _inherited.append(function)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    for number in (signal.SIGTERM, signal.SIGHUP):
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(pickled: bytes) -> Any:
    args, kwargs = pickle.loads(pickled)
    return _inherited[0](*args, **kwargs)
