"""Gives results as columns: a dict of equally long lists, which data frames take as it is."""

from collections.abc import Iterable, Sequence
from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.document import Passage
from hmm_tagger.engine.engine import Engine
from hmm_tagger.engine.plans import analysis_plan
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.storage.parts import Parts

Columns = dict[str, list[Any]]

INTEGER_FIELDS = ("document", "start", "end", "sentence")
MENTION = ("text", "type", "start", "end", "confidence")


class Integers(list[int]):
    """A list that NumPy converts several times as fast, and so pandas does too."""

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        import numpy as np

        return np.asarray(_packed(self[:]), dtype)


class NoStrings(list[str]):
    """An empty column. pandas would take a plain one for floats, and refuse its `.str` methods."""

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        import numpy as np

        return np.array(self[:], dtype or object)


def _packed(values: list[Any]) -> Any:
    """Return a buffer of integers, or the list itself if a user has put anything else in it."""
    packed = zeros("q", len(values))
    cells = packed
    for index in range(len(values)):
        if type(values[index]) is not int:
            return values
        cells[index] = values[index]
    return packed


def token_fields(parts: Parts, confidence: bool) -> list[str]:
    """Return the names of the fields of `Token` that a model with these parts fills."""
    optional = {
        "confidence": confidence,
        "lemma": parts.lemmas is not None,
        "features": parts.features is not None,
    }
    return ["text", "tag", "start", "end", "sentence", *filter(optional.get, optional)]


def can_be_read(parts: Parts, texts: list[Passage | str]) -> bool:
    """Return whether `read` will do. Given words, features and multiword tokens need tokens."""
    is_plain = parts.tagger is not None and parts.features is None and parts.multiwords is None
    return is_plain and not any(text.words for text in texts if not isinstance(text, str))


def read(
    engine: Engine,
    switches: tuple[bool, bool, bool, bool, bool],
    texts: list[Passage | str],
    fields: list[str],
) -> Columns:
    """Return the columns of the tokens that `analysis_plan` would give with these `switches`."""
    columns: Columns = {name: [] for name in ("document", *fields)}
    raw = [text if isinstance(text, str) else text.text or "" for text in texts]
    engine.read_all(analysis_plan(*switches, reader=ColumnReader), raw, columns)
    return _finished(columns)


def of_objects(results: Sequence[Sequence[Any]], fields: Iterable[str]) -> Columns:
    """Return the columns of tokens or mentions that have been made, in a list for each text."""
    items = [item for found in results for item in found]
    documents = [number for number, found in enumerate(results) for _ in found]
    columns = {field: [getattr(item, field) for item in items] for field in fields}
    return _finished({"document": documents} | columns)


def _finished(columns: Columns) -> Columns:
    for name, values in columns.items():
        if name in INTEGER_FIELDS:
            columns[name] = Integers(values)
        elif not values and name != "confidence":
            columns[name] = NoStrings()
    return columns


class ColumnReader(TagReader):
    """Adds the words of raw text to the columns in `request`, without making a `Token`.

    `sentence` is the number of the latest word's sentence. It goes on through a text's pieces.
    """

    decoder: Any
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
