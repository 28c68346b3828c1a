"""What the commands on content words share: the choice of words, and lists of them to write."""

from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from hmm_tagger.cli.options import listed
from hmm_tagger.cli.shared import Shared
from hmm_tagger.cli.streaming import Batches, Job
from hmm_tagger.document import Passage
from hmm_tagger.errors import LimitError
from hmm_tagger.formats.json_writer import ObjectWriter
from hmm_tagger.formats.line_writer import LineWriter
from hmm_tagger.formats.prose import unwrapped
from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.formats.token_values import documents_of
from hmm_tagger.formats.word_printer import join_words
from hmm_tagger.formats.writing import Columns, Find, Writer
from hmm_tagger.model import Model

NAME = "content_words"
MAX_DOCUMENT_LENGTH = 10_000_000  # characters
COLLECTIONS = ("documents", "jsonl")  # the formats in which each passage is a document
WEIGHT_DIGITS = 4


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
    return Job(writers, refusal, kept=COLLECTIONS, splits_anew=True)


def keyword_writers(find: Find) -> dict[str, Writer]:
    """`find` gives each passage's keywords with their weights."""

    def joined(separator: str, *given: Any) -> list[str]:
        return [separator.join([term for term, _ in found]) for found in find(*given)]

    def objects(*given: Any) -> list[list[dict[str, Any]]]:
        return [
            [{"term": term, "weight": float(f"{weight:.{WEIGHT_DIGITS}g}")} for term, weight in x]
            for x in find(*given)
        ]

    def items(*given: Any) -> dict[str, list[Any]]:
        found = objects(*given)
        terms, weights = ([x[name] for x in chain(*found)] for name in ("term", "weight"))
        return {"document": documents_of(found), "keyword": terms, "weight": weights}

    return {
        "lines": LineWriter(partial(joined, "\t"), names_files=True),
        "items": ItemWriter(items, ["file", "line", "keyword", "weight"], names_file=True),
        "objects": ObjectWriter(lambda *x: {"keywords": objects(*x)}, adds_text=False),
        "records": RecordWriter(lambda *x: {"keywords": joined("; ", *x)}, ["keywords", "file"]),
    }


def as_documents(by_line: bool, batches: Batches) -> Batches:
    """Give each passage a text on one line, and make a plain file one document unless `by_line`."""

    def as_text(passage: Passage) -> Passage:
        if (passage := passage.placed()).source is None and "\n" in (passage.text or ""):
            return passage._replace(text=" ".join(unwrapped(passage.text or "").split()))
        return passage

    for source, alike in groupby(batches, itemgetter(0)):
        texts = (list(map(as_text, batch)) for _, batch in alike)
        if by_line or source.format in COLLECTIONS:
            yield from ((source, batch) for batch in texts if batch)
            continue
        lines, length = [], 0
        for passage in chain.from_iterable(texts):
            lines.append(passage.text or "")
            if (length := length + len(lines[-1]) + 1) > MAX_DOCUMENT_LENGTH:
                raise LimitError(
                    f"{source.name} has over {MAX_DOCUMENT_LENGTH:,} characters, the limit for a "
                    "document. Split it into files, or say --lines if each line is a document."
                )
        yield source, [Passage("\n".join(lines), line=1)]
