"""Files to learn from or to score against, which can be read any number of times."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, InputError
from hmm_tagger.formats.conllu import TAGSETS
from hmm_tagger.formats.detection import Input, UnsplitError
from hmm_tagger.formats.files import NOT_TEXT, StrPath, TextFile, as_paths, find_files
from hmm_tagger.formats.reading import Reading
from hmm_tagger.formats.span_labels import labelled
from hmm_tagger.formats.tables import open_stream
from hmm_tagger.formats.tags import USUAL_TAGS

PAPERWORK = re.compile(r"(?:readme|licen[cs]e|copying|notice)(?:\.\w+)*", re.IGNORECASE)
NOT_CORPORA = {*NOT_TEXT, ".md", ".rst", ".html", ".xml", ".log", ".py", ".sh", ".hmm"}


@dataclass(eq=False)
class _Files:
    """Files that are read again on each pass, so that memory stays constant."""

    files: Sequence[TextFile]
    reading: Reading

    def inputs(self) -> Iterator[Input]:
        return (Input(open_stream(file), self.reading) for file in self.files)


@dataclass(eq=False)
class Corpus(_Files):
    """The sentences in some files. `skipped` has those in its folders that are not part of it."""

    skipped: Sequence[str]

    def __iter__(self) -> Iterator[list[Any]]:
        return (x.items() for passage in self.passages() for x in passage.sentences())

    def passages(self) -> Iterator[Passage]:
        """Yield the sentences with their line numbers and any raw text that the file has."""
        return self._sentences(x for source in self.inputs() for x in source.passages())

    def labelled(self, part: str) -> Iterator[Passage]:
        """Yield the sentences, with the labels of "entities" or "noun_phrases" for tags."""
        return self._sentences(x for source in self.inputs() for x in labelled(source, part))

    def _sentences(self, passages: Iterator[Passage]) -> Iterator[Passage]:
        sentences = (passage for passage in passages if passage.words)
        if (first := next(sentences, None)) is None:
            names = ", ".join(file.name for file in self.files[:3])
            raise FormatError(
                f"{names}: the corpus holds no sentences. Check that it is the right one."
            )
        yield from chain([first], sentences)


def read_corpus(
    paths: StrPath | Iterable[StrPath],
    *,
    format: str | None = None,
    tagset: str = "upos",
    tag_column: str | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Return the sentences in files, folders or standard input ("-"), to iterate over at will.

    A sentence is a list of (word, tag) pairs, or of plain words if the corpus has no tags.
    `format` is "conllu", "tagged", "tokenized", "columns" or "jsonl", and is otherwise recognised
    file by file. `tagset` chooses between CoNLL-U's "upos" and "xpos" columns, and `tag_column`
    any column or field, by its name or by its number from 1. `sheet` chooses a workbook's sheet in
    the same way, and is otherwise the first.
    """
    if format == "text":
        raise InputError("Prose is not a corpus format. For lines of words, say tokenized.")
    if tagset not in TAGSETS:
        raise InputError(f"Unknown tagset {tagset!r}. Choose upos or xpos.")
    column = None if tag_column is None else str(tag_column)
    reading = Reading(format, is_corpus=True, tagset=tagset, tag_column=column)
    files, skipped = [], []
    for path in as_paths(paths):
        found = [TextFile(file, encoding, replay=True, sheet=sheet) for file in find_files(path)]
        kept = _corpus_files(found, reading) if os.path.isdir(path) else found
        files += kept
        skipped += sorted({file.path for file in found} - {file.path for file in kept})
    if not files:
        raise InputError("No corpus was given. Name at least one file, or a folder that holds one.")
    return Corpus(files, reading, skipped)


class RawText(_Files):
    """The untagged text in files, folders or standard input, to iterate over any number of times.

    Prose gives its lines or, if it is hard-wrapped, its `paragraphs`. Any other format gives each
    sentence as a list of words. `tags` are those by which lines of word/TAG are recognised.
    """

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        format: str | None = None,
        paragraphs: bool = False,
        text_column: str | None = None,
        sheet: str | int | None = None,
        tags: Collection[str] = USUAL_TAGS,
        encoding: str | None = None,
    ) -> None:
        found = [file for path in as_paths(paths) for file in find_files(path)]
        self.files = [TextFile(path, encoding, replay=True, sheet=sheet) for path in found]
        self.reading = Reading(format, paragraphs=paragraphs, tags=tags, text_column=text_column)

    def __iter__(self) -> Iterator[str | list[str]]:
        for passage in (x for source in self.inputs() for x in source.passages()):
            if passage.words:
                yield from (list(sentence.words) for sentence in passage.sentences())
            elif text := passage.text:
                lines = [text] if self.reading.paragraphs else text.split("\n")
                yield from filter(str.strip, lines)


def _corpus_files(folder: list[TextFile], reading: Reading) -> list[TextFile]:
    """Keep a folder's files that have tags or, if none has, all but its README and licence."""
    files = [file for file in folder if file.suffix not in NOT_CORPORA]
    tagged = [file for file in files if not _is_plain(file, reading)]
    return tagged or [file for file in files if not _is_paperwork(file)]


def _is_paperwork(file: TextFile) -> bool:
    return bool(PAPERWORK.fullmatch(os.path.basename(file.path)))


def _is_plain(file: TextFile, reading: Reading) -> bool:
    """Tell whether a file has no tags. A README must show by its own content that it has."""
    is_paperwork = _is_paperwork(file)
    try:
        own = reading._replace(format=None) if is_paperwork else reading
        return Input(open_stream(file), own).format == "tokenized"
    except FormatError as error:
        if is_paperwork or isinstance(error, UnsplitError):
            return True
        raise
