"""Reads a text and its mentions from one JSON value, as we or an annotation tool write them.

ours, spaCy    {"text": …, "entities" or "ents": [{"start": 0, "end": 3, "type" or "label": …}]}
spaCy          ["…", {"entities": [[0, 3, "PER"]]}], or an object with such a list
doccano        "label": [[0, 3, "PER"]], or "entities" with "start_offset" and "end_offset"
Prodigy        "spans" as above, and an "answer"
Label Studio   {"data": {…}, "annotations": [{"result": [{"value": {…, "labels": ["PER"]}}]}]},
               or in its JSON-MIN a field that lists those values
CLUENER        "label": {"name": {"Ann": [[0, 2]]}}, where an end is the last character
"""

from typing import Any, NamedTuple

from hmm_tagger.formats.headings import latest_name

EXAMPLE = '{"text": "Ann flew to Rome.", "entities": [[0, 3, "PER"], [12, 16, "LOC"]]}'
LIST_NAMES = ("ents", "spans", "label", "labels", "annotations")


class Listed(NamedTuple):
    """A mention as a file gives it, on a `line`. Its offsets, or else its text, may be None."""

    line: int
    text: Any
    type: Any
    start: Any
    end: Any


class Document(NamedTuple):
    """A text, which is in one of the `fields`, and its mentions.

    counts       false if a tool says that the text was rejected, skipped or never labelled
    is_doccano   whether offsets are likely to count an emoji twice, as JavaScript does
    """

    line: int
    fields: dict[str, Any]
    mentions: list[Listed]
    counts: bool = True
    is_doccano: bool = False


def unwrapped(value: Any) -> list[Any]:
    """Return the items of spaCy's list of pairs if it is all on one line, or else the value."""
    return value if isinstance(value, list) and value and all(map(_is_pair, value)) else [value]


def document_of(value: Any, field: str, line: int) -> Document | None:
    """Return what a value holds, or None if it has no such layout. `field` names our own list."""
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
            mentions = [mention for item in items for mention in _mentions(item, line)]
            is_doccano = name in ("label", "labels") or "relations" in value
            return Document(line, value, mentions, counts, is_doccano and name not in regions)
    is_labelled = "_task_hash" in value or "annotation_id" in value or not counts
    is_labelled |= value.get("answer") == "accept"
    return Document(line, value, [], counts) if is_labelled else None


def _mentions(item: Any, line: int) -> list[Listed]:
    if isinstance(item, list):
        return [Listed(line, None, item[2], item[0], item[1])]
    start, end = (item.get(x, item.get(f"{x}_offset")) for x in ("start", "end"))
    labels = item.get("labels")
    kinds = labels if isinstance(labels, list) and labels else [item.get("type", item.get("label"))]
    is_kept = item.get("answer") != "reject"
    return [Listed(line, item.get("text"), kind, start, end) for kind in kinds if is_kept]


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
    return Document(line, task["data"], [y for x in spans for y in _mentions(x, line)], bool(done))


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


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [str, dict]


def _are(items: Any, kind: type) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)
