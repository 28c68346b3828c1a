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
    from hmm_tagger.text.patterns import (
        cluster_end,
        cluster_start,
        code_at,
        has,
        is_clipped,
        latin_end,
        number_end,
        repeat_end,
        run_end,
    )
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
                end = latin_end(self.text, whole, self.text.length)
                done = self._add_run(words, start, whole, end)
            elif is_run:
                done = self._add_run(words, start, start, end)
            elif kind == OTHER:
                done = self._add(words, start, max(self._sign_end(unit), end))
            elif kind == NUMBER and end - start == 3 and self._code(end) == ord("-"):
                after = run_end(self.text, end + 1, min(end + 6, self.text.length), DIGIT)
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
        end = run_end(self.text, end, self.text.length, 0)
        words.add(start, end)
        return end

    def _code(self, position: int) -> int:
        """Return the lowered character. An acute accent is read as the apostrophe it stands for."""
        code = code_at(self.text, position, self.text.length)
        return ord("'") if code == ord("´") else code

    def _has(self, position: int, traits: int) -> bool:
        return position >= 0 and has(self.text, position, self.text.length, traits)

    def _add_run(self, words: Words, start: int, whole: int, end: int) -> int:
        """Add the words of a run of letters, digits and joiners. None ends before `whole`."""
        part = start
        position = run_end(self.text, whole, end, SPACED | DIGIT)
        while position < end:
            if self._parts_at(start, part, position):
                start = self._add_word(words, start, position, False)
                start = self._add(words, start, position + 1)
            elif self._code(position) == ord("'") and self._is_elided(start, position, end):
                start = self._add(words, start, position + 1)
            part = position + 1
            position = run_end(self.text, part, end, SPACED | DIGIT)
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
        return stop - start > 2 and self._has(stop - 1, LOWER) and self._opens(stop + 1)

    def _is_elided(self, start: int, apostrophe: int, end: int) -> bool:
        if self.habits & SPLITS_FUSED or not rule_of(self.text, start, apostrophe) & ELIDED:
            return False
        return not rule_of(self.text, apostrophe + 1, end) & CLITIC

    def _add_word(self, words: Words, start: int, end: int, may_grow: bool) -> int:
        """Add a word, with any number before it and its clitics apart."""
        if self._has(start, DIGIT):
            digits = number_end(self.text, start, end)
            if digits < end and self._is_measure(digits, end):
                start = self._add(words, start, digits)
        clitic = self._clitic_start(start, end)
        if clitic < end:
            earlier = self._clitic_start(start, clitic)  # should|n't|'ve
            self._add(words, start, earlier)
            if earlier < clitic:
                self._add(words, earlier, clitic)
            return self._add(words, clitic, end)
        return self._add_bare(words, start, end, may_grow)

    def _add_bare(self, words: Words, start: int, end: int, may_grow: bool) -> int:
        """Add a word without clitics. If it `may_grow`, an abbreviation takes the next sign."""
        rule = rule_of(self.text, start, end)
        fused = start + (rule & FUSED_MASK)
        if fused > start and self.habits & SPLITS_FUSED and not self._has(fused, ATTACHED):
            start = self._add(words, start, fused)
        elif may_grow and self._code(end) == ord("."):
            end += self._keeps_stop(start, end, rule)
        elif may_grow and self._code(end) == ord("/"):
            after = run_end(self.text, end + 1, min(end + 3, self.text.length), SPACED | DIGIT)
            end = after if rule_of(self.text, start, after) & SLASHED else end
        return self._add(words, start, end)

    def _is_measure(self, start: int, end: int) -> bool:
        """Return whether the letters after a number are a word, as in 5hours but not 5th or 2FA."""
        rule = rule_of(self.text, start, end)
        if rule & (MEASURE | ORDINAL) or not self.habits & SPLITS_FUSED:
            return rule & MEASURE != 0
        return end - start > 1 and run_end(self.text, start, end, LOWER) == end

    def _clitic_start(self, start: int, end: int) -> int:
        """Return where a word's last clitic starts, or `end`."""
        if self.habits & SPLITS_CLITICS:
            for position in range(max(end - 3, start + 1), end - 1):
                if self._code(position) != ord("'") or self._has(position, ATTACHED):
                    continue
                if self._code(position - 1) == ord("n") and self._code(position + 1) == ord("t"):
                    is_negation = position + 2 == end and position - 1 > start
                    return cluster_start(self.text, position) if is_negation else end
                if rule_of(self.text, position + 1, end) & CLITIC:
                    return position
        return end

    def _keeps_stop(self, start: int, end: int, rule: int) -> bool:
        if self._code(end + 1) == ord(".") and self._code(end + 2) == ord("."):
            return False
        following = end + 1
        if not self._has(following, NEWLINE):
            following = run_end(self.text, following, min(end + 2, self.text.length), SPACE)
        if rule & TITLE and self._has(start, LOWER):  # or a word of its own, as in "20 ms. The"
            return self._has(following, SPACED | DIGIT | PUNCTUATION) and not self._opens(following)
        if rule & (TITLE | CONNECTIVE | ABBREVIATION) or (
            rule & NUMBERED and self._has(following, DIGIT)
        ):
            return True
        if end - start == 1:  # an initial
            is_name = self._has(following, UPPER | LOWER) and self._code(start) != ord("i")
            return is_name and self._has(start, UPPER)
        if self._has(following, LOWER) and is_clipped(self.text, start, end):
            return True
        return self._is_dotted(start, end)

    def _opens(self, start: int) -> bool:
        """Return whether the word at `start` is one such as The, which starts sentences."""
        end = run_end(self.text, start, self.text.length, SPACED | DIGIT)
        return self._has(start, UPPER) and rule_of(self.text, start, end) & STARTER != 0

    def _is_dotted(self, start: int, end: int) -> bool:
        """Return whether a word is short parts with dots between them, as U.S and Ph.D are."""
        part = start
        for position in range(start, end):
            if self._code(position) == ord("."):
                part = position + 1
            elif position - part >= 2 or not self._has(position, SPACED):
                return False
        return part > start

    def _sign_end(self, unit: int) -> int:
        """Return the end of the word that starts with a unit that is no run and no number."""
        start, end = self.units.starts[unit], self.units.starts[unit + 1]
        code = self._code(start)
        if self._has(start, LETTER):  # of a script without spaces, which this cannot cut
            while self._has(end, LETTER) and not self._has(end, SPACED):
                end = cluster_end(self.text, end, self.text.length)
        elif _is_stop(code):
            if code == ord(".") and self._starts_word(start):
                return self._next_end(unit)
            while _is_stop(self._code(end)):
                end = cluster_end(self.text, end, self.text.length)
        elif code == ord("'"):
            after = run_end(self.text, end, min(end + 3, self.text.length), SPACED | DIGIT)
            is_whole = after < end + 3 and self._code(after) != ord("'")
            if is_whole and rule_of(self.text, end, after) & CLITIC:
                return after
            return repeat_end(self.text, start, self.text.length)
        elif code in (ord("@"), ord("#")) and self._has(end, SPACED) and self._follows_space(start):
            return self._next_end(unit)
        elif (face := self._face_end(start)) > start:
            return face
        elif _repeats(code):
            return repeat_end(self.text, start, self.text.length)
        return end

    def _starts_word(self, dot: int) -> bool:
        """Return whether a dot starts a word, as in .5 and .NET, but not as in .Then."""
        if not (self._follows_space(dot) and self._has(dot + 1, DIGIT | SPACED)):
            return False
        return not self._has(dot + 1, UPPER) or self._has(dot + 2, UPPER)

    def _next_end(self, unit: int) -> int:
        end: int = self.units.starts[min(unit + 2, self.units.count)]
        return end

    def _follows_space(self, position: int) -> bool:
        return position == 0 or self._has(position - 1, SPACE)

    def _face_end(self, start: int) -> int:
        """Return the end of an emoticon such as :-) or ;D, or `start`."""
        if self._code(start) not in (ord(":"), ord(";"), ord("=")):
            return start
        mouth = start + 1 + (self._code(start + 1) == ord("-"))
        if self._has(mouth + 1, LETTER | DIGIT):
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
