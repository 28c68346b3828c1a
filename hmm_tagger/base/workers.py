"""Streams shards through workers, in a way that a failure or a signal can always end.

A daemon thread reads the shards and hands them out, so a result never waits for the next line of
a slow pipe. The caller's thread takes the results and writes them, because only there can a
signal interrupt a write to a stalled reader.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from hmm_tagger.errors import WorkerError

TASKS_PER_WORKER = 2  # One runs and one waits, so that no worker idles.
POLL_SECONDS = 0.2


def run_on_workers(
    shards: Iterator[Any],
    work: Callable[[Any], Any],
    finish: Callable[[Any], None],
    count: int,
    *,
    forks: bool,
) -> None:
    """Call `finish(work(shard))` for each shard in turn, with `work` on `count` workers."""
    with ExitStack() as stack:
        stack.enter_context(explaining_refusal())
        threads = stack.enter_context(thread_pool(count))  # It starts none until it is used.
        tasks: Iterator[Callable[[], Any]] = (threads.submit(work, x).result for x in shards)
        check: Callable[[], None] | None = None
        if forks:
            from hmm_tagger.base.forks import Forks

            processes = Forks(work)
            stack.callback(processes.stop)
            with suppress(OSError):  # If the system allows no more processes, threads will do.
                processes.start(count)
                tasks, check = map(processes.submit, shards), processes.check
        reader = _Reader(tasks, TASKS_PER_WORKER * count)
        stack.callback(reader.abandon)
        reader.start()
        while result_of := reader.next_task(check):
            finish(result_of())
        reader.join()


class _Reader(threading.Thread):
    """Draws tasks at most `ahead` of those that were taken."""

    def __init__(self, tasks: Iterator[Callable[[], Any]], ahead: int) -> None:
        super().__init__(daemon=True)
        self._tasks = tasks
        self._drawn: SimpleQueue[Any] = SimpleQueue()
        self._permits: SimpleQueue[bool] = SimpleQueue()  # Unlike a semaphore, it is signal-safe.
        for _ in range(ahead):
            self._permits.put(True)

    def run(self) -> None:
        try:
            while self._permits.get() and (task := next(self._tasks, None)):
                self._drawn.put(task)
            self._drawn.put(None)
        except BaseException as error:
            self._drawn.put(error)

    def next_task(self, check: Callable[[], None] | None) -> Any:
        """Return the next task, or None at the end. A failure to draw one is raised in its turn.

        While it waits it calls `check` now and then, which also lets Windows deliver Ctrl-C.
        """
        while True:
            try:
                task = self._drawn.get(timeout=POLL_SECONDS)
            except Empty:
                if check:
                    check()
                continue
            if isinstance(task, BaseException):
                raise task
            self._permits.put(True)
            return task

    def abandon(self) -> None:
        """Let the thread end, without waiting: it may be blocked on input that never comes."""
        self._permits.put(False)


@contextmanager
def thread_pool(count: int) -> Iterator[Executor]:
    """Provide threads that a failure or an interruption does not wait for."""
    threads = ThreadPoolExecutor(count)
    try:
        yield threads
        threads.shutdown()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def explaining_refusal() -> Iterator[None]:
    """Wrap code that starts threads, to say what to do if the system refuses one."""
    try:
        yield
    except RuntimeError as error:
        if "can't start new thread" not in str(error):
            raise
        raise WorkerError(
            "The system will not start another thread. Raise its limit on processes or memory "
            "(ulimit -u, ulimit -v), or use fewer jobs or cores."
        ) from None
