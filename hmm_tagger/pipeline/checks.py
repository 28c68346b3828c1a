"""Checks on what callers pass, with messages that say what to pass instead."""

from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any

from hmm_tagger.errors import InputError, InputTypeError


def as_text(value: Any, position: int = -1) -> str:
    """A plain string. `position` is its place in a batch."""
    if not isinstance(value, str):
        raise _not_a_string("The text" if position < 0 else f"Text {position + 1}", value)
    return str.__str__(value)


def as_list(values: Any, name: str, items: str) -> Iterable[Any]:
    """Anything with an order that can be walked through, except a string."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputTypeError(f"Got {_described(values)} as {name}. Give a list of {items}.")
    return values


def as_words(words: Any, position: int = -1) -> list[str]:
    """A list of plain strings. `position` is the sentence's place in a batch."""
    sentence = "the sentence" if position < 0 else f"sentence {position + 1}"
    advice = "words, or call `analyze` to tag raw text" if isinstance(words, str) else "words"
    checked = []
    for number, word in enumerate(as_list(words, sentence, advice), 1):
        if not isinstance(word, str):
            raise _not_a_string(f"Word {number} of {sentence}", word)
        checked.append(str.__str__(word))
    return checked


def as_sentences(sentences: Any) -> list[list[str]]:
    listed = as_list(sentences, "sentences", "lists of words")
    return [as_words(words, position) for position, words in enumerate(listed)]


def as_aligned(sentences: list[list[str]], rows: Any, name: str) -> list[list[Any]]:
    """A list for each sentence, with an item for each word. None stands for a list of None."""
    listed = list(as_list(rows, name, "lists of tags, one for each sentence"))
    if len(listed) != len(sentences):
        raise InputError(
            f"{name} has {len(listed)} lists for {len(sentences)} sentences. Give one each."
        )
    aligned = []
    for number, (words, row) in enumerate(zip(sentences, listed, strict=True), 1):
        tags = [None] * len(words) if row is None else list(as_list(row, name, "lists of tags"))
        if len(tags) != len(words):
            raise InputError(
                f"{name} has {len(tags)} tags for the {len(words)} words of sentence {number}. "
                "Give one each."
            )
        aligned.append(tags)
    return aligned


def as_count(value: Any, name: str, least: int, most: int) -> int:
    if not isinstance(value, Integral):
        raise InputTypeError(f"{name} is {_described(value)}. Give a whole number.")
    if not least <= int(value) <= most:
        raise InputError(f"{name} is {value}. Give a number from {least} to {most:,}.")
    return int(value)


def _not_a_string(place: str, value: Any) -> InputTypeError:
    advice = "Give a string."
    if isinstance(value, bytes | bytearray):
        advice = "Decode it to a string first."
    elif value is None or (isinstance(value, float) and value != value):
        advice = "Drop missing values, or replace them with empty strings."
    return InputTypeError(f"{place} is {_described(value)}. {advice}")


def _described(value: Any) -> str:
    return f"{value!r:.40} ({type(value).__name__})"
