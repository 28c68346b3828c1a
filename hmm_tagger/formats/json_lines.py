"""Reads a document or a sentence from each line of JSON Lines, or each item of a JSON array."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count
from operator import ne
from typing import Any

from hmm_tagger.document import Passage, spans_in
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats import json_values
from hmm_tagger.formats.files import malformed
from hmm_tagger.formats.headings import latest_name
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.reading import Batches, Reading, Stream
from hmm_tagger.formats.records import Record

WORD_KEYS = ("text", "word", "form", "token")
TAG_KEYS = ("tag", "tags", "pos", "pos_tags", "labels")
OWN_KEYS = {"text", "tag", "start", "end", "sentence", "confidence", "lemma", "features", "words"}
OPENING = re.compile(r'\s*(?:\{\s*"[^"]*"\s*:|\[\s*\[\s*"|\[\s*\{\s*"|\[\s*"[^"]*"\s*[,\]])')
LONGEST_OPENING = 1 << 16  # characters
SHAPES = (
    'Write {"words": ["a", "dog"], "tags": ["DET", "NOUN"]}, '
    '{"tokens": [{"text": "a", "tag": "DET"}]} or [["a", "DET"]].'
)


class JsonObject(Record):
    """An object that was read. `tokens` are the objects of its words, if it has those."""

    def __init__(self, value: dict[str, Any], text_name: str | None = None) -> None:
        self.value, self.text_name = value, text_name
        self.tokens: list[dict[str, Any]] = []

    def fields(self) -> dict[str, Any]:
        return self.value

    def other_cells(self, count: int, *, is_continued: bool) -> Sequence[Sequence[str]]:
        """Fields may differ from line to line, so they share one cell, in the first row."""
        others = {name: x for name, x in self.value.items() if name != self.text_name}
        if self.tokens and OWN_KEYS.issuperset(chain(*self.tokens)):
            others = {name: x for name, x in others.items() if x is not self.tokens}
        return [(to_json(others) if others and not is_continued else "",), *[("",)] * (count - 1)]


def recognises(stream: Stream, reading: Reading) -> bool:
    """Tell whether it starts with JSON. Prose may open like that, so it must be whole JSON."""
    if not (line := stream.first_line()[:LONGEST_OPENING].lstrip()).startswith(("{", "[")):
        return False
    if json_values.array_in(stream) is not None:
        return True
    return bool(OPENING.match(line)) and (
        reading.is_corpus or bool(json_values.first_value(stream))
    )


def read(stream: Stream, reading: Reading) -> Batches:
    def passages(values: Iterator[tuple[int, Any]]) -> Iterator[Passage]:
        for number, value in values:
            try:
                yield _passage(value, reading, number)
            except FormatError as error:
                raise malformed(stream.name, number, str(error)) from None

    return map(passages, json_values.batches(stream))


def _passage(value: Any, reading: Reading, line: int) -> Passage:
    """Return what a value holds. Words are taken for those of its text only if they spell it."""
    if isinstance(value, str) and not reading.is_corpus:
        return Passage(value, line=line, source=JsonObject({}))
    if not isinstance(value, dict):
        return Passage(line=line, **_given_words(value, JsonObject({}), reading))
    text_name = reading.text_column or "text"
    text = value.get(text_name)
    has_text = text_name in value and (text is None or isinstance(text, str))
    tokens_name = latest_name("tokens", value)
    tokens = value.get(tokens_name, value.get("words"))
    has_tokens = tokens_name in value or "words" in value
    if not has_text and (reading.is_corpus or (has_tokens and not reading.text_column)):
        return Passage(line=line, **_given_words(tokens, JsonObject(value), reading))
    if not has_text:
        raise FormatError(
            f"found no string called {text_name!r} among the fields {', '.join(list(value)[:20])}. "
            f"Name the one that holds the text with {option('text_column')}."
        )
    if has_tokens or reading.is_corpus:
        try:
            given = _given_words(tokens, record := JsonObject(value, text_name), reading)
        except FormatError:
            if reading.is_corpus:
                raise
        else:
            given["text"], words = text, given["words"]
            if text and not given.get("multiwords"):  # Search terms overlap, so need their offsets.
                given["spans"] = _own_spans(record.tokens, text, words) or spans_in(text, words)
            if reading.is_corpus or given.get("spans") is not None:
                return Passage(line=line, **given)
    return Passage(text or "", line=line, source=JsonObject(value, text_name))


def _given_words(tokens: Any, record: JsonObject, reading: Reading) -> dict[str, Any]:
    """Return the fields of a `Passage` for a list of words, of pairs or of objects."""
    if not isinstance(tokens, list):
        raise FormatError(f"found no list of words. {SHAPES}")
    given = {"text": None if tokens else "", "words": tokens, "source": record}
    if set(map(type, tokens)) == {dict}:
        record.tokens = tokens
        given |= _of_objects(tokens, reading)
    elif tokens and all(isinstance(token, list) and len(token) == 2 for token in tokens):
        given["words"], given["tags"] = map(list, zip(*tokens, strict=True))
    words: Any = given["words"]
    if set(map(type, words)) - {str} or not all(map(str.strip, words)):
        raise FormatError(f"a word is missing or not text. {SHAPES}")
    tags = given.get("tags")
    if not tags and reading.reads_tags:
        tags = record.value.get(_tag_key(record.value, reading))
    labels = _as_labels(tags) if isinstance(tags, list) and len(tags) == len(words) else None
    is_wanted = reading.is_corpus and (reading.tag_column or tags is not None)
    if is_wanted and tokens and not (labels and all(labels)):
        raise FormatError(f"there is not one tag for each word. {SHAPES}")
    given["tags"] = labels
    return given


def _of_objects(tokens: list[dict[str, Any]], reading: Reading) -> dict[str, Any]:
    """Read tokens that are objects. In a corpus, a multiword token gives its words."""
    words, multiwords = tokens, []
    has_parts = any(values_in(tokens, "words"))
    if reading.is_corpus and has_parts:
        words = []
        for token in tokens:
            parts = token.get("words")
            if isinstance(parts, list) and len(parts) > 1 and set(map(type, parts)) == {dict}:
                multiwords.append((len(words), len(words) + len(parts) - 1, str(token.get("text"))))
                words += ({**part, "sentence": token.get("sentence")} for part in parts)
            else:
                words.append(token)
    first = words[0]
    given: dict[str, Any] = {"words": words_in(words), "multiwords": tuple(multiwords)}
    if (reading.reads_tags or has_parts) and (key := _tag_key(first, reading)) in first:
        given["tags"] = values_in(words, key)
    if "sentence" in first:
        numbers = values_in(words, "sentence")
        given["breaks"] = tuple(compress(count(1), map(ne, numbers, numbers[1:])))
    if reading.is_corpus:
        for field, key in (("lemmas", "lemma"), ("features", "features")):
            given[field] = _as_labels(values_in(words, key)) if key in first else None
    return given


def words_in(objects: list[dict[str, Any]]) -> list[Any]:
    """Return the words of tokens that are objects, under the key that the first one has."""
    for key in WORD_KEYS:
        if objects and key in objects[0]:
            return values_in(objects, key)
    return [None] * len(objects)


def _as_labels(values: Any) -> list[str]:
    """Return labels as text, since data sets often number them."""
    return [str(x).strip() if type(x) in (str, int) else "" for x in values]


def _tag_key(fields: dict[str, Any], reading: Reading) -> str:
    if reading.tag_column:
        return str(reading.tag_column)
    usual = [key for key in (reading.tagset, *TAG_KEYS) if key in fields]
    keys = usual[:1] or [key for key in fields if key.lower().endswith(("tags", "labels"))]
    if len(keys) > 1 and reading.reads_tags:
        raise FormatError(
            f"several fields may hold the tags: {', '.join(keys)}. Choose one with "
            f"{option('tag_column')}."
        )
    return keys[0] if keys else ""


def values_in(objects: list[dict[str, Any]], key: str) -> list[Any]:
    return [fields.get(key) for fields in objects]


def _own_spans(objects: list[Any], text: str, words: Sequence[str]) -> list[tuple[int, int]] | None:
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
