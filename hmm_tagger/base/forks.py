"""Copies of this process as workers, for work that holds the GIL.

Each worker has a connection of its own, and they share no lock or queue. So one that dies, even
in the middle of a message, shows as the end of its connection and can hold nobody up. The
standard library's pools share one queue of results, and then wait for ever.
"""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from hmm_tagger.errors import WorkerError

WORKER_ENDED = "A worker process was ended, perhaps for lack of memory. Use fewer jobs."


class Forks:
    """Workers that take turns to run `work`, which they inherit with its models."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._processes: list[int] = []
        self._connections: list[Connection] = []
        self._turns = cycle(self._connections)

    def start(self, count: int) -> None:
        """Fork the workers. Call it before this process starts any thread."""
        # A worker that took a signal now would run the parent's handler, and its cleaning up.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            for _ in range(count):
                ours, theirs = Pipe()
                self._connections.append(ours)
                with theirs:
                    self._processes.append(os.fork() or self._serve(theirs))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def submit(self, shard: Any) -> Callable[[], Any]:
        """Send a shard, and return a function that waits for its result. Call those in order."""
        try:
            pickled = pickle.dumps(shard)
        except RecursionError:  # JSON may be nested too deeply to be sent.
            return partial(self._work, shard)
        connection = next(self._turns)
        with suppress(ConnectionError):  # Asking for the result will report it.
            connection.send_bytes(pickled)
        return partial(_result_from, connection)

    def check(self) -> None:
        """Raise an error if a worker has died, even an idle one."""
        for process in self._processes:
            with suppress(ChildProcessError):
                if not os.waitid(os.P_PID, process, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                    continue
            raise WorkerError(WORKER_ENDED)

    def stop(self) -> None:
        """Kill the workers, which hold nothing that needs to be saved."""
        for process in self._processes:
            with suppress(ProcessLookupError, ChildProcessError):  # if SIGCHLD is ignored
                os.kill(process, signal.SIGKILL)
                os.waitpid(process, 0)

    def _serve(self, connection: Connection) -> NoReturn:
        """Answer shards in a new worker until its parent has gone."""
        try:
            for parents_end in self._connections:
                parents_end.close()
            for number in signal.valid_signals():
                if callable(signal.getsignal(number)):
                    signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, [signal.SIGINT])  # The parent answers it.
            while True:
                shard = connection.recv()
                try:
                    connection.send((self._work(shard), None))
                except Exception as error:
                    connection.send((None, error))
        finally:
            os._exit(1)


def _result_from(connection: Connection) -> Any:
    try:
        result, error = connection.recv()
    except (EOFError, OSError):
        raise WorkerError(WORKER_ENDED) from None
    if error:
        raise error
    return result
