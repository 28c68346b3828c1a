"""`hmm-tagger keywords`"""

from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.cli.shared import Shared, reads_text
from hmm_tagger.errors import InputError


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
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.content import COLLECTIONS, Choice, as_documents, keyword_writers
    from hmm_tagger.cli.streaming import Job
    from hmm_tagger.document import Passage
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
    job = Job(keyword_writers(find), refusal, kept=COLLECTIONS, select=partial(as_documents, lines))
    if own_frequencies:
        shared.replay = True
        batches = ((x, y) for x in shared.inputs.peeked(shared.reading()) for y in x.batches(None))
        documents = (
            loading.text_model(loaded, "keywords").cut(passage.text, terms=True)
            for _, batch in as_documents(lines, batches)
            for loaded, run in models.runs(batch)
            for passage in run
            if passage.text is not None
        )
        if (first := next(documents, None)) is not None:
            settings["frequencies"] = Frequencies.of_words(chain([first], documents))
    shared.stream(job)
