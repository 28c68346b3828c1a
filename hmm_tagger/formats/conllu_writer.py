"""Writing CoNLL-U: new sentences for raw text, or those that were read with their tags filled."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from hmm_tagger.document import Token, sentences_of
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.conllu import NAMES, Sentence
from hmm_tagger.formats.conllu_ranges import with_clitics_joined
from hmm_tagger.formats.conllu_rows import RowFiller, on_one_line
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.records import piece_of, record_of
from hmm_tagger.formats.writing import Annotated, Origin, Writer

ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*(\S+)\s*$")


class ConlluWriter(Writer):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._is_open = False  # whether the last sentence still lacks its blank line
        self._ids: set[str] = set()
        self._names: Sequence[str] = ()
        self._origin = Origin("", "")

    def write(self, item: Annotated, origin: Origin) -> str:
        record, gap = record_of(item.passage), "\n" * self._is_open
        names = record.names if isinstance(record, Sentence) else NAMES
        if origin is not self._origin or names is not self._names:
            self._turn_to(origin, names)
        if isinstance(record, Sentence):
            self._is_open = bool("".join(record.lines[-1]).strip())
            return gap + self._retagged(record, item.tokens)
        self._is_open = False
        piece, text = piece_of(item.passage), item.passage.text or ""
        if piece.whole:  # the next character says whether a space follows the last word
            text = (piece.whole.text or "")[piece.offset : piece.offset + len(text) + 1]
        comments = "" if piece.offset else _comments(record.fields(), record.text_name)
        sentences = [self._new(tokens, text) for tokens in sentences_of(item.tokens)]
        return gap + comments * bool(sentences) + "".join(sentences)

    def _turn_to(self, origin: Origin, names: Sequence[str]) -> None:
        if names != (self._names or names) or origin.tagset.upper() not in names:
            raise FormatError(
                f"{origin.file}: its columns lack {origin.tagset.upper()}, or are not those of the "
                f"file before it. Choose one with {option('tagset')}, or write to a folder or as "
                "JSON Lines."
            )
        self._origin, self._names = origin, names
        self._rows = RowFiller(names, origin, self.has_lemmas, self.replaces_lemmas)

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


def _comments(fields: dict[str, Any], text_name: str | None) -> str:
    """The other fields of a row or an object, each on one line."""
    return "".join(
        f"# meta::{on_one_line(name)} = {x if _is_plain(x) else to_json(x)}".rstrip() + "\n"
        for name, x in fields.items()
        if name != text_name
    )


def _is_plain(value: Any) -> bool:
    return isinstance(value, str) and value == on_one_line(value)
