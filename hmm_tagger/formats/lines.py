"""Reads plain lines: prose, or sentences as `word word`, `word/TAG` or `word_TAG`.

In a sentence, a space inside a word is written as a no-break space.
"""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import groupby, pairwise

from hmm_tagger.base.pieces import words_end
from hmm_tagger.document import NO_BREAK_SPACE, Passage
from hmm_tagger.formats.files import excerpt, malformed, numbered
from hmm_tagger.formats.reading import Batches, Reading, Stream, in_pieces, to_blank_lines
from hmm_tagger.formats.records import Piece

LONGEST_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end
CJK_PAIR = re.compile("[\u2e80-\u9fff\uff00-\uffef]{2}")
SEPARATORS = "/_"
SPACED_WORD = re.compile(r"\S+(?:\xa0+\S+)*")
POSSIBLE_TAG = re.compile(r"(?!\d+$)[!-~]{1,24}|[^\W\d_]{1,4}")
UNIT_OF_MEASURE = re.compile(r"(?:[!-~]+|[\d.,]+\S{1,2})[/_]\w")  # km/h, OS/X, 5元/t
ENOUGH_TAGGED_WORDS = 3
# People's Daily starts a line with its id, and brackets compounds: [中央/n 电台/n]nt
LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}/m$")
COMPOUND_STARTS = re.compile(r"(?:\[(?!/))+")
COMPOUND_END = re.compile(r"(?!.{101})(.+/\w+)\]/?[A-Za-z]\w*")  # short, as matching is quadratic


def read_prose(stream: Stream, reading: Reading) -> Batches:
    if not reading.paragraphs:
        for lines in numbered(stream.blocks()):
            yield [Passage(line, line=number) for number, line in lines]
        return
    for lines in numbered(to_blank_lines(stream.blocks(), LONGEST_PARAGRAPH)):
        runs = groupby(lines, lambda line: bool(line[1].strip()))
        paragraphs = (list(run) for is_text, run in runs if is_text)
        yield [Passage("\n".join(line for _, line in x), line=x[0][0]) for x in paragraphs]


def unwrapped(text: str) -> str:
    """Put `text` on one line. A line break becomes a space, except inside Chinese or Japanese."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    rest = [x if CJK_PAIR.match(before[-1] + x[0]) else " " + x for before, x in pairwise(lines)]
    return "".join(lines[:1] + rest)


def split_words(line: str) -> list[str]:
    """Return the words of a tokenized line."""
    if NO_BREAK_SPACE not in line:
        return line.split()
    return [word.replace(NO_BREAK_SPACE, " ") for word in SPACED_WORD.findall(line)]


def tag_separator(lines: Sequence[str]) -> str | None:
    """Return what stands between each word and its tag, if most tokens seem to have one."""
    tokens = [token for line in lines for token in split_words(_opening(line))]
    for separator in SEPARATORS:
        parts = (token.rpartition(separator) for token in tokens)
        tagged = sum(1 for word, _, tag in parts if word and POSSIBLE_TAG.fullmatch(tag))
        if 2 * tagged > len(tokens):
            return separator
    return None


def ends_in_own_tags(stream: Stream, tags: Collection[str]) -> bool:
    """Tell whether every token ends in one of `tags`, for as many lines as it takes to be sure."""
    separator = tag_separator([stream.first_line()])
    if separator is None:
        return False
    evidence = 0
    for line in stream.peek():
        tokens = _without_markup(_opening(line))
        if not all(_split_known(tokens, separator, tags)[1]):
            return False
        evidence += sum(not UNIT_OF_MEASURE.fullmatch(token) for token in tokens)
        if evidence >= ENOUGH_TAGGED_WORDS:
            break
    return evidence > 0


def read_tokenized(stream: Stream, reading: Reading) -> Batches:
    def split(line: Passage) -> Passage:
        # A corpus's spaces are its answers, not part of its text.
        text, words = None if reading.is_corpus else line.text, split_words(line.text or "")
        return Passage(text, words, line=line.line, source=line.source)

    return read_tagged(stream, reading) if reading.keep_tags else _each_line(stream, split)


def read_tagged(stream: Stream, reading: Reading) -> Batches:
    """Unless the input is known to be tagged throughout, only the model's own tags are tags."""
    separator = tag_separator(stream.head() if reading.is_corpus else [stream.first_line()]) or "/"
    is_strict = reading.is_corpus or (reading.format == "tagged" and not reading.keep_tags)
    offset = 0  # the text of a tagged line is its words, with a space after each

    def split(line: Passage) -> Passage:
        nonlocal offset
        if is_strict:
            words, tags = split_tagged(line.text or "", separator, stream.name, line.line)
        else:
            words, tags = _split_known(_without_markup(line.text or ""), separator, reading.tags)
        if piece := line.source:
            piece = Piece(offset, piece.is_last)
            offset = 0 if piece.is_last else offset + sum(map(len, words)) + len(words)
        return Passage(None if words else "", words, tags, line=line.line, source=piece)

    return _each_line(stream, split)


def split_tagged(line: str, separator: str, name: str, number: int) -> tuple[list[str], list[str]]:
    """Split line `number` of the file `name` into words and tags, at each last separator."""
    parts = [token.rpartition(separator) for token in _without_markup(line)]
    words, tags = [part[0] for part in parts], [part[2] for part in parts]
    if not (all(words) and all(tags)):
        token = next("".join(part) for part in parts if not all(part))
        raise malformed(
            name,
            number,
            f"{excerpt(token)} is not word{separator}TAG. Give every word a tag, and write a space "
            "inside a word as a no-break space.",
        )
    return words, tags


def _each_line(stream: Stream, split: Callable[[Passage], Passage]) -> Batches:
    """Split each line into words. A very long line is first cut into pieces."""
    batches = read_prose(stream, Reading())
    return (map(split, lines) for batch in batches for lines in in_pieces(batch, words_end))


def _opening(line: str) -> str:
    """Return enough of a line to tell its format by."""
    return line[: words_end(line, 0)]


def _split_known(
    tokens: list[str], separator: str, known: Collection[str]
) -> tuple[list[str], list[str]]:
    """Return the words and their tags. A token that ends in no known tag is all word."""
    words, tags = [], []
    for token in tokens:
        word, _, tag = token.rpartition(separator)
        is_tagged = word and (tag in known or all(part in known for part in tag.split("+")))
        words.append(word if is_tagged else token)
        tags.append(tag if is_tagged else "")
    return words, tags


def _without_markup(line: str) -> list[str]:
    tokens = split_words(line)
    if tokens and LINE_ID.match(tokens[0]):
        del tokens[0]
    if "]" in line:
        _open_compounds(tokens)
    return tokens


def _open_compounds(tokens: list[str]) -> None:
    """Remove the brackets and the tag of each compound, keeping the words inside it."""
    starts: list[int] = []
    for at, token in enumerate(tokens):
        if opening := COMPOUND_STARTS.match(token):
            starts += [at] * opening.end()
        while starts and (end := COMPOUND_END.fullmatch(tokens[at])):
            tokens[at], start = end[1], starts.pop()
            tokens[start] = tokens[start][1:]
