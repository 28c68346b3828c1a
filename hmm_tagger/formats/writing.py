"""What every writer takes."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Passage, Token
from hmm_tagger.formats.printer import sentences_of

CONFIDENCE_DIGITS = 4
CLASH_PREFIX = "hmm_"


class Fields(NamedTuple):
    """The `source` of a passage from a table or from JSON: what it had besides words and tags.

    of_passage    the cells of its row, or the fields of its object
    of_words      those of each word
    text_name     the field that holds its text
    tokens_name   the field that holds its tokens, which new ones replace
    delimiter     that of its table
    has_header    whether its table names its columns
    """

    of_passage: dict[str, Any]
    of_words: Sequence[Mapping[str, Any]] = ()
    text_name: str | None = None
    tokens_name: str | None = None
    delimiter: str | None = None
    has_header: bool = True


class Piece(NamedTuple):
    """The `source` of a passage that is only part of a very long one.

    Writers put the pieces of a `whole` passage in one record. Without it, each is a record.
    """

    offset: int
    is_last: bool
    whole: Passage | None = None


NO_FIELDS = Fields({})
WHOLE_LINE = Piece(0, True)


class Annotated(NamedTuple):
    """`n_best` holds, for each sentence, its likeliest taggings with their probabilities."""

    passage: Passage
    tokens: Sequence[Token]
    n_best: Sequence[Sequence[tuple[list[str], float]]] | None = None
    keywords: Sequence[tuple[str, float]] = ()

    def sentences(self) -> list[list[Token]]:
        return sentences_of(self.tokens)


class Origin(NamedTuple):
    """Where some passages come from, and the CoNLL-U column and the tags of their model."""

    file: str
    tagset: str = "upos"
    tags: Collection[str] = ()


class Writer:
    """Turns the passages of one output into text, in order."""

    def __init__(
        self,
        *,
        tags: bool,
        confidence: bool = False,
        file_names: bool = False,
        lemmas: bool | None = False,
        features: bool = False,
    ) -> None:
        """If `lemmas` is None, they are written wherever there is a free place for them."""
        self.has_lemmas = lemmas is not False
        self.replaces_lemmas = lemmas is True
        self.has_features = features
        self.has_tags = tags
        self.has_confidence = confidence
        self.has_file_names = file_names
        self.sentence_count = 0

    def write(self, item: Annotated, origin: Origin) -> str:
        # A passage without text is a table's header or a run of comments.
        return "" if item.passage.text is None else self.passage(item, origin)

    def lead_in(self, whole: Passage, origin: Origin) -> Iterable[str]:
        """What comes before the first piece of a very long passage, a little at a time."""
        return ()

    def passage(self, item: Annotated, origin: Origin) -> str:
        raise NotImplementedError

    def end(self) -> str:
        return ""


def fields_of(passage: Passage) -> Fields:
    source = (piece_of(passage).whole or passage).source
    return source if isinstance(source, Fields) else NO_FIELDS


def piece_of(passage: Passage) -> Piece:
    return passage.source if isinstance(passage.source, Piece) else WHOLE_LINE


def object_of(passage: Passage) -> dict[str, Any]:
    """The fields that a passage came with, and its text if that is not among them."""
    fields = fields_of(passage)
    if fields.text_name is not None:
        own_text = {fields.text_name: passage.text} if piece_of(passage).whole else {}
        return fields.of_passage | own_text
    text = passage.text or " ".join(passage.words)
    return {**fields.of_passage, free_name("text", fields.of_passage): text}


def as_raw_text(passage: Passage) -> Passage:
    """A passage without its given words, to be split anew. Tagged tokens stay as a field."""
    if not passage.words:
        return passage
    source = passage.source
    if isinstance(source, Fields):
        has_tags = any("tag" in word for word in source.of_words)
        source = source._replace(of_words=(), tokens_name=None if has_tags else source.tokens_name)
    return Passage(passage.text or " ".join(passage.words), line=passage.line, source=source)


def free_name(name: str, taken: Container[str]) -> str:
    """A name for a new column or field that overwrites none of the user's."""
    while name in taken:
        name = CLASH_PREFIX + name
    return name


def latest_name(name: str, present: Container[str]) -> str:
    """The name that `free_name` gave last."""
    while CLASH_PREFIX + name in present:
        name = CLASH_PREFIX + name
    return name
