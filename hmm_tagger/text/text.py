"""A string as the hot loops read it: parallel arrays with one item for each character."""

import cython

from hmm_tagger.base.buffers import enlarged, zeros
from hmm_tagger.errors import LimitError
from hmm_tagger.text.characters import BLOCKS, RECORDS, ROWS, compose, plain_spellings
from hmm_tagger.text.traits import SCRIPTS
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.base.hashes import GOLDEN_RATIO, MASK_64
    from hmm_tagger.text.graphemes import advance, joins
    from hmm_tagger.text.traits import (
        ATTACHED,
        BEFORE_SOFT_HYPHEN,
        BLOCK_BITS,
        BREAK_SHIFT,
        COMPOSING,
        CONTROL,
        DIGIT,
        DISGUISED,
        EMOJI,
        JOINING,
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
FIRST_SHAPED_SCRIPT = SCRIPTS.index("Arabic")
LONGEST_REFERENCE = 34  # of HTML, with its & and its ;
BLANK_SIGN = "␣"  # is read for &nbsp; and the like, which must not vanish as white space does


class Text:
    """The characters that are being read. Only the first `length` items of an array count.

    Invisible characters are left out, and ligatures, HTML's signs and the like are spelled plainly,
    so nothing that reads a `Text` can tell a disguised string from an ordinary one. A *position* is
    an index here. An *offset* is an index in the strings that were appended, taken together.

    typed[position]      the character
    folded[position]     the same in one width and script, which is what look-up sees
    lowered[position]    that in lower case
    traits[position]     its flags; all but the first character of a grapheme cluster are ATTACHED
    prefixes[position]   the fingerprint of the folded characters before it
    starts, ends         the offsets of the first `mapped` positions; later ones add `shift`
    """

    def __init__(self, string: str = "") -> None:
        self.length = 0
        self.capacity = FIRST_CAPACITY
        self.typed = zeros("I", FIRST_CAPACITY)
        self.folded = zeros("I", FIRST_CAPACITY)
        self.lowered = zeros("I", FIRST_CAPACITY)
        self.traits = zeros("I", FIRST_CAPACITY)
        self.prefixes = zeros("Q", FIRST_CAPACITY)
        self.starts = self.ends = zeros("i", 0)
        self.mapped = self.shift = 0
        self.append(string)

    def clear(self) -> None:
        self.length = self.mapped = self.shift = 0

    def append(self, string: str) -> int:
        """Add `string` at the end. It starts a new grapheme cluster."""
        start = position = self.length
        self.reserve(start + len(string))
        seen = 0
        prefix = self.prefixes[start]
        for character in string:
            seen |= self.put(position, ord(character))
            # This is `index.extend`. A call to another module would take as long as all the rest.
            prefix = (prefix + self.folded[position] + 1) * GOLDEN_RATIO & MASK_64
            position += 1
            self.prefixes[position] = prefix
        self.length = position
        if seen & (DISGUISED | JOINING):
            self.normalise(string, start, seen)
        return 0

    def normalise(self, string: str, start: int, seen: int) -> int:
        """Finish the `string` just added at `start`, whose characters have the traits `seen`."""
        is_changed = seen & DISGUISED != 0 and self.is_disguised(start)
        if is_changed:
            self.respell(string, start)
        if is_changed or seen & JOINING:
            is_changed |= self.find_clusters(start, self.length)
        return self.remove_padding(start, True) if is_changed else 0

    def is_disguised(self, start: int) -> bool:
        """Return whether anything from `start` on may need respelling. A plain & does not."""
        for position in range(start, self.length):
            if not self.traits[position] & DISGUISED:
                continue
            if self.typed[position] != ord("&"):
                return True
            for end in range(position + 2, min(position + LONGEST_REFERENCE, self.length)):
                if self.typed[end] == ord(";"):
                    return True
                if not self.traits[end] & (SPACED | DIGIT):
                    break
        return False

    def respell(self, string: str, start: int) -> int:
        """Write `string` at `start` again, in ordinary characters, and note their offsets.

        Invisible characters that shape a grapheme cluster stay until the clusters are known.
        """
        self.map_all()
        self.length, base, offset = start, start + self.shift, 0
        while offset < len(string):
            self.make_room()
            traits, end = self.put(self.length, ord(string[offset])), offset + 1
            if traits & (ATTACHED | JOINING) == ATTACHED:
                if self.length > start:
                    self.ends[self.length - 1] = base + end
                    self.traits[self.length - 1] |= BEFORE_SOFT_HYPHEN * (string[offset] == "\xad")
            elif traits & (ATTACHED | DISGUISED) == DISGUISED:
                first = self.length
                spelling, end = _spelling_at(string, offset)
                for letter in spelling or BLANK_SIGN:
                    self.make_room()
                    self.put(self.length, ord(letter))
                    self.traits[self.length] |= ATTACHED * (self.length > first)
                    self.keep(base + offset, base + end)
            else:
                self.keep(base + offset, base + end)
            offset = end
        self.mapped, self.shift = self.length, base + offset - self.length
        return 0

    def make_room(self) -> int:
        """Make room for one more character and its offsets."""
        if self.length + 1 >= min(self.capacity, len(self.starts)):
            self.reserve(self.length + 1)
            self.grow_offsets()
        return 0

    def keep(self, start: int, end: int) -> None:
        """Keep the character that was just written, which was typed between these offsets."""
        self.starts[self.length], self.ends[self.length] = start, end
        self.length += 1

    def map_all(self) -> int:
        """Write down the offsets of all positions, before any of them moves."""
        if len(self.starts) < self.capacity:
            with cython.gil:
                self.grow_offsets()
        for position in range(self.mapped, self.length):
            self.starts[position] = position + self.shift
            self.ends[position] = position + self.shift + 1
        self.mapped = self.length
        return 0

    def grow_offsets(self) -> int:
        self.starts = enlarged(self.starts, len(self.starts), self.capacity)
        self.ends = enlarged(self.ends, len(self.ends), self.capacity)
        return 0

    def remove_padding(self, start: int, goes_with_previous: bool) -> int:
        """Remove the positions from `start` on that are marked with PADDING.

        What was typed there either goes with the character before it, or lies between the two.
        """
        self.map_all()
        kept = start
        loosened = 0  # ATTACHED, if a cluster has just lost its first character
        for position in range(start, self.length):
            code = self.folded[position]
            if code == PADDING:
                loosened |= ATTACHED & ~self.traits[position]
                if loosened:
                    self.starts[position + 1] = self.starts[position]
                elif goes_with_previous and kept > start:
                    self.ends[kept - 1] = self.ends[position]
                continue
            self.typed[kept], self.lowered[kept] = self.typed[position], self.lowered[position]
            self.folded[kept], self.traits[kept] = code, self.traits[position] & ~loosened
            self.starts[kept], self.ends[kept] = self.starts[position], self.ends[position]
            self.prefixes[kept + 1] = (self.prefixes[kept] + code + 1) * GOLDEN_RATIO & MASK_64
            kept, loosened = kept + 1, 0
        self.shift += self.length - kept
        self.mapped = self.length = kept
        return 0

    def start_offset(self, start: int) -> int:
        """Return the offset for a position at which a range starts."""
        return self.starts[start] if start < self.mapped else start + self.shift

    def end_offset(self, end: int) -> int:
        """Return the offset for a position at which a range ends."""
        if end > self.mapped:
            return end + self.shift
        return self.ends[end - 1] if end else 0

    def position_of(self, offset: int) -> int:
        """Return the first position that comes from `offset` or later."""
        if offset >= self.mapped + self.shift:
            return offset - self.shift
        low, high = 0, self.mapped
        while low < high:
            middle = (low + high) >> 1
            if self.starts[middle] < offset:
                low = middle + 1
            else:
                high = middle
        return low

    def write_offsets(self, words: Words, written: Words) -> None:
        """Give `written` the `words`, with offsets for positions."""
        written.reserve(words.count)
        for word in range(words.count):
            written.starts[word] = self.start_offset(words.starts[word])
            written.ends[word] = self.end_offset(words.ends[word])
            written.opens[word] = words.opens[word]
        written.count = words.count

    def append_words(self, strings: list[str], words: Words) -> int:
        """Add each string as one of `words`. Return False at an item that is no plain string."""
        for string in strings:
            if type(string) is not str:
                return False
            start = self.length
            self.append(string)
            words.append(start, self.length)
        return True

    def code_at(self, position: int) -> int:
        """Return the lowered character at `position`, or 0 past the end."""
        return self.lowered[position] if position < self.length else 0

    def has(self, position: int, traits: int) -> bool:
        """Return whether there is a character at `position` with any of `traits`."""
        return position < self.length and self.traits[position] & traits != 0

    def run_end(self, start: int, traits: int) -> int:
        """Return the end of the clusters from `start` on that have any of `traits`."""
        while self.has(start, traits | ATTACHED):
            start += 1
        return start

    def blanks_end(self, start: int) -> int:
        """Return the end of the white space that stays within a line."""
        while self.has(start, SPACE) and not self.has(start, NEWLINE):
            start += 1
        return start

    def cluster_end(self, start: int) -> int:
        """Return the end of the grapheme cluster at `start`."""
        return self.run_end(start + 1, 0)

    def cluster_start(self, end: int) -> int:
        """Return the start of the cluster that ends at `end`, which is above 0."""
        start = end - 1
        while start and self.traits[start] & ATTACHED:
            start -= 1
        return start

    def repeat_end(self, start: int) -> int:
        """Return the end of a run of one character."""
        position = self.cluster_end(start)
        while position < self.length and self.lowered[position] == self.lowered[start]:
            position = self.cluster_end(position)
        return position

    def spelling(self, start: int, end: int) -> str:
        """Return the folded characters of a range."""
        characters = []
        for position in range(start, end):
            if self.folded[position] != PADDING:
                characters.append(chr(self.folded[position]))
        return "".join(characters)

    def plain(self, start: int, end: int) -> str:
        """Return the characters of a range as they are read, in their own width and script."""
        return "".join([chr(self.typed[position]) for position in range(start, end)])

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
        record = _record_of(code)
        traits = RECORDS[record + 2]
        self.typed[position] = code
        self.folded[position] = RECORDS[record] ^ code
        self.lowered[position] = RECORDS[record + 1] ^ code
        self.traits[position] = traits
        return traits

    def find_clusters(self, start: int, end: int) -> bool:
        """Mark the grapheme clusters of a range. Return whether any has changed."""
        state = CONTROL
        first = start
        is_changed = False
        for position in range(start, end):
            kind = self.traits[position] >> BREAK_SHIFT
            joined = (state | kind) != 0 and joins(state, kind)
            state = advance(state if joined else CONTROL, kind) if kind else kind
            if joined:
                continue
            if position - first > 1:
                is_changed |= self.bind(first, position)
            first = position
        if end - first > 1:
            is_changed |= self.bind(first, end)
        return is_changed

    def bind(self, start: int, end: int) -> bool:
        """Make one cluster, for which its first traits speak. Return whether it has changed."""
        seen = 0
        visible = is_changed = False
        for position in range(start + 1, end):
            seen |= self.traits[position]
            visible |= not self.traits[position] & (ATTACHED | NEWLINE)
        if seen & COMPOSING and end - start <= LONGEST_COMPOSED:
            is_changed = self.recompose(start, end)
        for position in range(start + 1, end):
            self.traits[position] |= ATTACHED
        if visible:  # a space that carries an accent is no longer blank
            self.traits[start] &= ~(SPACE | ATTACHED * (self.folded[start] == PADDING))
        if seen & EMOJI:  # nor is a keycap a digit
            self.traits[start] = self.traits[start] & ~DIGIT | EMOJI
        return is_changed

    def recompose(self, start: int, end: int) -> bool:
        """Give a cluster its shortest spelling, and pad it. Return whether that is a change."""
        spelling = self.spelling(start, end)
        composed = compose(spelling)
        if composed == spelling:
            return False
        in_ligature = self.traits[start] & ATTACHED
        for position in range(start, end):
            if position - start < len(composed):
                self.put(position, ord(composed[position - start]))
            else:
                self.folded[position], self.traits[position] = PADDING, ATTACHED
        self.traits[start] |= in_ligature
        return True


def _record_of(code: int) -> int:
    """Return where a code point's three numbers start in RECORDS."""
    row = BLOCKS[code >> BLOCK_BITS]
    return 3 * ROWS[row << BLOCK_BITS | code & (1 << BLOCK_BITS) - 1]


def _spelling_at(string: str, offset: int) -> tuple[str, int]:
    """Return the ordinary spelling of a disguise, which is empty if it is blank, and its end."""
    if string[offset] != "&":
        return plain_spellings()[string[offset]], offset + 1
    from hmm_tagger.text.html_signs import sign_at

    sign, end = sign_at(string, offset)
    return plain(sign).strip(), end


def plain(string: str) -> str:
    """Return `string` for display: ligatures and the like spelled out, and nothing invisible.

    Joiners stay in emoji and in scripts such as Arabic and Devanagari, where they change the look.
    """
    seen = 0
    for character in string:
        seen |= RECORDS[_record_of(ord(character)) + 2]
    if not seen & DISGUISED or string == "&":
        return string
    parts, is_shaped, end = [], False, 0
    while end < len(string):
        offset, end = end, end + 1
        character = string[offset]
        traits = RECORDS[_record_of(ord(character)) + 2]
        if not traits & ATTACHED:
            spelling, end = _spelling_at(string, offset) if traits & DISGUISED else (character, end)
            parts.append(spelling or string[offset:end])
            script = traits >> SCRIPT_SHIFT & SCRIPT_MASK
            is_shaped &= traits & JOINING != 0
            is_shaped |= traits & EMOJI != 0 or script >= FIRST_SHAPED_SCRIPT
        elif is_shaped and traits & JOINING:
            parts.append(character)
    return "".join(parts)


def fold(string: str) -> str:
    """Return `string` as look-up sees it: plain, and in one width and script."""
    changes = 0
    for character in string:  # Most words fold to themselves, and need no `Text`.
        record = _record_of(ord(character))
        changes |= RECORDS[record] | RECORDS[record + 2] & (ATTACHED | DISGUISED | JOINING)
    if not changes:
        return string
    text = Text(string)
    return text.spelling(0, text.length)


def fold_all(strings: list[str]) -> list[str]:
    """Return `fold` of each of `strings`."""
    text = Text()
    result = []
    for string in strings:
        text.clear()
        text.append(string)
        result.append(text.spelling(0, text.length))
    return result
