"""Messages and progress, which go to standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Self

from hmm_tagger.cli.ending import leave_ctrl_c_to_the_command

PROGRAM = "hmm-tagger"
PROGRESS_DELAY = 0.5  # seconds; quick work shows no bar and never imports tqdm


def say(message: str) -> None:
    """Print a message for the user, apart from the results."""
    if sys.stderr:  # If it is closed, `print` would use standard output.
        print(f"{PROGRAM}: {message}", file=sys.stderr, flush=True)


@contextmanager
def learning_on(scheduler: str | None) -> Iterator[Any]:
    """Wrap work that makes a model, and give it the executor of any Dask `scheduler`."""
    from hmm_tagger.base.cluster import cluster

    leave_ctrl_c_to_the_command()
    try:
        with nullcontext() if scheduler is None else cluster(scheduler) as executor:
            yield executor
    except KeyboardInterrupt:
        say("interrupted before there was a model, so nothing was saved.")
        raise


class Progress:
    """A bar that appears on a terminal once work has lasted a moment."""

    def __init__(
        self, description: str, unit: str, total: int | None = None, *, shown: bool = True
    ) -> None:
        self._settings = {"desc": description, "unit": f" {unit}", "total": total}
        self.shown = shown and sys.stderr is not None and sys.stderr.isatty()
        self._started = time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def reach(self, done: int, note: str = "") -> None:
        if not self.shown or time.monotonic() < self._started + PROGRESS_DELAY:
            return
        if self._bar is None:
            from tqdm import tqdm

            settings: dict[str, Any] = {"initial": done, "leave": False, **self._settings}
            self._bar = tqdm(unit_scale=done >= 1000, **settings)
        self._bar.set_postfix_str(note, refresh=bool(note))
        self._bar.update(done - self._bar.n)
