"""How a command ends when it fails or is sent a signal: at once, and leaving nothing behind.

A signal becomes an exception, so that `finally` blocks end the workers and remove half-written
files. Nothing on that way out waits for another process.
"""

import atexit
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

SIGNAL_STATUS = 128  # A shell reports this plus the number of the signal that ended a command.
INTERRUPTED = SIGNAL_STATUS + signal.SIGINT
STOPPING_SIGNALS = [x for x in signal.Signals if x.name[3:] in ("INT", "TERM", "HUP", "BREAK")]
PATIENCE = 0.5  # seconds


@contextmanager
def ending_promptly() -> Iterator[None]:
    """Wrap a whole command, so that no thread or stalled pipe can keep a failed one alive."""
    status = 0

    def exit_if_failed(*_: object) -> None:
        """Skip Python's own shutdown, which would wait for the standard streams."""
        if status:
            os._exit(status)

    atexit.register(exit_if_failed)  # It runs after libraries have removed their temporary files.
    for number in STOPPING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # nohup and background jobs ignore some.
            signal.signal(number, _stop)
    try:
        yield
    except (SystemExit, KeyboardInterrupt) as ending:
        status = getattr(ending, "code", INTERRUPTED)
        if status and sys.platform != "win32":
            signal.signal(signal.SIGALRM, exit_if_failed)
        sys.exit(status)


def leave_ctrl_c_to_the_command() -> None:
    """Let a command answer Ctrl-C in its own time, as Baum-Welch does by saving its best model."""
    if signal.getsignal(signal.SIGINT) is _stop:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _stop(number: int, _: object) -> None:
    """Raise the exception that ends the command, and raise it again until the command has ended.

    Closing a file can block on a stalled reader, and Python drops an exception that is raised in
    a finalizer.
    """
    for other in STOPPING_SIGNALS:  # `timeout` signals twice, which would cut the cleaning short.
        signal.signal(other, lambda *_: None)
    status = SIGNAL_STATUS + number
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, lambda *_: sys.exit(status))
        signal.setitimer(signal.ITIMER_REAL, PATIENCE, PATIENCE)
    sys.exit(status)
