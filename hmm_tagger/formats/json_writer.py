# cython: boundscheck=True, wraparound=True
"""Writes JSON Lines: an object for each passage, with every field that it came with."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from hmm_tagger.base.pieces import slices_of
from hmm_tagger.document import Passage, Token
from hmm_tagger.formats.headings import free_name, latest_name
from hmm_tagger.formats.json_lines import values_in, words_in
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.records import Piece, object_of, piece_of, record_of
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Columns, Find, Origin, Writer


class ObjectWriter(Writer):
    """Adds fields to each object. `find` gives a column for each, with a row for each passage.

    Unless it `adds_text`, a plain text is not written with them.
    """

    def __init__(self, find: Find, *, adds_text: bool = True) -> None:
        self.find, self._adds_text = find, adds_text

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> str:
        lines = []
        for index, passage in enumerate(batch):
            if passage.text is not None:
                value = self._kept(passage, origin)
                for name, column in found.items():
                    self._add(value, name, column[index])
                lines.append(to_json(value))
        return "\n".join([*lines, ""])

    def _add(self, value: dict[str, Any], name: str, field: Any) -> None:
        value[free_name(name, value)] = field

    def _kept(self, passage: Passage, origin: Origin) -> dict[str, Any]:
        value = object_of(passage) if self._adds_text else dict(record_of(passage).fields())
        if not self.has_file_names:
            return value
        file, line = free_name("file", value), free_name("line", value)
        return {file: origin.file, line: passage.line, **value}


class TokenObjectWriter(ObjectWriter):
    """Writes the column "tokens", which holds lists of `Token`, into any objects that they had."""

    takes_pieces = True

    def __init__(self, find: Find, has_tags: bool, lemmas: bool | None) -> None:
        """With `lemmas`, given ones are replaced. If it is None, only missing ones are filled."""
        super().__init__(find)
        self._has_tags, self._has_lemmas = has_tags, lemmas is not False
        self._predicted = {"tag", "features", *["lemma"] * bool(lemmas)}
        self._held: Columns = {}  # the other fields of a very long text, until its last piece

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> Any:
        if whole := (piece := piece_of(batch[0])).whole:
            return self._in_parts(piece, self._kept(whole, origin), found)
        return super().write(batch, found, origin)

    def _in_parts(self, piece: Piece, value: dict[str, Any], found: Columns) -> Iterator[str]:
        """Write the pieces of a very long text as one object, without holding all its tokens."""
        (tokens,) = found.pop("tokens")
        if not piece.offset:
            self.sentence_count, self._held = 0, {}
            yield "{"
            for name, field in value.items():
                yield f"{to_json(name)}:"
                yield from _quoted_slices(field) if isinstance(field, str) else [to_json(field)]
                yield ","
            yield f'"{free_name("tokens", value)}":['
        if tokens:
            count = self.sentence_count
            objects = _objects_of(tokens, self._has_tags, self._has_lemmas, piece.offset, count)
            yield "," * bool(count) + to_json(objects)[1:-1]
            self.sentence_count += tokens[-1].sentence + 1
        for name, (items,) in found.items():
            self._held.setdefault(free_name(name, value), []).extend(items)
        if piece.is_last:
            yield "]" + "," * bool(self._held) + to_json(self._held)[1:] + "\n"

    def _add(self, value: dict[str, Any], name: str, field: Any) -> None:
        if name == "tokens":
            field = _objects_of(field, self._has_tags, self._has_lemmas, 0, 0)
            given = value.get(latest_name(name, value))
            if _are_same_words(given, field):
                return self._merge(given, field) if given != field else None
        return super()._add(value, name, field)

    def _merge(self, given: Any, ours: list[dict[str, Any]]) -> None:
        """Replace what is predicted. Any other field of ours that differs gets a new name."""
        pairs, taken = list(zip(given, ours, strict=True)), set().union(*given)
        for name in dict.fromkeys(name for fields in ours for name in fields):
            found = [(fields, own[name]) for fields, own in pairs if name in own]
            key = latest_name(name, taken)
            if name == "words" and all(_are_same_words(fields.get(name), x) for fields, x in found):
                for fields, words in found:
                    self._merge(fields[name], words)
                continue
            if name == "lemma" and name not in self._predicted:
                found = [(fields, x) for fields, x in found if name not in fields]
            elif name not in self._predicted and any(
                fields.get(key, x) != x for fields, x in found
            ):
                key = free_name(name, taken)
            for fields, value in found:
                fields[key] = value


def _objects_of(
    tokens: Sequence[Token], has_tags: bool, has_lemmas: bool, offset: int, sentence: int
) -> list[dict[str, Any]]:
    """Return an object for each token, with its offsets and its sentence counted from these."""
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
            fields["words"] = _objects_of(token.words, has_tags, has_lemmas, offset, sentence)
        objects.append(fields)
    return objects


def _quoted_slices(text: str) -> Iterator[str]:
    return chain('"', (to_json(part)[1:-1] for part in slices_of(text)), '"')


def _are_same_words(given: Any, ours: list[dict[str, Any]]) -> bool:
    """Tell whether `given` is a list of objects, one for each token."""
    if not isinstance(given, list) or set(map(type, given)) - {dict}:
        return False
    return words_in(given) == values_in(ours, "text")
