"""`hmm-tagger discover`"""

from collections.abc import Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say
from hmm_tagger.cli.shared import Shared, reads_text

if TYPE_CHECKING:
    from hmm_tagger.extraction.discovery import NewWord

# A reader of user words takes `word` and `tag`, and passes over columns with these other names.
HEADER = ("word", "tag", "occurrences", "score", "example")
SAMPLE_LINES = 200  # by which a model is chosen


@reads_text(
    without=("output_format", "tokenized", "force_words", "jobs"), output=(options.OutputFile, None)
)
def discover(
    shared: Shared,
    count: Annotated[
        int | None, Option("--count", "-n", min=1, metavar="N", help="List only the best N.")
    ] = None,
    min_count: Annotated[int, Option(min=1, metavar="N", help="How often a word must occur.")] = 3,
) -> None:
    """List the words in raw text that the model lacks, best first.

    Delete the rows that are not words, and pass the file to -u.

    \b
    Examples:
      hmm-tagger discover novel.txt -o words.tsv
      hmm-tagger segment novel.txt -u words.tsv
      hmm-tagger discover reviews.csv --text-column review -n 200 -o words.csv
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.outputs import check_output, table_format
    from hmm_tagger.extraction.discovery import new_words
    from hmm_tagger.formats.prose import unwrapped

    models, inputs, output = shared.models, shared.inputs, shared.output
    check_output(output or "-", [*inputs.read_paths, *models.paths])
    table_format(output)
    batches = (batch for source in inputs.opened(shared.reading()) for batch in source.batches())
    passages = chain.from_iterable(batches)
    typed = (passage.placed().text or "" for passage in passages)
    texts = filter(str.strip, map(unwrapped if shared.paragraphs else str, typed))
    opening = list(islice(texts, SAMPLE_LINES))
    chosen = loading.text_model(models.suiting("\n".join(opening)), "discovering words")
    write_words(new_words(chain(opening, texts), chosen, min_count)[:count], output)


def write_words(words: Sequence["NewWord"], path: str | None) -> None:
    """Write a table that is also a file of user words."""
    from hmm_tagger.cli.outputs import emit_table

    rows = [(x.word, "", x.occurrences, round(x.score, 1), x.example) for x in words]
    emit_table(HEADER, rows, path)
    say(f"listed {len(words):,} new word{'s' * (len(words) != 1)}.")
