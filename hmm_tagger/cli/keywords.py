"""`hmm-tagger keywords`"""

from typing import Annotated, Literal

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, flag, number, sharing
from hmm_tagger.errors import InputError


@sharing(options.STREAMING | {"tags", "stop_words"})
def keywords(
    shared: Shared,
    count: Annotated[int, number("Keywords for each document.", "--count", "-n")] = 10,
    method: Annotated[Literal["tfidf", "textrank"], Option(help="How to weigh words.")] = "tfidf",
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
    from hmm_tagger.cli.content import frequencies_in, keyword_job
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.streaming import Streaming

    if own_frequencies and method == "textrank":
        raise InputError("TextRank uses no frequencies. Leave out --own-frequencies or --method.")
    inputs = Inputs(shared, Models(shared, "keywords"), replay=own_frequencies)
    frequencies = frequencies_in(inputs, lines) if own_frequencies else None
    settings = {"method": method, "phrases": not no_phrases, "frequencies": frequencies}
    Streaming(keyword_job(inputs, lines, count=count, **settings), inputs).run()
