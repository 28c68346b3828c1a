"""A string as the hot loops read it: parallel arrays with one item for each code point."""

import cython

from hmm_tagger.base.buffers import enlarged, zeros
from hmm_tagger.errors import LimitError
from hmm_tagger.text.characters import BLOCKS, RECORDS, ROWS, compose
from hmm_tagger.text.traits import SCRIPTS
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
    from hmm_tagger.text.graphemes import advance, joins
    from hmm_tagger.text.traits import (
        ATTACHED,
        BLOCK_BITS,
        BREAK_SHIFT,
        COMPOSING,
        CONTROL,
        DIGIT,
        EMOJI,
        HAN,
        JOINING,
        LETTER,
        NEWLINE,
        PADDING,
        SCRIPT_MASK,
        SCRIPT_SHIFT,
        SPACE,
        SPACED,
    )

LONGEST_TEXT = 2_000_000_000  # offsets are 32-bit
LONGEST_COMPOSED = 32  # sorting marks takes quadratic time, and no language stacks so many
FIRST_CAPACITY = 64
LETTERS_PER_WORD = 3  # roughly, in kana, Thai and the like


class Text:
    """Reusable scratch space. Only the first `length` items of each array mean anything.

    `folded` is what look-up sees of the `typed` code points, and `lowered` is its lower case; both
    hold PADDING where a position adds nothing. The rest of a grapheme cluster is ATTACHED to its
    first character. `prefixes[n]` is the fingerprint of `folded[:n]`, unless there is PADDING.
    """

    def __init__(self, string: str = "") -> None:
        self.length = 0
        self.capacity = FIRST_CAPACITY
        self.typed = zeros("I", FIRST_CAPACITY)
        self.folded = zeros("I", FIRST_CAPACITY)
        self.lowered = zeros("I", FIRST_CAPACITY)
        self.traits = zeros("I", FIRST_CAPACITY)
        self.prefixes = zeros("Q", FIRST_CAPACITY)
        self.may_have_padding = False
        self.append(string)

    def clear(self) -> None:
        self.length = 0
        self.may_have_padding = False

    def append(self, string: str) -> int:
        """Add `string` at the end. It starts a new grapheme cluster."""
        start = position = self.length
        self.reserve(start + len(string))
        seen = codes = 0
        prefix = self.prefixes[start]
        for character in string:
            seen |= self.put(position, ord(character))
            codes |= self.folded[position]
            # This is `index.extend`. A call to another module would take as long as all the rest.
            prefix = (prefix + self.folded[position] + 1) * GOLDEN_RATIO & MASK_64
            position += 1
            self.prefixes[position] = prefix
        self.length = position
        self.may_have_padding |= codes >= PADDING
        if seen & JOINING:
            self.find_clusters(start, position)
        return 0

    def append_words(self, strings: list[str], words: Words) -> int:
        """Add each string as one of `words`. Returns False at an item that is no plain string."""
        for string in strings:
            if type(string) is not str:
                return False
            start = self.length
            self.append(string)
            words.append(start, self.length)
        return True

    def spelling(self, start: int, end: int) -> str:
        """The folded characters of a range, without PADDING."""
        characters = []
        for position in range(start, end):
            if self.folded[position] != PADDING:
                characters.append(chr(self.folded[position]))
        return "".join(characters)

    def reserve(self, length: int) -> int:
        if length >= self.capacity:
            self.grow(length)
        return 0

    def grow(self, length: int) -> None:
        if length > LONGEST_TEXT:
            raise LimitError(
                f"A text of {length:,} characters is past the limit of {LONGEST_TEXT:,}. "
                "Pass it in parts."
            )
        self.capacity = max(length + 1, 2 * self.capacity)
        self.typed = enlarged(self.typed, self.length, self.capacity)
        self.folded = enlarged(self.folded, self.length, self.capacity)
        self.lowered = enlarged(self.lowered, self.length, self.capacity)
        self.traits = enlarged(self.traits, self.length, self.capacity)
        self.prefixes = enlarged(self.prefixes, self.length + 1, self.capacity)

    def put(self, position: int, code: int) -> int:
        """Write one character, and return its traits."""
        row = BLOCKS[code >> BLOCK_BITS]
        record = 3 * ROWS[row << BLOCK_BITS | code & (1 << BLOCK_BITS) - 1]
        traits: int = RECORDS[record + 2]
        self.typed[position] = code
        self.folded[position] = RECORDS[record] ^ code
        self.lowered[position] = RECORDS[record + 1] ^ code
        self.traits[position] = traits
        return traits

    def find_clusters(self, start: int, end: int) -> None:
        state = CONTROL
        first = start
        for position in range(start, end):
            kind = self.traits[position] >> BREAK_SHIFT
            joined = (state | kind) != 0 and joins(state, kind)
            state = advance(state if joined else CONTROL, kind) if kind else kind
            if joined:
                continue
            if position - first > 1:
                self.bind(first, position)
            first = position
        if end - first > 1:
            self.bind(first, end)

    def bind(self, start: int, end: int) -> None:
        """Make one cluster of several characters. The traits of the first then speak for it."""
        seen = 0
        visible = False
        for position in range(start + 1, end):
            seen |= self.traits[position]
            visible |= not self.traits[position] & (ATTACHED | NEWLINE)
        if seen & COMPOSING and end - start <= LONGEST_COMPOSED:
            self.recompose(start, end)
        for position in range(start + 1, end):
            self.traits[position] |= ATTACHED
        if visible:  # a space that carries an accent is no longer blank
            self.traits[start] &= ~(SPACE | ATTACHED)
        if seen & EMOJI:  # nor is a keycap a digit
            self.traits[start] = self.traits[start] & ~DIGIT | EMOJI

    def recompose(self, start: int, end: int) -> None:
        self.may_have_padding = True
        composed = compose(self.spelling(start, end))
        for position in range(start, end):
            if position - start < len(composed):
                self.put(position, ord(composed[position - start]))
            else:
                self.folded[position] = self.lowered[position] = PADDING
                self.traits[position] = ATTACHED


def fold(string: str) -> str:
    """`string` as look-up sees it."""
    return Text(string).spelling(0, len(string))


def fold_all(strings: list[str]) -> list[str]:
    """Each of `strings` as look-up sees it."""
    text = Text()
    result = []
    for string in strings:
        text.clear()
        text.append(string)
        result.append(text.spelling(0, text.length))
    return result


def dominant_script(string: str) -> str:
    """The name of the script that most words of `string` are in, or "common" if it has no letters.

    A Han character counts as a word. Paths, URLs and e-mail addresses do not count.
    """
    text = Text(string)
    weights = [0] * len(SCRIPTS)
    script = 0  # that of the current word of a spaced script
    is_address = False
    for position in range(text.length + 1):
        traits = text.traits[position] if position < text.length else SPACE
        own_script = traits >> SCRIPT_SHIFT & SCRIPT_MASK
        if traits & SPACED:
            script = own_script or script
        elif traits & (SPACE | LETTER):
            weights[0 if is_address else script] += LETTERS_PER_WORD
            weights[own_script] += LETTERS_PER_WORD if traits & HAN else 1
            script, is_address = 0, False
        elif text.folded[position] in (ord("/"), ord("@")):
            is_address = True
    weights[0] = 0
    return SCRIPTS[weights.index(max(weights))]
