"""The command line. Each command imports what it needs when it runs, to start quickly."""

import signal
import sys

from hmm_tagger.cli.console import PROGRAM, say
from hmm_tagger.errors import Error

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    """Run a command. An error that a user can cause ends in one line, not a traceback."""
    # Exiting by an exception lets a half-written file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        from hmm_tagger.cli.app import app

        app(prog_name=PROGRAM)
    except Error as error:
        say(f"error: {error}")
        sys.exit(1)
    except MemoryError:
        say("error: out of memory. Use shorter lines, a smaller corpus or fewer states.")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
