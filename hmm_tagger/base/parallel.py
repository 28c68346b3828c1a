"""Runs work side by side, on threads, processes or a Dask cluster, and keeps its order.

`concurrent.futures` is imported only where it is used, so that one job starts quickly.
"""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from operator import call
from typing import TYPE_CHECKING, Any, TypeVar

from hmm_tagger.base.cores import core_count
from hmm_tagger.errors import Error, InputTypeError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Shard = TypeVar("Shard")
Result = TypeVar("Result")

SECONDS_ALONE = 0.05  # of work, which is about what it costs to start workers
MOST_JOBS_UNASKED = 16  # one reader and one writer keep no more than these busy
CAN_FORK = sys.platform == "linux"  # macOS's own libraries do not survive it


def batches_of(items: Iterable[Shard], count: int) -> Iterator[list[Shard]]:
    """Yield lists of `count` items, and then one of the rest."""
    return shards_of(items, count, lambda _: 1)


def shards_of(
    items: Iterable[Shard], size: int, length: Callable[[Any], int] = len
) -> Iterator[list[Shard]]:
    """Yield lists of items whose lengths add up to about `size`.

    If reading the items fails, those that were read are yielded before the error is raised.
    """
    shard, total = [], 0
    try:
        for item in items:
            shard.append(item)
            total += length(item)
            if total >= size:
                yield shard
                shard, total = [], 0
    except Error:
        yield from filter(None, [shard])
        raise
    if shard:
        yield shard


def map_shards(
    function: Callable[[Any, Shard], Result],
    shards: Iterable[Shard],
    executor: Executor | None = None,
    *,
    shared: Any = None,
) -> Iterator[Result]:
    """Yield `function(shared, shard)` for each shard, in order, so that sums are repeatable.

    Shards are read only a few ahead of the results. Without an `executor` they run on a thread
    for each core, or in the caller's thread if there is only one shard or one core.
    """
    from hmm_tagger.base.workers import TASKS_PER_WORKER, thread_pool

    if executor is None:
        rest = iter(shards)
        head = list(islice(rest, 2))
        if len(head) < 2 or core_count() == 1:
            yield from map(partial(function, shared), chain(head, rest))
            return
        with thread_pool(core_count()) as threads:
            yield from map_shards(function, chain(head, rest), threads, shared=shared)
        return
    from hmm_tagger.base.cluster import DaskExecutor

    if not callable(getattr(executor, "submit", None)):
        raise InputTypeError(
            f"executor is {type(executor).__name__}. Give a concurrent.futures.Executor."
        )
    workers = core_count()
    if isinstance(executor, DaskExecutor):
        workers, shared = executor.worker_count(), executor.share(shared)
    # Inside a partial, a shard is opaque to Dask, which would search it for tasks.
    futures = (executor.submit(partial(_call, function, shard), shared) for shard in shards)
    yield from _results(futures, TASKS_PER_WORKER * workers)


def in_order(
    shards: Iterable[Shard],
    finish: Callable[[Result], None],
    jobs: int | None = None,
    *,
    work: Callable[[Any], Result] = call,
    forks: bool = False,
) -> None:
    """Call `finish(work(shard))` for each shard in turn, up to the first failure.

    The caller works alone until the input proves large. The rest goes to `jobs` threads or, for
    work that holds the GIL, to `forks` of this process as it is by then.
    """
    jobs = jobs or min(core_count(), MOST_JOBS_UNASKED)
    rest, spent = iter(shards), 0.0
    for shard in rest:
        if jobs > 1 and spent > SECONDS_ALONE:
            break
        started = time.perf_counter()
        finish(work(shard))
        spent += time.perf_counter() - started
    else:
        return
    from hmm_tagger.base.workers import run_on_workers

    run_on_workers(chain([shard], rest), work, finish, jobs, forks=forks and CAN_FORK)


def _results(futures: Iterator[Future[Result]], ahead: int) -> Iterator[Result]:
    """Yield the results, drawing only a few `futures` ahead. A failure to draw waits its turn."""
    pending: deque[Future[Result]] = deque()
    try:
        while True:
            try:
                pending.append(next(futures))
            except Exception as ending:
                while pending:
                    yield pending.popleft().result()
                if isinstance(ending, StopIteration):
                    return
                raise
            while pending and (len(pending) > ahead or pending[0].done()):
                yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _call(function: Callable[[Any, Shard], Result], shard: Shard, shared: Any) -> Result:
    return function(shared, shard)
