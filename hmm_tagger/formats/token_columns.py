"""Which columns of a table of tokens hold the words, the tags and the sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hmm_tagger.formats import tables
from hmm_tagger.formats.reading import Reading
from hmm_tagger.formats.tables import TAG_HEADINGS, WORD_HEADINGS, Row
from hmm_tagger.formats.word_lines import split_words

SENTENCE_HEADINGS = (
    "sentence", "sentenceid", "sentenceno", "sentencenumber", "sentid", "sent", "句子", "句号",
)  # fmt: skip
OWN_HEADINGS = {"sentence", "word", "tag", "start", "end"}  # among those that the writer gives
MAX_USUAL_WORD = 30  # characters
POSSIBLE_TAG = re.compile(r"(?![\d.,]*\d$)[!-~]{1,24}")
CHUNK_LABEL = re.compile(r"O|[BIESLU]-.+")


class Layout(NamedTuple):
    """Columns count from 0, and `header_line` is 0 if there is no header.

    `tags` has each column that may be the one with the tags, and `sample` is the first token's row.
    """

    delimiter: str
    header_line: int
    names: list[str]
    word: int
    tags: list[int]
    sentence: int | None
    sample: list[str]


def find_layout(head: Sequence[str], reading: Reading) -> Layout | None:
    """The layout of a file that starts with the lines `head`, if it is a table of tokens."""
    tables_read = [(x, tables.first_rows(head, x)) for x in tables.DELIMITERS]
    tables_read.append((" ", list(spaced_rows(head))))
    layouts = (find(*table, reading) for find in (_headed, _bare) for table in tables_read)
    return next(filter(None, layouts), None)


def spaced_rows(lines: Iterable[str]) -> Iterator[Row]:
    """Columns with spaces between have no quoting."""
    return enumerate(map(split_words, lines), 1)


def _headed(delimiter: str, rows: list[Row], reading: Reading) -> Layout | None:
    for place in tables.possible_headers(rows):
        line, names = rows[place]
        headings = list(map(tables.heading, names))
        word, sentence = _column(headings, WORD_HEADINGS), _column(headings, SENTENCE_HEADINGS)
        tags = [column for column, heading in enumerate(headings) if heading in TAG_HEADINGS]
        if reading.tag_column:
            tags = _named(reading.tag_column, names)
        elif reading.tagset in headings or OWN_HEADINGS.issubset(headings):
            tags = [headings.index(reading.tagset if reading.tagset in headings else "tag")]
        if word is None or not (tags or sentence is not None or reading.tag_column):
            continue
        below = [cells for _, cells in rows[place + 1 :] if any(cells)]
        if delimiter == " " and not _has_width(below, len(names)):
            continue  # a sentence that happens to hold these words
        if _are_words([cells[word] for cells in below if len(cells) > word]):
            sample = [*below[0], *[""] * (len(names) - len(below[0]))] if below else names
            return Layout(
                delimiter, line, tables.distinct_names(names), word, tags, sentence, sample
            )
    return None


def _bare(delimiter: str, numbered_rows: list[Row], reading: Reading) -> Layout | None:
    """Without a header, the word comes first or after its number."""
    rows = [cells for _, cells in numbered_rows if any(cells) and cells[0] != "-DOCSTART-"]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    if width < 2 or not _has_width(rows, width):
        return None
    rows = [cells for cells in rows if len(cells) == width]
    if any(tables.heading(cell) in TAG_HEADINGS for cell in rows[0][1:]) and not reading.tag_column:
        return None  # a header, but with no column of words
    columns = [list(column) for column in zip(*rows, strict=True)]
    word = int(width > 2 and all(map(str.isdecimal, columns[0])))
    names = [str(number + 1) for number in range(width)]
    tags = [x for x in range(word + 1, width) if _are_tags(columns[x], strictly=delimiter == " ")]
    if reading.tag_column:
        tags = _named(reading.tag_column, names)
    elif not tags or (delimiter == " " and (len(rows) < 2 or tags[0] > word + 2)):
        return None
    elif _are_lemmas(columns[word + 1], columns[word]):
        tags = list(range(word + 1, width)) if width > word + 2 else tags
    elif tags[0] == word + 1:  # as in CoNLL-2000 and TreeTagger's output, the tag comes next
        tags[1:] = [
            x
            for x in tags[1:]
            if not (_are_lemmas(columns[x], columns[word]) or _mostly(CHUNK_LABEL, columns[x]))
        ]
    return (
        Layout(delimiter, 0, names, word, tags, None, rows[0])
        if _are_words(columns[word])
        else None
    )


def _named(name: str | int, names: Sequence[str]) -> list[int]:
    column = tables.column_named(name, names)
    return [] if column is None else [column]


def _are_tags(cells: list[str], *, strictly: bool) -> bool:
    """Spaces also part the words of a sentence, so there a tag must be short or in capitals."""
    if strictly:
        cells = [cell if len(cell) <= 2 or cell == cell.upper() else "" for cell in cells]
    return _mostly(POSSIBLE_TAG, cells) and set(cells) != {"_"}


def _are_lemmas(cells: list[str], words: list[str]) -> bool:
    pairs = [pair for pair in zip(cells, words, strict=True) if pair[1].isalpha()]
    return 2 * sum(cell[:2].lower() == word[:2].lower() for cell, word in pairs) > len(pairs)


def _are_words(cells: list[str]) -> bool:
    """A table with a whole text in each row is not a table of tokens."""
    texts = sum(cell.count(" ") > 2 or len(cell) > MAX_USUAL_WORD for cell in cells)
    return 2 * texts <= len(cells)


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return sum(1 for cell in cells if pattern.fullmatch(cell)) >= 0.8 * len(cells)


def _has_width(rows: list[list[str]], width: int) -> bool:
    return sum(len(cells) == width for cells in rows) >= 0.6 * len(rows)


def _column(headings: list[str], names: Sequence[str]) -> int | None:
    return next((headings.index(name) for name in names if name in headings), None)
