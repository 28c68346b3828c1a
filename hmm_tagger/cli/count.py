"""`hmm-tagger count`"""

from collections import Counter
from typing import Annotated

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say
from hmm_tagger.cli.options import flag


def count(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.OutputFile = None,
    most: Annotated[
        int | None, Option("--count", "-n", min=1, metavar="N", help="List only the commonest N.")
    ] = None,
    tags: Annotated[
        str | None, Option(metavar="TAG,...", help="Count only words with these tags.")
    ] = None,
    by_tag: Annotated[bool, flag("--by-tag", "Give a row for each tag of a word.")] = False,
    stop_words: Annotated[
        str | None, Option(metavar="FILE", help="More words to leave out, one on each line.")
    ] = None,
    no_lemmas: Annotated[bool, flag("--no-lemmas", "Count `cat` and `cats` apart.")] = False,
    no_terms: Annotated[bool, flag("--no-terms", "Do not join Chinese names and terms.")] = False,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
) -> None:
    """List the commonest words, without punctuation and function words.

    \b
    Examples:
      hmm-tagger count novel.txt -n 20
      hmm-tagger count reviews.csv --text-column review -o words.csv
      hmm-tagger count articles/ -m zh --tags n,nz,vn --stop-words stop.txt
    """
    from hmm_tagger import Model
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.documents import emit_table, read_stop_words
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.outputs import check_output
    from hmm_tagger.extraction.counting import MAX_WORDS, WordCounter, merged
    from hmm_tagger.formats.reading import Reading

    inputs = Inputs(files, text, encoding)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    check_output(output or "-", [*inputs.read_paths, *models.paths, stop_words])
    wanted = None if tags is None else tags.replace(",", " ").split()
    stopped = read_stop_words(stop_words, words.encoding) if stop_words else None
    reading = Reading(input_format, tags=models.tags(), text_column=text_column)

    counters: dict[Model, WordCounter] = {}  # mixed text has one for each language
    for source in inputs.opened(reading):
        for batch in source.batches():
            for loaded, passages in models.runs([x for x in batch if x.words or x.text]):
                chosen = loading.text_model(loaded, "counting words")
                if chosen not in counters:
                    own = wanted if models.named else _own_tags(wanted, chosen.labels)
                    counters[chosen] = WordCounter(
                        chosen, own, stopped, not no_lemmas, not no_terms
                    )
                counters[chosen].add(passages)

    commonest = merged(counters.values(), by_tag).get(None, Counter()).most_common(most)
    header = ("word", "tag", "count") if by_tag else ("word", "count")
    emit_table([header, *((*(key if by_tag else [key]), str(n)) for key, n in commonest)], output)
    if any(counter.has_forgotten for counter in counters.values()):
        say(f"there were over {MAX_WORDS:,} different words, so the rarest counts are too low.")


def _own_tags(wanted: list[str] | None, labels: tuple[str, ...]) -> list[str] | None:
    """Without the tags of the other model that may be chosen unasked."""
    from hmm_tagger.formats.tags import USUAL_TAGS

    return wanted and [tag for tag in wanted if tag in labels or tag not in USUAL_TAGS]
