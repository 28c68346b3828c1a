"""Streams shards through workers, in a way that a failure or a signal can always end.

A daemon thread reads the shards and hands them out, so a result never waits for the next line of
a slow pipe. The caller's thread takes the results and writes them, because only there can a
signal interrupt a write to a stalled reader.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from hmm_tagger.errors import WorkerError

TASKS_PER_WORKER = 2  # One runs and one waits, so that no worker idles.
POLL_SECONDS = 0.2

Task = Callable[[], Any]  # waits for a result, and returns it


def run_on_workers(
    shards: Iterator[Any],
    work: Callable[[Any], Any],
    finish: Callable[[Any], None],
    count: int,
    *,
    forks: bool,
) -> None:
    """Call `finish(work(shard))` for each shard in turn, with `work` on `count` workers."""
    with thread_pool(count) as threads, ExitStack() as stack:  # No thread starts until it is used.
        tasks: Iterator[Task] = (threads.submit(work, shard).result for shard in shards)
        check: Callable[[], None] | None = None
        if forks:
            from hmm_tagger.base.forks import Forks

            processes = Forks(work)
            stack.callback(processes.stop)
            with suppress(OSError):  # If the system allows no more processes, threads will do.
                processes.start(count)
                tasks, check = map(processes.submit, shards), processes.check
        _finish_in_turn(tasks, finish, TASKS_PER_WORKER * count, check)


def _finish_in_turn(
    tasks: Iterator[Task],
    finish: Callable[[Any], None],
    ahead: int,
    check: Callable[[], None] | None,
) -> None:
    """Finish each task's result, while a thread draws at most `ahead` more tasks.

    A failure to draw one is raised in its turn. `check` is called now and then during a wait.
    """
    drawn: SimpleQueue[Task | BaseException | None] = SimpleQueue()
    permits: SimpleQueue[bool] = SimpleQueue()  # Unlike a semaphore, it is signal-safe.
    for _ in range(ahead):
        permits.put(True)

    def draw() -> None:
        try:
            while permits.get() and (task := next(tasks, None)):
                drawn.put(task)
            drawn.put(None)
        except BaseException as error:
            drawn.put(error)

    reader = Thread(target=draw, daemon=True)
    try:
        reader.start()
        while task := _next_of(drawn, check):
            if isinstance(task, BaseException):
                raise task
            permits.put(True)
            finish(task())
        reader.join()
    finally:
        permits.put(False)  # A failure does not wait for it, since its input may never come.


def _next_of(queue: SimpleQueue[Any], check: Callable[[], None] | None) -> Any:
    """Wait in short steps, which also lets Windows deliver Ctrl-C."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=POLL_SECONDS)
        if check:
            check()


@contextmanager
def thread_pool(count: int) -> Iterator[Executor]:
    """Provide threads that a failure or an interruption does not wait for."""
    threads = ThreadPoolExecutor(count)
    try:
        yield threads
        threads.shutdown()
    except RuntimeError as error:
        if "can't start new thread" not in str(error):
            raise
        raise WorkerError(
            "The system will not start another thread. Raise its limit on processes or memory "
            "(ulimit -u, ulimit -v), or use fewer jobs or cores."
        ) from None
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
