"""Reads a document or a sentence from each line of JSON Lines, or each item of a JSON array."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress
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
from hmm_tagger.formats.token_values import own_spans, values_in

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
    """`tokens` are the objects of its words, if it has those."""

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
    """Words are taken for those of the text only if they spell it."""
    if isinstance(value, str) and not reading.is_corpus:
        return Passage(value, line=line, source=JsonObject({}))
    if not isinstance(value, dict):
        return _given_words(value, JsonObject({}), reading, line)
    text_name = reading.text_column or "text"
    text = value.get(text_name)
    has_text = text_name in value and isinstance(text, str | None)
    name = next((x for x in (latest_name("tokens", value), "words") if x in value), None)
    if name and (has_text or not reading.text_column):
        record = JsonObject(value, text_name if has_text else None)
        try:
            given = _given_words(value[name], record, reading, line)
        except FormatError:
            if reading.is_corpus or not has_text:
                raise
        else:
            spans = None
            if has_text and text and not given.multiwords:  # search terms overlap, so need theirs
                spans = own_spans(record.tokens, text, given.words) or spans_in(text, given.words)
            if spans is not None or reading.is_corpus or not has_text:
                return given._replace(text=text if has_text else given.text, spans=spans)
    if reading.is_corpus:
        raise FormatError(f"found no list of words. {SHAPES}")
    if not has_text:
        raise FormatError(
            f"found no string called {text_name!r} among the fields {', '.join(list(value)[:20])}. "
            f"Name the one that holds the text with {option('text_column')}."
        )
    return Passage(text or "", line=line, source=JsonObject(value, text_name))


def _given_words(tokens: Any, record: JsonObject, reading: Reading, line: int) -> Passage:
    if not isinstance(tokens, list):
        raise FormatError(f"found no list of words. {SHAPES}")
    passage = Passage(None if tokens else "", tokens, line=line, source=record)
    if tokens and set(map(type, tokens)) == {dict}:
        record.tokens = tokens
        passage = _of_objects(tokens, passage, reading)
    elif tokens and all(isinstance(token, list) and len(token) == 2 for token in tokens):
        words, tags = map(list, zip(*tokens, strict=True))
        passage = passage._replace(words=words, tags=tags)
    if set(map(type, passage.words)) - {str} or not all(map(str.strip, passage.words)):
        raise FormatError(f"a word is missing or not text. {SHAPES}")
    if not reading.reads_tags:
        return passage._replace(tags=_as_labels(passage.tags)) if passage.tags else passage
    listed = passage.tags or record.value.get(_tag_key(record.value, reading))
    is_aligned = isinstance(listed, list) and len(listed) == len(passage.words)
    labels = _as_labels(listed) if is_aligned else None
    is_wanted = reading.tag_column or listed is not None
    if reading.is_corpus and tokens and is_wanted and not (labels and all(labels)):
        raise FormatError(f"there is not one tag for each word. {SHAPES}")
    return passage._replace(tags=labels)


def _of_objects(tokens: list[dict[str, Any]], passage: Passage, reading: Reading) -> Passage:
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

    def field(name: str) -> Any:
        return values_in(words, name) if name in words[0] else None

    numbers = field("sentence") or ()
    passage = passage._replace(
        words=field(next((key for key in WORD_KEYS if key in words[0]), "")) or [None],
        tags=field(_tag_key(words[0], reading)) if reading.reads_tags or has_parts else None,
        breaks=tuple(compress(range(1, len(numbers)), map(ne, numbers, numbers[1:]))),
        multiwords=tuple(multiwords),
    )
    if not reading.is_corpus:
        return passage
    lemmas, features = (x and _as_labels(x) for x in map(field, ("lemma", "features")))
    return passage._replace(lemmas=lemmas, features=features)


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
