"""What the commands on content words share: the choice of words, and lists of them to write."""

from itertools import chain
from typing import Any

from hmm_tagger.cli.options import listed
from hmm_tagger.cli.shared import Shared
from hmm_tagger.cli.streaming import Job
from hmm_tagger.document import Passage
from hmm_tagger.formats.json_writer import ObjectWriter
from hmm_tagger.formats.line_writer import LineWriter
from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.formats.token_values import documents_of
from hmm_tagger.formats.word_printer import join_words
from hmm_tagger.formats.writing import Columns, Writer
from hmm_tagger.model import Model

NAME = "content_words"


class Choice:
    """The options --tags and --stop-words."""

    def __init__(self, shared: Shared, tags: str | None, stop_words: str | None) -> None:
        self._tags, self._is_named, self._stop_words = listed(tags), bool(shared.model), None
        if stop_words:
            from hmm_tagger.formats.word_lists import read_stop_words

            shared.models.paths.append(stop_words)
            encoding = shared.words_encoding or shared.encoding
            self._stop_words = read_stop_words(
                stop_words, encoding=encoding, encoding_option="--words-encoding"
            )

    def of(self, model: Model) -> dict[str, Any]:
        """Return them as arguments. Without -m, a model does not get the other model's tags."""
        tags = self._tags
        if tags and not self._is_named:
            tags = [tag for tag in tags if tag in model.labels or tag not in USUAL_TAGS]
        return {"tags": tags, "stop_words": self._stop_words}


def content_job(choice: Choice, **settings: Any) -> Job:
    """Return the job of `segment --content-words`."""

    def words(model: Model, batch: list[Passage]) -> list[list[str]]:
        return model.content_words_batch(batch, **choice.of(model), **settings)

    def lines(model: Model, batch: list[Passage]) -> list[str]:
        return list(map(join_words, words(model, batch)))

    def items(model: Model, batch: list[Passage]) -> Columns:
        found = words(model, batch)
        return {"document": documents_of(found), "word": list(chain.from_iterable(found))}

    writers: dict[str, Writer] = {
        "lines": LineWriter(lines),
        "objects": ObjectWriter(lambda *x: {NAME: words(*x)}),
        "items": ItemWriter(items, ["word", "file", "line"]),
        "records": RecordWriter(lambda *x: {NAME: lines(*x)}, [NAME, "file"]),
    }
    refusal = "CoNLL-U and sentences cannot hold --content-words."
    return Job(writers, refusal, kept=("documents", "jsonl"), splits_anew=True)
