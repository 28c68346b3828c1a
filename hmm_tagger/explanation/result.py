"""`Explanation`, and the forms in which it is shown."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite
from typing import Any

from hmm_tagger.display import pages
from hmm_tagger.display.tables import paragraph, printable, tables_text
from hmm_tagger.explanation.drawing import around_dispute, trellises
from hmm_tagger.explanation.sections import Section
from hmm_tagger.explanation.tables import section_tables

NOTHING = "There is nothing to explain."
CAPTION = (
    "Each box is a choice that the model weighed, with its probability given the whole sentence. "
    "The solid line is the chosen path, and the dashed one its rival."
)


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a model chose what it did. It prints as text, and a notebook draws it.

    words, tags        as `analyze` or `tag` gives them, or a textbook HMM's symbols and states
    character_states   for a segmenter, B, M, E or S for each character of `text`
    sections           one for each stage that decided something, and for each sentence it tagged
    """

    text: str
    words: list[Any]
    tags: list[Any]
    character_states: list[str]
    sections: list[Section]

    def to_json(self) -> str:
        """Return every field and figure as JSON, with null for an infinite cost."""
        return json.dumps(_plain(vars(self)), ensure_ascii=False, indent=2) + "\n"

    def to_html(self) -> str:
        """Return a web page that needs no other file."""
        return pages.page(self.text, self._html_parts())

    def to_svg(self) -> str:
        """Return a drawing of the trellises alone."""
        return trellises(self.sections) + "\n"

    def _repr_html_(self) -> str:
        return pages.fragment(self._html_parts())

    def __repr__(self) -> str:
        """Return every section's verdict and evidence, and then all their tables."""
        parts = list(map(_summary_text, self.sections))
        for section in self.sections:
            if tables := section_tables(section):
                parts += [f"The figures for the {section.name}\n", tables_text(tables)]
        return "\n".join(parts).rstrip("\n") or NOTHING

    def _html_parts(self) -> Iterator[str]:
        if not self.sections:
            yield f"<p>{NOTHING}</p>"
        for section in self.sections:
            yield from _section_html(section)


def _summary_text(section: Section) -> str:
    title = ": ".join(filter(None, [section.name.capitalize(), _outcome(section)]))
    lines = [paragraph(title), "\n", f"{printable(section.verdict)}\n" * bool(section.verdict)]
    lines += [paragraph(line, "- ") for line in [*section.evidence, *section.notes]]
    return "".join([*lines, *(f"\n{paragraph(x)}" for x in _closing_paragraphs(section))])


def _section_html(section: Section) -> Iterator[str]:
    escape = pages.escape
    yield f"<h2>{escape(section.name.capitalize())}</h2>"
    if outcome := _outcome(section):
        yield f'<p dir="auto">{escape(outcome)}</p>'
    if section.verdict:
        yield f'<p class="verdict">{escape(section.verdict)}</p>'
    items = "".join(f"<li>{escape(x)}</li>" for x in [*section.evidence, *section.notes])
    yield f"<ul>{items}</ul>"
    yield from (f"<p>{escape(x)}</p>" for x in _closing_paragraphs(section))
    if section.steps:
        view = around_dispute(section)
        yield f'<div class="fitted">{pages.figure(CAPTION, trellises([view]))}</div>'
        if len(view.steps) < len(section.steps):
            whole = pages.figure("", trellises([section]))
            yield f"<details><summary>The whole trellis</summary>{whole}</details>"
        tables = pages.tables_html(section_tables(section))
        yield f"<details><summary>The figures</summary>{tables}</details>"


def _outcome(section: Section) -> str:
    """Write the chosen path as a line: words with slashes between, or each step with its label."""
    if not section.steps:
        return ""
    pairs = list(zip((x.text for x in section.steps), section.paths[0].labels, strict=True))
    if section.name == "words":
        cut = (text + " / " * (state in "ES") for text, state in pairs if text.strip())
        return "".join(cut).removesuffix(" / ")
    unshown = "O" if section.name == "entities" else None  # Most words are outside any entity.
    return " ".join(text if label == unshown else f"{text}/{label}" for text, label in pairs)


def _closing_paragraphs(section: Section) -> list[str]:
    """Return the glossary and the advice, each as one paragraph, where the section has them."""
    glossary = "; ".join(f"{label} = {meaning}" for label, meaning in section.glossary)
    return list(filter(None, [glossary, " ".join(section.advice)]))


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not isfinite(value) else value
