"""What `segment --content-words` and `keywords` find, in every shape that can be written."""

from collections.abc import Callable
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from hmm_tagger.cli.inputs import Inputs
from hmm_tagger.cli.options import listed
from hmm_tagger.cli.streaming import Batches, Job
from hmm_tagger.document import Passage
from hmm_tagger.errors import LimitError
from hmm_tagger.formats.json_writer import ObjectWriter
from hmm_tagger.formats.lines import unwrapped
from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter, documents_of
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.formats.word_printer import join_words
from hmm_tagger.formats.writing import Columns, LineWriter, Writer
from hmm_tagger.model import Model

NAME = "content_words"
MAX_DOCUMENT_LENGTH = 10_000_000  # characters
COLLECTIONS = ("documents", "jsonl")  # the formats in which each passage is a document
WEIGHT_DIGITS = 4


def word_choice(inputs: Inputs) -> Callable[[Model], dict[str, Any]]:
    """Return a function that gives --tags and --stop-words as the arguments for a model."""
    tags, stop_words = listed(inputs.shared.tags), None
    if path := inputs.shared.stop_words:
        from hmm_tagger.formats.word_lists import read_stop_words

        encoding = inputs.shared.words_encoding
        stop_words = read_stop_words(path, encoding=encoding, encoding_option="--words-encoding")

    def arguments(model: Model) -> dict[str, Any]:
        own = tags
        if tags and not inputs.models.named:  # Neither en nor zh gets the other's tags.
            own = [tag for tag in tags if tag in model.labels or tag not in USUAL_TAGS]
        return {"tags": own, "stop_words": stop_words}

    return arguments


def content_job(inputs: Inputs) -> Job:
    """Return the job of `segment --content-words`."""
    choice, settings = word_choice(inputs), inputs.shared.content_settings

    def words(model: Model, batch: list[Passage]) -> list[list[str]]:
        return model.content_words_batch(batch, **choice(model), **settings)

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
    return Job(writers, "CoNLL-U and sentences cannot hold --content-words.", kept=COLLECTIONS)


def keyword_job(inputs: Inputs, by_line: bool, **settings: Any) -> Job:
    """Return the job of `keywords`. `settings` are arguments of `Model.keywords`."""
    choice = word_choice(inputs)

    def find(model: Model, batch: list[Passage]) -> list[list[tuple[str, float]]]:
        chosen = settings | choice(model)
        return [model.keywords(passage.text or "", **chosen) for passage in batch]

    def joined(separator: str, *given: Any) -> list[str]:
        return [separator.join([term for term, _ in found]) for found in find(*given)]

    def objects(*given: Any) -> list[list[dict[str, Any]]]:
        return [
            [{"term": term, "weight": float(f"{weight:.{WEIGHT_DIGITS}g}")} for term, weight in x]
            for x in find(*given)
        ]

    def items(*given: Any) -> Columns:
        found = objects(*given)
        terms, weights = ([x[name] for x in chain(*found)] for name in ("term", "weight"))
        return {"document": documents_of(found), "keyword": terms, "weight": weights}

    writers: dict[str, Writer] = {
        "lines": LineWriter(partial(joined, "\t"), names_files=True),
        "items": ItemWriter(items, ["file", "line", "keyword", "weight"], names_file=True),
        "objects": ObjectWriter(lambda *x: {"keywords": objects(*x)}, adds_text=False),
        "records": RecordWriter(lambda *x: {"keywords": joined("; ", *x)}, ["keywords", "file"]),
    }
    refusal = "CoNLL-U and sentences cannot hold keywords."
    return Job(writers, refusal, kept=COLLECTIONS, select=partial(as_documents, by_line))


def frequencies_in(inputs: Inputs, by_line: bool) -> Any:
    """Return the `Frequencies` of the inputs' documents, or None if there are none."""
    from hmm_tagger.extraction.frequencies import Frequencies

    batches = ((source, batch) for source in inputs.peeked() for batch in source.batches(None))
    documents = (
        inputs.models.loaded[name].cut(passage.text, terms=True)
        for _, batch in as_documents(by_line, batches)
        for name, run in inputs.models.runs(batch)
        for passage in run
        if passage.text is not None
    )
    first = next(documents, None)
    return None if first is None else Frequencies.of_words(chain([first], documents))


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
