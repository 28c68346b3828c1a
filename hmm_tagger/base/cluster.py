"""A Dask cluster as an executor. Dask itself is imported only to connect."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from hmm_tagger.errors import Error, InputError

CONNECT_SECONDS = 10.0


class ClusterError(Error, ConnectionError):
    """A Dask cluster that cannot be used."""


class DaskExecutor(Executor):
    """Dask's own executor, with a way to send a value once for many calls."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(fn, *args, **kwargs)

    def worker_count(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def share(self, value: Any) -> Any:
        """Send `value` once, as a task: unlike scattered data, that is redone if a worker dies."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)


@contextmanager
def cluster(address: str, *, timeout: float = CONNECT_SECONDS) -> Iterator[Executor]:
    """Connect to the Dask scheduler at `address`, whose workers need this package installed."""
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError(
            'A cluster needs Dask. Install it with: pip install "hmm-tagger[dask]"'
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
