"""A sentence on each line, as `word word` or `word/TAG word/TAG`.

A space inside a word is written as a no-break space.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from hmm_tagger.formats.records import Lines, Record, TaggedSentence, excerpt, malformed

NO_BREAK_SPACE = "\xa0"
WHITESPACE = re.compile(r"\s")
SPACED_WORD = re.compile(r"\S+(?:\xa0+\S+)*")
# People's Daily starts a line with its id, and brackets compounds: [中央/n 电台/n]nt
LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}")
COMPOUND_END = re.compile(r"(.+/\w+)\]/?[A-Za-z]\w*")
MAX_COMPOUND_END = 100  # characters; matching is quadratic


def split_words(line: str) -> list[str]:
    """The words of a tokenized line."""
    if NO_BREAK_SPACE not in line:
        return line.split()
    return [word.replace(NO_BREAK_SPACE, " ") for word in SPACED_WORD.findall(line)]


def join_words(words: Iterable[str], tags: Iterable[str] | None = None) -> str:
    """A line, without its end, that reads back as `words` and `tags`."""
    items = list(words) if tags is None else list(map("/".join, zip(words, tags, strict=True)))
    if WHITESPACE.search("".join(items)):
        items = [WHITESPACE.sub(NO_BREAK_SPACE, item) for item in items]
    return " ".join(items)


def read_tokenized(lines: Lines) -> Iterator[Record]:
    """The sentences in lines of words."""
    for number, line in lines:
        if words := split_words(line):
            yield Record(words, number)


def read_tagged(lines: Lines, name: str, separator: str = "/") -> Iterator[Record]:
    """The sentences in lines of word/TAG. The tag follows the last slash."""
    for number, line in lines:
        if sentence := split_tagged(line, name, number, separator):
            yield Record(sentence, number)


def split_tagged(line: str, name: str, number: int, separator: str = "/") -> TaggedSentence:
    """The words and tags of line `number` of the file `name`."""
    tokens = split_words(line)
    if tokens and LINE_ID.match(tokens[0]):
        del tokens[0]
    if "]" in line:
        _open_compounds(tokens)
    pairs = [token.rpartition(separator)[::2] for token in tokens]
    if not all(chain.from_iterable(pairs)):
        token = next(token for token, pair in zip(tokens, pairs, strict=True) if not all(pair))
        raise malformed(
            name,
            number,
            f"{excerpt(token)} is not word{separator}TAG. Give every word a tag, and write a space "
            "inside a word as a no-break space.",
        )
    return pairs


def _open_compounds(tokens: list[str]) -> None:
    """Remove the brackets and the tag of each compound, keeping the words inside it."""
    starts = []
    for position, token in enumerate(tokens):
        if token.startswith("[") and not token.startswith("[/"):
            starts.append(position)
        while starts and (end := _compound_end(tokens[position])):
            tokens[position] = end[1]
            start = starts.pop()
            tokens[start] = tokens[start][1:]
            if tokens[start].startswith("[") and not tokens[start].startswith("[/"):
                starts.append(start)


def _compound_end(token: str) -> re.Match[str] | None:
    return COMPOUND_END.fullmatch(token) if len(token) <= MAX_COMPOUND_END else None
