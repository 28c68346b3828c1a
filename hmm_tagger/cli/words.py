"""What `tag` and `segment` find: the words of each passage, in every shape that can be written."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from operator import attrgetter
from typing import Any

from hmm_tagger.document import Passage, Token, sentences_of
from hmm_tagger.engine import parts_of
from hmm_tagger.formats.conllu_writer import ConlluWriter
from hmm_tagger.formats.json_writer import TokenObjectWriter
from hmm_tagger.formats.lines import unwrapped
from hmm_tagger.formats.records import record_of
from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter, TokenColumns, TokenRowWriter
from hmm_tagger.formats.word_printer import join_words
from hmm_tagger.formats.writing import Columns, Find, LineWriter, Writer
from hmm_tagger.model import Model
from hmm_tagger.tokens.wrapping import as_read


@dataclass
class Words:
    """Finds the words of a batch of passages with a model, in the form that each writer takes.

    settings   the switches of `Model.annotate`
    of_block   gives the lines for a block of prose at once, if `settings` allow it
    lemmas     True puts them in place of words in lines, and of those given; None fills gaps
    find       gives the tokens, if `annotate` is not to
    """

    settings: dict[str, Any]
    has_tags: bool
    of_block: Callable[[Any, str], str] | None = None
    lemmas: bool | None = False
    has_features: bool = False
    n_best: int | None = None
    find: Find | None = None

    def writers(self) -> dict[str, Writer]:
        name = "tagged" if self.has_tags else "segmented"
        names = ["sentence", "word", *["tag"] * self.has_tags]
        names += ["confidence"] * self.settings.get("confidence", False)
        names += ["file", "line", "start", "end", *["lemma"] * (self.lemmas is not False)]
        names += ["features"] * self.has_features
        return {
            "lines": LineWriter(self.lines, self.of_block),
            "items": ItemWriter(self.columns, names),
            "objects": TokenObjectWriter(self.fields, self.has_tags, self.lemmas),
            "conllu": ConlluWriter(self.one_line_tokens, self.lemmas),
            "sentences": LineWriter(self.sentences, by_sentence=True),
            "records": RecordWriter(lambda *x: {name: self.lines(*x)}, [name, "file"]),
            "token_rows": TokenRowWriter(self.columns, names, bool(self.lemmas)),
        }

    def tokens(self, model: Any, batch: list[Passage]) -> list[list[Token]]:
        if self.find:
            return self.find(model, batch)
        return model.annotate(batch, tags=self.has_tags, **self.settings)

    def one_line_tokens(self, model: Any, batch: list[Passage]) -> list[list[Token]]:
        """Return the tokens for a format that cannot hold a line break inside a word."""
        found = self.tokens(model, batch)
        return [on_one_line(model, x) for x in found] if self.settings["paragraphs"] else found

    def columns(self, model: Any, batch: list[Passage]) -> Columns:
        """Return a row for each token. Tagged raw text comes straight from the engine's arrays."""
        is_plain = self.has_tags and not (
            self.find or self.settings["paragraphs"] or batch[0].words
        )
        if not (is_plain and isinstance(model, Model)):
            return TokenColumns(self.one_line_tokens(model, batch))
        columns = model.table(batch, **self.settings)
        return defaultdict(list, columns, word=columns["text"])

    def fields(self, model: Any, batch: list[Passage]) -> Columns:
        """Return the fields to add to each passage's JSON object."""
        found = self.tokens(model, batch)
        if not self.n_best:
            return {"tokens": found}
        taggings = [[self._n_best(model, x) for x in sentences_of(tokens)] for tokens in found]
        return {"tokens": found, "n_best": taggings}

    def lines(self, model: Any, batch: list[Passage]) -> list[str]:
        """Return each passage's words or word/TAG on one line, even if it has several."""
        if not self.of_block or self.settings["paragraphs"] or any(map(attrgetter("words"), batch)):
            return list(map(self._line, self.one_line_tokens(model, batch)))
        texts = [passage.text or "" for passage in batch]
        lines = self.of_block(model, "\n".join(texts)).split("\n")
        if len(lines) == len(texts):
            return lines
        rest = iter(lines)
        return [" ".join(filter(None, islice(rest, text.count("\n") + 1))) for text in texts]

    def sentences(self, model: Any, batch: list[Passage]) -> list[str]:
        return list(map(typed_sentences, batch, self.tokens(model, batch)))

    def _line(self, tokens: list[Token]) -> str:
        words = [(self.lemmas and token.lemma) or token.text for token in tokens]
        return join_words(words, [token.tag for token in tokens] if self.has_tags else None)

    def _n_best(self, model: Model, sentence: list[Token]) -> list[dict[str, Any]]:
        words = [word.text for token in sentence for word in token.words or [token]]
        return [tagging._asdict() for tagging in model.n_best(words, self.n_best or 1)]


def search_tokens(model: Model, batch: list[Passage]) -> list[list[Token]]:
    """Return the terms of `segment --search` as tokens, which may overlap."""
    spans = (model.search_spans(passage.text or "") for passage in batch)
    return [[Token(term, "", start, end, 0) for term, start, end in x] for x in spans]


def search_lines(model: Model, block: str) -> str:
    return "\n".join(map(join_words, model.cut_for_search_batch(block.split("\n"))))


def on_one_line(model: Any, tokens: list[Token]) -> list[Token]:
    """Join each word that was wrapped over two lines, as the model read it."""
    for index in [index for index, token in enumerate(tokens) if "\n" in token.text]:
        kind, (word, *rest) = tokens[index].__reduce__()
        tokens[index] = kind(as_read(word, *parts_of(model).word_tables()), *rest)
    return tokens


def typed_sentences(passage: Passage, tokens: list[Token], mentions: Sequence[Any] = ()) -> str:
    """Return each sentence as it was typed, on a line, with any mention as [New York](LOC)."""
    text = (not mentions and record_of(passage).typed_text) or passage.text or ""
    starts = [sentence[0].start for sentence in sentences_of(tokens)[1:]]
    lines, waiting = [], list(reversed(mentions))
    for position, end in pairwise((0, *starts, len(text))):
        parts: list[str] = []
        while waiting and waiting[-1].start < end:
            mention = waiting.pop()
            parts += text[position : mention.start], f"[{mention.text}]({mention.type})"
            position = mention.end
        lines.append(unwrapped("".join(parts) + text[position:end]))
    return "\n".join(filter(None, lines))
