"""Turns a text and a list of its mentions into a passage with labels such as B-PER."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from hmm_tagger.document import Passage
from hmm_tagger.formats.cells import whole_number
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.mentions import ON_ONE_LINE


@dataclass
class Listed:
    """A mention as a file gives it, on a `line`. Its offsets, or else its text, may be None."""

    line: int
    text: Any
    type: Any
    start: Any
    end: Any

    def __post_init__(self) -> None:
        self.start, self.end = _offset(self.start), _offset(self.end)

    def fits(self, text: str) -> bool:
        """Tell whether its offsets lie in `text`, around its own text if it has one."""
        start, end = self.start, self.end
        if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
            return False
        found = text[start:end].translate(ON_ONE_LINE)
        return self.text is None or str(self.text).translate(ON_ONE_LINE) == found


class Document(NamedTuple):
    """A text, which is in one of the `fields`, and its mentions.

    counts       false if a tool says that the text was rejected, skipped or never labelled
    is_doccano   whether offsets are likely to count an emoji twice, as JavaScript does
    """

    line: int
    fields: dict[str, Any]
    mentions: list[Listed]
    counts: bool = True
    is_doccano: bool = False


def passages_of(documents: list[Document], file: str) -> Iterator[Passage]:
    """Yield each document's passage. The text is in the field that most of the mentions fit."""
    votes = Counter(
        name
        for document in documents
        for name, field in document.fields.items()
        for mention in document.mentions[:1]
        if isinstance(field, str) and mention.text and mention.fits(field)
    )
    # doccano once called the text "data", and Label Studio lets a user choose its name.
    names = {name for document in documents for name in document.fields}
    usual = [x for x in ("text", "data") if x in names] if len(names) > 1 else list(names)
    name = max([*usual[:1], *votes], key=votes.__getitem__, default="text")
    for document in documents:
        fields, line = document.fields, document.line
        if name not in fields or not isinstance(text := fields[name] or "", str):
            problem = f"found no text called {name!r}, and none that the mentions' offsets fit."
            raise malformed(file, line, f"{problem} Give it that name, or mend them.")
        mentions = _in_characters(document, text)
        _fill_in_offsets(mentions, text)
        yield _passage(text, mentions, file)._replace(line=line)


def _offset(value: Any) -> Any:
    """Return a whole number, None for an empty cell, or else the value, which fits no text."""
    return value or None if (number := whole_number(value)) is None else number


def _in_characters(document: Document, text: str) -> list[Listed]:
    """Return its mentions. Tools in a browser may have counted each emoji as two characters.

    Of the two ways to read the offsets, the one that gives more whole words is taken.
    """
    if text.isascii() or ord(max(text)) <= 0xFFFF:
        return document.mentions
    units = accumulate((1 + (ord(character) > 0xFFFF) for character in text), initial=0)
    offsets = {unit: offset for offset, unit in enumerate(units)}

    def converted(offset: Any) -> Any:
        return offsets.get(offset, -1) if type(offset) is int else offset

    def score(mentions: list[Listed]) -> int:
        return sum(1 + _is_whole(text, x.start, x.end) for x in mentions if x.fits(text))

    given = document.mentions
    other = [replace(x, start=converted(x.start), end=converted(x.end)) for x in given]
    return max([other, given] if document.is_doccano else [given, other], key=score)


def _fill_in_offsets(mentions: list[Listed], text: str) -> None:
    """Put each mention that has no offsets where its text first stands whole and unmarked."""
    lacking = [x for x in mentions if x.start is x.end is None and isinstance(x.text, str)]
    taken = {at for x in mentions if lacking and x.fits(text) for at in range(x.start, x.end)}
    for mention in sorted(lacking, key=lambda x: -len(x.text)):
        mention.text = mention.text.strip()
        found = (x.span() for x in re.finditer(re.escape(mention.text), text))
        spans = [range(*span) for span in found if _is_whole(text, *span)]
        span = max(spans, key=taken.isdisjoint, default=range(0))
        mention.start, mention.end = span.start, span.stop
        taken.update(span)


def _is_whole(text: str, start: int, end: int) -> bool:
    """Tell whether a span has no space at either end, and cuts no word of a spaced script."""
    borders = [text[max(offset - 1, 0) : offset + 1] for offset in (start, end)]
    return text[start:end] == text[start:end].strip() and not any(
        len(pair) == 2 and pair.isalnum() and "W" not in map(east_asian_width, pair)
        for pair in borders
    )


def _passage(text: str, mentions: list[Listed], file: str) -> Passage:
    """Return a passage whose words are the mentions, and the pieces of text between them."""
    for mention in mentions:
        if problem := _problem(mention, text):
            name = excerpt(str(mention.text or "a mention"))
            raise malformed(file, mention.line, f"{name} {problem}")
    pieces, position = [], 0
    lines = {(x.start, x.end, x.type): x.line for x in mentions}  # One may be listed twice.
    for (start, end, kind), line in sorted(lines.items()):
        if start < position:
            problem = f"{excerpt(text[start:end])} and another mention overlap. Delete one of them."
            raise malformed(file, line, problem)
        pieces.append((text[position:start].strip(), "O"))
        pieces.append((text[start:end].strip(), f"B-{kind.strip()}"))
        position = end
    pieces = [piece for piece in [*pieces, (text[position:].strip(), "O")] if piece[0]]
    return Passage(text, [words for words, _ in pieces], [label for _, label in pieces])


def _problem(mention: Listed, text: str) -> str | None:
    if type(mention.type) is int:
        return "has a number for its type. Export the labels by their names."
    if not (isinstance(mention.type, str) and mention.type.strip()):
        return "has no type. Give it one, or delete it."
    if not mention.fits(text):
        return (
            "is not at its start and end in the text. Mend it or them, or leave both empty if it "
            "is whole words."
        )
    return None
