"""Where results go, and the checks that are made before any work is done."""

import codecs
import errno
import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from hmm_tagger.errors import FileError, InputError
from hmm_tagger.formats.files import STANDARD_STREAM, check_writable, text_suffix, write_text

if TYPE_CHECKING:
    from hmm_tagger.evaluation.reports.plots import Plot

Write = Callable[[str], None]

MODEL_BYTES = 32 << 20  # room for a model of a million-word corpus


@contextmanager
def open_output(path: str | None) -> Iterator[Write]:
    """A function that writes UTF-8: at once to standard output, or to a file when all is done."""
    if path is None or path == STANDARD_STREAM:
        yield _write_standard_output
        return
    with write_text(path) as file:
        if text_suffix(path) == ".csv":
            file.write(codecs.BOM_UTF8)  # without which Excel misreads UTF-8

        def write(text: str) -> None:
            file.write(_encode(text))

        yield write


def emit(text: str, path: str | None = None) -> None:
    with open_output(path) as write:
        write(text)


def emit_json(value: object) -> None:
    emit(json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def emit_plot(plot: "Plot", path: str) -> None:
    emit(plot.svg if text_suffix(path) == ".svg" else plot.page(), path)


def check_output(path: str | None, inputs: Iterable[str | None], size: int = 1 << 12) -> None:
    """Refuse a file that cannot be written, or that is one of the `inputs`."""
    if path is not None:
        protect_inputs([path], inputs)
        if path != STANDARD_STREAM:
            check_writable(path, size)


def check_model_output(path: str, inputs: Iterable[str | None]) -> None:
    if path == STANDARD_STREAM:
        raise InputError("A model is saved to a file, not to standard output. Name one with -o.")
    check_output(path, inputs, MODEL_BYTES)


def check_plot_output(path: str | None, inputs: Iterable[str | None], model: str = "") -> None:
    """`model` is the file that the command also saves."""
    if path and model and os.path.realpath(path).lower() == os.path.realpath(model).lower():
        raise InputError(f"{path}: the plot would replace the model. Give the two their own names.")
    if path is not None and text_suffix(path) not in (".html", ".htm", ".svg"):
        raise InputError(f"{path}: a plot is a web page or SVG. End its name in .html or .svg.")
    check_output(path, inputs)


def protect_inputs(outputs: Iterable[str], inputs: Iterable[str | None]) -> None:
    read = {_identity(path, descriptor=0) for path in inputs if path is not None} - {None}
    for path in outputs:
        if _identity(path, descriptor=1) in read:
            name = "Standard output" if path == STANDARD_STREAM else path
            raise InputError(f"{name} is also an input, which would be lost. Write elsewhere.")


def _identity(path: str, descriptor: int) -> tuple[int, int] | None:
    """What tells a regular file from all others, whichever name or link it is reached by."""
    with suppress(OSError):
        status = os.stat(descriptor if path == STANDARD_STREAM else path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # JSON input can hold lone surrogates


def _write_standard_output(text: str) -> None:
    if sys.stdout is None:
        raise FileError("Standard output is closed. Name a file with -o.")
    try:
        sys.stdout.buffer.write(_encode(text))
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would otherwise try to flush the rest again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows calls a closed pipe invalid.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise FileError(f"Standard output cannot be written: {error.strerror}.") from None
