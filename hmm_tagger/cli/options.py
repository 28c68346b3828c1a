"""The options that several commands share, declared once so that they mean the same in each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import Signature, signature
from typing import Annotated, Any, Literal

from typer import Argument, Option

from hmm_tagger.cli.console import say
from hmm_tagger.errors import InputError

MAX_JOBS = 256
MODEL_HELP = "en, en-ptb, zh, zh-ud or a model file."

Command = Callable[..., None]
InputFormat = Literal["text", "tokenized", "tagged", "conllu", "columns", "documents", "jsonl"]
OutputFormat = Literal[
    "lines", "sentences", "conllu", "tsv", "csv", "xlsx", "parquet", "jsonl", "json"
]


def flag(name: str, help: str) -> Any:
    """Return an option that takes no value and has no --no- form."""
    return Option(name, help=help)


def takes(metavar: str, help: str, *names: str) -> Any:
    """Return an option that takes a value. Without `names`, it is named after its parameter."""
    return Option(*names, metavar=metavar, help=help)


def number(help: str, *names: str, least: int = 1, most: int | None = None) -> Any:
    """Return an option that takes a whole number."""
    return Option(*names, metavar="N", help=help, min=least, max=most)


def listed(names: str | None) -> list[str] | None:
    """Split an option's value at commas and spaces."""
    if names is None:
        return None
    if not (found := names.replace("，", ",").replace(",", " ").split()):
        raise InputError("A list of tags or types is empty. Name some, or leave its option out.")
    return found


def decoded(argument: str) -> str:
    """Decode an argument's UTF-8, which an ASCII locale leaves undecoded."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")


MODEL = takes("MODEL", MODEL_HELP, "--model", "-m")
SEED = number("The same seed gives the same result.", least=0)
Json = Annotated[bool, flag("--json", "Print JSON.")]
WholeNames = Annotated[bool, flag("--whole-names", "Join a Chinese surname and given name.")]
Terms = Annotated[bool, flag("--terms", "Join Chinese words into whole names and known terms.")]
ModelOutput = Annotated[str, takes("MODEL", "The file to write.", "--output", "-o")]
TableOutput = Annotated[
    str | None, takes("FILE", "Write here: .csv, .xlsx, .parquet or .json.", "--output", "-o")
]
Decoding = Annotated[
    Literal["viterbi", "posterior"], Option(help="The best whole tagging, or each word's best tag.")
]
Spans = Literal["entities", "noun_phrases"] | None
Labels = Annotated[
    str | None, takes("O,B-PER,...", "With --spans, the names of numbered labels, from 0 on.")
]
Scheduler = Annotated[str | None, takes("ADDRESS", "Share the work out on this Dask cluster.")]


@dataclass
class Shared:
    """The options that say what is read, by which model, and where the result goes."""

    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="Files or folders. By default, standard input."),
    ] = None
    model: Annotated[str | None, MODEL] = None
    text: Annotated[str | None, takes("TEXT", "Read this instead of files.", "--text")] = None
    output: Annotated[
        str | None,
        takes("PATH", "Write to this file, or a file for each input to FOLDER/.", "--output", "-o"),
    ] = None
    tags: Annotated[str | None, takes("TAG,...", "Use only words with these tags.")] = None
    stop_words: Annotated[str | None, takes("FILE", "A list of more words to leave out.")] = None
    no_lemmas: Annotated[bool, flag("--no-lemmas", "Keep `cat` and `cats` apart.")] = False
    no_terms: Annotated[bool, flag("--no-terms", "Do not join Chinese names and terms.")] = False
    output_format: Annotated[
        OutputFormat | None,
        Option("--output-format", "-t", help="By default that of -o's ending, or of the input."),
    ] = None
    input_format: Annotated[
        InputFormat | None,
        Option("--input-format", "-f", help="By default, told by the file's ending and content."),
    ] = None
    text_column: Annotated[
        str | None, takes("NAME", "The column or JSON field with each document. By default, text.")
    ] = None
    tag_column: Annotated[
        str | None, takes("NAME", "The column with the tags, by name or by number from 1.")
    ] = None
    tagset: Annotated[
        Literal["upos", "xpos", "universal"] | None,
        Option(help="CoNLL-U's column, by default the model's or upos. `universal` is for nltk:."),
    ] = None
    sheet: Annotated[
        str | None, takes("NAME", "A workbook's sheet, by name or number. By default, the first.")
    ] = None
    tokenized: Annotated[
        bool, flag("--tokenized", "Each line is a sentence with spaces between words.")
    ] = False
    paragraphs: Annotated[
        bool, flag("--paragraphs", "The text is hard-wrapped: only a blank line ends a paragraph.")
    ] = False
    user_words: Annotated[
        list[str] | None,
        takes("FILE", "Words to keep whole, one a line. May be repeated.", "--user-words", "-u"),
    ] = None
    force_words: Annotated[bool, flag("--force-words", "Always keep user words whole.")] = False
    encoding: Annotated[str | None, takes("CODEC", "The files' encoding, if not UTF-8.")] = None
    words_encoding: Annotated[
        str | None, takes("CODEC", "The encoding of word lists, if it is another.")
    ] = None
    jobs: Annotated[
        int | None, number("Cores to use. By default, all.", "--jobs", "-j", most=MAX_JOBS)
    ] = None

    def __post_init__(self) -> None:
        if self.force_words and not self.user_words:
            raise InputError("--force-words needs user words. Name their file with -u.")
        if self.files and self.text is not None:
            raise InputError("Both files and --text were given. Give one or the other.")
        if self.sheet is not None and self.text is not None:
            raise InputError("--text is no workbook. Leave out --sheet.")
        if self.tokenized and (self.paragraphs or self.input_format not in (None, "tokenized")):
            raise InputError("--tokenized disagrees with --input-format or --paragraphs. Give one.")
        self.input_format = "tokenized" if self.tokenized else self.input_format
        if self.encoding and not self.words_encoding and (self.user_words or self.stop_words):
            self.words_encoding = self.encoding  # GBK, for one, misreads UTF-8 without an error.
            say(f"reading word lists as {self.encoding} too. Choose another with --words-encoding.")

    @cached_property
    def word_lists(self) -> list[Any]:
        """The entries in each file of user words. It is read once, since it may be a pipe."""
        if not self.user_words:
            return []
        from hmm_tagger.formats.word_lists import read_user_words

        named: Any = {"encoding": self.words_encoding, "encoding_option": "--words-encoding"}
        return [read_user_words(path, **named) for path in self.user_words]

    @property
    def other_inputs(self) -> list[str | None]:
        """The files of the model and of word lists, which no output may replace."""
        return [self.model, self.stop_words, *(self.user_words or ())]

    @property
    def content_settings(self) -> dict[str, Any]:
        """The switches that `Model.content_words` and `Model.count_words` take."""
        lemmas, terms = not self.no_lemmas, not self.no_terms
        return {"lemmas": lemmas, "terms": terms, "paragraphs": self.paragraphs}


PARAMETERS = signature(Shared).parameters.values()
USER_WORDS = {"user_words", "force_words", "words_encoding"}
CONTENT_WORDS = {"tags", "stop_words", "no_lemmas", "no_terms"}
CORPUS = {"input_format", "sheet", "encoding", "tagset", "tag_column"}
PROSE = {"input_format", "sheet", "encoding", "text_column", "tokenized", "paragraphs"}
READING = {"files", "text", "model", "jobs", *PROSE, *USER_WORDS}
STREAMING = {"output", "output_format", *READING}


def sharing(names: Collection[str]) -> Callable[[Command], Command]:
    """Give a command the options with these `names`, which it gets as its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(Shared(**{name: given.pop(name) for name in names}), **given)

        _, *own = signature(command).parameters.values()
        shared = [x for x in PARAMETERS if x.name in names]
        parameters = [x.replace(kind=x.KEYWORD_ONLY) for x in own + shared]
        parameters.sort(key=lambda x: x.name not in ("model", "text", "output"))  # for the help
        run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {x.name: x.annotation for x in parameters}
        return run

    return decorate
