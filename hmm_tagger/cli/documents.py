"""What the commands that sum up documents share: whole documents, stop lists and tables."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from hmm_tagger.cli.inputs import Inputs
from hmm_tagger.cli.outputs import emit
from hmm_tagger.cli.streaming import DELIMITERS, Streaming, Task
from hmm_tagger.document import Passage
from hmm_tagger.errors import LimitError
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.formats import keyword_lists
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.files import TextFile, text_suffix
from hmm_tagger.formats.prose import unwrapped
from hmm_tagger.formats.reading import Reading
from hmm_tagger.formats.spreadsheets import printed, text_cell
from hmm_tagger.formats.writing import Writer

MAX_DOCUMENT_LENGTH = 10_000_000  # characters
COLLECTIONS = ("documents", "jsonl")  # the formats in which each passage is a document


class KeywordStreaming(Streaming):
    def __init__(self, *arguments: Any, by_line: bool) -> None:
        super().__init__(*arguments)
        self._by_line = by_line

    def frequencies(self, inputs: Inputs, reading: Reading) -> Frequencies | None:
        """Those of the input's documents, if it has any, from a pass of their own."""
        documents = (
            model.cut(passage.text, terms=True)
            for source in inputs.peeked(reading)
            for model, batch in chain.from_iterable(self._documents(source))
            for passage in batch
            if passage.text is not None
        )
        first = next(documents, None)
        return None if first is None else Frequencies.of_words(chain([first], documents))

    def _tasks(self, source: Input, format: str) -> Iterator[Task]:
        return (self._task(source, runs) for runs in self._documents(source))

    def _documents(self, source: Input) -> Iterator[list[tuple[Any, list[Passage]]]]:
        """Batches, each in runs that have one model."""
        batches = ([_as_text(x) for x in batch] for batch in source.batches(end_of=None))
        if self._by_line or source.format in COLLECTIONS:
            yield from map(self.models.runs, batches)
            return
        lines, length = [], 0
        for passage in chain.from_iterable(batches):
            lines.append(passage.text or "")
            if (length := length + len(lines[-1]) + 1) > MAX_DOCUMENT_LENGTH:
                raise LimitError(
                    f"{source.name} has over {MAX_DOCUMENT_LENGTH:,} characters, the limit for a "
                    "document. Split it into files, or say --lines if each line is a document."
                )
        text = "\n".join(lines)
        yield [(self.models.suiting(text), [Passage(text, line=1)])]

    def _format_for(self, source: Input) -> str:
        return self.format or (
            super()._format_for(source) if source.format in COLLECTIONS else "lines"
        )

    def _writer(self, first: Input, format: str, **settings: Any) -> Writer:
        if format == "lines":
            return keyword_lists.KeywordLinesWriter(**settings)
        if format == "jsonl":
            return keyword_lists.KeywordJsonWriter(**settings)
        if first.format == "documents":
            return keyword_lists.KeywordColumnWriter(DELIMITERS[format], **settings)
        return keyword_lists.KeywordRowsWriter(DELIMITERS[format], **settings)


def read_stop_words(path: str, encoding: str | None) -> frozenset[str]:
    text = "".join(TextFile(path, encoding, encoding_option="--words-encoding").blocks())
    return frozenset(filter(None, map(str.strip, text.split("\n"))))


def emit_table(rows: Iterable[Iterable[str]], path: str | None) -> None:
    """For a spreadsheet: as CSV if `path` ends so, or else with tabs."""
    delimiter = "," if text_suffix(path or "") == ".csv" else "\t"
    emit(printed([list(map(text_cell, row)) for row in rows], delimiter), path)


def _as_text(passage: Passage) -> Passage:
    """With a text even if it came as words. A hard-wrapped paragraph is joined into one line."""
    passage = passage.placed()
    if passage.source is None and passage.text and "\n" in passage.text:
        return passage._replace(text=" ".join(unwrapped(passage.text).split()))
    return passage
