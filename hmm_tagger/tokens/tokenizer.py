"""Words of a spaced script, as in Universal Dependencies. Only white space is left out."""

import cython

from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    ADDRESS_SYMBOL,
    ATTACHED,
    DIGIT,
    LATIN,
    LETTER,
    LETTERS,
    LOWER,
    NEWLINE,
    NUMBER,
    OTHER,
    PUNCTUATION,
    SPACE,
    SPACED,
    UPPER,
    WHITESPACE,
)
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words
from hmm_tagger.tokens.word_rules import (
    ABBREVIATION,
    CLITIC,
    CONNECTIVE,
    ELIDED,
    FUSED_MASK,
    MEASURE,
    NUMBERED,
    ORDINAL,
    PREFIX,
    RULES,
    SLASHED,
    SPLITS_CLITICS,
    SPLITS_FUSED,
    SPLITS_HYPHENS,
    STARTER,
    TITLE,
)

if not cython.compiled:
    from hmm_tagger.text.patterns import latin_end, number_end
    from hmm_tagger.tokens.identifiers import identifier_end

LONGEST_RULE = 8


def rule_of(text: Text, start: int, end: int) -> int:
    """Return what `word_rules` says of a range of the text, or 0."""
    if end - start > LONGEST_RULE:
        return 0
    return max(RULES.get(key_of(text, start, end, True)), 0)


class Tokenizer:
    """Scratch space that splits and joins `units`. Each `_add_*` returns where it ended."""

    def __init__(self, text: Text, units: Units, habits: int) -> None:
        self.text = text
        self.units = units
        self.habits = habits

    def split(self, words: Words) -> int:
        """Add the words of the text."""
        done = 0
        for unit in range(self.units.count):
            start, end = max(self.units.starts[unit], done), self.units.starts[unit + 1]
            kind = self.units.kinds[unit]
            if start >= end or kind == WHITESPACE:
                continue
            is_run = kind in (LATIN, LETTERS)
            if is_run and self._is_plain(start, end):
                done = self._add_bare(words, start, end, True)
            elif self.units.symbols[unit] == ADDRESS_SYMBOL:
                done = self._add(words, start, end)
            elif (whole := self._identifier_end(start)) > start:
                end = latin_end(self.text, whole)
                done = self._add_run(words, start, whole, end)
            elif is_run:
                done = self._add_run(words, start, start, end)
            elif kind == OTHER:
                done = self._add(words, start, max(self._sign_end(unit), end))
            elif kind == NUMBER and end - start == 3 and self._code(end) == ord("-"):
                after = self.text.run_end(end + 1, DIGIT)
                done = self._add(words, start, after if after == end + 5 else end)  # 555-1234
            else:
                done = self._add(words, start, end)
        return 0

    def _is_plain(self, start: int, end: int) -> bool:
        """Return whether a run is only letters, and nothing after it could join it to more."""
        for position in range(start, end):
            if not self.text.traits[position] & SPACED:
                return False
        if end + 1 >= self.text.length or self.text.traits[end + 1] & SPACE:
            return True
        return self.text.lowered[end] not in (ord("_"), ord("."), ord(":"))

    def _identifier_end(self, start: int) -> int:
        if self.text.traits[start] & (SPACED | DIGIT) or self.text.lowered[start] == ord("_"):
            return identifier_end(self.text, start)
        return start

    def _add(self, words: Words, start: int, end: int) -> int:
        """Add a word, with any marks that its last letter carries."""
        end = self.text.run_end(end, 0)
        words.add(start, end)
        return end

    def _code(self, position: int) -> int:
        """Return the lowered character. An acute accent is read as the apostrophe it stands for."""
        code = self.text.code_at(position)
        return ord("'") if code == ord("´") else code

    def _add_run(self, words: Words, start: int, whole: int, end: int) -> int:
        """Add the words of a run of letters, digits and joiners. No word ends before `whole`."""
        part = start
        position = self.text.run_end(whole, SPACED | DIGIT)
        while position < end:
            if self._parts_at(start, part, position):
                start = self._add_word(words, start, position, False)
                start = self._add(words, start, position + 1)
            elif self._code(position) == ord("'") and self._is_elided(start, position, end):
                start = self._add(words, start, position + 1)
            part = position + 1
            position = self.text.run_end(part, SPACED | DIGIT)
        return self._add_word(words, start, end, True) if start < end else start

    def _parts_at(self, start: int, part: int, joiner: int) -> bool:
        """Return whether a joiner is a word. It follows `start`, and the latest `part` of that."""
        if start == joiner:
            return False
        if self._code(joiner) == ord("-") and self.habits & SPLITS_HYPHENS:
            return not rule_of(self.text, part, joiner) & PREFIX
        return self._code(joiner) == ord(".") and self._lacks_space(part, joiner)

    def _lacks_space(self, start: int, stop: int) -> bool:
        """Return whether a new sentence touches a full stop, as in late.Then but not os.Path."""
        return stop - start > 2 and self.text.has(stop - 1, LOWER) and self._opens(stop + 1)

    def _is_elided(self, start: int, apostrophe: int, end: int) -> bool:
        """Return whether an apostrophe ends a word, as in French l'homme."""
        if self.habits & SPLITS_FUSED or not rule_of(self.text, start, apostrophe) & ELIDED:
            return False
        return not rule_of(self.text, apostrophe + 1, end) & CLITIC

    def _add_word(self, words: Words, start: int, end: int, is_last: bool) -> int:
        """Add a word, with any number before it and any clitic apart."""
        if self.text.has(start, DIGIT) and self.text.has(self.text.cluster_start(end), SPACED):
            digits = number_end(self.text, start)
            if digits < end and self._is_measure(digits, end):
                start = self._add(words, start, digits)
        clitic = self._clitic_start(start, end)
        if clitic < end:
            self._add(words, start, clitic)
            return self._add(words, clitic, end)
        return self._add_bare(words, start, end, is_last)

    def _add_bare(self, words: Words, start: int, end: int, is_last: bool) -> int:
        """Add a word without clitics. An abbreviation that ends its run takes its sign."""
        rule = rule_of(self.text, start, end)
        fused = start + (rule & FUSED_MASK)
        sign = self._code(end) if is_last else 0
        if fused > start and self.habits & SPLITS_FUSED and not self.text.has(fused, ATTACHED):
            start = self._add(words, start, fused)
        elif sign == ord("."):
            end += self._keeps_stop(start, end, rule)
        elif sign == ord("/"):
            after = self.text.run_end(end + 1, SPACED | DIGIT)
            end = after if rule_of(self.text, start, after) & SLASHED else end
        return self._add(words, start, end)

    def _is_measure(self, start: int, end: int) -> bool:
        """Return whether the letters after a number are a word, as in 5hours but not 5th or 2FA."""
        rule = rule_of(self.text, start, end)
        if rule & (MEASURE | ORDINAL) or not self.habits & SPLITS_FUSED:
            return rule & MEASURE != 0
        return end - start > 1 and self.text.run_end(start, LOWER) >= end

    def _clitic_start(self, start: int, end: int) -> int:
        """Return where a word's last clitic starts, or `end`."""
        if self.habits & SPLITS_CLITICS:
            for position in range(max(end - 3, start + 1), end - 1):
                if self._code(position) != ord("'") or self.text.has(position, ATTACHED):
                    continue
                if self._code(position - 1) == ord("n") and self._code(position + 1) == ord("t"):
                    is_negation = position + 2 == end and position - 1 > start
                    return self.text.cluster_start(position) if is_negation else end
                if rule_of(self.text, position + 1, end) & CLITIC:
                    return position
        return end

    def _keeps_stop(self, start: int, end: int, rule: int) -> bool:
        """Return whether the full stop after a word is part of it."""
        following = end + 1
        following += self.text.has(following, SPACE) and not self.text.has(following, NEWLINE)
        if rule & TITLE and self.text.has(start, LOWER):  # or a word of its own, as in "20 ms. The"
            goes_on = self.text.has(following, SPACED | DIGIT | PUNCTUATION)
            return goes_on and not self._opens(following)
        is_numbered = rule & NUMBERED != 0 and self.text.has(following, DIGIT)
        if is_numbered or rule & (TITLE | CONNECTIVE | ABBREVIATION):
            return True
        if end - start == 1:  # an initial
            is_name = self.text.has(following, UPPER | LOWER) and self._code(start) != ord("i")
            return is_name and self.text.has(start, UPPER)
        return self._is_dotted(start, end)

    def _opens(self, start: int) -> bool:
        """Return whether the word at `start` is one such as The, which starts sentences."""
        end = self.text.run_end(start, SPACED | DIGIT)
        return self.text.has(start, UPPER) and rule_of(self.text, start, end) & STARTER != 0

    def _is_dotted(self, start: int, end: int) -> bool:
        """Return whether a word is short parts with dots between them, as U.S and Ph.D are."""
        part = start
        for position in range(start, end):
            if self._code(position) == ord("."):
                part = position + 1
            elif position - part >= 2 or not self.text.has(position, SPACED):
                return False
        return part > start

    def _sign_end(self, unit: int) -> int:
        """Return the end of the word that starts with a unit that is no run and no number."""
        start, end = self.units.starts[unit], self.units.starts[unit + 1]
        code = self._code(start)
        if self._starts_word(start, end):
            return self.units.starts[min(unit + 2, self.units.count)]
        if self.text.has(start, LETTER):  # of a script without spaces, which this cannot cut
            while self.text.has(end, LETTER) and not self.text.has(end, SPACED):
                end = self.text.cluster_end(end)
        elif _is_stop(code):
            while _is_stop(self._code(end)):
                end = self.text.cluster_end(end)
        elif code == ord("'"):
            after = self.text.run_end(end, SPACED | DIGIT)
            is_whole = after < end + 3 and self._code(after) != ord("'")
            if is_whole and rule_of(self.text, end, after) & CLITIC:
                return after
            return self.text.repeat_end(start)
        elif (face := self._face_end(start)) > start:
            return face
        elif _repeats(code):
            return self.text.repeat_end(start)
        return end

    def _starts_word(self, sign: int, end: int) -> bool:
        """Return whether a sign starts a word, as in @sam, #news, .5 and .NET, but not .Then."""
        if sign > 0 and not self.text.traits[sign - 1] & SPACE:
            return False
        if self.text.lowered[sign] in (ord("@"), ord("#")):
            return self.text.has(end, SPACED)
        if self.text.lowered[sign] != ord(".") or not self.text.has(sign + 1, DIGIT | SPACED):
            return False
        return not self.text.has(sign + 1, UPPER) or self.text.has(sign + 2, UPPER)

    def _face_end(self, start: int) -> int:
        """Return the end of an emoticon such as :-) or ;D, or `start`."""
        if self._code(start) not in (ord(":"), ord(";"), ord("=")):
            return start
        mouth = start + 1 + (self._code(start + 1) == ord("-"))
        if self.text.has(mouth + 1, LETTER | DIGIT):
            return start
        if self._code(mouth) in (ord(")"), ord("("), ord("d"), ord("p")):
            return mouth + 1
        return start


def _is_stop(code: int) -> bool:
    return code in (ord("."), ord("!"), ord("?"))


def _repeats(code: int) -> bool:
    """Return whether a run of this sign is one word, as in a rule drawn with dashes."""
    if code in (ord("-"), ord("*"), ord("="), ord("_"), ord("~"), ord("+"), ord("/")):
        return True
    return code in (ord("<"), ord(">"), ord("#"), ord("$"), ord("`"), ord(","))
