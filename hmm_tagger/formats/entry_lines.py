"""One line of a list of user words: where its word ends, and what its values are."""

import re
from collections import Counter
from collections.abc import Sequence

from hmm_tagger.document import Entry
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.files import excerpt

MAX_FREQUENCY_DIGITS = 18
FREQUENCY = re.compile(rf"\d{{1,{MAX_FREQUENCY_DIGITS}}}(?:\.0{{0,2}})?")  # 2.000 may be 2000
NUMBER = re.compile(r"[-+]?\d[\d.,'’]*(?:[eE][-+]?\d+)?%?")
TAG = re.compile(r"[A-Za-z][\w$+-]*", re.ASCII)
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
FIRST_CJK = "\u2e80"
CSV_ROW = re.compile(r'[^,;|]*[^\d,;|]([,;|]) ?(?:[\d"]+|[\d"]*\1 ?[A-Za-z"]*|"?n[a-z]?"?)')
SEVERAL_WORDS = re.compile(
    r"[一-鿿] ?[，、；,;|]|[，、；,;|] ?[一-鿿]|[一-鿿] [一-鿿]|\D[,;]\D+[,;]"
)


class Habits:
    """What the clear lines of a file show, which settles a line such as `Python 100`."""

    def __init__(self, clear: Sequence[Entry], unclear_lines: Sequence[str]) -> None:
        counted = sum(frequency is not None for _, frequency, _ in clear)
        has_bare_words = any(frequency is None and not tag for _, frequency, tag in clear)
        self.has_frequencies = 2 * counted > len(clear) and not has_bare_words
        endings = Counter(line.split()[-1] for line in unclear_lines)
        self.tags = {tag for _, _, tag in clear if tag} | {
            ending
            for ending, count in endings.items()
            if count > 1 and len(ending) > 3 and ending.isalpha() and ending.isupper()
        }

    def shows(self, values: list[str]) -> bool:
        return all(
            self.has_frequencies if NUMBER.fullmatch(value) else value in self.tags
            for value in values
        )


def entry_of_line(line: str, habits: Habits | None = None) -> Entry | None:
    """The entry of a line that has only spaces to part it. None if that takes the `habits`."""
    fields = re.findall(r"[\S\xa0]+", line.strip())
    if CSV_ROW.fullmatch(line.strip()):
        raise FormatError(
            f"{excerpt(line)} looks like a row of a CSV file. End the file's name in .csv, or, if "
            "this is all one word, put a tab after it."
        )
    length = _word_length(fields)
    word, values = " ".join(fields[:length]), fields[length:]
    if not values:
        check_one_word(word)
    if _is_clear(fields[:length], values) or (habits and habits.shows(values)):
        return entry_of_cells(word, values)
    if habits is None:
        return None
    raise FormatError(
        f"{excerpt(' '.join(fields))} may be one word, or {excerpt(word)} with a frequency or a "
        "tag. Put a tab where the word ends, even if nothing follows it."
    )


def check_one_word(word: str) -> None:
    if SEVERAL_WORDS.search(word):
        raise FormatError(
            f"{excerpt(word)} looks like several words. Give each its own line or, if it is one "
            "word, put a tab after it."
        )


def entry_of_cells(word: str, values: list[str]) -> Entry:
    """`values` are a frequency, a tag, both in either order, or HanLP's pairs of the two."""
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
    if not FREQUENCY.fullmatch(number):
        raise FormatError(
            f"{excerpt(number)} is not a frequency. Write a whole number in plain digits, or "
            "put a tab after it if it is part of the word."
        )
    return int(number.partition(".")[0])


def _word_length(fields: list[str]) -> int:
    """How many fields are left when what could be tags and frequencies are taken off the end."""
    length = len(fields)
    is_cjk = max(fields[0]) >= FIRST_CJK
    while length > 2 and NUMBER.fullmatch(fields[length - 1]):  # HanLP puts each tag first
        tag = fields[length - 2]
        if not (tag in FAMILIAR_TAGS or (is_cjk and _is_jieba_tag(tag))):
            break
        length -= 2
    if length < len(fields):
        return length
    follows_number = length > 2 and NUMBER.fullmatch(fields[-2])
    if length > 1 and (TAG.fullmatch(fields[-1]) or fields[-1] in FAMILIAR_TAGS or follows_number):
        length -= 1
    if length > 1 and NUMBER.fullmatch(fields[length - 1]):
        length -= 1
        if length > 1 and fields[length - 1].isdecimal() and re.fullmatch(r"0\d\d", fields[length]):
            length -= 1  # 2 000 is one number, which is then refused
    return length


def _is_clear(word: list[str], values: list[str]) -> bool:
    """Whether the `values` cannot be the rest of the word, unlike in `Windows 11` or `维生素 C`."""
    tags = [value for value in values if not NUMBER.fullmatch(value)]
    has_frequency = len(tags) < len(values)
    is_cjk = max("".join(word)) >= FIRST_CJK
    if not tags:
        return is_cjk or not values
    tag = tags[0]
    if has_frequency and tag == values[0]:  # `iphone x 100` is not in HanLP's order
        return (len(tag) <= 2 or tag in FAMILIAR_TAGS) if is_cjk else len(tag) > 1
    if tag in FAMILIAR_TAGS:
        return True
    if is_cjk:
        return _is_jieba_tag(tag) or (has_frequency and tag.isupper())
    return has_frequency and _is_jieba_tag(tag) and len(tag) <= 2


def _is_jieba_tag(field: str) -> bool:
    return field.isascii() and field.replace("_", "").isalpha() and field.islower()
