"""What `entities` finds: each passage's mentions, in every shape that can be written."""

from dataclasses import dataclass
from typing import Any

from hmm_tagger.cli.words import on_one_line, typed_sentences
from hmm_tagger.document import Passage, Token
from hmm_tagger.formats.conllu_writer import LabelledConlluWriter
from hmm_tagger.formats.json_writer import ObjectWriter
from hmm_tagger.formats.mentions import NAMES, labels_of
from hmm_tagger.formats.table_writers import ItemWriter, MentionWriter, TokenColumns, TokenRowWriter
from hmm_tagger.formats.word_printer import join_words
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Columns, LineWriter, Writer
from hmm_tagger.model import Model

COLUMNS = ("mention", "type", "start", "end", "confidence", "file", "line")


@dataclass
class Mentions:
    """Finds the "entities" or "noun_phrases" of a batch, in the form that each writer takes."""

    part: str
    paragraphs: bool
    types: list[str] | None

    def writers(self) -> dict[str, Writer]:
        label = NAMES[self.part].column
        names = ["sentence", "word", label, f"{label}_confidence", "file", "line", "start", "end"]
        return {
            "items": MentionWriter(self.columns, COLUMNS),
            "objects": ObjectWriter(self.fields),
            "lines": LineWriter(self.lines),
            "sentences": LineWriter(self.sentences, by_sentence=True),
            "conllu": LabelledConlluWriter(self.with_tags, NAMES[self.part].note),
            "words": ItemWriter(self.labels, names),
            "token_rows": TokenRowWriter(self.labels, names),
        }

    def columns(self, model: Model, batch: list[Passage]) -> Columns:
        columns = model.table(batch, of=self.part, paragraphs=self.paragraphs, types=self.types)
        return columns | {"mention": columns["text"]}

    def fields(self, model: Model, batch: list[Passage]) -> Columns:
        objects = [
            [x._asdict() | {"confidence": round(x.confidence, CONFIDENCE_DIGITS)} for x in found]
            for found in self._mentions(model, batch)
        ]
        return {self.part: objects}

    def labels(self, model: Model, batch: list[Passage]) -> Columns:
        found, name = self._with_words(model, batch), NAMES[self.part].column
        columns = TokenColumns([tokens for tokens, _ in found])
        labels = [label for pair in found for label in labels_of(*pair)]
        columns[name], columns[f"{name}_confidence"] = ([x[n] for x in labels] for n in (0, 1))
        return columns

    def lines(self, model: Model, batch: list[Passage]) -> list[str]:
        return [
            join_words([x.text for x in tokens], [x for x, _ in labels_of(tokens, mentions)])
            for tokens, mentions in self._with_words(model, batch)
        ]

    def sentences(self, model: Model, batch: list[Passage]) -> list[str]:
        found = zip(batch, self._with_words(model, batch), strict=True)
        return [typed_sentences(passage, *pair) for passage, pair in found]

    def with_tags(self, model: Model, batch: list[Passage]) -> list[tuple[list[Token], Any]]:
        return self._with_words(model, batch, bool(model.tags))

    def _with_words(
        self, model: Model, batch: list[Passage], tags: bool = False
    ) -> list[tuple[list[Token], Any]]:
        tokens = model.annotate(batch, tags=tags, paragraphs=self.paragraphs)
        tokens = [on_one_line(model, x) for x in tokens] if self.paragraphs else tokens
        return list(zip(tokens, self._mentions(model, batch), strict=True))

    def _mentions(self, model: Model, batch: list[Passage]) -> list[list[Any]]:
        if self.part == "noun_phrases":
            return model.noun_phrases_batch(batch, paragraphs=self.paragraphs)
        return model.entities_batch(batch, paragraphs=self.paragraphs, types=self.types)
