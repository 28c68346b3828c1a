"""The command line. Each command imports what it needs when it runs, to start quickly."""

import gc
import io
import sys

from hmm_tagger.cli.console import PROGRAM, say
from hmm_tagger.cli.ending import ending_promptly
from hmm_tagger.errors import Error, for_command_line

GC_THRESHOLD = 200_000  # new objects between collections; imports and batches make many, no cycles


def main() -> None:
    """Run a command. An error that a user can cause ends in one line, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Help is UTF-8 too, whatever the code page.
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(GC_THRESHOLD)
    with ending_promptly():
        try:
            from hmm_tagger.cli.app import make_app

            # On Windows typer would expand ~, $NAME and * in every argument, even in --text.
            make_app(sys.argv[1:])(prog_name=PROGRAM, windows_expand_args=False)
        except Error as error:
            say(f"error: {for_command_line(str(error))}")
            sys.exit(1)
        except MemoryError:
            say("error: out of memory. Use shorter lines, a smaller corpus or fewer states.")
            sys.exit(1)
        finally:
            gc.freeze()  # On its way out, Python would search every module for cycles.
