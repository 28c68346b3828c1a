"""What a word's spelling says about its tag, as fingerprints. No rule is for one language.

Besides affixes and shape, a word is described by its *relatives* among the training words: its
other casings, its stem, the words derived from it, its siblings and the head of a compound.
"""

from hmm_tagger.buffers import Arrays, zeros
from hmm_tagger.index import Index, extend
from hmm_tagger.tagging.layout import (
    EMOJI_SIGN,
    MAX_FEATURES,
    PUNCTUATION_SIGN,
    STEM_KEYS,
    SYMBOL_SIGN,
    TAG_BITS,
    WORD_BITS,
)
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    DIGIT,
    EMOJI,
    LETTER,
    LOWER,
    PADDING,
    PUNCTUATION,
    SCRIPT_MASK,
    SCRIPT_SHIFT,
    SYMBOL,
    UPPER,
)

MAX_LETTERS = 48  # a longer word is described by its two ends
MAX_SHAPE = 8
LONGEST_ENDING = 4
KIND_BITS = 5
ASCII_END = 128
HYPHEN, BLANK = 45, 32

# Each kind of feature seeds its fingerprints with its own number.
BIAS, SHAPE, POSITION, LENGTH, SUFFIX, CASED_SUFFIX, PREFIX, CHARACTER = range(1, 9)
CASING, CASING_TAGS, STEM, DERIVED, SIBLING, SIBLING_ENDING, HEAD, FIRST_PART, LAST_PART = range(
    9, 18
)
STARTS_UPPER, HAS_UPPER, HAS_LOWER = 1, 2, 4


def stem_key(fingerprint: int) -> int:
    """The key under which `relatives` files the words that add a short ending to a stem."""
    return extend(fingerprint, 0)


class Form:
    """Scratch space for one word: its lower-cased letters, its shape and its keys."""

    def __init__(self) -> None:
        self.letters = zeros("I", MAX_LETTERS)
        self.prefixes = zeros("Q", MAX_LETTERS + 1)  # the fingerprint of each prefix
        self.length = self.case = self.script = self.shape = self.key = self.traits = 0

    def read(self, text: Text, start: int, end: int, is_caseless: bool) -> None:
        """A word whose case says nothing is read as it would be typed to start a sentence."""
        self.length = self.case = self.script = self.shape = self.traits = 0
        shape_length = last_class = 0
        for position in range(start, end):
            in_the_middle = self.length >= MAX_LETTERS // 2 and end - position > MAX_LETTERS // 2
            if text.folded[position] == PADDING or in_the_middle:
                continue
            traits = text.traits[position]
            if is_caseless and traits & (UPPER | LOWER):
                traits = traits & ~(UPPER | LOWER) | (LOWER if self.length else UPPER)
            self.traits |= traits
            character_class = self._classify(text.folded[position], traits)
            if character_class != last_class and shape_length < MAX_SHAPE:
                self.shape = extend(self.shape, character_class)
                shape_length += 1
            last_class = character_class
            self.letters[self.length] = text.lowered[position]
            self.prefixes[self.length + 1] = extend(
                self.prefixes[self.length], text.lowered[position]
            )
            self.length += 1
        self.key = self.prefixes[self.length]

    def _classify(self, character: int, traits: int) -> int:
        """Note a character's case and script, and return what stands for it in the shape."""
        if traits & UPPER:
            self.case |= HAS_UPPER if self.length else STARTS_UPPER
        elif traits & LOWER:
            self.case |= HAS_LOWER
        if traits & LETTER:
            script = traits >> SCRIPT_SHIFT & SCRIPT_MASK
            self.script = self.script or script
            return -2 - 2 * script - (traits & UPPER != 0)
        return -1 if traits & DIGIT else character

    def part(self, start: int, end: int) -> int:
        """The fingerprint of some of the letters."""
        fingerprint = 0
        for position in range(start, end):
            fingerprint = extend(fingerprint, self.letters[position])
        return fingerprint

    def shortest_stem(self) -> int:
        """One Han character or Czech syllable says as much as several ASCII letters."""
        return 3 if self.letters[0] < ASCII_END else 1

    def relative_keys(self) -> list[int]:
        """The keys to file this word under: its own, then its stems', with 0 for too short."""
        keys = [self.key]
        for dropped in range(1, STEM_KEYS + 1):
            is_stem = self.length - dropped >= self.shortest_stem()
            keys.append(stem_key(self.prefixes[self.length - dropped]) if is_stem else 0)
        return keys

    def is_capitalised(self) -> bool:
        return self.case & STARTS_UPPER != 0

    def sign_kind(self) -> int:
        """For a word without letters or digits, one of the kinds in `layout`. Otherwise 0."""
        if self.traits & EMOJI:
            return 0 if self.traits & LETTER else EMOJI_SIGN
        if self.traits & (LETTER | DIGIT):
            return 0
        return (
            SYMBOL_SIGN
            if self.traits & SYMBOL
            else PUNCTUATION_SIGN * (self.traits & PUNCTUATION != 0)
        )

    def ending(self) -> int:
        """A small number that stands for the last two letters."""
        return self.part(max(self.length - 2, 0), self.length) >> 64 - (32 - 2 * TAG_BITS)


class Describer:
    """Scratch space that turns a `Form` into `features[:count]`.

    relatives[key]   the two commonest words filed under a key, so that a training word can be
                     described as if it were unknown
    profiles[word]   the word's ending, second tag and commonest tag, from the high bits down
    """

    def __init__(self, arrays: Arrays, form: Form) -> None:
        self.relatives = Index(arrays, "relatives", 2 * WORD_BITS)
        self.profiles = arrays["profiles"]
        self.form = form
        self.features = self.feature_buffer = zeros("Q", MAX_FEATURES)
        self.keys = zeros("Q", 2 * LONGEST_ENDING + 2)
        self.found = zeros("q", 2 * LONGEST_ENDING + 2)
        self.count = self.word = self.stems = 0

    def describe(self, opens_sentence: bool, word: int) -> None:
        """`word` is the form's number among the training words, or 0."""
        self.count = 0
        self.word = word
        position = self.form.case * 2 + opens_sentence
        self._add(BIAS, 0, 0)
        self._add(SHAPE, self.form.shape, 0)
        self._add(POSITION, position, 0)
        self._add(LENGTH, min(self.form.length, 12), self.form.case)
        if self.form.length:
            self._find_relatives()
            self._add_affixes()
            self._add_casing(position)
            self._add_derivations()
            self._add_parts()

    def _add_affixes(self) -> None:
        length = self.form.length
        suffix = 0
        for size in range(1, min(length, 5) + 1):
            suffix = extend(suffix, self.form.letters[length - size])
            self._add(SUFFIX, suffix, 0)
            if size <= 3:
                self._add(CASED_SUFFIX, suffix, self.form.case)
            if size <= 4:
                self._add(PREFIX, self.form.prefixes[size], 0)
            if self.form.letters[length - size] >= ASCII_END:
                self._add(CHARACTER, self.form.letters[length - size], 0)

    def _find_relatives(self) -> None:
        """Look up the word, what adds to it, and then each of its stems and what adds to that."""
        stems = max(min(self.form.length - self.form.shortest_stem(), LONGEST_ENDING), 0)
        for size in range(stems + 1):
            self.keys[2 * size] = self.form.prefixes[self.form.length - size]
            self.keys[2 * size + 1] = stem_key(self.keys[2 * size])
        self.relatives.get_all(self.keys, self.found, 2 * stems + 2)
        for item in range(2 * stems + 2):
            self.found[item] = self._profile(self.found[item])
        self.stems = stems

    def _add_casing(self, position: int) -> None:
        profile = self.found[0]
        self._add(CASING, position, _first_tag(profile))
        if profile:
            self._add(CASING_TAGS, self.form.is_capitalised(), profile & (1 << 2 * TAG_BITS) - 1)

    def _add_derivations(self) -> None:
        if profile := self.found[1]:
            self._add(DERIVED, profile >> 2 * TAG_BITS, _first_tag(profile))
        suffix = 0
        for size in range(1, self.stems + 1):
            suffix = extend(suffix, self.form.letters[self.form.length - size])
            if profile := self.found[2 * size]:
                self._add(STEM, suffix, _first_tag(profile))
            profile = self.found[2 * size + 1]
            if profile and size <= STEM_KEYS:
                self._add(SIBLING, suffix, _first_tag(profile))
                ending = extend(suffix, profile >> 2 * TAG_BITS)
                self._add(SIBLING_ENDING, ending, _first_tag(profile))

    def _add_parts(self) -> None:
        """The ends of a word with hyphens or spaces in it, or of a word of Han characters."""
        length = self.form.length
        first_end = last_start = 0
        for position in range(1, length - 1):
            if self.form.letters[position] == HYPHEN or self.form.letters[position] == BLANK:
                first_end = first_end or position
                last_start = position + 1
        if first_end:
            self._add(FIRST_PART, self.form.prefixes[first_end], 0)
            self._add(FIRST_PART, 0, _first_tag(self._relative(self.form.prefixes[first_end])))
            self._add(LAST_PART, self.form.part(last_start, length), 0)
            self._add(HEAD, 0, _first_tag(self._relative(self.form.part(last_start, length))))
        elif self.form.shortest_stem() == 1:
            for size in range(1, min(length - 1, 2) + 1):
                head = self.form.part(length - size, length)
                self._add(HEAD, size, _first_tag(self._relative(head)))

    def _relative(self, key: int) -> int:
        return self._profile(self.relatives.get(key))

    def _profile(self, words: int) -> int:
        """The profile of the commonest other word in a value of `relatives`, or 0."""
        words = max(words, 0)
        first = words & (1 << WORD_BITS) - 1
        profile: int = self.profiles[words >> WORD_BITS if first == self.word else first]
        return profile

    def _add(self, kind: int, value: int, detail: int) -> None:
        self.features[self.count] = extend(extend(0, value), detail << KIND_BITS | kind)
        self.count += 1


def _first_tag(profile: int) -> int:
    return profile & (1 << TAG_BITS) - 1
