"""Runs work side by side, on threads, processes or a Dask cluster, and keeps its order.

`concurrent.futures` is imported only where it is used, so that one job starts quickly.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from hmm_tagger.errors import Error, InputError, InputTypeError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Shard = TypeVar("Shard")
Result = TypeVar("Result")

TASKS_PER_WORKER = 2  # one running and one waiting, so that no worker idles
CONNECT_SECONDS = 10.0


class ClusterError(Error, ConnectionError):
    """A Dask cluster that cannot be used."""


class ThreadError(Error, RuntimeError):
    """A thread that the system will not start."""


def batches_of(items: Iterable[Shard], count: int) -> Iterator[list[Shard]]:
    """Lists of `count` items, and then one of the rest."""
    return shards_of(items, count, lambda _: 1)


def shards_of(
    items: Iterable[Shard], size: int, length: Callable[[Any], int] = len
) -> Iterator[list[Shard]]:
    """Lists of items whose lengths add up to about `size`."""
    shard, total = [], 0
    for item in items:
        shard.append(item)
        total += length(item)
        if total >= size:
            yield shard
            shard, total = [], 0
    if shard:
        yield shard


def core_count() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def map_shards(
    function: Callable[[Any, Shard], Result],
    shards: Iterable[Shard],
    executor: Executor | None = None,
    *,
    shared: Any = None,
) -> Iterator[Result]:
    """`function(shared, shard)` for each shard, in order, so that sums of results are repeatable.

    Shards are read only a few ahead of the results. Without an `executor` they run on a thread
    for each core, or in the caller's thread if there is only one shard or one core.
    """
    if executor is not None:
        if not callable(getattr(executor, "submit", None)):
            raise InputTypeError(
                f"executor is {type(executor).__name__}. Give a concurrent.futures.Executor."
            )
        yield from _map_in_order(function, shards, executor, shared)
        return
    rest = iter(shards)
    head = list(islice(rest, 2))
    if len(head) < 2 or core_count() == 1:
        yield from map(partial(function, shared), chain(head, rest))
        return
    with _threads(core_count()) as threads:
        yield from _map_in_order(function, chain(head, rest), threads, shared)


def in_order(
    tasks: Iterable[Callable[[], Result]], finish: Callable[[Result], None], jobs: int
) -> None:
    """Run `tasks` on `jobs` threads, and `finish` each result in turn, up to the first failure.

    Finishing has a thread of its own, so a result never waits for the next line of a slow pipe.
    """
    if jobs == 1:
        for task in tasks:
            finish(task())
        return

    def finish_after(previous: Future[None] | None, work: Future[Result]) -> None:
        if previous is not None:
            previous.result()
        finish(work.result())

    def submitted(workers: Executor, finisher: Executor) -> Iterator[Future[None]]:
        previous = None
        for task in tasks:
            previous = _submit(finisher, finish_after, previous, _submit(workers, task))
            yield previous

    with _threads(jobs) as workers, _threads(1) as finisher:
        for _ in _results(submitted(workers, finisher), deque(), jobs):
            pass


@contextmanager
def cluster(address: str, *, timeout: float = CONNECT_SECONDS) -> Iterator[Executor]:
    """An executor for the Dask scheduler at `address`. Its workers need this package installed."""
    from hmm_tagger.base.dask_executor import DaskExecutor

    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(
            "A cluster needs Dask. Install it with: pip install 'hmm-tagger[dask]'"
        ) from None
    if not isinstance(address, str) or not address.strip():  # Dask would start its own cluster
        raise InputError(f"{address!r} is not a scheduler's address. Write it as tcp://HOST:PORT.")
    try:
        client = Client(address.strip(), timeout=timeout, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"{address}: no Dask scheduler can be reached there ({error}). "
            "Start one with `dask scheduler` and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise ClusterError(
                f"{address}: the scheduler has no workers. Start one with `dask worker {address}`."
            ) from None
        yield DaskExecutor(client)


def _map_in_order(
    function: Callable[[Any, Shard], Result],
    shards: Iterable[Shard],
    executor: Executor,
    shared: Any,
) -> Iterator[Result]:
    from hmm_tagger.base.dask_executor import DaskExecutor

    workers = core_count()
    if isinstance(executor, DaskExecutor):
        workers, shared = executor.worker_count(), executor.share(shared)
    # Inside a partial, a shard is opaque to Dask, which would search it for tasks.
    futures = (_submit(executor, partial(_call, function, shard), shared) for shard in shards)
    pending: deque[Future[Result]] = deque()
    try:
        yield from _results(futures, pending, workers)
    finally:
        for future in pending:
            future.cancel()


def _results(
    futures: Iterable[Future[Result]], pending: deque[Future[Result]], workers: int
) -> Iterator[Result]:
    """The results in order. Only a few `futures` are drawn ahead, and they wait in `pending`."""
    for future in futures:
        pending.append(future)
        while pending and (len(pending) > TASKS_PER_WORKER * workers or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _threads(count: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(count)


def _submit(executor: Executor, task: Callable[..., Result], *arguments: Any) -> Future[Result]:
    try:
        return executor.submit(task, *arguments)
    except RuntimeError as error:
        if "can't start new thread" not in str(error):
            raise
        raise ThreadError(
            "The system will not start another thread. Raise its limit on processes or memory "
            "(ulimit -u, ulimit -v), or use fewer jobs or cores."
        ) from None


def _call(function: Callable[[Any, Shard], Result], shard: Shard, shared: Any) -> Result:
    return function(shared, shard)
