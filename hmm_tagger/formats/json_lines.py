"""JSON Lines: a document or a sentence on each line."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from json.encoder import encode_basestring
from typing import Any

from hmm_tagger.document import Passage, Token, spans_in
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.cells import are_words, changes_in, field_of, trimmed, true_spans
from hmm_tagger.formats.files import malformed
from hmm_tagger.formats.printer import Printer
from hmm_tagger.formats.reading import Batches, Reading, Stream, numbered
from hmm_tagger.formats.slots import END, SENTENCE, START, Part
from hmm_tagger.formats.writing import (
    CONFIDENCE_DIGITS,
    Annotated,
    Fields,
    Origin,
    Writer,
    fields_of,
    free_name,
    latest_name,
    object_of,
    piece_of,
)
from hmm_tagger.pieces import slices_of

WORD_KEYS = ("text", "word", "form", "token")
TAG_KEYS = ("tag", "tags", "pos", "pos_tags", "labels")
OWN_KEYS = frozenset({"text", "tag", "start", "end", "sentence", "confidence"})  # of a token
to_json = json.JSONEncoder(ensure_ascii=False).encode
OPENING = re.compile(r'\s*(?:\{\s*"[^"]*"\s*:|\[\s*\[\s*"|\[\s*\{\s*"|\[\s*"[^"]*"\s*[,\]])')
SHAPES = (
    'Write {"words": ["a", "dog"], "tags": ["DET", "NOUN"]}, '
    '{"tokens": [{"text": "a", "tag": "DET"}]} or [["a", "DET"]], with strings throughout.'
)


def recognises(stream: Stream, reading: Reading) -> bool:
    """Prose may open like JSON, so there the whole line must be JSON."""
    line = stream.first_line()
    try:
        return bool(OPENING.match(line) and (reading.is_corpus or _parse(line)))
    except FormatError:
        return False


def read(stream: Stream, reading: Reading) -> Batches:
    for lines in numbered(stream.blocks()):
        batch = []
        for number, line in lines:
            try:
                if line.strip():
                    batch.append(_passage(_parse(line), reading)._replace(line=number))
            except FormatError as error:
                raise malformed(stream.name, number, str(error)) from None
        yield batch


class JsonLinesWriter(Writer):
    """An object for each passage, with every field that the passage came with."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._printer = Printer(self._template)
        self._n_best: list[str] = []  # for the pieces so far of a very long passage

    def passage(self, item: Annotated, origin: Origin) -> str:
        if whole := piece_of(item.passage).whole:
            return self._piece(item, whole, origin)
        value = self._kept(item.passage, origin)
        if item.n_best is not None:
            value[free_name("n_best", value)] = _n_best(item)
        given = _other_fields(fields_of(item.passage).of_words) if item.passage.words else None
        listed = self._printer.text_of(item.tokens, given).removesuffix(", ")
        members = "".join([f"{to_json(name)}: {to_json(x)}, " for name, x in value.items()])
        return f'{{{members}"{free_name("tokens", value)}": [{listed}]}}\n'

    def lead_in(self, whole: Passage, origin: Origin) -> Iterator[str]:
        self.sentence_count, self._n_best = 0, []
        value = self._kept(whole, origin)
        yield "{"
        for name, field in value.items():
            if isinstance(field, str):
                yield f'{to_json(name)}: "'
                yield from (to_json(text)[1:-1] for text in slices_of(field))
                yield '", '
            else:
                yield f"{to_json(name)}: {to_json(field)}, "
        yield f'"{free_name("tokens", value)}": ['

    def _piece(self, item: Annotated, whole: Passage, origin: Origin) -> str:
        """More tokens for the list that `lead_in` opened. Any n-best taggings follow the last."""
        piece, text = piece_of(item.passage), ""
        if item.tokens:
            listed = self._printer.text_of(
                item.tokens, offset=piece.offset, first_sentence=self.sentence_count
            )
            text = ", " * bool(self.sentence_count) + listed.removesuffix(", ")
            self.sentence_count += item.tokens[-1].sentence + 1
        self._n_best += map(to_json, _n_best(item))
        if not piece.is_last:
            return text
        if item.n_best is not None:
            name = free_name("n_best", self._kept(whole, origin))
            text += f'], "{name}": [{", ".join(self._n_best)}'
        return text + "]}\n"

    def _kept(self, passage: Passage, origin: Origin) -> dict[str, Any]:
        """The fields of a passage's object, but for those that are written anew."""
        value = {"file": origin.file, "line": passage.line} if self.has_file_names else {}
        value |= object_of(passage)
        if tokens_name := fields_of(passage).tokens_name:
            del value[tokens_name]
            value.pop(latest_name("n_best", value), None)
        return value

    def _template(self, token: Token, given: str | None) -> list[Part]:
        """An object and a comma. `given` has the other fields that the token came with, in JSON."""
        fields: dict[str, Part] = {"text": encode_basestring(token.text)}
        if self.has_tags:
            fields["tag"] = encode_basestring(token.tag)
        fields |= {"start": START, "end": END, "sentence": SENTENCE}
        if token.confidence is not None:
            fields["confidence"] = str(round(token.confidence, CONFIDENCE_DIGITS))
        if self.has_lemmas and (lemma := token.lemma) is not None:
            fields["lemma"] = encode_basestring(lemma)
        if token.features is not None:
            fields["features"] = encode_basestring(token.features)
        if token.words:
            fields["words"] = f"[{Printer(self._template).text_of(token.words).removesuffix(', ')}]"
        if given:
            others = json.loads(given)
            if self.replaces_lemmas:
                others.pop("lemma", None)
            fields |= {to_json(name)[1:-1]: to_json(field) for name, field in others.items()}
        parts: list[Part] = ["{"]
        for name, part in fields.items():
            parts += (f'"{name}": ', part, ", ")
        parts[-1] = "}, "
        return parts


def _n_best(item: Annotated) -> list[Any]:
    return [
        [{"tags": tags, "probability": probability} for tags, probability in taggings]
        for taggings in item.n_best or ()
    ]


def _other_fields(tokens: Sequence[Mapping[str, Any]]) -> list[str]:
    """For each token that was read, the fields that are not written anew, as a JSON object."""
    names = set().union(*tokens) - OWN_KEYS
    if not names:
        return []
    if names == {"lemma"}:  # as in our own output
        with suppress(KeyError, TypeError):
            return [f'{{"lemma": {encode_basestring(token["lemma"])}}}' for token in tokens]
    return [to_json({name: x for name, x in token.items() if name in names}) for token in tokens]


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested")
        raise FormatError(
            f"not valid JSON ({cause}). Put one whole value on each line or, if this is prose, "
            "say --input-format text."
        ) from None


def _passage(value: Any, reading: Reading) -> Passage:
    """Words are taken for those of the text only if they spell it."""
    if isinstance(value, str) and not reading.is_corpus:
        return Passage(value)
    if not isinstance(value, dict):
        return _given_words(value, None, reading)
    text_name = reading.text_column or "text"
    text = value.get(text_name)
    has_text = text_name in value and isinstance(text, str | None)
    fields = Fields(value, text_name=text_name if has_text else None)
    name = next((x for x in (latest_name("tokens", value), "words") if x in value), None)
    if name and (has_text or not reading.text_column):
        try:
            given = _given_words(value[name], _first(value, _tag_keys(reading)), reading)
        except FormatError:
            if reading.is_corpus or not has_text:
                raise
        else:
            spans = _spans(text, given) if has_text and text else None
            if spans is not None or reading.is_corpus or not has_text:
                replaced = None if name == "words" else name
                fields = fields._replace(of_words=given.source.of_words, tokens_name=replaced)
                return given._replace(text=text if has_text else None, spans=spans, source=fields)
    if reading.is_corpus:
        raise FormatError(f"found no list of words. {SHAPES}")
    if not has_text:
        raise FormatError(
            f"found no string called {text_name!r} among the fields {', '.join(list(value)[:20])}. "
            "Name the one that holds the text with --text-column."
        )
    return Passage(text or "", source=fields)


def _given_words(tokens: Any, listed_tags: Any, reading: Reading) -> Passage:
    if not isinstance(tokens, list):
        raise FormatError(f"found no list of words. {SHAPES}")
    objects, breaks, tags = [], [], None
    words = tokens
    if tokens and set(map(type, tokens)) == {dict}:
        objects = tokens
        word_key = next((key for key in WORD_KEYS if key in tokens[0]), "")
        tag_key = next((key for key in _tag_keys(reading) if key in tokens[0]), "")
        words = field_of(tokens, word_key)
        tags = field_of(tokens, tag_key) if tag_key else None
        breaks = changes_in(field_of(tokens, "sentence"))
    elif tokens and all(isinstance(token, list) and len(token) == 2 for token in tokens):
        words, tags = map(list, zip(*tokens, strict=True))
    tags = tags or listed_tags
    if not are_words(words):
        raise FormatError(f"a word is missing or not text. {SHAPES}")
    is_aligned = isinstance(tags, list) and len(tags) == len(words)
    tags_read = trimmed([x if type(x) is str else "" for x in tags]) if is_aligned else None
    is_wanted = reading.tag_column or tags is not None
    if reading.is_corpus and words and is_wanted and not (tags_read and all(tags_read)):
        raise FormatError(f"there is not one tag for each word. {SHAPES}")
    text = None if words else ""
    return Passage(text, words, tags_read, None, tuple(breaks), 0, Fields({}, objects))


def _spans(text: str, given: Passage) -> list[tuple[int, int]] | None:
    """The tokens' own offsets if they are right, since search terms overlap. Else found anew."""
    tokens, words = given.source.of_words, list(given.words)
    spans = tokens and true_spans(text, words, field_of(tokens, "start"), field_of(tokens, "end"))
    return spans or spans_in(text, words)


def _tag_keys(reading: Reading) -> tuple[str, ...]:
    return (str(reading.tag_column),) if reading.tag_column else (reading.tagset, *TAG_KEYS)


def _first(mapping: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((mapping[key] for key in keys if key in mapping), None)
