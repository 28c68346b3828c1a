"""`hmm-tagger entities`"""

from typing import Annotated

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag


def entities(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.Output = None,
    noun_phrases: Annotated[bool, flag("--noun-phrases", "Find noun phrases instead.")] = False,
    by_word: Annotated[
        bool, flag("--by-word", "In a table, give each word a row, with a label such as B-PER.")
    ] = False,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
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
      hmm-tagger entities --paragraphs book.txt --noun-phrases -t jsonl
      hmm-tagger entities notes.txt --by-word -o to-correct.csv
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs, named_format
    from hmm_tagger.cli.mentions import MentionStreaming
    from hmm_tagger.engine import parts_of
    from hmm_tagger.formats.reading import Reading

    part = "noun_phrases" if noun_phrases else "entities"
    inputs = Inputs(files, text, encoding)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    types = {"PER", "LOC", "ORG", "NP"}
    if models.named:
        parts = parts_of(loading.text_model(models.named, "entities"))
        types.update(parts.require_spans(part).types)
    labels = {"O", *(f"{place}-{name}" for place in "BI" for name in types)}
    reading = Reading(
        named_format(input_format, tokenized=tokenized, paragraphs=paragraphs),
        paragraphs=paragraphs,
        tags=labels.union(models.tags()),
        text_column=text_column,
    )
    MentionStreaming(
        models, output, output_format, jobs, part=part, paragraphs=paragraphs, by_word=by_word
    ).run(inputs, reading)
