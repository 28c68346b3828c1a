"""Turns the names on a command line into the text and the corpora that a command reads."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from hmm_tagger.cli.console import say
from hmm_tagger.errors import InputError
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.files import STANDARD_STREAM, TextFile, excerpt, find_files
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tables import open_stream

if TYPE_CHECKING:
    from hmm_tagger.document import Passage

NLTK_PREFIX = "nltk:"
MAX_NAMED_FILES = 20


class Inputs:
    """The files, or the text, that a command streams. Files are opened one at a time."""

    def __init__(
        self,
        paths: list[str] | None,
        text: str | None,
        encoding: str | None,
        sheet: str | None,
        replay: bool = False,
    ) -> None:
        """With `replay`, even a pipe can be read twice."""
        if paths and text is not None:
            raise InputError("Both files and --text were given. Give one or the other.")
        if sheet is not None and text is not None:
            raise InputError("--text is no workbook. Leave out --sheet.")
        if text is not None:  # an ASCII locale leaves an argument's UTF-8 undecoded
            text = text.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
        self._text = text
        found = [(file, path) for path in paths or [STANDARD_STREAM] for file in find_files(path)]
        self.paths = [file for file, _ in found]
        self.relative_names = [
            os.path.basename(file) if file == path else os.path.relpath(file, path)
            for file, path in found
        ]
        self.read_paths = self.paths if text is None else []
        self._files = [
            TextFile(path, encoding, replay=replay, sheet=sheet) for path in self.read_paths
        ]

    def opened(self, reading: Reading) -> Iterator[Input]:
        if STANDARD_STREAM in self.read_paths and sys.stdin and sys.stdin.isatty():
            say("reading standard input. Type a line, or Ctrl-C to stop.")
        return announced(self.peeked(reading))

    def peeked(self, reading: Reading) -> Iterator[Input]:
        """Open the inputs without announcing them. A pipe is used up, unless it is replayed."""
        if self._text is not None:
            yield Input(Stream("--text", "", iter([self._text + "\n"])), reading)
        for file in self._files:
            yield Input(open_stream(file), reading)


class Corpora:
    """Files, folders and `nltk:NAME` corpora as one corpus. Only CoNLL-U has a `column`."""

    def __init__(
        self,
        names: Sequence[str],
        *,
        format: str | None = None,
        tagset: str | None,
        tag_column: str | None,
        encoding: str | None,
        sheet: str | None = None,
    ) -> None:
        from hmm_tagger.formats.corpus import read_corpus
        from hmm_tagger.integrations.nltk_corpora import NltkCorpus

        self.parts: list[Any] = []
        self.paths: list[str] = []
        column = "xpos" if tagset == "xpos" else "upos"
        corpora = []
        for name in names:
            if name.startswith(NLTK_PREFIX):
                universal = tagset == "universal"
                self.parts.append(NltkCorpus(name.removeprefix(NLTK_PREFIX), universal=universal))
                continue
            corpus = read_corpus(
                name,
                format=format,
                tagset=column,
                tag_column=tag_column,
                sheet=sheet,
                encoding=encoding,
            )
            corpora.append(corpus)
            self.parts.append(corpus)
            self.paths += [file.path for file in corpus.files]
        formats = {source.format for source in announced(x for c in corpora for x in c.inputs())}
        self.column = column if "conllu" in formats and not tag_column else None
        if skipped := [path for corpus in corpora for path in corpus.skipped]:
            more = f" and {len(skipped) - MAX_NAMED_FILES} more" * (len(skipped) > MAX_NAMED_FILES)
            say(f"skipping what is not corpus text: {', '.join(skipped[:MAX_NAMED_FILES])}{more}.")

    def __iter__(self) -> Iterator[list[Any]]:
        return chain.from_iterable(self.parts)

    def passages(self) -> Iterator["Passage | list[Any]"]:
        for part in self.parts:
            yield from part.passages() if hasattr(part, "passages") else part

    def labelled(self, kind: str) -> Iterator["Passage | list[Any]"]:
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
    """The sheet comes first, since it may be why no header is found."""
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


def named_format(named: str | None, *, tokenized: bool, paragraphs: bool = False) -> str | None:
    """Return the one format that the options name, if any."""
    if tokenized and (paragraphs or named not in (None, "tokenized")):
        raise InputError("--tokenized disagrees with --input-format or --paragraphs. Give one.")
    return "tokenized" if tokenized else named
