"""Reads the mentions that a table or JSON lists, as sentences with labels such as B-PER."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NoReturn
from unicodedata import east_asian_width

from msgspec import Raw

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.annotations import EXAMPLE, Document, Listed, document_of, unwrapped
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import as_keys, latest_name
from hmm_tagger.formats.json_values import values
from hmm_tagger.formats.mentions import ON_ONE_LINE, Names
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tables import Table, find_table

COLUMNS = ("mention", "type", "start", "end", "line")  # These are read back.
WHOLE_NUMBER = re.compile(r"\s*(\d{1,12})(?:\.0+)?\s*")


def recognises(stream: Stream) -> bool:
    """Whether it is a table with a row for each mention."""
    return bool(_table(stream).header)


def refuse(stream: Stream, reading: Reading) -> NoReturn:
    raise FormatError(
        f"{stream.name} lists mentions, and has no words or tags. Use it with "
        f"{option('spans', 'entities')} or {option('spans', 'noun_phrases')}."
    )


def read_table(stream: Stream) -> Iterator[Passage]:
    return _placed(_rows(_table(stream)), stream.name)


def read_objects(stream: Stream, names: Names) -> Iterator[Passage]:
    return _placed(_objects(stream, names), stream.name)


def _objects(stream: Stream, names: Names) -> Iterator[Document]:
    for number, value in ((n, x) for n, line in values(stream) for x in unwrapped(line)):
        if (document := document_of(value, names.field, number)) is None:
            example = EXAMPLE.replace("entities", names.field)
            problem = f"found no list of mentions. Write {example}, with [] if there are none."
            raise malformed(stream.name, number, problem)
        if document.counts:
            yield document


def _table(stream: Stream) -> Table:
    return find_table(stream, lambda table: set(COLUMNS).issubset(_keys(table)))


def _keys(table: Table) -> list[str]:
    return as_keys([name.strip().lower() for name in table.header])


def _rows(table: Table) -> Iterable[Document]:
    """Rows belong together by their line of the input, so they may have been sorted."""
    keys = _keys(table)
    ours, file = [latest_name(name, keys) for name in COLUMNS], latest_name("file", keys)
    # The input's own cells stand before ours. A text that we wrote stands after, and is escaped.
    escaped = keys[keys.index(ours[0]) :]
    documents: dict[tuple[str | None, str], Document] = {}
    for line, cells in table.rows():
        if line <= table.header_line or not "".join(cells).strip():
            continue
        row = dict(zip(keys, table.fitted((line, cells), len(keys)), strict=False))
        row |= {key: table.unescaped(row[key]) for key in escaped}
        text, kind, start, end, source = map(row.pop, ours)
        # Its own cells were escaped too, unless they came from CSV. The offsets show which it is.
        mention = Listed(line, text, kind, _offset(start), _offset(end))
        for key in row.keys() - escaped:
            row[key] = row[key] if _fits(mention, row[key]) else table.unescaped(row[key])
        document = documents.setdefault((row.get(file), source), Document(line, {}, []))
        document.fields.update({key: x for key, x in row.items() if not document.fields.get(key)})
        if text.strip():
            document.mentions.append(Listed(line, text, kind, start, end))
    return documents.values()


def _offset(value: Any) -> Any:
    """Return a number, if it is a whole one. pandas writes 7.0 in a column with empty cells."""
    found = WHOLE_NUMBER.fullmatch(bytes(value).decode() if type(value) is Raw else str(value))
    return int(found[1]) if found else value or None


def _placed(documents: Iterable[Document], file: str) -> Iterator[Passage]:
    """Yield each document's passage. The text is in the field that most of the mentions fit."""
    listed = [
        x._replace(mentions=[y._replace(start=_offset(y[3]), end=_offset(y[4])) for y in x[2]])
        for x in documents
    ]
    votes = Counter(
        name
        for document in listed
        for name, field in document.fields.items()
        for mention in document.mentions[:1]
        if isinstance(field, str) and mention.text and _fits(mention, field)
    )
    # doccano once called the text "data", and Label Studio lets a user choose its name.
    names = {name for document in listed for name in document.fields}
    usual = [x for x in ("text", "data") if x in names] if len(names) > 1 else list(names)
    name = max([*usual[:1], *votes], key=votes.__getitem__, default="text")
    for document in listed:
        fields, line = document.fields, document.line
        if name not in fields or not isinstance(text := fields[name] or "", str):
            raise malformed(file, line, f"found no text called {name!r}. Give it that name.")
        mentions = _with_offsets(_in_characters(document, text), text)
        yield _passage(text, mentions, file)._replace(line=line)


def _in_characters(document: Document, text: str) -> list[Listed]:
    """Return its mentions. Tools in a browser may have counted each emoji as two characters.

    Of the two ways to read the offsets, the one that gives more whole words is taken.
    """
    if text.isascii() or ord(max(text)) <= 0xFFFF:
        return document.mentions
    units = accumulate((1 + (ord(character) > 0xFFFF) for character in text), initial=0)
    offsets = {unit: offset for offset, unit in enumerate(units)}

    def converted(offset: Any) -> Any:
        return offsets.get(offset, -1) if type(offset) is int else offset

    other = [x._replace(start=converted(x.start), end=converted(x.end)) for x in document.mentions]
    readings = [other, document.mentions] if document.is_doccano else [document.mentions, other]
    return max(readings, key=lambda mentions: sum(_fit_of(x, text) for x in mentions))


def _fit_of(mention: Listed, text: str) -> int:
    return _fits(mention, text) and 1 + _is_whole(text, mention.start, mention.end)


def _with_offsets(mentions: list[Listed], text: str) -> list[Listed]:
    """Put each mention that has no offsets where its text first stands whole and unmarked."""
    unplaced = [x for x in mentions if x.start is x.end is None and isinstance(x.text, str)]
    placed = [x for x in mentions if not (x.start is x.end is None and isinstance(x.text, str))]
    taken = bytearray(len(text))
    for mention in placed if unplaced else ():
        if _fits(mention, text):
            taken[mention.start : mention.end] = b"1" * (mention.end - mention.start)
    for mention in sorted(unplaced, key=lambda x: -len(x.text)):
        found = (x.span() for x in re.finditer(re.escape(mention.text.strip()), text))
        spans = [span for span in found if _is_whole(text, *span)]
        start, end = min(spans, key=lambda x: any(taken[x[0] : x[1]]), default=(0, 0))
        taken[start:end] = b"1" * (end - start)
        placed.append(mention._replace(text=mention.text.strip(), start=start, end=end))
    return placed


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether a span has no space at either end, and cuts no word of a script that has spaces."""
    borders = [text[max(offset - 1, 0) : offset + 1] for offset in (start, end)]
    return text[start:end] == text[start:end].strip() and not any(
        len(pair) == 2 and pair.isalnum() and "W" not in map(east_asian_width, pair)
        for pair in borders
    )


def _passage(text: str, mentions: list[Listed], file: str) -> Passage:
    """Return a passage whose words are the mentions, and the pieces of text between them."""
    pieces, position = [], 0
    unique = {(x.start, x.end, x.type): x for x in (_checked(x, text, file) for x in mentions)}
    for (start, end, kind), mention in sorted(unique.items()):
        if start < position:
            problem = f"{excerpt(text[start:end])} and another mention overlap. Delete one of them."
            raise malformed(file, mention.line, problem)
        pieces.append((text[position:start].strip(), "O"))
        pieces.append((text[start:end].strip(), f"B-{kind.strip()}"))
        position = end
    pieces = [piece for piece in [*pieces, (text[position:].strip(), "O")] if piece[0]]
    return Passage(text, [words for words, _ in pieces], [label for _, label in pieces])


def _checked(mention: Listed, text: str, file: str) -> Listed:
    if type(mention.type) is int:
        problem = "has a number for its type. Export the labels by their names."
    elif not (isinstance(mention.type, str) and mention.type.strip()):
        problem = "has no type. Give it one, or delete it."
    elif not _fits(mention, text):
        problem = (
            "is not at its start and end in the text. Mend it or them, or leave both empty if it "
            "is whole words."
        )
    else:
        return mention
    raise malformed(file, mention.line, f"{excerpt(str(mention.text or 'a mention'))} {problem}")


def _fits(mention: Listed, text: str) -> bool:
    _, own, _, start, end = mention
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        return False
    return own is None or str(own).translate(ON_ONE_LINE) == text[start:end].translate(ON_ONE_LINE)
