"""Reads the model's words out as jieba would part them.

The two differ outside Chinese words. jieba gives each mark and each white space character by
itself, and parts numbers and Latin words from whatever they touch, as in dates and addresses.
"""

from typing import Any

from hmm_tagger.engine.plans import READY, TAGGING
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.tagging import RequireTagger
from hmm_tagger.integrations.jieba.joining import JoinLooseNames, JoinLooseTerms
from hmm_tagger.integrations.jieba.pairs import PARTICLE_FLAGS, Flags, pair
from hmm_tagger.text.traits import ATTACHED, DIGIT, HAN, LETTER

FLAGS = Flags()
RUNNING_MARKS = "+#&._%-"  # the only marks that jieba keeps together, as in "..." and "--"
new_object = object.__new__  # for pairs: a call of `__init__` would cost more than tagging does

# The kinds of character, and of piece.
CHINESE = 0
NUMBER = 1  # as a piece, also the Chinese part of a date or a number
LATIN = 2
MARK = 3
USER_WORD = 4  # a word that was added, which is never parted


class WordReader(TagReader):
    """Gives words, marks and white space, which join back to the text."""

    def collect(self) -> list[Any]:
        self.find_pieces()
        return self.piece_strings()

    def piece_strings(self) -> list[str]:
        """Return the pieces as typed. Invisible characters that start the text are one more."""
        strings = self.span_strings()
        if (length := self.text.start_offset(self.start) - self.base) > 0:
            strings.insert(0, self.string[:length])
        return strings

    def find_pieces(self) -> None:
        position = self.start
        word = self.first
        while word < self.end:
            start = self.words.starts[word]
            if position < start:
                self._add_spaces(position, start)
            while word + 1 < self.end and self._runs_on(word):
                word += 1
            position = self.words.ends[word]
            if self.lexicon.is_user_word(start, position):
                self.add(start, position, USER_WORD, word)
            elif self._is_chinese_word(start, position):
                self.add(start, position, CHINESE, word)
            else:
                self._add_pieces(start, position, word)
            word += 1
        self._add_spaces(position, self.stop)

    def add(self, start: int, end: int, kind: int, word: int) -> None:
        """Add one piece, which is all or part of the model's word number `word`."""
        self.spans.append(start, end)

    def _add_spaces(self, start: int, end: int) -> None:
        while start < end:
            stop = start + 1
            if stop < end and self._at(start) == "\r" and self._at(stop) == "\n":
                stop += 1
            self.add(start, stop, MARK, 0)
            start = stop

    def _add_pieces(self, start: int, end: int, word: int) -> None:
        is_numeric = self._kind(start) == NUMBER or self._kind(end - 1) == NUMBER
        while start < end:
            kind = self._kind(start)
            stop = start + 1
            has_point = False
            while stop < end and self._continues(start, stop, end, has_point):
                has_point |= self._at(stop) == "."
                if kind == NUMBER and self._kind(stop) == LATIN:
                    kind = LATIN
                stop += 1
            if kind == CHINESE and is_numeric:
                kind = NUMBER
            self.add(start, stop, kind, word)
            start = stop

    def _continues(self, start: int, position: int, end: int, has_point: bool) -> bool:
        """Return whether the piece that began at `start` takes in the character at `position`."""
        if self.text.traits[position] & ATTACHED:
            return True
        first, kind = self._kind(start), self._kind(position)
        if first == CHINESE or kind == CHINESE:
            return first == kind
        character, previous = self._at(position), self._at(position - 1)
        if first == MARK:
            return character in RUNNING_MARKS and previous in RUNNING_MARKS
        if has_point:  # decimals end a word, as in 7.5km
            return previous != "%" and (kind == NUMBER or character == "%")
        if kind != MARK:
            return previous not in "%+#"
        if character in "+#":  # C++ and C#
            return first == LATIN and (position == start + 1 or previous == "+")
        if self._kind(position - 1) != NUMBER:
            return False
        has_decimals = position + 1 < end and self._kind(position + 1) == NUMBER
        return character == "%" or (character == "." and has_decimals)

    def _is_chinese_word(self, start: int, end: int) -> bool:
        """Return whether a word is Chinese characters, with at most some letters, as in A股."""
        has_chinese = False
        for position in range(start, end):
            kind = self._kind(position)
            if kind == CHINESE:
                has_chinese = True
            elif kind != LATIN:
                return False
        return has_chinese

    def _runs_on(self, word: int) -> bool:
        """Return whether the model cut after a word where jieba does not, as between 5 and G."""
        cut = self.words.ends[word]
        if self.words.starts[word + 1] != cut:
            return False
        before, after = self._kind(cut - 1), self._kind(cut)
        if before == CHINESE or after == CHINESE:
            return False
        if before == MARK and self._at(cut - 1) not in RUNNING_MARKS:
            return False
        if after == MARK and self._at(cut) not in RUNNING_MARKS:
            return False
        start, end = self.words.starts[word], self.words.ends[word + 1]
        if self._kind(start) == CHINESE or self._kind(end - 1) == CHINESE:
            return False
        return not self.lexicon.is_user_word(start, cut) and not self.lexicon.is_user_word(cut, end)

    def _kind(self, position: int) -> int:
        traits = self.text.traits[position]
        if traits & HAN:
            return CHINESE
        if traits & DIGIT:
            return NUMBER
        return LATIN if traits & LETTER else MARK

    def _at(self, position: int) -> str:
        return chr(self.text.typed[position])


class PairReader(WordReader):
    """Gives what `WordReader` does, each with its tag under jieba's name for it."""

    def collect(self) -> list[Any]:
        self.flags: list[str] = []
        self.find_pieces()
        pairs = []
        strings = self.piece_strings()
        self.flags[:0] = ["x"] * (len(strings) - len(self.flags))
        for string, flag in zip(strings, self.flags, strict=True):
            item = new_object(pair)
            item.word, item.flag = string, flag
            pairs.append(item)
        return pairs

    def add(self, start: int, end: int, kind: int, word: int) -> None:
        self.spans.append(start, end)
        label = self.lexicon.user_label(start, end) if kind == USER_WORD else 0
        if label:
            self.flags.append(self.tag_names[label])
        elif kind in (CHINESE, USER_WORD):
            particle = self._at(start) if end - start == 1 else ""
            self.flags.append(flag_of(particle, self.tag_of(word)))
        else:
            self.flags.append("x" if kind == MARK else "eng" if kind == LATIN else "m")


TERMS = (*READY, JoinLooseNames, JoinLooseTerms)
WORDS = Plan(TERMS, WordReader)
PAIRS = Plan((RequireTagger, *TERMS, *TAGGING), PairReader)


def flag_of(word: str, tag: str) -> str:
    """Return jieba's name for a word's tag. Each common particle has a tag of its own."""
    flag = FLAGS[tag]
    return PARTICLE_FLAGS.get(word, flag) if flag in ("u", "y") else flag
