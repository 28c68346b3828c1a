"""Labels such as B-NP and I-NP: the chunks or entities that they mark, and their legal order."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from hmm_tagger.document import Token, as_list
from hmm_tagger.errors import InputError, InputTypeError

OUTSIDE, BEGIN, INSIDE, END, SINGLE = "OBIES"
SYNONYMS = {"M": INSIDE, "L": END, "U": SINGLE}  # These come from BMES and BILOU.
LABEL = re.compile(r"O|([BIMELSU])(?:[-_](.+))?")


class Span(NamedTuple):
    """A chunk or an entity. `start` and `end` slice what it was found in."""

    type: str
    start: int
    end: int


class Mention(NamedTuple):
    """An entity or a noun phrase that a model found. `text` is the source's `[start:end]`.

    confidence   the probability that exactly this span is one of this type
    """

    text: str
    type: str
    start: int
    end: int
    confidence: float


class Label(NamedTuple):
    """A label's prefix, which is one of O, B, I, E and S, and the type of its span."""

    prefix: str
    type: str

    def continues(self, previous: "Label") -> bool:
        is_open = previous.prefix in (BEGIN, INSIDE) and previous.type == self.type
        return is_open and self.prefix in (INSIDE, END)

    def adjoins(self, other: "Label") -> bool:
        """Return whether both are in spans, of one type."""
        return OUTSIDE not in (self.prefix, other.prefix) and self.type == other.type


NO_SPAN = Label(OUTSIDE, "")  # It also lies before and after a sentence.


class Scheme(NamedTuple):
    """Which ends of every span are marked: the start in BIO, both in BIOES, neither in IOB1."""

    marks_starts: bool
    marks_ends: bool

    @classmethod
    def of(cls, neighbours: Mapping[tuple[Label, Label], float]) -> "Scheme":
        """Return the scheme that a corpus mostly follows, so that a few slips do not count."""
        starts = ends = 0.0
        for (previous, label), count in neighbours.items():
            if not label.adjoins(previous):
                starts += count * {BEGIN: 1, SINGLE: 1, OUTSIDE: 0}.get(label.prefix, -1)
                ends += count * {END: 1, SINGLE: 1, OUTSIDE: 0}.get(previous.prefix, -1)
        return cls(starts > 0, ends > 0)

    def allows(self, previous: Label, label: Label) -> bool:
        """Return whether one label may follow another."""
        if label.continues(previous):
            return True
        # Where an end is not always marked, its mark serves only to part two spans of one type.
        starts = [BEGIN, SINGLE] if self.marks_starts else [INSIDE, END, SINGLE]
        ends = [END, SINGLE] if self.marks_ends else [BEGIN, INSIDE, SINGLE]
        if label.adjoins(previous):
            starts, ends = [*starts, BEGIN], [*ends, END]
        return label.prefix in (OUTSIDE, *starts) and previous.prefix in (OUTSIDE, *ends)


def label_of(tag: str) -> Label | None:
    """Return the parts of a tag such as B-NP, or None if it is no span label."""
    if not (found := LABEL.fullmatch(tag)):
        return None
    return Label(SYNONYMS.get(tag[0], tag[0]), found[2] or "")


def marks_spans(tags: Collection[str]) -> bool:
    """Return whether all the tags are span labels. Bare letters must include B, and I or E."""
    labels = list(filter(None, map(label_of, tags)))
    prefixes = {label.prefix for label in labels}
    is_telling = any(x.type for x in labels) or (
        BEGIN in prefixes and bool(prefixes & {INSIDE, END})
    )
    return is_telling and len(labels) == len(tags)


def spans_of_tags(tags: Iterable[str]) -> list[Span]:
    """Return the spans that one sentence's labels mark, as indices of its words.

    Any scheme is read, and a span may open with I-.
    """
    spans: list[Span] = []
    previous = NO_SPAN
    for index, tag in enumerate(as_list(tags, "tags", "labels such as B-NP")):
        if not isinstance(tag, str):
            raise InputTypeError(
                f"Tag {index + 1} is {tag!r:.40}. Give strings, or call spans_of_tokens."
            )
        if (label := label_of(tag)) is None:
            raise InputError(
                f"Tag {index + 1} is {tag!r:.40}, which marks no span. Use a model that was "
                "trained on labels such as B-NP, I-NP and O."
            )
        if label.continues(previous):
            spans[-1] = Span(label.type, spans[-1].start, index + 1)
        elif label.prefix != OUTSIDE:
            spans.append(Span(label.type, index, index + 1))
        previous = label
    return spans


def spans_of_tokens(tokens: Iterable[Token]) -> list[Span]:
    """Return the spans that the tokens of one text mark, as offsets in that text."""
    listed: Sequence[Token] = list(as_list(tokens, "tokens", "tokens, as from `analyze`"))
    if not all(isinstance(token, Token) for token in listed):
        raise InputTypeError("Give the tokens that `analyze` returns, or call spans_of_tags.")
    spans = []
    for _, sentence in groupby(listed, attrgetter("sentence")):
        words = [word for token in sentence for word in token.words or [token]]
        found = spans_of_tags(word.tag for word in words)
        spans += [Span(x.type, words[x.start].start, words[x.end - 1].end) for x in found]
    return spans
