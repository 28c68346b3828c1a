"""Finds a corpus's entities or noun phrases, as sentences whose tags are labels such as B-PER."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.formats import mention_readers
from hmm_tagger.formats.annotations import document_of, unwrapped
from hmm_tagger.formats.conllu import TEXT_COMMENT
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.headings import latest_name
from hmm_tagger.formats.json_values import first_value
from hmm_tagger.formats.mentions import NAMES, Names
from hmm_tagger.formats.token_columns import CHUNK_LABEL, find_layout


def labelled(source: Input, part: str) -> Iterator[Passage]:
    """Labels come from the column that is named, from where we write them, or from the tags."""
    names, stream, named = NAMES[part], source.stream, source.reading.tag_column
    if source.format == "mentions":
        return mention_readers.read_table(stream)
    if source.format == "columns":
        reading = source.reading._replace(tag_column=named or _label_column(source, names))
        return _with_texts(_passages(Input(stream, reading._replace(format="columns"))))
    if source.format == "conllu" and not named:
        is_noted = any(names.note in line for line in stream.peek())
        if is_noted:  # its tags are not needed, and may have gaps, which the first column has not
            source = Input(stream, source.reading._replace(format="conllu", tag_column=1))
        return (_with_notes(sentence, names.note, is_noted) for sentence in _passages(source))
    if source.format == "jsonl" and not named:
        first = unwrapped(first_value(stream))[0]
        if document_of(first, names.field, 1) or not _has_words(first):
            return mention_readers.read_objects(stream, names)
        reading = source.reading._replace(format="jsonl", tag_column=_label_field(first, names))
        return _passages(Input(stream, reading))
    return _passages(source)


def _has_words(value: Any) -> bool:
    if isinstance(value, dict):
        return latest_name("tokens", value) in value or "words" in value
    return value is None or isinstance(value, list)


def _label_field(value: Any, names: Names) -> str | None:
    """Return the name of the field of labels, if it is one that Hugging Face data sets have."""
    usual = ("ner_tags", "ner") if names.field == "entities" else ("chunk_tags",)
    return next((name for name in usual if isinstance(value, dict) and name in value), None)


def _passages(source: Input) -> Iterator[Passage]:
    return chain.from_iterable(source.batches())


def _with_notes(sentence: Passage, note: str, is_noted: bool) -> Passage:
    """Labels in MISC count for more than a tree. A word that has none is outside."""
    labels = [
        next((x.removeprefix(note) for x in cell.split("|") if x.startswith(note)), "")
        for cell in sentence.source.column("MISC") or ()
    ]
    if not (labels and (is_noted or any(labels))):
        return sentence
    return sentence._replace(tags=[label or "O" for label in labels], source=None)


def _label_column(source: Input, names: Names) -> int | None:
    """Return the labels' column, from 1. As in CoNLL-2003, chunks come before entities."""
    if not (layout := find_layout(source.stream, source.reading._replace(format="columns"))):
        return None
    if (own := layout.column(names.column)) is not None:
        return own + 1
    samples = map(layout.sample, range(len(layout.names)))
    columns = [n for n, x in enumerate(samples, 1) if x and all(map(CHUNK_LABEL.fullmatch, x))]
    return columns[-1 if names.field == "entities" else 0] if columns else None


def _with_texts(sentences: Iterator[Passage]) -> Iterator[Passage]:
    """A comment above a sentence may give its text."""
    text = None
    for sentence in sentences:
        record = sentence.source
        yield sentence._replace(text=sentence.text or text)
        comments = (TEXT_COMMENT.match(cells[0]) for cells in record.rows if len(cells) == 1)
        text = next((found[1].strip() for found in comments if found), None)
