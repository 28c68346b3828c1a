"""Writes CoNLL-U: new sentences for raw text, or those that were read with their tags filled."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from hmm_tagger.document import Passage, Token, sentences_of
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.conllu import EMPTY, NAMES, Sentence
from hmm_tagger.formats.conllu_ranges import with_clitics_joined
from hmm_tagger.formats.conllu_rows import RowFiller, on_one_line
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.mentions import labels_of
from hmm_tagger.formats.records import piece_of, record_of
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Find, Origin, Writer

ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*(\S+)\s*$")


class ConlluWriter(Writer):
    """`find` gives each passage's tokens. `lemmas` is as for `TokenObjectWriter`."""

    is_independent, takes_pieces = False, True

    def __init__(self, find: Find, lemmas: bool | None) -> None:
        self.find, self._lemmas = find, lemmas

    def start(self, first: Any, has_file_names: bool, as_text: bool) -> None:
        super().start(first, has_file_names, as_text)
        self._is_open = False  # whether the last sentence still lacks its blank line
        self._ids: set[str] = set()
        self._names: Sequence[str] = ()

    def write(self, batch: list[Passage], found: Any, origin: Origin) -> str:
        record = record_of(batch[0])
        names = record.names if isinstance(record, Sentence) else NAMES
        if names != (self._names or names) or origin.tagset.upper() not in names:
            raise FormatError(
                f"{origin.file}: its columns lack {origin.tagset.upper()}, or are not those of the "
                f"file before it. Choose one with {option('tagset')}, or write to a folder or as "
                "JSON Lines."
            )
        self._origin, self._names = origin, names
        self._rows = RowFiller(names, origin, self._lemmas is not False, bool(self._lemmas))
        return "".join(map(self._passage, batch, found))

    def _passage(self, passage: Passage, tokens: Any) -> str:
        record, gap = record_of(passage), "\n" * self._is_open
        if isinstance(record, Sentence):
            self._is_open = bool("".join(record.lines[-1]).strip())
            return gap + self._retagged(record, tokens)
        self._is_open = False
        piece, text = piece_of(passage), passage.text or ""
        if piece.whole:  # The next character says whether a space follows the last word.
            text = (piece.whole.text or "")[piece.offset : piece.offset + len(text) + 1]
        comments = "" if piece.offset else _comments(record.fields(), record.text_name)
        sentences = [self._new(sentence, text) for sentence in sentences_of(tokens)]
        return gap + comments * bool(sentences) + "".join(sentences)

    def _retagged(self, sentence: Sentence, tokens: Sequence[Token]) -> str:
        self._rows.fill_all(sentence.words, tokens)
        lines = list(map("\t".join, sentence.lines))
        if self.has_file_names:
            lines = list(map(self._with_unique_id, lines))
        return "\n".join(lines) + "\n"

    def _new(self, tokens: Sequence[Token], text: str) -> str:
        self.sentence_count += 1
        name = self._unique(str(self.sentence_count))
        tokens = with_clitics_joined(tokens, self._origin.clitics)
        sentence = f"# sent_id = {name}\n{self._rows.new_lines(tokens, text)}\n\n"
        return unicodedata.normalize("NFC", sentence)  # as the format requires

    def _with_unique_id(self, line: str) -> str:
        if (found := ID_COMMENT.match(line)) and (name := self._unique(found[1])) != found[1]:
            return f"# sent_id = {name}"
        return line

    def _unique(self, name: str) -> str:
        """Sentences from several files may have one id, which the format forbids."""
        if self.has_file_names:
            while name in self._ids:
                name = f"{name}-{len(self._ids)}"
            self._ids.add(name)
        return name


class LabelledConlluWriter(ConlluWriter):
    """Puts the labels of mentions in MISC, as `note`. A sentence that was read gains nothing else.

    `find` gives each passage's tokens and its mentions.
    """

    _labels: Iterator[tuple[str, float | None]]

    def __init__(self, find: Find, note: str) -> None:
        super().__init__(find, None)
        self._notes = note, note.replace("=", "Confidence=")

    def _passage(self, passage: Passage, found: Any) -> str:
        tokens, mentions = found
        self._labels = labels_of([x for token in tokens for x in token.words or [token]], mentions)
        return super()._passage(passage, tokens)

    def _retagged(self, sentence: Sentence, tokens: Sequence[Token]) -> str:
        if "MISC" not in sentence.names:
            raise FormatError(
                f"{self._origin.file}: it has no MISC column for the labels. Add one, or write a "
                "table or JSON Lines."
            )
        for cells in sentence.words:
            self._note(cells, sentence.names.index("MISC"))
        return super()._retagged(sentence, ())

    def _new(self, tokens: Sequence[Token], text: str) -> str:
        lines = [line.split("\t") for line in super()._new(tokens, text).split("\n")]
        for cells in lines:
            if cells[0].isdecimal():
                self._note(cells, -1)
        return "\n".join(map("\t".join, lines))

    def _note(self, cells: list[str], misc: int) -> None:
        """Put our notes in place of those from an earlier run."""
        label, confidence = next(self._labels)
        notes = [x for x in cells[misc].split("|") if x != EMPTY and not x.startswith(self._notes)]
        notes.append(self._notes[0] + label)
        if confidence is not None:
            notes.append(f"{self._notes[1]}{confidence:.{CONFIDENCE_DIGITS}f}")
        cells[misc] = "|".join(notes)


def _comments(fields: dict[str, Any], text_name: str | None) -> str:
    """Return the other fields of a row or an object, each on one line."""
    return "".join(
        f"# meta::{on_one_line(name)} = {x if _is_plain(x) else to_json(x)}".rstrip() + "\n"
        for name, x in fields.items()
        if name != text_name
    )


def _is_plain(value: Any) -> bool:
    return isinstance(value, str) and value == on_one_line(value)
