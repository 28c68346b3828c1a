"""Where results go, and the checks that are made before any work is done."""

import errno
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from typing import Any

from hmm_tagger.errors import FileError, InputError
from hmm_tagger.formats import containers
from hmm_tagger.formats.delimited import as_literal
from hmm_tagger.formats.files import STANDARD_STREAM, check_writable, text_suffix, write_text
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.writing import Heading

MODEL_BYTES = 32 << 20  # room for a model of a million-word corpus
PAGES = (".html", ".htm")
PLOTS = (".html", ".svg", ".htm")
TABLES = (".csv", ".xlsx", ".tsv", ".parquet", ".json", ".jsonl", ".ndjson", ".txt")
# An ending that promises a format is refused for any other. The rest, such as .out, promise none.
FORMATS = {*containers.ENDINGS, *containers.OTHER_FORMATS, ".txt", ".svg", ".png", ".jpg"}


@contextmanager
def open_container(
    path: str | None, format: str = "lines", heading: Heading | None = None
) -> Iterator[containers.Container]:
    """Open standard output, which is written at once, or a file, which appears when all is done."""
    path = path or STANDARD_STREAM
    with ExitStack() as stack:
        file: Any = SimpleNamespace(write=_write_standard_output)
        if path != STANDARD_STREAM:
            file = stack.enter_context(write_text(path))
        yield stack.enter_context(containers.opened(format, file, path, heading))


def emit(text: str, path: str | None = None) -> None:
    """Write text to a file, or else to standard output."""
    with open_container(path) as container:
        container.write(text)


def emit_table(names: Sequence[str], rows: Iterable[Sequence[Any]], path: str | None) -> None:
    """Write a table in the format that the ending of `path` names, or else with tabs."""
    format = containers.output_format(path or "") or "tsv"
    if format in containers.TABLES:
        rows = [names, *rows]
        if format in containers.DELIMITERS:
            rows = [list(map(as_literal, row)) for row in rows]
        with open_container(path, format, Heading(names, rows[:1])) as (write, encode):
            write(encode(rows[1:]))
        return
    with open_container(path, format) as container:
        container.write("".join(to_json(dict(zip(names, x, strict=True))) + "\n" for x in rows))


def emit_json(value: object) -> None:
    emit(json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def emit_plot(plot: Any, path: str) -> None:
    emit(plot.svg if text_suffix(path) == ".svg" else plot.page(), path)


def is_folder(path: str) -> bool:
    return path.endswith(("/", os.sep)) or os.path.isdir(path)


def check_output(
    path: str | None, endings: Sequence[str], inputs: Iterable[str | None], size: int = 1 << 12
) -> None:
    """Refuse a file that is one of the `inputs`, cannot be written, or is named as another format.

    `endings` are those that suit the result. None stands for an output that was not asked for.
    """
    if path is None:
        return
    if (suffix := text_suffix(path)) in FORMATS and suffix not in endings:
        advice = f"End the name in {' or '.join(endings[:2])}."
        raise InputError(f"{path}: {suffix} cannot be written for this result. {advice}")
    if is_folder(path):
        raise InputError(f"{path} is a folder, but this result is one file. Name that file.")
    protect_inputs([path], inputs)
    if path != STANDARD_STREAM:
        check_writable(path, size)


def check_model_output(path: str, inputs: Iterable[str | None], is_textbook: bool = False) -> None:
    if path == STANDARD_STREAM:
        raise InputError("A model is saved to a file, not to standard output. Name one with -o.")
    check_output(path, (".hmm", ".json") if is_textbook else (".hmm",), inputs, MODEL_BYTES)


def check_apart(*outputs: str | None) -> None:
    """Refuse to write two results to one file, even on a system that ignores case."""
    paths = [os.path.realpath(path).lower() for path in outputs if path]
    if len(set(paths)) < len(paths):
        raise InputError("One result would replace another output. Give each its own name.")


def protect_inputs(outputs: Iterable[str], inputs: Iterable[str | None]) -> None:
    """Refuse any of the `outputs` that is also one of the `inputs`."""
    read = {_identity(path, descriptor=0) for path in inputs if path is not None} - {None}
    for path in outputs:
        if _identity(path, descriptor=1) in read:
            name = "Standard output" if path == STANDARD_STREAM else path
            raise InputError(f"{name} is also an input, which would be lost. Write elsewhere.")


def _identity(path: str, descriptor: int) -> tuple[int, int] | None:
    """Return what identifies a regular file, whichever name or link it is reached by."""
    with suppress(OSError):
        status = os.stat(descriptor if path == STANDARD_STREAM else path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _write_standard_output(content: bytes) -> None:
    if sys.stdout is None:
        raise FileError("Standard output is closed. Name a file with -o.")
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would otherwise try to flush the rest again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows calls a closed pipe invalid.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise FileError(f"Standard output cannot be written: {error.strerror}.") from None
