"""`Explanation`, and the forms in which it is shown."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite
from typing import Any

from hmm_tagger.display import pages
from hmm_tagger.display.tables import printable, tables_text
from hmm_tagger.explanation.drawing import trellises
from hmm_tagger.explanation.sections import Section
from hmm_tagger.explanation.tables import section_tables

NOTHING = "There is nothing to explain."
CAPTION = "A box is a candidate, with its probability given the whole sentence."


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why a model chose what it did. It prints as tables, and a notebook draws it.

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
        """Every field and figure. An infinite cost is null."""
        return json.dumps(_plain(vars(self)), ensure_ascii=False, indent=2) + "\n"

    def to_html(self) -> str:
        """A page that needs no other file."""
        return pages.page(self.text, self._html_parts())

    def to_svg(self) -> str:
        """The trellises alone."""
        return trellises(self.sections) + "\n"

    def _repr_html_(self) -> str:
        return pages.fragment(self._html_parts())

    def __repr__(self) -> str:
        return "\n".join(map(_section_text, self.sections)).rstrip("\n") or NOTHING

    def _html_parts(self) -> Iterator[str]:
        if not self.sections:
            yield f"<p>{NOTHING}</p>"
        for section in self.sections:
            yield f"<h2>{pages.escape(section.name.capitalize())}</h2>"
            if section.verdict:
                yield f'<p class="verdict">{pages.escape(section.verdict)}</p>'
            yield from (f"<p>{pages.escape(note)}</p>" for note in section.notes)
            if section.steps:
                yield pages.figure(CAPTION, trellises([section]))
                yield pages.tables_html(section_tables(section))


def _section_text(section: Section) -> str:
    """The verdict comes last, where a long table leaves it in sight."""
    lines = "".join(f"{printable(line)}\n" for line in [*section.notes, section.verdict] if line)
    parts = [f"{section.name.capitalize()}\n", tables_text(section_tables(section)), lines]
    return "\n".join(filter(None, parts))


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not isfinite(value) else value
