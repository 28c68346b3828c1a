"""Gold sentences as a caller gives them, checked and split into words and tags."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.evaluation.segmentation import without_spaces
from hmm_tagger.formats.records import records_of


class Gold(NamedTuple):
    """A sentence. `text` is its raw text, if the corpus has that."""

    words: list[str]
    tags: list[str] | None
    text: str | None

    def raw_text(self, separator: str) -> str:
        """Its own text if the words spell that (French `du` is `de le`), or the words joined."""
        if self.text and without_spaces(self.text) == without_spaces("".join(self.words)):
            return self.text
        return separator.join(self.words)


def checked(sentences: Iterable[Any], role: str = "gold") -> Iterator[Gold]:
    """The sentences that are not empty. All have tags, or none."""
    if isinstance(sentences, str | bytes | os.PathLike) or not isinstance(sentences, Iterable):
        raise InputTypeError(
            f"Expected {role} sentences, not {type(sentences).__name__}. Give lists of (word, tag) "
            "pairs, or read a file with read_corpus."
        )
    has_tags = None
    for number, (sentence, _, text) in enumerate(records_of(sentences), 1):
        place = f"{role.capitalize()} sentence {number}"
        words, tags = _split(sentence, place)
        if not words:
            continue
        if has_tags not in (None, tags is not None):
            raise InputError(f"{place}: only some sentences have tags. Tag all of them, or none.")
        has_tags = tags is not None
        yield Gold(words, tags, text)
    if has_tags is None:
        raise InputError(f"There are no {role} sentences. Give at least one.")


def _split(sentence: Any, place: str) -> tuple[list[str], list[str] | None]:
    if isinstance(sentence, Iterable) and not isinstance(sentence, str | bytes):
        items = list(sentence)
        if all(isinstance(item, str) for item in items):
            return [word for word in items if word.strip()], None  # `cut` keeps whitespace
        if all(map(_is_pair, items)):
            pairs = [pair for pair in items if pair[0].strip()]
            return [word for word, _ in pairs], [tag for _, tag in pairs]
    raise InputTypeError(f"{place}: expected a list of words or of (word, tag) pairs of strings.")


def _is_pair(item: Any) -> bool:
    is_two = isinstance(item, tuple | list) and len(item) == 2
    return is_two and isinstance(item[0], str) and isinstance(item[1], str)
