"""Puts a writer's text or rows into the container that the user asked for."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from hmm_tagger.errors import InputError
from hmm_tagger.formats.delimited import printed
from hmm_tagger.formats.files import BINARY, text_suffix
from hmm_tagger.formats.writing import Heading

DELIMITERS = {"tsv": "\t", "csv": ","}
TYPED = ("xlsx", "parquet")  # the containers whose cells have types
TABLES = (*DELIMITERS, *TYPED)
NAMED_BY_ENDING = ("conllu", "jsonl", "json", *TABLES)
ENDINGS = {f".{name}": name for name in NAMED_BY_ENDING}
ENDINGS |= {".ndjson": "jsonl", ".conllup": "conllu"}
OTHER_FORMATS = {*BINARY, ".htm", ".html", ".xml", ".yaml"}


class Container(NamedTuple):
    """An open output. Workers may `encode` a writer's result, and `write` takes what that gives."""

    write: Callable[[Any], object]
    encode: Callable[[Any], Any] = lambda result: result


def output_format(path: str, named: str | None = None) -> str | None:
    """Return the format that was `named`, or else that of the file's ending, if it has one."""
    suffix = text_suffix(path)
    implied = ENDINGS.get(suffix)
    if implied is None and suffix in OTHER_FORMATS:
        endings = ", ".join(f".{name}" for name in ("txt", *NAMED_BY_ENDING))
        raise InputError(f"{path}: {suffix} cannot be written. End the name in one of {endings}.")
    if named and named != implied and {named, implied} & set(TYPED):
        raise InputError(f"{named} needs a file whose name fits it. Give another with -o.")
    return named or implied


@contextmanager
def opened(format: str, file: IO[bytes], name: str, heading: Heading | None) -> Iterator[Container]:
    """Give the container of a format in an open file. A table has its `heading` written first."""

    def write(text: str) -> None:
        file.write(text.encode("utf-8", "backslashreplace"))  # JSON can hold lone surrogates.

    if heading is None:
        yield from _array(write) if format == "json" else [Container(write)]
    elif format == "parquet":
        from hmm_tagger.formats import parquet

        with parquet.writing(file, heading) as add:
            yield Container(add)
    elif format == "xlsx":
        from hmm_tagger.formats import workbooks

        with workbooks.writing(file, name) as add:
            add(heading.rows)
            yield Container(add)
    else:
        is_kept = format == "csv" and heading.delimiter in (";", "|")
        encode = partial(printed, delimiter=heading.delimiter if is_kept else DELIMITERS[format])
        if text_suffix(name) == ".csv":
            file.write(codecs.BOM_UTF8)  # Without it, Excel misreads UTF-8.
        write(encode(heading.rows))
        yield Container(write, encode)


def _array(write: Callable[[str], None]) -> Iterator[Container]:
    """Turn JSON Lines into one array, with an item on each line."""
    before = "[\n"

    def write_items(lines: str) -> None:
        nonlocal before
        if lines:
            write(before + lines.removesuffix("\n").replace("\n", ",\n"))
            before = ",\n" * lines.endswith("\n")

    yield Container(write_items)
    write("[]\n" if before == "[\n" else "\n]\n")
