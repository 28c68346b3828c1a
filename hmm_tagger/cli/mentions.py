"""Streaming entities or noun phrases to whichever writer suits the input and the format."""

from collections.abc import Iterator
from typing import Any

from hmm_tagger.cli.loading import Models
from hmm_tagger.cli.streaming import DELIMITERS, WORD_ROWS, Job, Streaming, Task
from hmm_tagger.document import Passage
from hmm_tagger.formats import mention_writers as writers
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.writing import Annotated, Writer
from hmm_tagger.model import Model

WRITERS = {
    "lines": writers.LabelledLinesWriter,
    "sentences": writers.MarkedSentencesWriter,
    "conllu": writers.LabelledConlluWriter,
    "jsonl": writers.MentionJsonWriter,
}
WITHOUT_WORDS = (writers.MentionJsonWriter, writers.MentionRowsWriter)


class MentionStreaming(Streaming):
    """`part` is "entities" or "noun_phrases". With `by_word`, a table has a row for each word."""

    def __init__(
        self, models: Models, *where: Any, part: str, paragraphs: bool, by_word: bool
    ) -> None:
        super().__init__(Job(self._annotate, tags=True, lemmas=None), models, *where)
        self._part, self._paragraphs, self._by_word = part, paragraphs, by_word
        self._needs_words = self._needs_tags = False

    def _annotate(self, model: Model, batch: list[Passage]) -> list[Annotated]:
        find = model.entities_batch if self._part == "entities" else model.noun_phrases_batch
        batch = [passage.placed() for passage in batch]
        found = find(batch, paragraphs=self._paragraphs)
        tokens: list[Any] = [()] * len(batch)
        if self._needs_words:
            tags = self._needs_tags and bool(model.tags)
            tokens = model.annotate(batch, tags=tags, paragraphs=self._paragraphs)
        return [Annotated(x, y, mentions=z) for x, y, z in zip(batch, tokens, found, strict=True)]

    def _format_for(self, source: Input) -> str:
        usual = super()._format_for(source)
        return self.format or ("tsv" if usual == "lines" else usual)

    def _writer(self, first: Input, format: str, **settings: Any) -> Writer:
        kind = WRITERS.get(format, writers.MentionRowsWriter)
        if format in DELIMITERS:
            settings["delimiter"] = DELIMITERS[format]
            if self._by_word or first.format in WORD_ROWS:
                kind = writers.LabelledTableWriter
        self._needs_words, self._needs_tags = kind not in WITHOUT_WORDS, format == "conllu"
        return kind(writers.NAMES[self._part], **settings | {"has_lemmas": self._needs_tags})

    def _tasks(self, source: Input, format: str) -> Iterator[Task]:
        """Mentions are few, so a very long text is parted only if its words are written."""
        if self._needs_words:
            return super()._tasks(source, format)
        return (self._task(source, self.models.runs(x)) for x in source.batches(end_of=None))
