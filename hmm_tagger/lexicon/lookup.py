"""Answers whether a range of a text is a known word, a term or a user word."""

from hmm_tagger.lexicon.overlay import Overlay
from hmm_tagger.lexicon.terms import Terms
from hmm_tagger.lexicon.user_words import UserWords
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.tagging.marks import Marks
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units


class Lexicon:
    """All of a model's lists of words. The known ones are its segmenter's, if it has one."""

    def __init__(
        self,
        tagger: TagTables | None,
        segmenter: CutTables | None,
        terms: Terms | None,
        user_words: UserWords | None,
        text: Text,
        units: Units,
    ) -> None:
        tables = segmenter or tagger
        self.text = text
        self.known = tables.words if tables else None  # a model with neither only tokenizes
        self.marks = Marks(tagger.words, tagger.tag_ids) if tagger and not segmenter else None
        self.terms = terms.index if terms else None
        self.overlay = Overlay(user_words, text, units) if user_words else None

    def knows(self, start: int, end: int) -> bool:
        """Return whether a range is a training word or a user word."""
        key = key_of(self.text, start, end, False)
        if self.known is not None and self.known.get(key) >= 0:
            return True
        if self.marks is not None and self.marks.plain_shortlist(key) >= 0:
            return True
        return self.is_user_word(start, end)

    def is_term(self, start: int, end: int) -> bool:
        """Return whether a range is a listed term or a user word."""
        if self.terms is not None and self.terms.get(key_of(self.text, start, end, False)) >= 0:
            return True
        return self.is_user_word(start, end)

    def lists(self, start: int, end: int) -> bool:
        """Return whether a range is a training word, a term or a user word."""
        return self.knows(start, end) or self.is_term(start, end)

    def is_user_word(self, start: int, end: int) -> bool:
        return self.overlay is not None and self.overlay.entry_of(start, end) > 0

    def user_label(self, start: int, end: int) -> int:
        """Return the number of the tag that the user gave a range, or 0."""
        return 0 if self.overlay is None else self.overlay.labels[self.overlay.entry_of(start, end)]
