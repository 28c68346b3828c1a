"""Gives results as columns: a dict of equally long lists, which data frames take as it is."""

from collections.abc import Iterable, Sequence
from typing import Any

from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.storage.parts import Parts

Columns = dict[str, list[Any]]

MENTION_FIELDS = ("text", "type", "start", "end", "confidence")


def token_fields(parts: Parts, confidence: bool) -> list[str]:
    """Return the names of the fields of `Token` that a model with these parts fills."""
    optional = {
        "confidence": confidence,
        "lemma": parts.lemmas is not None,
        "features": parts.features is not None,
    }
    return ["text", "tag", "start", "end", "sentence", *filter(optional.get, optional)]


def columns_of(results: Sequence[Sequence[Any]], fields: Iterable[str]) -> Columns:
    """Return the columns of tokens or mentions that have been made, in a list for each text."""
    items = [item for found in results for item in found]
    documents = [number for number, found in enumerate(results) for _ in found]
    return {"document": documents} | {x: [getattr(item, x) for item in items] for x in fields}


class ColumnReader(TagReader):
    """Adds the words of raw text to the columns in `request`, without making a `Token`.

    `sentence` is the number of the latest word's sentence. It goes on through a text's pieces.
    """

    sentence: int

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.lemmatizer = workspace.lemmatizer

    def collect(self) -> list[Any]:
        columns, texts = self.request, self.word_strings()
        tags, starts, ends = columns["tag"], columns["start"], columns["end"]
        sentences, done = columns["sentence"], len(tags)
        sentence = self.sentence if self.offset else -1
        shift = self.offset - self.base
        for word in range(self.first, self.end):
            sentence += self.words.opens[word]
            tags.append(self.tag_of(word))
            starts.append(self.written.starts[word] + shift)
            ends.append(self.written.ends[word] + shift)
            sentences.append(sentence)
        self.sentence = sentence
        columns["document"] += [self.document] * len(texts)
        columns["text"] += texts
        if self.plan.confidence:
            confidences = columns["confidence"]
            for word in range(self.first, self.end):
                confidences.append(min(self.decoder.confidences[word], 1.0))
        if self.lemmatizer is not None:
            columns["lemma"] += self.lemmatizer.lemmas_of(
                texts, tags[done:], sentences[done:], self.text.mapped > 0
            )
        return []
