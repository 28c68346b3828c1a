"""What every writer takes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from hmm_tagger.document import Passage, Token
from hmm_tagger.errors import FormatError

CONFIDENCE_DIGITS = 4


class Annotated(NamedTuple):
    """`n_best` holds, for each sentence, its likeliest taggings with their probabilities."""

    passage: Passage
    tokens: Sequence[Token]
    n_best: Sequence[Sequence[tuple[list[str], float]]] | None = None
    keywords: Sequence[tuple[str, float]] = ()
    mentions: Sequence[Any] = ()  # entities or noun phrases


class Origin(NamedTuple):
    """Where some passages come from, and the CoNLL-U column, tags and clitics of their model."""

    file: str
    tagset: str = "upos"
    tags: Collection[str] = ()
    clitics: frozenset[tuple[str, str]] = frozenset()


@dataclass(eq=False)
class Writer:
    """Turns the passages of one output into text, in order.

    Once it `is_independent`, copies of it can write whole passages in any order.
    """

    delimiter: str = ","  # of a table
    _: KW_ONLY
    has_tags: bool
    has_confidence: bool = False
    has_file_names: bool = False
    has_features: bool = False
    has_lemmas: bool = False  # wherever there is a free place for them
    replaces_lemmas: bool = False

    is_independent = False
    sentence_count = 0

    def write(self, item: Annotated, origin: Origin) -> str:
        # A passage without text is a table's header, a blank line or a run of comments.
        return "" if item.passage.text is None else self.passage(item, origin)

    def lead_in(self, whole: Passage, origin: Origin) -> Iterable[str]:
        """What comes before the first piece of a very long passage, a little at a time."""
        return ()

    def passage(self, item: Annotated, origin: Origin) -> str:
        raise NotImplementedError

    def end(self) -> str:
        return ""


def columns_differ(origin: Origin) -> FormatError:
    """The error for a file that cannot go on the table that is being written."""
    return FormatError(
        f"{origin.file}: its columns are not those of the file before it. Write to a folder, or "
        "as JSON Lines."
    )
