"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

MAX_JOBS = 256
MODEL_HELP = "en, en-ptb, zh, zh-ud or a model file."
MODEL = Option("--model", "-m", metavar="MODEL", help=MODEL_HELP)
SEED = Option("--seed", min=0, metavar="N", help="The same seed gives the same result.")


class InputFormat(StrEnum):
    text = "text"
    tokenized = "tokenized"
    tagged = "tagged"
    conllu = "conllu"
    columns = "columns"
    documents = "documents"
    jsonl = "jsonl"


class OutputFormat(StrEnum):
    lines = "lines"
    sentences = "sentences"
    conllu = "conllu"
    tsv = "tsv"
    csv = "csv"
    xlsx = "xlsx"
    parquet = "parquet"
    jsonl = "jsonl"
    json = "json"


class Tagset(StrEnum):
    upos = "upos"
    xpos = "xpos"
    universal = "universal"


class Decoding(StrEnum):
    viterbi = "viterbi"
    posterior = "posterior"


def flag(name: str, help: str) -> object:
    """Return an option that takes no value and has no --no- form."""
    return Option(name, help=help)


def listed(names: str | None) -> list[str] | None:
    """Split an option's value at commas and spaces."""
    return None if names is None else names.replace("，", ",").replace(",", " ").split()


Files = Annotated[
    list[str] | None,
    Argument(metavar="[FILE]...", help="Files or folders. By default, standard input."),
]
Text = Annotated[str | None, Option(help="Read this text instead of files.")]
ModelName = Annotated[str | None, MODEL]
ModelOutput = Annotated[str, Option("--output", "-o", metavar="MODEL", help="The file to write.")]
OutputFile = Annotated[str | None, Option("--output", "-o", metavar="FILE", help="Write here.")]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="PATH",
        help="Write to this file, or a file for each input into this folder/.",
    ),
]
UserWords = Annotated[
    list[str] | None,
    Option(
        "--user-words",
        "-u",
        metavar="FILE",
        help="Words to keep whole, as `word [frequency] [tag]` on each line. May be repeated.",
    ),
]
Force = Annotated[bool, flag("--force-words", "Let user words win whatever the context.")]
WholeNames = Annotated[bool, flag("--whole-names", "Join a Chinese surname and given name.")]
Terms = Annotated[bool, flag("--terms", "Join Chinese words into whole names and known terms.")]
Tokenized = Annotated[
    bool, flag("--tokenized", "Each line is a sentence with spaces between words.")
]
Paragraphs = Annotated[
    bool, flag("--paragraphs", "The text is hard-wrapped: only a blank line ends a paragraph.")
]
From = Annotated[
    InputFormat | None,
    Option(
        "--input-format",
        "-f",
        help="By default that of the file's ending, or prose unless it cannot be.",
    ),
]
To = Annotated[
    OutputFormat | None,
    Option("--output-format", "-t", help="By default that of -o's ending, or of the input."),
]
TextColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="The column or JSON field with each document. By default, text."),
]
Sheet = Annotated[
    str | None,
    Option(metavar="NAME", help="A workbook's sheet, by name or number. By default, the first."),
]
Tags = Annotated[str | None, Option(metavar="TAG,...", help="Use only words with these tags.")]
StopWords = Annotated[
    str | None, Option(metavar="FILE", help="More words to leave out, one on each line or row.")
]
NoLemmas = Annotated[bool, flag("--no-lemmas", "Keep `cat` and `cats` apart.")]
NoTerms = Annotated[bool, flag("--no-terms", "Do not join Chinese names and terms.")]
TagColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="The column with the tags, by name or by number from 1."),
]
Encoding = Annotated[
    str | None,
    Option(metavar="CODEC", help="The encoding of the files read, if it is not UTF-8."),
]
WordsEncoding = Annotated[
    str | None, Option(metavar="CODEC", help="That of user words, if it is not --encoding.")
]
TagsetChoice = Annotated[
    Tagset | None,
    Option(
        "--tagset",
        help="The CoNLL-U column, by default the model's or upos. `universal` maps NLTK's tags.",
    ),
]
DecodingChoice = Annotated[
    Decoding, Option("--decoding", help="The best whole tagging, or each word's best tag.")
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, max=MAX_JOBS, metavar="N", help="Cores to use. By default, all."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Share the work out on this Dask cluster.")
]
Seed = Annotated[int, SEED]
Json = Annotated[bool, flag("--json", "Print JSON.")]
