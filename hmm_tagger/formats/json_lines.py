"""JSON Lines: a sentence or a text on each line."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from hmm_tagger.formats.records import Lines, Record, Sentence, malformed

WORDS_KEYS = ("tokens", "words")
WORD_KEYS = ("text", "word", "form", "token")
TAG_KEYS = ("tag", "tags", "pos", "pos_tags", "labels")
SHAPES = (
    'Write {"words": ["a", "dog"], "tags": ["DET", "NOUN"]}, '
    '{"tokens": [{"text": "a", "tag": "DET"}]} or [["a", "DET"]], with strings throughout.'
)


def read(lines: Lines, name: str, tagset: str) -> Iterator[Record]:
    """The sentences in each line. Tokens that carry a sentence number are grouped by it."""
    for number, line in lines:
        if line.strip():
            value = parse(line, name, number)
            sentences = sentences_in(value, name, number, tagset)
            text = text_in(value) if len(sentences) == 1 else None
            yield from (Record(sentence, number, text) for sentence in sentences)


def parse(line: str, name: str, number: int) -> Any:
    """The value on line `number` of the file `name`."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested")
        raise malformed(
            name, number, f"not valid JSON ({cause}). Put one whole value on each line."
        ) from None


def text_in(value: Any) -> str | None:
    """The raw text that a line's value holds, if any."""
    text = value.get("text") if isinstance(value, dict) else value
    return text if isinstance(text, str) else None


def sentences_in(value: Any, name: str, number: int, tagset: str = "upos") -> list[Sentence]:
    """The sentences that a line's value holds."""
    tag_keys = (tagset, *TAG_KEYS)
    tokens = _first(value, WORDS_KEYS) if isinstance(value, dict) else value
    tags = _first(value, tag_keys) if isinstance(value, dict) else None
    if not isinstance(tokens, list):
        raise malformed(name, number, f"found no list of words. {SHAPES}")
    if tags is not None:
        if not isinstance(tags, list) or len(tags) != len(tokens):
            raise malformed(name, number, f"there is not one tag for each word. {SHAPES}")
        tokens = [list(pair) for pair in zip(tokens, tags, strict=True)]
    sentences = []
    for _, group in groupby(tokens, key=lambda t: isinstance(t, dict) and t.get("sentence")):
        sentence = [_token(token, tag_keys) for token in group]
        if None in sentence or len(set(map(type, sentence))) > 1:
            raise malformed(name, number, f"a word or a tag is missing or not text. {SHAPES}")
        sentences.append(sentence)
    return sentences


def _token(token: Any, tag_keys: tuple[str, ...]) -> Any:
    """A word, a (word, tag) pair, or None if `token` is neither."""
    if isinstance(token, dict):
        word, tag = _first(token, WORD_KEYS), _first(token, tag_keys)
        token = word if tag is None else [word, tag]
    if isinstance(token, list) and len(token) == 2 and all(map(_is_text, token)):
        return token[0], token[1].strip()
    return token if _is_text(token) else None


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _first(mapping: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((mapping[key] for key in keys if key in mapping), None)
