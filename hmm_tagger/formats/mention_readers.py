"""Reading mentions that a table or JSON lists, as sentences with labels such as B-PER."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, NoReturn

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import as_keys, latest_name
from hmm_tagger.formats.json_values import first_value, values
from hmm_tagger.formats.mentions import ON_ONE_LINE, Names
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tables import Table, find_table

COLUMNS = ("mention", "type", "start", "end", "line")  # those that are read back
WHOLE_NUMBER = re.compile(r"\s*(\d{1,12})(?:\.0+)?\s*")


class Listed(NamedTuple):
    """A mention as a file gives it, on a `line`. Its offsets, or else its text, may be None."""

    line: int
    text: Any
    type: Any
    start: Any
    end: Any


class Document(NamedTuple):
    """One of its `fields` holds the text."""

    line: int
    fields: dict[str, Any]
    mentions: list[Listed]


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


def has_lists(stream: Stream, names: Names) -> bool:
    return _listed_in(first_value(stream), names) is not None


def _listed_in(value: Any, names: Names) -> list[dict[str, Any]] | None:
    found = value.get(latest_name(names.field, value)) if isinstance(value, dict) else None
    return found if isinstance(found, list) and set(map(type, found)) <= {dict} else None


def _objects(stream: Stream, names: Names) -> Iterator[Document]:
    for number, value in values(stream):
        if (found := _listed_in(value, names)) is None:
            problem = f"found no list of objects called {names.field!r}. Give [] if there are none."
            raise malformed(stream.name, number, problem)
        listed = [_listed(number, *map(x.get, Listed._fields[1:])) for x in found]
        yield Document(number, value, listed)


def _table(stream: Stream) -> Table:
    return find_table(stream, lambda table: set(COLUMNS).issubset(_keys(table)))


def _keys(table: Table) -> list[str]:
    return as_keys([name.strip().lower() for name in table.header])


def _rows(table: Table) -> Iterable[Document]:
    """Rows belong together by their place in the input, so they may have been sorted."""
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
        text, kind, start, end, place = map(row.pop, ours)
        document = documents.setdefault((row.get(file), place), Document(line, {}, []))
        document.fields.update({key: x for key, x in row.items() if not document.fields.get(key)})
        if text.strip():
            document.mentions.append(_listed(line, text, kind, start, end))
    return documents.values()


def _listed(line: int, text: Any, kind: Any, start: Any, end: Any) -> Listed:
    return Listed(line, text, kind, _offset(start), _offset(end))


def _offset(value: Any) -> Any:
    """A number, if it is a whole one. pandas writes 7.0 in a column that has empty cells."""
    found = WHOLE_NUMBER.fullmatch(str(value))
    return int(found[1]) if found else value or None


def _placed(documents: Iterable[Document], file: str) -> Iterator[Passage]:
    """The text is in the field that most of the mentions fit."""
    listed = list(documents)
    votes = Counter(
        name
        for document in listed
        for name, field in document.fields.items()
        for mention in document.mentions[:1]
        if isinstance(field, str) and mention.text and _fits(mention, field)
    )
    name = max(["text", *votes], key=votes.__getitem__)
    for line, fields, mentions in listed:
        if name not in fields or not isinstance(text := fields[name] or "", str):
            raise malformed(file, line, f"found no text called {name!r}. Give it that name.")
        yield _passage(text, mentions, file)._replace(line=line)


def _passage(text: str, mentions: list[Listed], file: str) -> Passage:
    """Its words are the mentions, and the stretches between them."""
    pieces, position = [], 0
    for mention in sorted((_checked(x, text, file) for x in mentions), key=lambda x: x.start):
        if mention.start < position:
            raise malformed(file, mention.line, "two mentions overlap. Delete one of them.")
        pieces.append((text[position : mention.start].strip(), "O"))
        pieces.append((text[mention.start : mention.end].strip(), f"B-{mention.type.strip()}"))
        position = mention.end
    pieces = [piece for piece in [*pieces, (text[position:].strip(), "O")] if piece[0]]
    return Passage(text, [words for words, _ in pieces], [label for _, label in pieces])


def _checked(mention: Listed, text: str, file: str) -> Listed:
    """One that has no offsets is where its text first stands."""
    if mention.start is None and mention.end is None and isinstance(mention.text, str):
        start = text.find(mention.text)
        mention = mention._replace(start=start, end=start + len(mention.text))
    if not (isinstance(mention.type, str) and mention.type.strip()):
        problem = "has no type. Give it one, or delete it."
    elif not _fits(mention, text):
        problem = "is not at its start and end in the text. Mend it or them, or leave both empty."
    else:
        return mention
    raise malformed(file, mention.line, f"{excerpt(str(mention.text or 'a mention'))} {problem}")


def _fits(mention: Listed, text: str) -> bool:
    _, own, _, start, end = mention
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        return False
    return own is None or str(own).translate(ON_ONE_LINE) == text[start:end].translate(ON_ONE_LINE)
