"""Turns tokens into columns and into JSON's objects, and back. It is compiled, to be quick."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS


class TokenColumns(dict[str, list[Any]]):
    """The columns of `Model.table` for tokens that exist already. Each is made when it is used."""

    def __init__(self, found: Sequence[Sequence[Token]]) -> None:
        self.tokens, self["document"] = list(chain.from_iterable(found)), documents_of(found)

    def __missing__(self, name: str) -> list[Any]:
        return list(map(attrgetter("text" if name == "word" else name), self.tokens))


def documents_of(found: Sequence[Sequence[Any]]) -> list[int]:
    """Return the column "document" for a list of items from each passage."""
    return [index for index, items in enumerate(found) for _ in items]


def sentence_numbers(documents: list[int], sentences: list[int], count: int) -> list[int]:
    """Number the sentences of a batch's tokens, going on from `count`."""
    numbers, last_document, last_sentence = [], -1, -1
    for index in range(len(documents)):
        document, sentence = documents[index], sentences[index]
        count += document != last_document or sentence != last_sentence
        last_document, last_sentence = document, sentence
        numbers.append(count)
    return numbers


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
    """Return the offsets that the objects give, if each is that of its word."""
    spans = []
    for index, fields in enumerate(objects):
        start, end = fields.get("start"), fields.get("end")
        if type(start) is not int or type(end) is not int or not 0 <= start <= end <= len(text):
            return None
        if text[start:end] != words[index]:
            return None
        spans.append((start, end))
    return spans or None
