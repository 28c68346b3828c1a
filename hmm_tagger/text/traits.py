"""The constants of the text layer. Compiled modules cannot export theirs, so they stand here."""

# The traits of a character are 32 bits: flags, then its script, then its grapheme-break class.
SPACE = 1 << 0  # as `str.isspace`
NEWLINE = 1 << 1  # \n and \r only
LETTER = 1 << 2  # of any script, Han included
UPPER = 1 << 3
LOWER = 1 << 4
DIGIT = 1 << 5
PUNCTUATION = 1 << 6
SYMBOL = 1 << 7
HAN = 1 << 8
SPACED = 1 << 9  # a letter of a script that puts spaces between its words
EMOJI = 1 << 10
WIDE = 1 << 11  # a full-width form, such as ， or Ａ
OPENING = 1 << 12  # a bracket or a quotation mark that shows its direction
CLOSING = 1 << 13
TERMINAL = 1 << 14  # may end a sentence
ATTACHED = 1 << 15  # invisible or, in a `Text`, inside a grapheme cluster and not its first
JOINING = 1 << 16  # may share a grapheme cluster with a neighbour
COMPOSING = 1 << 17  # normalisation may merge it with, or move it past, what precedes
DISGUISED = 1 << 18  # may be read as other characters, as ﬁ and the & of &lt; are, or as none
BEFORE_SOFT_HYPHEN = 1 << 19  # in a `Text`: a soft hyphen was left out after it

SCRIPT_SHIFT = 20
SCRIPT_MASK = 63  # script = traits >> SCRIPT_SHIFT & SCRIPT_MASK; only letters have one
SCRIPTS = (
    "common", "other", "Latin", "Han", "Hiragana", "Katakana", "Hangul", "Bopomofo", "Greek",
    "Cyrillic", "Armenian", "Georgian", "Hebrew", "Arabic", "Syriac", "Thaana", "Nko", "Ethiopic",
    "Tifinagh", "Coptic", "Devanagari", "Bengali", "Gurmukhi", "Gujarati", "Oriya", "Tamil",
    "Telugu", "Kannada", "Malayalam", "Sinhala", "Thai", "Lao", "Tibetan", "Myanmar", "Khmer",
    "Mongolian", "Yi", "Cherokee", "Canadian_Aboriginal", "Gothic",
)  # fmt: skip
HAN_SCRIPT, KATAKANA_SCRIPT = SCRIPTS.index("Han"), SCRIPTS.index("Katakana")

# The grapheme-break classes of UAX #29, with those of its emoji and Indic conjunct rules.
BREAK_SHIFT = 26  # class = traits >> BREAK_SHIFT
PLAIN, CR, LF, CONTROL, PREPEND, REGIONAL, PICTOGRAPH, CONSONANT = range(8)
HANGUL_L, HANGUL_V, HANGUL_T, HANGUL_LV, HANGUL_LVT = range(8, 13)
SPACING_MARK, EXTEND, LINKER, JOINER, NON_JOINER = range(13, 18)  # these join whatever precedes

# Marks a position of `Text.folded` for removal. It is the first number past the code points.
PADDING = 0x110000

# The symbols of units that stand for a class. Any other unit's is its first folded code point.
BOUNDARY = 0x110001  # whitespace
LATIN_SYMBOL = 0x110002
DIGITS_SYMBOL = 0x110003  # one digit; the next four are two, three, four, and five or more
LONGEST_DIGITS = 5
DECIMAL_SYMBOL = 0x110008  # 3.5  1,250  1/3
DATE_SYMBOL = 0x110009  # 2024-03-09  14:30
ADDRESS_SYMBOL = 0x11000A  # a URL or an e-mail address
EMOJI_SYMBOL = 0x11000B
LETTERS_SYMBOL = 0x11000C  # one letter; the next is two, which far less often join a word
# Traditional text writes 著 for both 着 and the 著 of 著名. They share a symbol, so that context
# decides the cuts. They do not fold together, because they are different words.
TRADITIONAL_ZHE, SIMPLIFIED_ZHE = ord("著"), ord("着")

# The kinds of unit.
OTHER = 0  # one grapheme cluster, or a run of dots, of long dashes or of tildes
NUMBER = 1
LETTERS = 2  # a run so short that it may be part of a word, as in A股 and 卡拉OK
LATIN = 3  # a longer run of letters of any spaced script, with its digits: Wi-Fi  v1.2.3
ALONE = 4  # a URL, an e-mail address, a date or an emoji
WHITESPACE = 5  # from LATIN on, a unit is never part of a longer word
MOST_LETTERS = 2

# The character table's first stage has an entry for each block of 1 << BLOCK_BITS code points.
BLOCK_BITS = 7
