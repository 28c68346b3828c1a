"""jieba's files, read by jieba's rules.

`with_words` refuses a line that could mean two things, or takes it for a table's header. A program
written for jieba has already settled what its lines mean, so here each one is an entry.
"""

import math
import os
from collections.abc import Iterator
from typing import Any

from hmm_tagger.errors import FileError, FormatError
from hmm_tagger.formats.entries import line_pattern
from hmm_tagger.formats.files import excerpt, malformed

USER_LINE = line_pattern(frequency="[0-9]+", tag="[a-z]+")


def existing_path(path: Any) -> str:
    absolute = os.path.abspath(path)
    if not os.path.isfile(absolute):
        raise FileError(f"{absolute}: there is no such file. Check the path.")
    return absolute


def lines_of(source: Any) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that are not blank, from a path, an open file or a list."""
    name = getattr(source, "name", "the list")
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        with open(source, "rb") as file:  # callers of jieba catch its FileNotFoundError
            source = file.read().splitlines()
    for number, line in enumerate(source, 1):
        try:
            text = line if isinstance(line, str) else line.decode()
        except UnicodeDecodeError:
            raise FormatError(f"{name}, line {number}: this is not UTF-8. Save it so.") from None
        if text := text.lstrip("\ufeff").strip():
            yield number, text


def user_entries(source: Any) -> Iterator[tuple[str, int | None, str | None]]:
    """Read lines of `word [frequency] [tag]`. A tag is in lower case, and the rest is the word."""
    for _, line in lines_of(source):
        word, frequency, tag = USER_LINE.findall(line)[0]
        yield word, int(frequency) if frequency else None, tag or None


def numbered_words(path: str, meaning: str) -> Iterator[tuple[str, float, str | None]]:
    """Read lines of `word number [tag]`, as in a main dictionary or a table of IDF."""
    for number, line in lines_of(path):
        try:
            word, value, *tags = line.split(" ")
            if not math.isfinite(float(value)):
                raise ValueError
            yield word, float(value), tags[0] if tags else None
        except ValueError:
            problem = f"{excerpt(line)} is not a word and its {meaning}. Put one space between."
            raise malformed(path, number, problem) from None
