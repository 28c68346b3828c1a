"""Runs one function over shards of work, on threads, processes or a Dask cluster."""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from hmm_tagger.errors import Error, InputError, InputTypeError

Shard = TypeVar("Shard")
Result = TypeVar("Result")

SHARDS_PER_WORKER = 2  # one running and one waiting, so that no worker idles
CONNECT_SECONDS = 10.0


class ClusterError(Error, ConnectionError):
    """A Dask cluster that cannot be used."""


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
    with ThreadPoolExecutor(core_count()) as threads:
        yield from _map_in_order(function, chain(head, rest), threads, shared)


@contextmanager
def cluster(address: str, *, timeout: float = CONNECT_SECONDS) -> Iterator[Executor]:
    """An executor for the Dask scheduler at `address`. Its workers need this package installed."""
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
        yield _DaskExecutor(client)


class _DaskExecutor(Executor):
    """Dask's own executor, with a way to send a value once for many calls."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = self._executor.submit(fn, *args, **kwargs)
        return future

    def worker_count(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def share(self, value: Any) -> Any:
        """A stand-in for `value`. Unlike scattered data, a task is redone if its worker dies."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)


def _map_in_order(
    function: Callable[[Any, Shard], Result],
    shards: Iterable[Shard],
    executor: Executor,
    shared: Any,
) -> Iterator[Result]:
    workers = core_count()
    if isinstance(executor, _DaskExecutor):
        workers, shared = executor.worker_count(), executor.share(shared)
    pending: deque[Future[Result]] = deque()
    try:
        for shard in shards:
            # Inside a partial, a shard is opaque to Dask, which would search it for tasks.
            pending.append(executor.submit(partial(_call, function, shard), shared))
            if len(pending) >= workers * SHARDS_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _call(function: Callable[[Any, Shard], Result], shard: Shard, shared: Any) -> Result:
    return function(shared, shard)
