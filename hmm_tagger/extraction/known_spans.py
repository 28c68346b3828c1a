"""Every known word and term of a text, wherever it falls and as it was typed."""

from typing import Any

from hmm_tagger.engine.plans import WORDS
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.text.units import may_cut

LONGEST_KNOWN_SPAN = 16


class KnownSpanReader(Reader):
    def collect(self) -> list[Any]:
        spans = []
        limit = self.base + len(self.string)
        for start in range(self.base, limit):
            for end in range(start + 2, min(start + LONGEST_KNOWN_SPAN, limit) + 1):
                if self.lexicon.lists(start, end) and self._has_whole_parts(start, end):
                    first, stop = start - self.base, end - self.base
                    spans.append((self.string[first:stop], first + self.offset, stop + self.offset))
        return spans

    def _has_whole_parts(self, start: int, end: int) -> bool:
        """Whether a stretch is several characters, numbers or Latin words, and parts none."""
        inside = start + 1
        while inside < end and not may_cut(self.text, inside):
            inside += 1
        return inside < end and may_cut(self.text, start) and may_cut(self.text, end)


KNOWN_SPANS = Plan(WORDS, KnownSpanReader)
