"""`hmm-tagger keywords`"""

from enum import StrEnum
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import loading, options
from hmm_tagger.cli.content import Choice
from hmm_tagger.cli.options import flag
from hmm_tagger.cli.shared import Shared, reads_text
from hmm_tagger.cli.streaming import Batches, Job
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError, LimitError
from hmm_tagger.formats.json_writer import ObjectWriter
from hmm_tagger.formats.line_writer import LineWriter
from hmm_tagger.formats.prose import unwrapped
from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter
from hmm_tagger.formats.token_values import documents_of

MAX_DOCUMENT_LENGTH = 10_000_000  # characters
COLLECTIONS = ("documents", "jsonl")  # the formats in which each passage is a document
WEIGHT_DIGITS = 4


class Method(StrEnum):
    tfidf = "tfidf"
    textrank = "textrank"


@reads_text()
def keywords(
    shared: Shared,
    count: Annotated[
        int, Option("--count", "-n", min=1, metavar="N", help="Keywords for each document.")
    ] = 10,
    method: Annotated[Method, Option(help="How words are weighed.")] = Method.tfidf,
    tags: options.Tags = None,
    stop_words: options.StopWords = None,
    own_frequencies: Annotated[
        bool, flag("--own-frequencies", "Judge how rare a word is by the input's documents.")
    ] = False,
    no_phrases: Annotated[bool, flag("--no-phrases", "Give single words only.")] = False,
    lines: Annotated[bool, flag("--lines", "Each line of a plain file is a document.")] = False,
) -> None:
    """Find the key words and phrases of each document, best first.

    A plain file is one document, and so is a table's row or a line of JSON.

    \b
    Examples:
      hmm-tagger keywords article.txt -n 5
      hmm-tagger keywords articles/ --own-frequencies -o keywords.csv
      hmm-tagger keywords reviews.csv --text-column review -o keywords.csv
    """
    from hmm_tagger.extraction.frequencies import Frequencies

    if own_frequencies and method == "textrank":
        raise InputError("TextRank uses no frequencies. Leave out --own-frequencies or --method.")
    models = shared.models
    shared.refuse_textbook("keywords")
    choice = Choice(shared, tags, stop_words)
    settings: dict[str, Any] = {"method": method.value, "phrases": not no_phrases}

    def find(loaded: Any, batch: list[Passage]) -> list[list[tuple[str, float]]]:
        chosen = settings | choice.of(loaded)
        return [loaded.keywords(passage.text or "", count, **chosen) for passage in batch]

    refusal = "CoNLL-U and sentences cannot hold keywords."
    job = Job(_writers(find), refusal, kept=COLLECTIONS, select=partial(_documents, lines))
    streaming, reading = shared.streaming(job), shared.reading()
    inputs = shared.inputs(replay=own_frequencies)
    if own_frequencies:
        batches = ((x, batch) for x in inputs.peeked(reading) for batch in x.batches(None))
        documents = (
            loading.text_model(loaded, "keywords").cut(passage.text, terms=True)
            for _, batch in _documents(lines, batches)
            for loaded, run in models.runs(batch)
            for passage in run
            if passage.text is not None
        )
        if (first := next(documents, None)) is not None:
            settings["frequencies"] = Frequencies.of_words(chain([first], documents))
    streaming.run(inputs, reading)


def _writers(find: Any) -> dict[str, Any]:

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


def _documents(by_line: bool, batches: Batches) -> Batches:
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
