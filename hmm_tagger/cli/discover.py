"""`hmm-tagger discover`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say

if TYPE_CHECKING:
    from hmm_tagger.extraction.discovery import NewWord

# A reader of user words takes `word` and `tag`, and passes over columns with these other names.
HEADER = ("word", "tag", "occurrences", "score", "example")
SAMPLE_LINES = 200  # by which a model is chosen


def discover(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.OutputFile = None,
    count: Annotated[
        int | None, Option("--count", "-n", min=1, metavar="N", help="List only the best N.")
    ] = None,
    min_count: Annotated[int, Option(min=1, metavar="N", help="How often a word must occur.")] = 3,
    user_words: options.UserWords = None,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
) -> None:
    """List the words in raw text that the model lacks, best first.

    Delete the rows that are not words, and pass the file to -u.

    \b
    Examples:
      hmm-tagger discover novel.txt -o words.tsv
      hmm-tagger segment novel.txt -u words.tsv
      hmm-tagger discover reviews.csv --text-column review -n 200 -o words.csv
    """
    from itertools import chain, islice

    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.outputs import check_output, table_format
    from hmm_tagger.extraction.discovery import new_words
    from hmm_tagger.formats.prose import unwrapped
    from hmm_tagger.formats.reading import Reading

    inputs = Inputs(files, text, encoding, sheet)
    models = loading.Models(model, loading.WordFiles(user_words, False, words_encoding or encoding))
    check_output(output or "-", [*inputs.read_paths, *models.paths])
    table_format(output)
    reading = Reading(
        input_format, paragraphs=paragraphs, tags=models.tags(), text_column=text_column
    )
    batches = (batch for source in inputs.opened(reading) for batch in source.batches())
    passages = chain.from_iterable(batches)
    typed = (passage.placed().text or "" for passage in passages)
    texts = filter(str.strip, map(unwrapped if paragraphs else str, typed))
    opening = list(islice(texts, SAMPLE_LINES))
    chosen = loading.text_model(models.suiting("\n".join(opening)), "discovering words")
    write_words(new_words(chain(opening, texts), chosen, min_count)[:count], output)


def write_words(words: Sequence["NewWord"], path: str | None) -> None:
    """A table that is also a file of user words."""
    from hmm_tagger.cli.outputs import emit_table

    rows = [(x.word, "", x.occurrences, round(x.score, 1), x.example) for x in words]
    emit_table(HEADER, rows, path)
    say(f"listed {len(words):,} new word{'s' * (len(words) != 1)}.")
