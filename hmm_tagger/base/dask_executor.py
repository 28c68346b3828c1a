"""A Dask client as an executor."""

import pickle
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

Result = TypeVar("Result")


class DaskExecutor(Executor):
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
        """Send `value` once, as a task: unlike scattered data, that is redone if a worker dies."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)
