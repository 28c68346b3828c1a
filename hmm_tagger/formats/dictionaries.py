"""Word lists: user words in jieba's format, and the tags that each word may take."""

import re
from typing import NamedTuple

from hmm_tagger.errors import FormatError
from hmm_tagger.formats.columns import TAG_HEADINGS, WORD_HEADINGS, headings_of, split_cells
from hmm_tagger.formats.files import StrPath, TextFile, split_lines
from hmm_tagger.formats.records import excerpt, malformed
from hmm_tagger.formats.word_lines import NO_BREAK_SPACE

UserWord = tuple[str, int | None, str | None]  # the word, its frequency and its tag

MAX_FREQUENCY_DIGITS = 18
FREQUENCY = re.compile(rf"\d{{1,{MAX_FREQUENCY_DIGITS}}}(?:\.0*)?")
NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?")
TAG = re.compile(r"[A-Za-z][\w$+-]*", re.ASCII)
# After a Latin word only a familiar tag is a tag: `Python nz`, but not `machine learning`.
FAMILIAR_TAGS = frozenset(
    """
    n nr nrfg nrt ns nt nx nz nw ng v vd vn vg ad ag eng x l j m q r t PER LOC ORG TIME
    ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB
    NN NNS NNP NNPS JJ JJR JJS RB VB VBD VBG VBN VBP VBZ UH FW
    """.split()  # noqa: SIM905
)
FIRST_CJK = "\u2e80"
CSV_ROW = re.compile(r"[^,;]*[^\d,;]([,;]) ?(?:\d+|\d*\1 ?[A-Za-z]*)")
VALUE_HEADINGS = {*TAG_HEADINGS, "upos", "xpos", "freq", "frequency", "count", "词频"}


def read_user_words(path: StrPath, *, encoding: str | None = None) -> list[UserWord]:
    """The entries of a file with `word [frequency] [tag]` on each line, as jieba has them.

    A line with a tab is split at tabs alone, which is how to write a word that holds a space.
    """
    file = TextFile(path, encoding)
    delimiter = "\t"
    entries: list[UserWord] = []
    number, header = 0, _Header()
    for block in file.blocks():
        lines = split_lines(block)
        if number == 0:
            delimiter = _delimiter(file, lines)
            header = _header(lines, delimiter)
            number = header.line
            lines = lines[number:]
        plain = (
            not header.line
            and delimiter == "\t"
            and "\t" not in block
            and NO_BREAK_SPACE not in block
        )
        for line in lines:
            number += 1
            fields = line.split()
            if plain and len(fields) == 3:  # nearly every line of a big dictionary
                word, count, tag = fields
                is_count = count.isdecimal() and len(count) <= MAX_FREQUENCY_DIGITS
                if is_count and tag.isascii() and tag.isalpha() and word[-1] >= FIRST_CJK:
                    entries.append((word, int(count), tag))
                    continue
            try:
                if entry := _entry(line, delimiter, header):
                    entries.append(entry)
            except FormatError as error:
                raise malformed(file.name, number, str(error)) from None
    return entries


def read_tag_dictionary(path: StrPath, *, encoding: str | None = None) -> dict[str, list[str]]:
    """The tags of each word, from lines that hold a word and its tags, separated by tabs."""
    file = TextFile(path, encoding)
    lines = list(file.lines())
    delimiter = _delimiter(file, lines)
    if delimiter == "\t" and not any("\t" in line.strip() for line in lines):
        delimiter = " "
    header = _header(lines, delimiter)
    tags: dict[str, dict[str, None]] = {}
    for number, line in enumerate(lines[header.line :], header.line + 1):
        word, *cells = _cells(line, delimiter, header)
        found = " ".join(cells).split()
        if word and found:
            tags.setdefault(word, {}).update(dict.fromkeys(found))
        elif word or found:
            problem = f"{excerpt(line)} is not a word and its tags. Separate them with tabs."
            raise malformed(file.name, number, problem)
    if not tags:
        raise FormatError(f"{file.name}: holds no words. Write a word and its tags on each line.")
    return {word: list(found) for word, found in tags.items()}


def _delimiter(file: TextFile, lines: list[str]) -> str:
    head = lines[:100]
    if file.suffix != ".csv":
        return "\t"
    return max(",;\t", key=lambda delimiter: sum(delimiter in line for line in head))


class _Header(NamedTuple):
    """A spreadsheet's header: its line, the word's column, and the columns that hold no values."""

    line: int = 0
    word: int = 0
    ignored: tuple[int, ...] = ()


def _header(lines: list[str], delimiter: str) -> _Header:
    for number, line in enumerate(lines[:20], 1):
        headings = [heading.rstrip("0123456789") for heading in headings_of(line, delimiter)]
        word = next((column for column, x in enumerate(headings) if x in WORD_HEADINGS), None)
        if word is not None and VALUE_HEADINGS.intersection(headings):
            others = (column for column, x in enumerate(headings) if x not in VALUE_HEADINGS)
            return _Header(number, word, tuple(x for x in others if headings[x] or x < word))
    return _Header()


def _cells(line: str, delimiter: str, header: _Header) -> list[str]:
    """A row's word, and then its values."""
    cells = dict(enumerate(split_cells(line, delimiter)))
    return [cells.pop(header.word, ""), *(x for at, x in cells.items() if at not in header.ignored)]


def _entry(line: str, delimiter: str, header: _Header) -> UserWord | None:
    if delimiter != "\t" and line.count('"') % 2:
        raise FormatError("a quotation mark is not closed. Keep each entry on one line.")
    if header.line or delimiter != "\t" or "\t" in line.lstrip():
        cells = _cells(line, delimiter, header)
        if header.line and any(cells) and not cells[0]:
            raise FormatError("the word is missing. Fill in the cell, or delete the row.")
        cells = [cell for cell in cells if cell]
        return _from_cells(cells[0], " ".join(cells[1:]).split()) if cells else None
    fields = re.findall(r"[\S\xa0]+", line.strip())
    if not fields:
        return None
    if CSV_ROW.fullmatch(line.strip()):
        raise FormatError(
            f"{excerpt(line)} looks like a row of a CSV file. End the file's name in .csv, or, if "
            "this is all one word, put a tab after it."
        )
    values = fields[_word_length(fields) :]
    word = " ".join(fields[: len(fields) - len(values)])
    if _is_ambiguous(word, values):
        whole = " ".join(fields)
        raise FormatError(
            f"{excerpt(whole)} may be one word, or {excerpt(word)} with a frequency or a tag. "
            "Put a tab where the word ends, even if nothing follows it."
        )
    return _from_cells(word, values)


def _word_length(fields: list[str]) -> int:
    """How many fields are left when what could be a tag and a frequency are taken off the end."""
    length = len(fields)
    if length > 1 and TAG.fullmatch(fields[length - 1]):
        length -= 1
    if length > 1 and NUMBER.fullmatch(fields[length - 1]):
        length -= 1
    return length


def _is_ambiguous(word: str, values: list[str]) -> bool:
    """Whether the `values` could as well be the rest of the word, as in `Windows 11`."""
    if not values:
        return False
    tag = values[-1] if TAG.fullmatch(values[-1]) else None
    if tag in FAMILIAR_TAGS or (len(values) == 2 and values[1].islower() and len(values[1]) <= 2):
        return False
    if max(word) >= FIRST_CJK:  # `苹果 iPhone` and `华为 Mate` are names
        return len(values) == 1 and tag is not None and not _is_in_one_case(tag)
    return True


def _is_in_one_case(tag: str) -> bool:
    return tag.islower() or tag.isupper() or tag[1:] == "g"  # People's Daily has Ng and Vg


def _from_cells(word: str, values: list[str]) -> UserWord:
    numbers = [value for value in values if NUMBER.fullmatch(value)]
    tags = [value for value in values if value not in numbers]
    if len(numbers) > 1 or len(tags) > 1:
        raise FormatError(f"{excerpt(word)} has too many values. Write: word [frequency] [tag].")
    if numbers and not FREQUENCY.fullmatch(numbers[0]):
        raise FormatError(
            f"{excerpt(numbers[0])} is not a frequency. Write a whole number in plain digits, or "
            "put a tab after it if it is part of the word."
        )
    frequency = int(numbers[0].partition(".")[0]) if numbers else None
    return word.replace(NO_BREAK_SPACE, " "), frequency, tags[0] if tags else None
