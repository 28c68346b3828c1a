"""Fills in the cells of CoNLL-U's rows, which is done for every token and so is compiled."""

from collections.abc import Sequence

from hmm_tagger.document import Token
from hmm_tagger.formats.conllu import EMPTY, NAMES, NO_SPACE, USER_TAG
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Origin

CONFIDENCE = "Confidence="
TYPO = "Typo=Yes"


class RowFiller:
    """Puts what was found about each token in its cells. A column that is missing is -1."""

    def __init__(
        self, names: Sequence[str], origin: Origin, has_lemmas: bool, replaces_lemmas: bool
    ) -> None:
        columns = dict.fromkeys(NAMES, -1) | {name: index for index, name in enumerate(names)}
        self.tag, self.xpos = columns[origin.tagset.upper()], columns["XPOS"]
        self.features, self.relation, self.misc = (
            columns["FEATS"],
            columns["DEPREL"],
            columns["MISC"],
        )
        self.lemma = columns["LEMMA"] if has_lemmas else -1
        self.replaces_lemmas = replaces_lemmas
        self.is_universal = origin.tagset == "upos"
        self.usual_tags = UNIVERSAL_TAGS.union(origin.tags, [""])

    def fill_all(self, rows: list[list[str]], tokens: Sequence[Token]) -> None:
        for index, token in enumerate(tokens):
            self._fill(rows[index], token)

    def new_lines(self, tokens: Sequence[Token], text: str) -> str:
        """Return the comment with a sentence's text, and its rows."""
        lines, spelled, number = [""], [], 0
        for token in tokens:
            form, end = on_one_line(token.text), token.end
            is_glued = 0 < end < len(text) and not (text[end - 1].isspace() or text[end].isspace())
            spelled.append(form if is_glued else form + " ")
            cells = _row(str(number + 1), form, NO_SPACE if is_glued else EMPTY)
            if token.words:
                cells[0] += f"-{number + len(token.words)}"
                lines.append("\t".join(cells))
                for word in token.words:
                    number += 1
                    lines.append("\t".join(self._fill(_row(str(number), word.text, EMPTY), word)))
            else:
                number += 1
                lines.append("\t".join(self._fill(cells, token)))
        lines[0] = "# text = " + "".join(spelled).strip()
        return "\n".join(lines)

    def _fill(self, cells: list[str], token: Token) -> list[str]:
        tag, user_tag = on_one_line(token.tag).replace(" ", "_"), ""
        if self.relation >= 0 and cells[self.relation] == "goeswith":
            # UD gives the later parts of a wrongly split word the tag X, and nothing else.
            cells[self.tag] = "X" if self.is_universal else tag
            return cells
        if self.is_universal and tag not in self.usual_tags:
            if self.xpos >= 0 and cells[self.xpos] == EMPTY:
                cells[self.xpos] = tag
            tag, user_tag = "X", tag
        if tag:
            cells[self.tag] = tag
        if token.features is not None and self.features >= 0:
            cells[self.features] = _with_typo_of(cells[self.features], token.features) or EMPTY
        if self.lemma >= 0 and (self.replaces_lemmas or cells[self.lemma] == EMPTY):
            cells[self.lemma] = on_one_line(token.lemma or EMPTY)
        has_notes = user_tag or token.confidence is not None
        if self.misc >= 0 and (has_notes or USER_TAG in cells[self.misc]):
            cells[self.misc] = _noted(cells[self.misc], token.confidence, user_tag)
        return cells


def _row(number: str, form: str, misc: str) -> list[str]:
    return [number, form, "_", "_", "_", "_", "_", "_", "_", misc]


def _noted(misc: str, confidence: float | None, user_tag: str) -> str:
    """Return MISC with our notes instead of those from an earlier tagging."""
    notes = [] if confidence is None else [f"{CONFIDENCE}{confidence:.{CONFIDENCE_DIGITS}f}"]
    stale = (USER_TAG, *[CONFIDENCE] * len(notes))
    notes += [USER_TAG + user_tag] * bool(user_tag)
    notes += [note for note in misc.split("|") if note != EMPTY and not note.startswith(stale)]
    return "|".join(notes) or EMPTY


def _with_typo_of(old: str, features: str) -> str:
    """Keep Typo=Yes, which a model cannot judge and which `goeswith` depends on."""
    if TYPO not in old or TYPO in features:
        return features
    return "|".join(sorted(filter(None, [*features.split("|"), TYPO]), key=str.lower))


def on_one_line(text: str) -> str:
    """Return `text` with one space for each run of white space inside it."""
    for character in text:
        if character.isspace():
            return " ".join(text.split())
    return text
