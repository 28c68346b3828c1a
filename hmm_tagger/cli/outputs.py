"""Where results go, and the checks that are made before any work is done."""

import errno
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from hmm_tagger.errors import FileError, InputError
from hmm_tagger.formats import containers
from hmm_tagger.formats.files import (
    BINARY,
    STANDARD_STREAM,
    check_writable,
    text_suffix,
    write_text,
)
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.spreadsheets import as_literal
from hmm_tagger.formats.writing import Heading

if TYPE_CHECKING:
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.display.charts import Plot

MODEL_BYTES = 32 << 20  # room for a model of a million-word corpus


@contextmanager
def open_container(
    path: str | None, format: str = "lines", heading: Heading | None = None
) -> Iterator[containers.Container]:
    """Open standard output, which is written at once, or a file, which appears when all is done."""
    path = path or STANDARD_STREAM
    if format not in containers.TYPED and text_suffix(path) in BINARY:
        raise InputError(f"{path}: this result is text. End the name in .txt.")
    with ExitStack() as stack:
        file: Any = SimpleNamespace(write=_write_standard_output)
        if path != STANDARD_STREAM:
            file = stack.enter_context(write_text(path))
        yield stack.enter_context(containers.opened(format, file, path, heading))


def emit(text: str, path: str | None = None) -> None:
    with open_container(path) as container:
        container.write(text)


def emit_table(names: Sequence[str], rows: Iterable[Sequence[Any]], path: str | None) -> None:
    """Write a table in the format that the ending of `path` names, or else with tabs."""
    format = table_format(path)
    if format in containers.TABLES:
        rows = [names, *rows]
        if format in containers.DELIMITERS:
            rows = [list(map(as_literal, row)) for row in rows]
        with open_container(path, format, Heading(names, rows[:1])) as (write, encode):
            write(encode(rows[1:]))
        return
    with open_container(path, format) as container:
        container.write("".join(to_json(dict(zip(names, x, strict=True))) + "\n" for x in rows))


def table_format(path: str | None) -> str:
    """Return the format in which `emit_table` would write to `path`, or refuse the ending."""
    if (format := containers.output_format(path or "")) == "conllu":
        raise InputError(f"{path}: CoNLL-U cannot hold this table. End the name in .csv or .xlsx.")
    return format or "tsv"


def is_folder(path: str) -> bool:
    return path.endswith(("/", os.sep)) or os.path.isdir(path)


def files_in(
    folder: str, inputs: "Inputs", formats: Iterable[str], read: Iterable[str | None]
) -> list[str]:
    """Name an output for each input, where that stands in its own folder, and make the folders."""
    if not all(map(os.path.isfile, inputs.paths)):
        raise InputError(f"{folder} is a folder, but the input has no name. Name a file.")
    targets: dict[str, str] = {}
    for path, name, format in zip(inputs.paths, inputs.relative_names, formats, strict=True):
        ending = ".txt" if format in ("lines", "sentences") else f".{format}"
        target = os.path.join(folder, name[: name.lower().rindex(text_suffix(name))] + ending)
        if target in targets:
            raise InputError(
                f"{targets[target]} and {path} would both be written to {target}. Rename one."
            )
        targets[target] = path
    protect_inputs(targets, read)
    for parent in set(map(os.path.dirname, targets)):
        try:
            os.makedirs(parent, exist_ok=True)
        except OSError as error:
            problem = f"cannot be made: {error.strerror}. Write elsewhere."
            raise FileError(f"{parent}: {problem}") from None
    return list(targets)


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
