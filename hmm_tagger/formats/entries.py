"""Reads one line of a word list. What a line means depends on that line alone."""

import re

from hmm_tagger.document import Entry
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.delimited import SPACED_CELL
from hmm_tagger.formats.files import excerpt
from hmm_tagger.formats.tables import NUMBER

FIRST_CJK = "\u2e80"
FREQUENCY = re.compile(r"(\d{1,18})(?:\.0{0,2})?")  # 2.000 may be 2000
TAG = r"[A-Za-z][A-Za-z0-9_$+-]*+|[一-鿿]++"
# What is taken for a tag with no other sign: `Python nz`, but not `machine learning`.
FAMILIAR_TAGS = frozenset(
    """
    n nr nrfg nrt ns nt nx nz nw ng v vd vn vg ad ag eng x l j m q r t Ag Bg Dg Mg Ng Rg Tg Vg
    ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB
    NN NNS NNP NNPS JJ JJR JJS RB VB VBD VBG VBN VBP VBZ UH FW NR VV
    PER PERSON LOC GPE PLACE ORG TIME DATE PRODUCT TERM MISC
    名词 动词 形容词 副词 代词 数词 量词 专名 专有名词 人名 地名 机构名 名詞 動詞 形容詞 副詞
    """.split()  # noqa: SIM905
)
JSON_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')
CSV_ROW = re.compile(r'[^,;|]*[^\d,;|]([,;|]) ?(?:[\d"]+|[\d"]*\1 ?[A-Za-z"]*|"?n[a-z]?"?)')


def line_pattern(frequency: str, tag: str) -> re.Pattern[str]:
    """Return a pattern for `word [frequency] [tag]`, whose word is all that the others leave."""
    return re.compile(rf"(?s)(.+?)(?<![ \t])(?:[ \t]++({frequency}))?(?:[ \t]++({tag}))?\Z")


JIEBA_ORDER = line_pattern(NUMBER.pattern, TAG)
HANLP_ORDER = re.compile(rf"(.+?)((?: (?:{TAG}) {NUMBER.pattern}){{1,30}})")
LAC_ORDER = re.compile(r"(.+?)/([A-Za-z_]++)( .+)?")


def entry_of_line(line: str) -> Entry:
    """Return the entry of a line that has no tab to show where its word ends."""
    line = " ".join(SPACED_CELL.findall(line.strip()))
    check_not_a_row(line)
    if hanlp := HANLP_ORDER.fullmatch(line):
        word, values = hanlp[1], hanlp[2].split()
        if _is_tag(values[0], word):
            return entry_of_cells(word, values)
    word, number, tag = JIEBA_ORDER.findall(line)[0]
    is_thousands = len(number) == 3 and number.startswith("0")  # as in 2 000
    if is_thousands or (tag and not _is_tag(tag, word, follows_number=bool(number))):
        raise _doubtful(line, word)
    if not tag and (lac := LAC_ORDER.fullmatch(word)) and _may_be_slashed_tag(lac[2], lac[1]):
        word, tag, further_words = lac.groups()
        is_unit = len(word) == 1 and len(tag) > 1 and tag not in FAMILIAR_TAGS  # 元/kg
        if further_words or is_unit or not _is_tag(tag, word):
            raise _doubtful(line, word)
    return entry_of_cells(word, [value for value in (number, tag) if value])


def entry_of_cells(word: str, values: list[str]) -> Entry:
    """Return the entry for a frequency, a tag, both in either order, or HanLP's pairs of them."""
    numbers = [value for value in values if NUMBER.fullmatch(value)]
    tags = [value for value in values if not NUMBER.fullmatch(value)]
    is_paired = tags == values[::2] and numbers == values[1::2] and len(tags) == len(numbers)
    if (len(numbers) > 1 or len(tags) > 1) and not is_paired:
        raise FormatError(
            f"{excerpt(word)} has too many values in {excerpt(' '.join(values))}. Write: word "
            "[frequency] [tag], with the frequency in plain digits."
        )
    counts = list(map(frequency_of, numbers))
    tag = tags[counts.index(max(counts)) if counts else 0] if tags else None
    return word.replace("\xa0", " "), sum(counts) if counts else None, tag


def frequency_of(number: str) -> int:
    if not (match := FREQUENCY.fullmatch(number)):
        raise FormatError(
            f"{excerpt(number)} is not a frequency. Write a whole number in plain digits, or "
            "put a tab after it if it is part of the word."
        )
    return int(match[1])


def check_not_a_row(text: str) -> None:
    if JSON_OBJECT.match(text):
        raise FormatError(f"{excerpt(text)} is JSON. Write only: word [frequency] [tag].")
    if CSV_ROW.fullmatch(text):
        raise FormatError(
            f"{excerpt(text)} looks like a row of a CSV file. Give the file a header, such as "
            "word,frequency,tag, or, if this is all one word, put a tab after it."
        )


def _is_tag(field: str, word: str, *, follows_number: bool = False) -> bool:
    """Tell whether `field` is a tag, and not part of a word such as `维生素 C` or `New York`."""
    if field in FAMILIAR_TAGS:
        return True
    if not (field.isascii() and field.replace("_", "").isalpha()):
        return False
    is_label = field.isupper() and len(field) > 3
    if max(word) >= FIRST_CJK:
        return field.islower() or is_label or (follows_number and field.isupper())
    return follows_number and (is_label or (field.islower() and len(field) <= 2))


def _may_be_slashed_tag(field: str, word: str) -> bool:
    """In Latin letters, a slash is mostly part of the word: `TCP/IP`, `and/or`, `mg/l`."""
    is_familiar = field in FAMILIAR_TAGS and (len(field) > 1 or len(word) > 2)
    return is_familiar or max(word) >= FIRST_CJK


def _doubtful(line: str, word: str) -> FormatError:
    return FormatError(
        f"{excerpt(line)} may be one word, or {excerpt(word)} and more. Give each word its own "
        "line, and put a tab where it ends, even if nothing follows it."
    )
