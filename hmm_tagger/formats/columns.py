"""A token on each line: CoNLL-2000, or a spreadsheet saved as CSV or TSV."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from hmm_tagger.errors import FormatError
from hmm_tagger.formats.records import HEAD_LINES, Lines, Record, excerpt, head_of, malformed
from hmm_tagger.formats.word_lines import split_words

DELIMITERS = ("\t", ",", ";", "|", " ")
WORD_HEADINGS = ("word", "words", "token", "tokens", "form", "text", "词", "词语", "单词", "詞")
TAG_HEADINGS = ("tag", "tags", "pos", "postag", "partofspeech", "label", "词性", "詞性", "标签")
SENTENCE_HEADINGS = (
    "sentence", "sentenceid", "sentenceno", "sentencenumber", "sentid", "sent", "句子", "句号",
)  # fmt: skip
MAX_TITLE_LINES = 20
MAX_USUAL_WORD = 30  # characters
TAG = re.compile(r"[!-~]{1,24}")
QUOTED = re.compile(r'"((?:[^"]|"")+)"')
# A spreadsheet would run these as formulas, so they are written after an apostrophe.
FORMULA = re.compile(r"'*(?:=|[-+@].)")


class Layout(NamedTuple):
    """Where a table keeps what. Columns count from 0; `header` is a line number, 0 if none."""

    delimiter: str
    word: int
    tag: int | None
    sentence: int | None = None
    header: int = 0
    width: int = 0
    gaps: bool = False


def find_layout(head: Sequence[str], tagset: str = "upos") -> Layout | None:
    """The layout of a file that starts with the lines `head`, or None if it is not a table."""
    return _headed_layout(head, tagset) or _bare_layout(head)


def read(lines: Iterator[str], name: str, tagset: str, *, gaps: bool = False) -> Iterator[Record]:
    """The sentences of a table. With `gaps`, a tag may be left empty."""
    head = list(islice(lines, HEAD_LINES))
    if not any(line.strip() for line in head):
        return iter(())
    layout = find_layout(head_of(head), tagset)
    if layout is None:
        raise FormatError(
            f"{name}: cannot tell which columns hold the words and the tags. Put one token on each "
            "row under a header such as sentence,word,tag, or name another --input-format."
        )
    return _sentences(enumerate(chain(head, lines), 1), name, layout._replace(gaps=gaps))


def _sentences(lines: Lines, name: str, layout: Layout) -> Iterator[Record]:
    """The sentence column parts sentences, or failing that an empty row."""
    sentence: list[Any] = []
    start, current = 0, ""
    for number, line in lines:
        if number <= layout.header:
            continue
        cells = split_cells(line, layout.delimiter)
        is_token = any(cells) and cells[0] != "-DOCSTART-"
        if layout.sentence is None:
            ends = not is_token
        else:
            # It may stand on the first row only.
            label = unicodedata.normalize("NFKC", _cell(cells, layout.sentence)) or current
            ends, current = label != current, label
        if ends and sentence:
            yield Record(sentence, start)
            sentence = []
        if is_token:
            start = start if sentence else number
            sentence.append(_token(cells, layout, name, number))
    if sentence:
        yield Record(sentence, start)


def split_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a row, stripped and unquoted."""
    if delimiter == " ":
        return split_words(line)
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    if delimiter == "\t":  # spreadsheets quote a cell that holds a quotation mark; corpora do not
        cells = [cell.strip() for cell in line.split("\t")]
        return [x[1:-1].replace('""', '"').strip() if QUOTED.fullmatch(x) else x for x in cells]
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def headings_of(line: str, delimiter: str) -> list[str]:
    """The cells of a header, in lower case and without spaces or signs."""
    return [re.sub(r"[\W_]", "", cell).lower() for cell in split_cells(line, delimiter)]


def text_cell(text: str, delimiter: str = "\t") -> str:
    """`text` as a cell that a spreadsheet will not run, and that `read` restores."""
    cell = " ".join(text.split())
    if FORMULA.match(cell):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if '"' in cell or delimiter in cell else cell


def _token(cells: list[str], layout: Layout, name: str, number: int) -> str | tuple[str, str]:
    word = _word(cells, layout.word, layout)
    tag = None if layout.tag is None else _word(cells, layout.tag, layout)
    if not word or (tag == "" and not layout.gaps):
        problem = f"{excerpt(word)} has no tag" if word else "the word is missing"
        raise malformed(name, number, f"{problem}. Fill in the cell, or delete the row.")
    if any(cells[layout.width :]):
        raise malformed(
            name,
            number,
            f"the row has more cells than the {layout.width} of the others. Put a cell that holds "
            f"{layout.delimiter!r} in double quotes, or name another --input-format.",
        )
    return word if tag is None else (word, tag)


def _word(cells: list[str], column: int, layout: Layout) -> str:
    cell = _cell(cells, column)
    return cell[1:] if layout.header and cell.startswith("'") and FORMULA.match(cell) else cell


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _headed_layout(head: Sequence[str], tagset: str) -> Layout | None:
    for number, line in enumerate(head[:MAX_TITLE_LINES], 1):
        for delimiter in DELIMITERS:
            headings = headings_of(line, delimiter)
            word = _column(headings, WORD_HEADINGS)
            tag = _column(headings, (tagset, *TAG_HEADINGS, "upos", "xpos"))
            sentence = _column(headings, SENTENCE_HEADINGS)
            if word is None or (tag is None and sentence is None):
                continue
            # In prose the same words are no header: the rows below must match it.
            widths = _widths(head[number:], delimiter)
            is_table = not widths or widths.most_common(1)[0][0] == len(headings)
            words = [_cell(split_cells(row, delimiter), word) for row in head[number:]]
            if (is_table or delimiter == "\t") and _are_words([x for x in words if x]):
                return Layout(delimiter, word, tag, sentence, number, len(headings))
    return None


def _bare_layout(head: Sequence[str]) -> Layout | None:
    """Without a header, the word comes first, or after its number, and its tag comes next."""
    for delimiter in DELIMITERS:
        widths = _widths(head, delimiter)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        if width < 2 or count < 0.6 * widths.total():
            continue
        rows = [row for x in head if len(row := split_cells(x, delimiter)) == width and any(row)]
        if rows[0][0].lower() in SENTENCE_HEADINGS and rows[0][1].lower() in TAG_HEADINGS:
            continue  # a header, but with no column of words
        word = int(width > 2 and all(row[0].isdecimal() for row in rows))
        tags = [row[word + 1] for row in rows]
        words = [row[word] for row in rows]
        if _are_tags(tags, strictly=delimiter == " ") and _are_words(words):
            return Layout(delimiter, word, word + 1, width=width)
    return None


def _are_tags(cells: list[str], *, strictly: bool) -> bool:
    """Spaces also part the words of a sentence, so there a tag must be short or in capitals."""
    tags = [x for x in cells if TAG.fullmatch(x) and not x.isdecimal()]
    if strictly:
        tags = [x for x in tags if len(x) <= 2 or x == x.upper()]
    return len(tags) >= 0.8 * len(cells)


def _are_words(cells: list[str]) -> bool:
    """A table with a whole text in each row is not a table of tokens."""
    texts = sum(cell.count(" ") > 2 or len(cell) > MAX_USUAL_WORD for cell in cells)
    return 2 * texts <= len(cells)


def _widths(lines: Sequence[str], delimiter: str) -> Counter[int]:
    return Counter(len(cells) for line in lines if any(cells := split_cells(line, delimiter)))


def _column(headings: list[str], names: Sequence[str]) -> int | None:
    return next((headings.index(name) for name in names if name in headings), None)
