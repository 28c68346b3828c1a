"""Turns the names on a command line into the text and the corpora that a command reads."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from hmm_tagger.cli.console import say
from hmm_tagger.cli.models import Models
from hmm_tagger.cli.options import Shared, decoded
from hmm_tagger.errors import FileError
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.files import STANDARD_STREAM, TextFile, excerpt, find_files
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tables import open_stream

NLTK_PREFIX = "nltk:"
MAX_NAMED_FILES = 20
LIKE_A_PATH = r"\.\w+$|[/\\]|^[!-~]+$"  # It has an ending or a folder, or is one word of ASCII.


class Inputs:
    """The files, or the text, that a command streams through its `models`.

    With `replay`, even a pipe can be read twice. `reading` has further fields of `Reading`.
    """

    def __init__(self, shared: Shared, models: Models, replay: bool = False, **reading: Any):
        self.shared, self.models = shared, models
        self.reading = Reading(
            shared.input_format,
            has_words=models.is_textbook,
            paragraphs=shared.paragraphs,
            tags=models.tags,
            text_column=shared.text_column,
            tag_column=shared.tag_column,
        )._replace(**reading)
        names = (shared.files or [STANDARD_STREAM]) if shared.text is None else []
        found = [(path, name) for name in names for path in _files_called(name)]
        self.paths = [path for path, _ in found]
        self.relative_names = [
            os.path.basename(path) if path == name else os.path.relpath(path, name)
            for path, name in found
        ]
        self.are_files = bool(found) and all(map(os.path.isfile, self.paths))
        self.protected = [*self.paths, *shared.other_inputs]
        self._files = [
            TextFile(x, shared.encoding, replay=replay, sheet=shared.sheet) for x in self.paths
        ]

    def opened(self) -> Iterator[Input]:
        """Open the inputs one at a time, and say how they are read."""
        if STANDARD_STREAM in self.paths and sys.stdin and sys.stdin.isatty():
            say("reading standard input. Type a line, or Ctrl-C to stop.")
        return announced(self.peeked())

    def peeked(self) -> Iterator[Input]:
        """Open the inputs without announcing them. A pipe is used up, unless it is replayed."""
        if (text := self.shared.text) is not None:
            yield Input(Stream("--text", "", iter([decoded(text) + "\n"])), self.reading)
        for file in self._files:
            yield Input(open_stream(file), self.reading)


class Corpora:
    """Files, folders and `nltk:NAME` corpora as one corpus.

    Without --tagset, the column that is read is that of the `model`. `new_column` is the one that
    training should record. It is None if no CoNLL-U is read, or if the `model` has its own.
    """

    def __init__(self, names: Sequence[str], shared: Shared, model: Any = None) -> None:
        from hmm_tagger.formats.corpus import read_corpus
        from hmm_tagger.integrations.nltk_corpora import NltkCorpus

        tagset = shared.tagset or (model and model.tagset)
        column = "xpos" if tagset == "xpos" else "upos"

        def read(name: str) -> Any:
            if name.startswith(NLTK_PREFIX):
                return NltkCorpus(name.removeprefix(NLTK_PREFIX), universal=tagset == "universal")
            return read_corpus(
                name,
                format=shared.input_format,
                tagset=column,
                tag_column=shared.tag_column,
                sheet=shared.sheet,
                encoding=shared.encoding,
            )

        self.parts = list(map(read, names))
        corpora = [part for part in self.parts if not isinstance(part, NltkCorpus)]
        self.paths = [file.path for corpus in corpora for file in corpus.files]
        formats = {source.format for source in announced(x for c in corpora for x in c.inputs())}
        has_column = "conllu" in formats and not shared.tag_column
        self.new_column = column if has_column and not (model and model.tagset) else None
        if skipped := [path for corpus in corpora for path in corpus.skipped]:
            more = f" and {len(skipped) - MAX_NAMED_FILES} more" * (len(skipped) > MAX_NAMED_FILES)
            say(f"skipping what is not corpus text: {', '.join(skipped[:MAX_NAMED_FILES])}{more}.")

    def __iter__(self) -> Iterator[list[Any]]:
        return chain.from_iterable(self.parts)

    def passages(self) -> Iterator[Any]:
        for part in self.parts:
            yield from part.passages() if hasattr(part, "passages") else part

    def labelled(self, kind: str) -> Iterator[Any]:
        for part in self.parts:
            yield from part.labelled(kind) if hasattr(part, "labelled") else part


def announced(sources: Iterable[Input]) -> Iterator[Input]:
    """Say how files other than prose are read, once for each way."""
    said = {"as prose"}
    for source in sources:
        for how in _ways_of_reading(source):
            if how not in said:
                said.add(how)
                say(f"reading {source.name} {how}.")
        yield source


def _ways_of_reading(source: Input) -> Iterator[str]:
    """Yield what to say of an input. Its sheet comes first, as it may explain a missing header."""
    if source.stream.grid and (sheets := [repr(name) for name in source.stream.grid.sheets]):
        others = f". Choose {' or '.join(sheets[1:])} with --sheet" * (len(sheets) > 1)
        yield f"from the sheet {sheets[0]}{others}"
    how = f"as {source.description}"
    if source.format == "documents" and (table := source.table) and table.sample:
        if not table.header:
            how += ", and no header. If it has one, give --text-column a name"
        elif table.header_line > 1 or (source.reading.text_column or "").isdecimal():
            name = excerpt(table.header[source.text_column])
            how += f", under {name} in line {table.header_line}"
    yield how


def _files_called(name: str) -> list[str]:
    """Return what `find_files` does. A name that looks like no path may be the text itself."""
    if not (name == STANDARD_STREAM or os.path.lexists(name) or re.search(LIKE_A_PATH, name)):
        raise FileError(f"There is no file {excerpt(name)}. To read it as text, put --text first.")
    return find_files(name)
