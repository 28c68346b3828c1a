"""The names of columns and fields: those that people give them, and those that we add."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from itertools import islice

from hmm_tagger.formats.files import excerpt

WORD_HEADINGS = ("word", "words", "token", "tokens", "form", "词", "词语", "单词", "詞")
TAG_HEADINGS = (
    "tag", "tags", "pos", "postag", "postags", "partofspeech", "upos", "xpos", "label",
    "词性", "詞性", "标签",
)  # fmt: skip
SENTENCE_HEADINGS = (
    "sentence", "sentenceid", "sentenceno", "sentencenumber", "sentid", "sent", "句子", "句号",
)  # fmt: skip
TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|合计|总计|小计|合計|總計)\W*", re.IGNORECASE)
CLASH_PREFIX = "hmm_"


def heading(cell: str) -> str:
    """Return a column's name in lower case, without spaces or signs."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell)).lower()


def column_named(name: str | int, header: Sequence[str]) -> int | None:
    """Return a column's index, by its exact name, by its heading, or by its number from 1."""
    if name in header:
        return header.index(str(name))
    name = str(name)
    if name.isdecimal():
        return int(name) - 1 if 1 <= int(name) <= len(header) else None
    return first_column([heading(name)], header) if heading(name) else None


def first_column(names: Iterable[str], header: Sequence[str]) -> int | None:
    """Return the index of the first of these headings that `header` has."""
    headings = list(map(heading, header))
    return next((headings.index(name) for name in names if name in headings), None)


def listed(header: Iterable[str]) -> str:
    """List columns by number and name, for a message."""
    return ", ".join(f"{n} {excerpt(cell, 20)}" for n, cell in enumerate(islice(header, 20), 1))


def as_keys(header: Sequence[str]) -> list[str]:
    """Return a JSON key for each column: its name, with its number if the name is repeated."""
    keys: list[str] = []
    for number, name in enumerate(header, 1):
        while name in keys:
            name = f"{name}#{number}"
        keys.append(name)
    return keys


def free_name(name: str, taken: Container[str]) -> str:
    """Return a name for a new column or field that overwrites none of the user's."""
    latest = latest_name(name, taken)
    return CLASH_PREFIX + latest if latest in taken else name


def latest_name(name: str, present: Container[str]) -> str:
    """Return the name that `free_name` gave last."""
    while CLASH_PREFIX + name in present:
        name = CLASH_PREFIX + name
    return name
