"""`hmm-tagger discover`"""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Annotated, Any

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say
from hmm_tagger.cli.options import Shared, number, sharing

# A reader of user words takes `word` and `tag`, and passes over columns with these other names.
HEADER = ("word", "tag", "occurrences", "score", "example")
SAMPLE_LINES = 200  # by which a model is chosen


@sharing(options.READING - {"tokenized", "force_words", "jobs"})
def discover(
    shared: Shared,
    output: options.TableOutput = None,
    count: Annotated[int | None, number("List only the best N.", "--count", "-n")] = None,
    min_count: Annotated[int, number("How often a word must occur.")] = 3,
) -> None:
    """List the words in raw text that the model lacks, best first.

    Delete the rows that are not words, and pass the file to -u.

    \b
    Examples:
      hmm-tagger discover novel.txt -o words.tsv
      hmm-tagger segment novel.txt -u words.tsv
      hmm-tagger discover reviews.csv --text-column review -n 200 -o words.csv
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.outputs import TABLES, check_output
    from hmm_tagger.extraction.discovery import new_words
    from hmm_tagger.formats.lines import unwrapped

    inputs = Inputs(shared, Models(shared, "discovering words"))
    check_output(output or "-", TABLES, inputs.protected)
    batches = (batch for source in inputs.opened() for batch in source.batches())
    typed = (passage.placed().text or "" for passage in chain.from_iterable(batches))
    texts = filter(str.strip, map(unwrapped if shared.paragraphs else str, typed))
    opening = list(islice(texts, SAMPLE_LINES))
    model = inputs.models.suiting("\n".join(opening))
    write_words(new_words(chain(opening, texts), model, min_count)[:count], output)


def write_words(words: Sequence[Any], path: str | None) -> None:
    """Write each `NewWord` to a table that is also a file of user words."""
    from hmm_tagger.cli.outputs import emit_table

    rows = [(x.word, "", x.occurrences, round(x.score, 1), x.example) for x in words]
    emit_table(HEADER, rows, path)
    say(f"listed {len(words):,} new word{'s' * (len(words) != 1)}.")
