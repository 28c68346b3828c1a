# cython: boundscheck=True, wraparound=True
"""Writes CoNLL-U: new sentences for raw text, or those that were read with their tags filled."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from hmm_tagger.document import Passage, Token, sentences_of
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.conllu import EMPTY, NAMES, NO_SPACE, USER_TAG, Sentence
from hmm_tagger.formats.conllu_ranges import with_clitics_joined
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.mentions import labels_of
from hmm_tagger.formats.records import Record, piece_of, record_of
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Find, Origin, Writer

ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*(\S+)\s*$")
CONFIDENCE = "Confidence="
TYPO = "Typo=Yes"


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
        self._filler = RowFiller(names, origin, self._lemmas)
        return "".join(map(self._passage, batch, found))

    def _passage(self, passage: Passage, tokens: Any) -> str:
        record, gap = record_of(passage), "\n" * self._is_open
        if isinstance(record, Sentence):
            self._is_open = bool("".join(record.lines[-1]).strip())
            self._fill(record.words, tokens)
            lines = map("\t".join, record.lines)
            return (
                gap + "\n".join(map(self._renamed, lines) if self.has_file_names else lines) + "\n"
            )
        self._is_open = False
        piece, text = piece_of(passage), passage.text or ""
        if piece.whole:  # The next character says whether a space follows the last word.
            text = (piece.whole.text or "")[piece.offset : piece.offset + len(text) + 1]
        comments = _comments(record) if tokens and not piece.offset else ""
        return gap + comments + "".join([self._new(x, text) for x in sentences_of(tokens)])

    def _new(self, tokens: Sequence[Token], text: str) -> str:
        self.sentence_count += 1
        comment = f"# sent_id = {self.sentence_count}"
        comment = self._renamed(comment) if self.has_file_names else comment
        lines, rows, words = _blank_sentence(
            with_clitics_joined(tokens, self._origin.clitics), text
        )
        self._fill(rows, words)
        sentence = "\n".join([comment, *map("\t".join, lines), "\n"])
        return unicodedata.normalize("NFC", sentence)  # as the format requires

    def _fill(self, rows: list[list[str]], words: Sequence[Token]) -> None:
        self._filler.fill(rows, words)

    def _renamed(self, line: str) -> str:
        """Change an id that an earlier sentence had. Files may share one, which is forbidden."""
        if not (found := ID_COMMENT.match(line)):
            return line
        name = found[1]
        while name in self._ids:
            name = f"{name}-{len(self._ids)}"
        self._ids.add(name)
        return line if name == found[1] else f"# sent_id = {name}"


class LabelledConlluWriter(ConlluWriter):
    """Puts the labels of mentions in MISC, as `note`. A sentence that was read gains nothing else.

    `find` gives each passage's tokens and its mentions.
    """

    _labels: Iterator[tuple[str, float | None]]

    def __init__(self, find: Find, note: str) -> None:
        super().__init__(find, None)
        self._notes = note, note.replace("=", CONFIDENCE)

    def _passage(self, passage: Passage, found: Any) -> str:
        tokens, mentions = found
        self._labels = labels_of([x for token in tokens for x in token.words or [token]], mentions)
        return super()._passage(passage, () if isinstance(passage.source, Sentence) else tokens)

    def _fill(self, rows: list[list[str]], words: Sequence[Token]) -> None:
        if "MISC" not in self._names:
            raise FormatError(
                f"{self._origin.file}: it has no MISC column for the labels. Add one, or write a "
                "table or JSON Lines."
            )
        super()._fill(rows, words)
        misc = self._names.index("MISC")
        for cells, (label, confidence) in zip(rows, self._labels, strict=False):
            notes = [*_notes_besides(cells[misc], self._notes), self._notes[0] + label]
            if confidence is not None:
                notes.append(f"{self._notes[1]}{confidence:.{CONFIDENCE_DIGITS}f}")
            cells[misc] = "|".join(notes)


class RowFiller:
    """Puts what was found about each word in its cells. A column that is missing is -1."""

    def __init__(self, names: Sequence[str], origin: Origin, lemmas: bool | None) -> None:
        columns = dict.fromkeys(NAMES, -1) | {name: index for index, name in enumerate(names)}
        self.tag, self.xpos = columns[origin.tagset.upper()], columns["XPOS"]
        self.features, self.relation = columns["FEATS"], columns["DEPREL"]
        self.lemma, self.misc = -1 if lemmas is False else columns["LEMMA"], columns["MISC"]
        self.replaces_lemmas = bool(lemmas)
        self.is_universal = origin.tagset == "upos"
        self.usual_tags = UNIVERSAL_TAGS.union(origin.tags, [""])

    def fill(self, rows: list[list[str]], words: Sequence[Token]) -> None:
        for index, word in enumerate(words):
            self._fill_row(rows[index], word)

    def _fill_row(self, cells: list[str], word: Token) -> None:
        tag, user_tag = _on_one_line(word.tag).replace(" ", "_"), ""
        if self.relation >= 0 and cells[self.relation] == "goeswith":
            # UD gives the later parts of a wrongly split word the tag X, and nothing else.
            cells[self.tag] = "X" if self.is_universal else tag
            return
        if self.is_universal and tag not in self.usual_tags:
            if self.xpos >= 0 and cells[self.xpos] == EMPTY:
                cells[self.xpos] = tag
            tag, user_tag = "X", tag
        if tag:
            cells[self.tag] = tag
        if word.features is not None and self.features >= 0:
            cells[self.features] = _with_typo_of(cells[self.features], word.features) or EMPTY
        if self.lemma >= 0 and (self.replaces_lemmas or cells[self.lemma] == EMPTY):
            cells[self.lemma] = _on_one_line(word.lemma or EMPTY)
        has_notes = user_tag or word.confidence is not None
        if self.misc >= 0 and (has_notes or USER_TAG in cells[self.misc]):
            cells[self.misc] = _noted(cells[self.misc], word.confidence, user_tag)


def _blank_sentence(tokens: Sequence[Token], text: str) -> tuple[Any, Any, list[Token]]:
    """Return the cells of each line of an untagged sentence, those of its words, and the words."""
    lines: list[list[str]] = []
    rows: list[list[str]] = []
    words, spelled = [], []
    for token in tokens:
        form, end = _on_one_line(token.text), token.end
        is_glued = 0 < end < len(text) and not (text[end - 1].isspace() or text[end].isspace())
        spelled.append(form if is_glued else form + " ")
        lines.append(cells := _row(len(rows) + 1, form, NO_SPACE if is_glued else EMPTY))
        if not token.words:
            rows.append(cells)
            words.append(token)
            continue
        for word in token.words:
            lines.append(row := _row(len(rows) + 1, word.text, EMPTY))
            rows.append(row)
            words.append(word)
        cells[0] += f"-{len(rows)}"
    return [["# text = " + "".join(spelled).strip()], *lines], rows, words


def _row(number: int, form: str, misc: str) -> list[str]:
    return [str(number), form, "_", "_", "_", "_", "_", "_", "_", misc]


def _noted(misc: str, confidence: float | None, user_tag: str) -> str:
    """Return MISC with our notes instead of those from an earlier tagging."""
    notes = [] if confidence is None else [f"{CONFIDENCE}{confidence:.{CONFIDENCE_DIGITS}f}"]
    stale = (USER_TAG, CONFIDENCE) if notes else (USER_TAG,)
    if user_tag:
        notes.append(USER_TAG + user_tag)
    return "|".join(notes + _notes_besides(misc, stale)) or EMPTY


def _notes_besides(misc: str, prefixes: tuple[str, ...]) -> list[str]:
    return [note for note in misc.split("|") if note != EMPTY and not note.startswith(prefixes)]


def _with_typo_of(old: str, features: str) -> str:
    """Keep Typo=Yes, which a model cannot judge and which `goeswith` depends on."""
    if TYPO not in old or TYPO in features:
        return features
    return "|".join(sorted(filter(None, [*features.split("|"), TYPO]), key=str.lower))


def _comments(record: Record) -> str:
    """Return the other fields of a row or an object, each on one line."""
    lines = []
    for name, value in record.fields().items():
        if name != record.text_name:
            is_plain = isinstance(value, str) and value == _on_one_line(value)
            line = f"# meta::{_on_one_line(name)} = {value if is_plain else to_json(value)}"
            lines.append(line.rstrip() + "\n")
    return "".join(lines)


def _on_one_line(text: str) -> str:
    """Return `text` with one space for each run of white space inside it."""
    for character in text:
        if character.isspace():
            return " ".join(text.split())
    return text
