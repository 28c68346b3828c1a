"""`hmm-tagger keywords`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError

if TYPE_CHECKING:
    from hmm_tagger.document import Passage


class Method(StrEnum):
    tfidf = "tfidf"
    textrank = "textrank"


def keywords(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.Output = None,
    count: Annotated[
        int, Option("--count", "-n", min=1, metavar="N", help="Keywords for each document.")
    ] = 10,
    method: Annotated[Method, Option(help="How words are weighed.")] = Method.tfidf,
    tags: Annotated[
        str | None, Option(metavar="TAG,...", help="Use only words with these tags.")
    ] = None,
    stop_words: Annotated[
        str | None, Option(metavar="FILE", help="Words and phrases to leave out, one on each line.")
    ] = None,
    own_frequencies: Annotated[
        bool, flag("--own-frequencies", "Judge how rare a word is by the input's documents.")
    ] = False,
    no_phrases: Annotated[bool, flag("--no-phrases", "Give single words only.")] = False,
    lines: Annotated[bool, flag("--lines", "Each line of a plain file is a document.")] = False,
    paragraphs: options.Paragraphs = False,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    output_format: options.To = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = None,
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
    from hmm_tagger.cli.documents import KeywordStreaming, read_stop_words
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.streaming import Job
    from hmm_tagger.formats import writing
    from hmm_tagger.formats.reading import Reading

    if own_frequencies and method == "textrank":
        raise InputError("TextRank uses no frequencies. Leave out --own-frequencies or --method.")
    inputs = Inputs(files, text, encoding, replay=own_frequencies)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    models.paths.append(stop_words)
    if models.named:
        loading.text_model(models.named, "keywords")
    reading = Reading(
        input_format, paragraphs=paragraphs, tags=models.tags(), text_column=text_column
    )
    settings: dict[str, Any] = {
        "method": method.value,
        "tags": None if tags is None else tags.replace(",", " ").split(),
        "stop_words": read_stop_words(stop_words, words.encoding) if stop_words else None,
        "phrases": not no_phrases,
    }

    def annotate(loaded: Any, batch: list["Passage"]) -> list[writing.Annotated]:
        return [
            writing.Annotated(x, (), keywords=loaded.keywords(x.text or "", count, **settings))
            for x in batch
        ]

    refusal = "CoNLL-U and sentences cannot hold keywords."
    job = Job(annotate, formats=("lines", "tsv", "csv", "jsonl"), refusal=refusal)
    streaming = KeywordStreaming(job, models, output, output_format, jobs, by_line=lines)
    if own_frequencies:
        settings["frequencies"] = streaming.frequencies(inputs, reading)
    streaming.run(inputs, reading)
