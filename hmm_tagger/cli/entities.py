"""`hmm-tagger entities`"""

from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError

USUAL_TYPES = ("PER", "LOC", "ORG", "NP", "DATE", "TIME", "MONEY", "PERCENT", "QUANTITY")


def entities(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.Output = None,
    noun_phrases: Annotated[bool, flag("--noun-phrases", "Find noun phrases instead.")] = False,
    types: Annotated[
        str | None,
        Option(
            metavar="TYPE,...", help="Find these, such as DATE,MONEY or all. By default, names."
        ),
    ] = None,
    by_word: Annotated[
        bool, flag("--by-word", "In a table, give each word a row, with a label such as B-PER.")
    ] = False,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    output_format: options.To = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = None,
) -> None:
    """Find people, places and organisations, or noun phrases.

    Plain text gives a table with a row for each. Without -m, each line or row gets en or zh, by
    its script.

    \b
    Examples:
      hmm-tagger entities --text "Angela Merkel met Microsoft's board in Paris."
      hmm-tagger entities news.csv --text-column body -o names.csv
      hmm-tagger entities contracts.xlsx --types DATE,MONEY -o terms.xlsx
      hmm-tagger entities --paragraphs book.txt --noun-phrases -t jsonl
      hmm-tagger entities notes.txt --by-word -o to-correct.csv
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs, named_format
    from hmm_tagger.cli.mentions import Mentions
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.engine import parts_of
    from hmm_tagger.formats.reading import Reading

    if noun_phrases and types is not None:
        raise InputError("Noun phrases have no types. Leave out --types or --noun-phrases.")
    part = "noun_phrases" if noun_phrases else "entities"
    inputs = Inputs(files, text, encoding, sheet)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    known = set(USUAL_TYPES)
    if models.named:
        named = loading.text_model(models.named, "entities")
        parts_of(named).require_spans(part)
        known.update(named.entity_types)
    labels = {"O", *(f"{prefix}-{name}" for prefix in "BI" for name in known)}
    reading = Reading(
        named_format(input_format, tokenized=tokenized, paragraphs=paragraphs),
        paragraphs=paragraphs,
        tags=labels.union(models.tags()),
        text_column=text_column,
    )
    chosen: dict[str, Any] = {}
    if types is not None:
        chosen["types"] = "all" if types.strip().lower() == "all" else options.listed(types)
    job = Job(Mentions(part, paragraphs, chosen).writers(), for_prose="tsv")
    if by_word:
        job.writers["items"] = job.writers["words"]
        job = job.only("--by-word is for a table.", "items", "token_rows")
    Streaming(job, models, output, output_format, jobs).run(inputs, reading)
