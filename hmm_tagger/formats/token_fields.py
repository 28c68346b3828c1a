"""Tokens as a table's cells and as JSON's objects, and back. It is compiled, to be quick."""

from collections.abc import Sequence
from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.formats.spreadsheets import text_cell
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS

MOST_REMEMBERED = 50_000  # cells


class CellMaker:
    """Makes our columns. It remembers cells, since most words and all tags come again."""

    def __init__(self) -> None:
        self.known: dict[str | int | None, str] = {None: ""}

    def column(self, name: str, tokens: Sequence[Token], offset: int, sentence: int) -> list[str]:
        """`offset` and `sentence` are added to the tokens' own."""
        if len(self.known) > MOST_REMEMBERED:
            self.known = {None: ""}
        if name == "sentence":
            return [self._cell(sentence + token.sentence) for token in tokens]
        if name == "start":
            return [self._cell(offset + token.start) for token in tokens]
        if name == "end":
            return [self._cell(offset + token.end) for token in tokens]
        if name == "confidence":
            return [f"{token.confidence:.{CONFIDENCE_DIGITS}f}" for token in tokens]
        if name == "word":
            return [self._cell(token.text) for token in tokens]
        return [self._cell(getattr(token, name)) for token in tokens]

    def _cell(self, value: Any) -> str:
        cell = self.known.get(value)
        if cell is None:
            cell = self.known[value] = text_cell(str(value))
        return cell


def objects_of(
    tokens: Sequence[Token], has_tags: bool, has_lemmas: bool, offset: int, sentence: int
) -> list[dict[str, Any]]:
    objects = []
    for token in tokens:
        fields: dict[str, Any] = {"text": token.text}
        if has_tags:
            fields["tag"] = token.tag
        fields["start"], fields["end"] = offset + token.start, offset + token.end
        fields["sentence"] = sentence + token.sentence
        if token.confidence is not None:
            fields["confidence"] = round(token.confidence, CONFIDENCE_DIGITS)
        if has_lemmas and (lemma := token.lemma) is not None:
            fields["lemma"] = lemma
        if token.features is not None:
            fields["features"] = token.features
        if token.words:
            fields["words"] = objects_of(token.words, has_tags, has_lemmas, offset, sentence)
        objects.append(fields)
    return objects


def values_in(objects: list[dict[str, Any]], key: str) -> list[Any]:
    return [fields.get(key) for fields in objects]


def own_spans(objects: list[Any], text: str, words: Sequence[str]) -> list[tuple[int, int]] | None:
    """The offsets that the objects give, if each is that of its word."""
    spans = []
    for place, fields in enumerate(objects):
        start, end = fields.get("start"), fields.get("end")
        if type(start) is not int or type(end) is not int or not 0 <= start <= end <= len(text):
            return None
        if text[start:end] != words[place]:
            return None
        spans.append((start, end))
    return spans or None
