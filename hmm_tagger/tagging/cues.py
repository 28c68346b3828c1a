"""The cues that a word's spelling gives to its tag, as fingerprints. None is for one language.

Besides affixes and shape, a word is described by its *relatives* among the training words: its
other casings, its stem, the words derived from it, its siblings and the head of a compound.
"""

from hmm_tagger.base.buffers import Arrays, zeros
from hmm_tagger.base.index import Index, extend, fingerprint_pairs
from hmm_tagger.tagging.layout import (
    EMOJI_SIGN,
    MAX_CUES,
    MAX_FORMS,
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
    PUNCTUATION,
    SCRIPT_MASK,
    SCRIPT_SHIFT,
    SYMBOL,
    UPPER,
)

MAX_LETTERS = 48  # a longer word is described by its two ends
MAX_SHAPE = 8
LONGEST_LENGTH = 12  # longer words count as this long
LONGEST_SUFFIX, LONGEST_CASED_SUFFIX, LONGEST_PREFIX = 5, 3, 4
LONGEST_ENDING = 4  # that is taken off to find a stem
LONGEST_HEAD = 2  # of a word of Han characters
MAX_QUESTIONS = 4 + LONGEST_ENDING + STEM_KEYS  # of one word
KIND_BITS = 5
ASCII_END = 128
HYPHEN, BLANK = 45, 32

# Each kind of cue seeds its fingerprints with its own number.
BIAS, SHAPE, POSITION, LENGTH, SUFFIX, CASED_SUFFIX, PREFIX, CHARACTER = range(1, 9)
CASING, CASING_TAGS, STEM, DERIVED, SIBLING, SIBLING_ENDING = range(9, 15)
HEAD, FIRST_PART, LAST_PART = range(15, 18)
KIND_NAMES = (  # for explanations, in the same order; kinds with one name are shown as one
    "", "bias", "shape", "shape", "length", "suffix", "suffix", "prefix", "characters", "casing",
    "casing", "stem", "derived", "sibling", "sibling", "last part", "first part", "last part",
)  # fmt: skip
STARTS_UPPER, HAS_UPPER, HAS_LOWER = 1, 2, 4


def stem_key(fingerprint: int) -> int:
    """Return the key under which `relatives` files the words that add an ending to a stem."""
    return extend(fingerprint, 0)


class Form:
    """Scratch space for one word: its lower-cased letters, its shape and its keys."""

    def __init__(self) -> None:
        self.letters = zeros("I", MAX_LETTERS)
        self.prefixes = zeros("Q", MAX_LETTERS + 1)  # the fingerprint of each prefix
        self.length = self.case = self.script = self.shape = self.key = self.traits = 0

    def read(self, text: Text, start: int, end: int, is_shouted: bool) -> None:
        """Load a word. If it `is_shouted`, read it as it would be typed to start a sentence."""
        self.length = self.case = self.script = self.shape = self.traits = 0
        shape_length = last_class = 0
        for position in range(start, end):
            in_the_middle = self.length >= MAX_LETTERS // 2 and end - position > MAX_LETTERS // 2
            if in_the_middle:
                continue
            traits = text.traits[position]
            if is_shouted and traits & (UPPER | LOWER):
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
        """Return the fingerprint of the letters from `start` up to `end`."""
        fingerprint = 0
        for position in range(start, end):
            fingerprint = extend(fingerprint, self.letters[position])
        return fingerprint

    def shortest_stem(self) -> int:
        """Return the fewest letters of a stem: one outside ASCII says as much as three in it."""
        return 3 if self.letters[0] < ASCII_END else 1

    def relative_keys(self) -> list[int]:
        """Return the keys to file this word under: its own, then its stems', or 0 if too short."""
        keys = [self.key]
        for dropped in range(1, STEM_KEYS + 1):
            is_stem = self.length - dropped >= self.shortest_stem()
            keys.append(stem_key(self.prefixes[self.length - dropped]) if is_stem else 0)
        return keys

    def is_capitalised(self) -> bool:
        return self.case & STARTS_UPPER != 0

    def is_alphanumeric(self) -> bool:
        has_sign = self.traits & (PUNCTUATION | SYMBOL | EMOJI) != 0
        return self.traits & (LETTER | DIGIT) != 0 and not has_sign

    def sign_kind(self) -> int:
        """Return one of the kinds in `layout` for a word without letters or digits, or else 0."""
        if self.traits & EMOJI:
            return 0 if self.traits & LETTER else EMOJI_SIGN
        if self.traits & (LETTER | DIGIT):
            return 0
        if self.traits & SYMBOL:
            return SYMBOL_SIGN
        return PUNCTUATION_SIGN if self.traits & PUNCTUATION else 0

    def ending(self) -> int:
        """Return a small number that stands for the last two letters."""
        return self.part(max(self.length - 2, 0), self.length) >> 64 - (32 - 2 * TAG_BITS)


class Describer:
    """Scratch space that turns forms into `cues[:count]`: `describe` each, then `finish`.

    Some cues depend on a relative. Those wait as *questions*, which are looked up together.

    relatives[key]   the two commonest words filed under a key, so that a training word can be
                     described as if it were unknown
    profiles[word]   the word's ending, second tag and commonest tag, from the high bits down
    owners[cue]      the form that it describes, counted from 0
    words[form]      its number among the training words, or 0
    """

    def __init__(self, arrays: Arrays, form: Form) -> None:
        self.relatives = Index(arrays, "relatives", 2 * WORD_BITS)
        self.profiles = arrays["profiles"]
        self.form = form
        self.words = zeros("i", MAX_FORMS)
        size = MAX_FORMS * MAX_CUES
        self.cues = self.cue_buffer = zeros("Q", size)
        self.values, self.details = zeros("Q", size), zeros("Q", size)
        self.owners = zeros("i", size)
        size = MAX_FORMS * MAX_QUESTIONS
        self.question_keys, self.question_values = zeros("Q", size), zeros("Q", size)
        self.question_kinds, self.askers = zeros("i", size), zeros("i", size)
        self.answers = zeros("q", size)
        self.count = self.form_count = self.question_count = self.owner = 0

    def clear(self) -> None:
        self.count = self.form_count = self.question_count = 0

    def describe(self, opens_sentence: bool, word: int) -> None:
        """Add `form`, as it is now. `word` is its number among the training words, or 0."""
        self.owner = self.form_count
        self.words[self.owner] = word
        self.form_count += 1
        position = self.form.case << 1 | opens_sentence
        self._add(BIAS, 0, 0)
        self._add(SHAPE, self.form.shape, 0)
        self._add(POSITION, position, 0)
        self._add(LENGTH, min(self.form.length, LONGEST_LENGTH), self.form.case)
        if self.form.length:
            self._add_affixes()
            self._ask(CASING, position, self.form.key)
            self._ask_for_derivations()
            self._add_parts()

    def finish(self) -> None:
        """Answer the questions, and fill `cues`."""
        self.relatives.get_all(self.question_keys, self.answers, self.question_count)
        for question in range(self.question_count):
            self.owner = self.askers[question]
            profile = self._profile(self.answers[question])
            self._answer(self.question_kinds[question], self.question_values[question], profile)
        fingerprint_pairs(self.values, self.details, self.cues, self.count)

    def kind_name(self, cue: int) -> str:
        """Return the name of a cue's kind, such as "suffix"."""
        return KIND_NAMES[self.details[cue] & (1 << KIND_BITS) - 1]

    def _add_affixes(self) -> None:
        length = self.form.length
        suffix = 0
        for size in range(1, min(length, LONGEST_SUFFIX) + 1):
            suffix = extend(suffix, self.form.letters[length - size])
            self._add(SUFFIX, suffix, 0)
            if size <= LONGEST_CASED_SUFFIX:
                self._add(CASED_SUFFIX, suffix, self.form.case)
            if size <= LONGEST_PREFIX:
                self._add(PREFIX, self.form.prefixes[size], 0)
            if self.form.letters[length - size] >= ASCII_END:
                self._add(CHARACTER, self.form.letters[length - size], 0)

    def _ask_for_derivations(self) -> None:
        """Ask for the words that extend this one, for its stems, and for what extends those."""
        self._ask(DERIVED, 0, stem_key(self.form.key))
        length = self.form.length
        suffix = 0
        for size in range(1, min(length - self.form.shortest_stem(), LONGEST_ENDING) + 1):
            suffix = extend(suffix, self.form.letters[length - size])
            self._ask(STEM, suffix, self.form.prefixes[length - size])
            if size <= STEM_KEYS:
                self._ask(SIBLING, suffix, stem_key(self.form.prefixes[length - size]))

    def _add_parts(self) -> None:
        """Describe the ends of a word with hyphens or spaces in it, or of Han characters."""
        length = self.form.length
        first_end = last_start = 0
        for position in range(1, length - 1):
            if self.form.letters[position] == HYPHEN or self.form.letters[position] == BLANK:
                first_end = first_end or position
                last_start = position + 1
        if first_end:
            first, last = self.form.prefixes[first_end], self.form.part(last_start, length)
            self._add(FIRST_PART, first, 0)
            self._add(LAST_PART, last, 0)
            self._ask(FIRST_PART, 0, first)
            self._ask(HEAD, 0, last)
        elif self.form.shortest_stem() == 1:
            for size in range(1, min(length - 1, LONGEST_HEAD) + 1):
                self._ask(HEAD, size, self.form.part(length - size, length))

    def _ask(self, kind: int, value: int, relative: int) -> None:
        """Note a cue that waits for the profile of the word with the key `relative`."""
        question = self.question_count
        self.question_keys[question], self.question_values[question] = relative, value
        self.question_kinds[question], self.askers[question] = kind, self.owner
        self.question_count += 1

    def _answer(self, kind: int, value: int, profile: int) -> None:
        """Add a question's cues. Having no relative is one too, except for derivations."""
        tags, ending = profile & (1 << 2 * TAG_BITS) - 1, profile >> 2 * TAG_BITS
        if profile or kind not in (DERIVED, STEM, SIBLING):
            self._add(kind, ending if kind == DERIVED else value, _first_tag(profile))
        if profile and kind == CASING:
            self._add(CASING_TAGS, value >> 1 & STARTS_UPPER, tags)
        elif profile and kind == SIBLING:
            self._add(SIBLING_ENDING, extend(value, ending), _first_tag(profile))

    def _profile(self, words: int) -> int:
        """Return the profile of the commonest other word in a value of `relatives`, or 0."""
        words = max(words, 0)
        first = words & (1 << WORD_BITS) - 1
        is_itself = first == self.words[self.owner]
        return self.profiles[words >> WORD_BITS if is_itself else first]

    def _add(self, kind: int, value: int, detail: int) -> None:
        self.values[self.count], self.details[self.count] = value, detail << KIND_BITS | kind
        self.owners[self.count] = self.owner
        self.count += 1


def _first_tag(profile: int) -> int:
    return profile & (1 << TAG_BITS) - 1
