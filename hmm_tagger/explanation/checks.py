"""Checks the length of what is to be explained, and what a user expected of it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from hmm_tagger.document import as_list, as_words, spans_in
from hmm_tagger.errors import InputError, LimitError

Span = tuple[int, int]

MAX_LENGTH = 1000  # characters of raw text, given words or steps


def check_length(length: int, unit: str) -> None:
    if length > MAX_LENGTH:
        raise LimitError(
            f"There are {length:,} {unit}, and the limit for an explanation is {MAX_LENGTH:,}. "
            "Explain one sentence at a time."
        )


def expected_spans(text: str, found: Sequence[Span], words: Any) -> list[Span]:
    """Return the offsets of the expected `words`, which may include blanks, as `cut` gives.

    Whatever lies between the words that were `found` counts as blank.
    """
    gaps = pairwise([(0, 0), *found, (len(text), len(text))])
    blanks = {ord(x): " " for (_, start), (end, _) in gaps for x in text[start:end]}
    given = as_words(as_list(words, "expected_words", "words"))
    listed = list(filter(str.strip, (word.translate(blanks) for word in given)))
    spans = spans_in(text.translate(blanks), listed)
    if spans is None:
        raise InputError(
            f"The expected words {' '.join(listed)!r:.80} do not spell the text. Give all of it, "
            "in order."
        )
    return spans


def expected_labels(
    given: Any, steps: Sequence[str], known: Sequence[Any], *, joined: bool = False
) -> list[Any]:
    """Return one of `known`, or None, for each step. `joined` also allows such as ADP+DET."""
    if given is None:
        return [None] * len(steps)
    labels = list(as_list(given, "what is expected", "tags or states, with None for any"))
    if len(labels) != len(steps):
        raise InputError(
            f"{len(labels):,} labels are expected, for the {len(steps):,} of "
            f"{' '.join(steps)!r:.80}. Give one for each, or leave some open."
        )
    for label in labels:
        parts = label.split("+") if joined and isinstance(label, str) else [label]
        if not (label is None or label in known or all(part in known for part in parts)):
            choices = " ".join(map(str, known))
            raise InputError(f"{label!r:.40} is expected, but the model has only {choices:.200}.")
    return labels
