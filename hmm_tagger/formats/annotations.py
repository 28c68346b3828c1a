"""Reads texts and their mentions from a table of ours, or from JSON as annotation tools write it.

ours, spaCy    {"text": …, "entities" or "ents": [{"start": 0, "end": 3, "type" or "label": …}]}
spaCy          ["…", {"entities": [[0, 3, "PER"]]}], or an object with such a list
doccano        "label": [[0, 3, "PER"]], or "entities" with "start_offset" and "end_offset"
Prodigy        "spans" as above, and an "answer"
Label Studio   {"data": {…}, "annotations": [{"result": [{"value": {…, "labels": ["PER"]}}]}]},
               or in its JSON-MIN a field that lists those values
CLUENER        "label": {"name": {"Ann": [[0, 2]]}}, where an end is the last character
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from hmm_tagger.formats.files import malformed
from hmm_tagger.formats.headings import as_keys, latest_name
from hmm_tagger.formats.json_values import batches
from hmm_tagger.formats.listed_mentions import Document, Listed
from hmm_tagger.formats.reading import Stream
from hmm_tagger.formats.tables import Table, find_table

COLUMNS = ("mention", "type", "start", "end", "line")  # These are read back.
LIST_NAMES = ("ents", "spans", "label", "labels", "annotations")


def mention_table(stream: Stream) -> Table:
    """Return the stream as a table, which has a header only if each row is a mention."""
    return find_table(stream, lambda table: set(COLUMNS).issubset(_keys(table)))


def in_table(table: Table) -> list[Document]:
    """Return a document for each line of the input that the rows name, however they are sorted."""
    keys = _keys(table)
    ours, file = [latest_name(name, keys) for name in COLUMNS], latest_name("file", keys)
    # The input's own cells stand before ours. A text that we wrote stands after, and is escaped.
    escaped = keys[keys.index(ours[0]) :]
    documents: dict[tuple[str | None, str], Document] = {}
    for line, cells in table.text_rows():
        row = dict(zip(keys, table.fitted((line, cells), len(keys)), strict=False))
        row |= {key: table.unescaped(row[key]) for key in escaped}
        text, kind, start, end, source = map(row.pop, ours)
        mention = Listed(line, text, kind, start, end)
        document = documents.setdefault((row.get(file), source), Document(line, {}, []))
        for key, cell in row.items():
            # Its own cells were escaped too, unless they came from CSV. The offsets show which.
            is_as_given = key in escaped or mention.fits(cell)
            if not document.fields.get(key):
                document.fields[key] = cell if is_as_given else table.unescaped(cell)
        if text.strip():
            document.mentions.append(mention)
    return list(documents.values())


def in_json(stream: Stream, field: str) -> Iterator[Document]:
    """Yield the documents that count. `field` is the name of our own list of mentions."""
    lines = chain.from_iterable(batches(stream))
    for line, value in ((n, x) for n, whole in lines for x in without_list(whole)):
        if (document := document_of(value, field, line)) is None:
            raise malformed(
                stream.name,
                line,
                f'found no list of mentions. Write {{"text": "Ann flew to Rome.", "{field}": '
                '[[0, 3, "PER"], [12, 16, "LOC"]]}, with [] if there are none.',
            )
        if document.counts:
            yield document


def without_list(value: Any) -> list[Any]:
    """Return the items of spaCy's list of pairs if it is all on one line, or else the value."""
    return value if isinstance(value, list) and value and all(map(_is_pair, value)) else [value]


def document_of(value: Any, field: str, line: int) -> Document | None:
    """Return what a JSON value holds, or None if it has none of the layouts."""
    if _is_pair(value):
        value = {**value[1], "text": value[0]}
    if not isinstance(value, dict):
        return None
    if isinstance(value.get("data"), dict):
        return _of_task(value, line)
    if isinstance(value.get("label"), dict):
        return _of_cluener(value, line)
    counts = value.get("answer") not in ("reject", "ignore")
    regions = [name for name, x in value.items() if _are(x, dict) and x and "labels" in x[0]]
    for name in [latest_name(field, value), *regions, *LIST_NAMES]:
        items: Any = value.get(name)
        if _are(items, dict) or (_are(items, list) and {3}.issuperset(map(len, items))):
            is_doccano = name not in regions and (name.startswith("label") or "relations" in value)
            return Document(line, value, _mentions(items, line), counts, is_doccano)
    is_labelled = "_task_hash" in value or "annotation_id" in value or not counts
    is_labelled |= value.get("answer") == "accept"
    return Document(line, value, [], counts) if is_labelled else None


def _mentions(items: list[Any], line: int) -> list[Listed]:
    found = []
    for item in items:
        if isinstance(item, list):
            found.append(Listed(line, None, item[2], item[0], item[1]))
        elif item.get("answer") != "reject":
            start, end = (item.get(x, item.get(f"{x}_offset")) for x in ("start", "end"))
            kinds = item.get("labels")
            if not (kinds and isinstance(kinds, list)):
                kinds = [item.get("type", item.get("label"))]
            found += [Listed(line, item.get("text"), kind, start, end) for kind in kinds]
    return found


def _of_task(task: dict[str, Any], line: int) -> Document | None:
    """Of several people's labels, those marked as the ground truth count, or else the last."""
    attempts: Any = task.get("annotations", task.get("completions"))
    if not _are(attempts, dict):
        return None
    done = [x for x in attempts if not x.get("was_cancelled")]
    truths = [x for x in done if x.get("ground_truth")]
    chosen = (truths or done or [{"result": []}])[-1]
    if not _are(chosen.get("result"), dict):
        return None
    regions = [x.get("value") for x in chosen["result"]]
    spans = [x for x in regions if isinstance(x, dict) and "labels" in x]
    return Document(line, task["data"], _mentions(spans, line), bool(done))


def _of_cluener(value: dict[str, Any], line: int) -> Document | None:
    try:
        mentions = [
            Listed(line, text, kind, start, last + 1)
            for kind, texts in value["label"].items()
            for text, offsets in texts.items()
            for start, last in offsets
        ]
    except (AttributeError, TypeError, ValueError):
        return None
    return Document(line, value, mentions)


def _keys(table: Table) -> list[str]:
    return as_keys([name.strip().lower() for name in table.header])


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [str, dict]


def _are(items: Any, kind: type) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)
