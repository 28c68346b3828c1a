"""Finds a corpus's entities or noun phrases, as sentences whose tags are labels such as B-PER."""

from collections.abc import Iterator
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.formats import annotations
from hmm_tagger.formats.conllu import TEXT_COMMENT
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.headings import latest_name
from hmm_tagger.formats.json_values import first_value
from hmm_tagger.formats.listed_mentions import passages_of
from hmm_tagger.formats.mentions import NAMES
from hmm_tagger.formats.token_table import CHUNK_LABEL, find_layout

HUGGING_FACE_FIELDS = {"entities": ("ner_tags", "ner"), "noun_phrases": ("chunk_tags",)}


def labelled(source: Input, part: str) -> Iterator[Passage]:
    """Yield sentences labelled from the column that is named, from ours, or else by their tags."""
    stream, named = source.stream, source.reading.tag_column

    def tagged_from(column: str | int | None) -> Iterator[Passage]:
        reading = source.reading._replace(format=source.format, tag_column=column)
        return Input(stream, reading).passages()

    if source.format == "mentions":
        return passages_of(annotations.in_table(annotations.mention_table(stream)), stream.name)
    if source.format == "columns":
        return _with_commented_texts(tagged_from(named or _label_column(source, part)))
    if source.format == "conllu" and not named:
        note = NAMES[part].note
        is_noted = any(f"\t{note}" in x or f"|{note}" in x for x in stream.preview())
        # With labels in MISC the tags are not needed. They may have gaps, but column 1 has none.
        return (_with_notes(x, note) for x in tagged_from(1)) if is_noted else source.passages()
    if source.format == "jsonl" and not named:
        first = annotations.without_list(first_value(stream))[0]
        if annotations.document_of(first, part, 1) or not _has_words(first):
            return passages_of(list(annotations.in_json(stream, part)), stream.name)
        fields = first if isinstance(first, dict) else ()
        return tagged_from(next((x for x in HUGGING_FACE_FIELDS[part] if x in fields), None))
    return source.passages()


def _has_words(value: Any) -> bool:
    if isinstance(value, dict):
        return latest_name("tokens", value) in value or "words" in value
    return value is None or isinstance(value, list)


def _with_notes(sentence: Passage, note: str) -> Passage:
    """Labels in MISC count for more than a tree. A word that has none is outside."""
    labels = [
        next((x.removeprefix(note) for x in cell.split("|") if x.startswith(note)), "") or "O"
        for cell in sentence.source.column("MISC") or ()
    ]
    return sentence._replace(tags=labels, source=None) if labels else sentence


def _label_column(source: Input, part: str) -> int | None:
    """Return the labels' column, from 1. As in CoNLL-2003, chunks come before entities."""
    if not (layout := find_layout(source.stream, source.reading._replace(format="columns"))):
        return None
    if (own := layout.column(NAMES[part].column)) is not None:
        return own + 1
    samples = map(layout.sample, range(len(layout.names)))
    columns = [n for n, x in enumerate(samples, 1) if x and all(map(CHUNK_LABEL.fullmatch, x))]
    return columns[-1 if part == "entities" else 0] if columns else None


def _with_commented_texts(sentences: Iterator[Passage]) -> Iterator[Passage]:
    """Give a sentence the text in a comment above it, which is among the previous one's rows."""
    text = None
    for sentence in sentences:
        yield sentence._replace(text=sentence.text or text)
        comments = (TEXT_COMMENT.match(x[0]) for x in sentence.source.rows if len(x) == 1)
        text = next((found[1].strip() for found in comments if found), None)
