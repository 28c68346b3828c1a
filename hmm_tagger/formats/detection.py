"""Decides which format a file is in, and reads it with that format's reader."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from hmm_tagger.base.pieces import prose_end
from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, InputError, option
from hmm_tagger.formats import conllu, document_table, json_lines, lines, token_table
from hmm_tagger.formats.annotations import mention_table
from hmm_tagger.formats.headings import TAG_HEADINGS, first_column
from hmm_tagger.formats.json_values import array_in
from hmm_tagger.formats.reading import Reading, Stream, in_pieces
from hmm_tagger.formats.tables import USUAL_DELIMITERS, Table
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.formats.token_table import Layout, checked_layout, find_layout

FORMATS = {  # each one's reader, and what to call it
    "text": (lines.read_prose, "prose"),
    "tokenized": (lines.read_tokenized, "lines of words"),
    "tagged": (lines.read_tagged, "lines of tagged words"),
    "conllu": (conllu.read, "CoNLL-U"),
    "columns": (token_table.read, "a table with a token on each row"),
    "documents": (document_table.read, "a table with a document on each row"),
    "jsonl": (json_lines.read, "JSON"),
}
MENTIONS = "a table with a mention on each row"  # Only `span_labels` reads that format.
SUFFIXES = {".conllu": "conllu", ".conllup": "conllu", ".jsonl": "jsonl", ".ndjson": "jsonl"}
DOCUMENT_LABELS = {"label", "标签"}  # headings of tags that whole documents have too
MAX_MEAN_WORD_LENGTH = 12


class UnsplitError(FormatError):
    """A file holds prose, though a corpus was expected."""


class Input:
    """A stream in the format that it is taken for. It can be read once."""

    def __init__(self, stream: Stream, reading: Reading) -> None:
        self.stream, self.reading, self.name = stream, reading, stream.name
        self.format = _detect(stream, reading)
        self.description = MENTIONS if self.format == "mentions" else FORMATS[self.format][1]

    @cached_property
    def token_layout(self) -> Layout:
        return checked_layout(self.stream, self.reading)

    @cached_property
    def _documents(self) -> tuple[Table, document_table.Layout]:
        return document_table.find_layout(self.stream, self.reading)

    @property
    def table(self) -> Table | None:
        """The table with its titles and header, if it is one of documents or of tokens."""
        if self.format == "documents":
            return self._documents[0]
        return self.token_layout.table if self.format == "columns" else None

    @property
    def text_column(self) -> int:
        """The index of the column of texts, in a table of documents."""
        return self._documents[1].column

    @cached_property
    def columns(self) -> Sequence[str]:
        """The names under which a table keeps what its records hold."""
        if self.table:
            return (self._documents[1] if self.format == "documents" else self.token_layout).names
        if self.format == "conllu":
            return conllu.names_in(self.stream)
        return ["fields"] * (self.format == "jsonl")

    @property
    def other_columns(self) -> Sequence[str]:
        """The same names without that of the column of texts."""
        is_documents = self.format == "documents"
        return [x for n, x in enumerate(self.columns) if not is_documents or n != self.text_column]

    def batches(
        self, end_of: Callable[[str, int], int] | None = prose_end
    ) -> Iterator[list[Passage]]:
        """Yield the passages as they arrive. `end_of`, if any, splits a very long text."""
        if self.format == "mentions":
            raise FormatError(
                f"{self.name} lists mentions, and has no words or tags. Use it with "
                f"{option('spans', 'entities')} or {option('spans', 'noun_phrases')}."
            )
        batches = FORMATS[self.format][0](self.stream, self.reading)
        end_of = None if self.reading.is_corpus else end_of
        return (shard for batch in batches for shard in in_pieces(batch, end_of))

    def passages(self) -> Iterator[Passage]:
        return chain.from_iterable(self.batches())


def _detect(stream: Stream, reading: Reading) -> str:
    """Return the format that the user named, or the file's ending names, or the content must have.

    Anything else is prose, unless it has to be a corpus. Only the content decides how many lines
    are looked at, so the answer is the same however they arrive.
    """
    if reading.format not in (None, *FORMATS):
        raise InputError(f"{reading.format!r} is not a format. Choose from {', '.join(FORMATS)}.")
    if stream.grid and reading.format not in (None, "columns", "documents"):
        raise InputError(f"{stream.name} is a table. Leave out {option('format')}.")
    format = reading.format or SUFFIXES.get(stream.suffix) or _by_content(stream, reading)
    if reading.tag_column and not (reading.is_corpus or format in ("conllu", "columns", "jsonl")):
        raise InputError(
            f"{stream.name} is read as {FORMATS[format][1]}, which has no column of tags. Leave "
            f"out {option('tag_column')}."
        )
    if reading.text_column and format not in ("columns", "documents", "jsonl"):
        raise InputError(
            f"{stream.name} is read as {FORMATS[format][1]}, which has no column of texts. Leave "
            f"out {option('text_column')}."
        )
    return "documents" if reading.text_column and format == "columns" else format


def _by_content(stream: Stream, reading: Reading) -> str:
    is_table = bool(stream.grid) or stream.suffix in USUAL_DELIMITERS
    if conllu.recognises(stream, reading):
        return "conllu"
    if stream.suffix == ".json" or json_lines.recognises(stream, reading):
        if not _is_table_of_objects(stream, reading):
            return "jsonl"
        is_table = True
    if (reading.is_corpus or is_table) and mention_table(stream).header:
        return "mentions" if reading.is_corpus else "documents"
    if reading.is_corpus:
        return _corpus_format(stream, reading, is_table)
    if reading.text_column:
        return "documents"
    if is_table:
        return "columns" if _holds_tokens(stream, reading) else "documents"
    if stream.suffix == ".conll" and find_layout(stream, reading):
        return "columns"
    if reading.has_words or reading.keep_tags:
        return "tokenized"
    return "tagged" if lines.ends_in_own_tags(stream, reading.tags) else "text"


def _is_table_of_objects(stream: Stream, reading: Reading) -> bool:
    """Tell whether a JSON array has a word in each object, or documents that go to a table."""
    first = next(iter(array_in(stream) or ()), None)
    if not isinstance(first, dict) or {"tokens", "words", "hmm_tokens"} & first.keys():
        return False
    has_word = isinstance(first.get("word"), str) and not (reading.text_column or "text" in first)
    return reading.to_table or has_word


def _holds_tokens(stream: Stream, reading: Reading) -> bool:
    """Tell whether a table shows, by itself and whatever the model, that each row is a word."""
    layout = find_layout(stream, reading)
    if layout is None or reading.tag_column or layout.is_own:
        return layout is not None
    if not layout.table.header:
        return any(UNIVERSAL_TAGS.issuperset(layout.sample(column)) for column in layout.tags)
    if first_column(["text"], layout.names) is None:
        return True
    if layout.sentence is None:
        return False
    sentences = layout.sample(layout.sentence)
    has_tags = first_column(set(TAG_HEADINGS) - DOCUMENT_LABELS, layout.names) is not None
    if has_tags and len(set(filter(None, sentences))) < len(sentences):
        raise FormatError(
            f"{stream.name}: each row may hold a text, or one word of a sentence. Say "
            f"{option('text_column', 'text')} for texts, or {option('format', 'columns')} for "
            "words."
        )
    return False


def _corpus_format(stream: Stream, reading: Reading, is_table: bool) -> str:
    if document_table.named_table(stream, reading).header:
        return "documents"
    layout = find_layout(stream, reading)
    if is_table or (layout and layout.table.header):
        return "columns"
    if lines.tag_separator(stream.head()):
        return "tagged"
    if layout:
        return "columns"
    sentences = list(filter(None, map(lines.split_words, stream.head())))
    words = list(chain.from_iterable(sentences))
    if len(words) == len(sentences) > 1 or len("".join(words)) > MAX_MEAN_WORD_LENGTH * len(words):
        raise UnsplitError(
            f"{stream.name}: its lines are not split into words, so it does not look like a "
            f"corpus. Put spaces between words, or name the format with {option('format')}."
        )
    return "tokenized"
