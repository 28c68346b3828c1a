"""The command line. Each command imports what it needs when it runs, to start quickly."""

import gc
import io
import signal
import sys

from hmm_tagger.cli.console import PROGRAM, say
from hmm_tagger.errors import Error, for_command_line

INTERRUPTED = 128 + signal.SIGINT
GC_THRESHOLD = 50_000  # new objects between collections; a batch makes many and no cycles


def main() -> None:
    """Run a command. An error that a user can cause ends in one line, not a traceback."""
    # Exiting by an exception lets a half-written file be removed.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):  # help, like all else, whatever the code page
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        gc.disable()  # typer's imports make no garbage, and looking for some slows them
        from hmm_tagger.cli.app import make_app

        app = make_app(sys.argv[1:])
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        gc.enable()
        app(prog_name=PROGRAM)
    except Error as error:
        say(f"error: {for_command_line(str(error))}")
        sys.exit(1)
    except MemoryError:
        say("error: out of memory. Use shorter lines, a smaller corpus or fewer states.")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
