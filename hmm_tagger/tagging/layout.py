"""Numbers that the tagger's estimator and its decoder must agree on."""

NAME_TAG = "nr"  # of a surname and of a given name, in the Peking University tagset
MAX_TAGS = 2047  # numbered from 1; tag 0 is the sentence boundary
OPEN = -1  # in place of the tag of a word that may take any
TAG_BITS = 11
WORD_BITS = 21  # a word's number, counted from 1
# The `words` table gives a word's *shortlist*: its first candidate, above their number less one.
COUNT_BITS = 3
SHORTLIST_BITS = 24 + COUNT_BITS
MAX_TAGS_PER_WORD = 6
MIN_SHARE = 0.003  # of the likeliest tag's probability, for a tag to stay plausible
PUNCTUATION_SIGN, SYMBOL_SIGN, EMOJI_SIGN = 1, 2, 3  # the kinds of word without letters or digits
SURPRISE_BITS = 4  # in the `caseless` table, below the shortlist: -log P(a capital | the word)
SURPRISE_SCALE = 2  # steps in a nat
OPENING_MARK = 0x120000  # extends a lower-case word's key, to file it for the start of a sentence
CUE_BITS = 24  # a spelling cue's row of weights
MAX_CUES = 48  # of one word
MAX_FORMS = 16  # words whose spellings are looked up together
WEIGHT_SCALE = 40  # steps in a nat, for spelling weights
STEM_KEYS = 3  # a word is filed under what remains without its last one, two and three letters
LONGEST_LATTICE = 1 << 17  # words; a longer sentence is tagged in parts, to bound the memory


def candidate_range(shortlist: int) -> range:
    """Return the indices in `candidates` of a shortlist. An unknown word's, -1, has none."""
    first, further = divmod(shortlist, 1 << COUNT_BITS)
    return range(first, first + further + 1) if shortlist >= 0 else range(0)
