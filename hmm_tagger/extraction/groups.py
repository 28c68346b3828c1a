"""Marks the words that go together in a keyword: as a listed term, an entity or a noun phrase.

Decoding a whole text for entities or noun phrases takes longer than tagging it. So each second HMM
reads only the stretches around the words at which the tags leave a doubt.
"""

from array import array
from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.engine.joining import FindTerms
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.extraction.bonds import (
    GOES_ON_NAME,
    GOES_ON_TERM,
    IN_NAME,
    IN_PHRASE,
    IN_TERM,
    WAS_ASKED,
)
from hmm_tagger.extraction.mentions import Observe, temperature_of
from hmm_tagger.extraction.roles import (
    ADJECTIVES,
    NAMES,
    NOUNS,
    NUMERALS,
    PEKING_ROLES,
    VERBS,
    Role,
    is_content_term,
)
from hmm_tagger.spans.decoder import SpanDecoder
from hmm_tagger.spans.layout import BEGIN, END, LONGEST_CHAIN, PLACES
from hmm_tagger.storage.parts import Parts

NAME_REACH = 5  # words that are read on each side of a doubt
PHRASE_REACH = 2
LONGEST_SPAN = 10  # words
# The kinds of tag, as bits.
IS_NAME, IS_NOUN, IS_CONTENT, IS_VERB, IS_NUMERAL = 1, 2, 4, 8, 16
KINDS = {
    IS_NAME: NAMES | {"j"},
    IS_NOUN: NOUNS,
    IS_CONTENT: NOUNS | ADJECTIVES | PEKING_ROLES.keys(),
    IS_VERB: VERBS,
    IS_NUMERAL: NUMERALS,
}


class ObserveEntities(Observe):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace, "entities")

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None and parts.entities is not None


class ObserveNounPhrases(Observe):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace, "noun_phrases")

    @staticmethod
    def suits(parts: Parts) -> bool:
        """Only the tags of spaced text are asked about."""
        has_part = parts.tagger is not None and parts.noun_phrases is not None
        return has_part and parts.segmenter is None


GROUPING = (FindTerms, ObserveEntities, ObserveNounPhrases)


class GroupReader(TagReader):
    """`mark_groups` fills `marks`, by whichever of the stages of `GROUPING` have run."""

    decoder: Any

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        terms = self.stage(FindTerms)
        self.joiner: Any = terms.joiner if type(terms) is FindTerms else None  # not `JoinTerms`
        self.entities = _decoder_for(self.stage(ObserveEntities), workspace.parts)
        self.noun_phrases = _decoder_for(self.stage(ObserveNounPhrases), workspace.parts)
        kinds = [sum([bit for bit in KINDS if tag in KINDS[bit]]) for tag in self.tag_names]
        self.kinds = array("B", kinds)
        self.marks = zeros("B", 0)

    def mark_groups(self, roles: dict[str, Role]) -> None:
        if len(self.marks) <= self.words.count:
            self.marks = zeros("B", 2 * self.words.count + 1)
        for word in range(self.words.count + 1):  # one more, to look past the last word
            self.marks[word] = 0
        if self.joiner is not None:
            self._mark_terms(roles)
        if self.entities is not None:
            self._mark_spans(self.entities, IN_NAME, NAME_REACH)
        if self.noun_phrases is not None:
            self._mark_spans(self.noun_phrases, IN_PHRASE, PHRASE_REACH)

    def group_last(self, word: int) -> int:
        """The last word of the name or term that a word is in."""
        while self.marks[word + 1] & (GOES_ON_NAME | GOES_ON_TERM):
            word += 1
        return word

    def _mark_terms(self, roles: dict[str, Role]) -> None:
        """The leftmost and longest first."""
        first = 0
        while first < self.words.count:
            last = first
            while self.joiner.lengths_from[first] >> last - first + 2:
                last += 1
            length = self.words.ends[last] - self.words.starts[last]
            if last > first and is_content_term(
                roles, self.tag_of(first), self.tag_of(last), length
            ):
                self._mark(first, last, IN_TERM)
                first = last
            first += 1

    def _mark_spans(self, spans: SpanDecoder, mark: int, reach: int) -> None:
        """Doubts that are near each other in a sentence share a stretch."""
        steps = spans.steps
        first = end = 0
        for step in range(steps.count):
            if not self._is_in_doubt(spans.observer.sources[step], mark):
                continue
            start = steps.sentence_start(step, reach)
            if start >= end or step + reach - first >= LONGEST_CHAIN:
                self._decode(spans, first, end, mark)
                first = start
            end = steps.sentence_end(step, reach)
        self._decode(spans, first, end, mark)

    def _is_in_doubt(self, word: int, mark: int) -> bool:
        """Whether a name may go on after a word, or a noun phrase may start or go on at it."""
        kind = self._kind(word, 0)
        if mark == IN_NAME:
            if not kind & IS_NAME:
                return False
            later = self._kind(word, 2) | self._kind(word, 3)
            return self._kind(word, 1) & IS_CONTENT != 0 or later & IS_NAME != 0
        before = self._kind(word, -1)
        if before & kind & IS_NAME:
            return False
        is_asked = (before & IS_NOUN != 0 and kind & (IS_CONTENT | IS_NUMERAL) != 0) or (
            before & (IS_VERB | IS_NUMERAL) != 0 and kind & IS_NOUN != 0
        )
        self.marks[word] |= WAS_ASKED * is_asked
        return is_asked

    def _decode(self, spans: SpanDecoder, first: int, end: int, mark: int) -> None:
        """Mark the spans of several words among these steps, unless the stretch cuts them short."""
        if first == end:
            return
        spans.fill_chain(first, end)
        spans.chain.viterbi()
        is_cut = mark == IN_NAME and end < spans.steps.count and not spans.steps.opens[end]
        opener = first
        for step in range(first, end - is_cut):
            state = spans.chain.states[spans.chain.path[step - first + 1]]
            if state and (state - 1) % PLACES == BEGIN:
                opener = step
            elif state and (state - 1) % PLACES == END and step - opener < LONGEST_SPAN:
                self._mark(spans.observer.sources[opener], spans.observer.sources[step], mark)

    def _mark(self, first: int, last: int, mark: int) -> None:
        if first < last:
            self.marks[first] |= mark
            for word in range(first + 1, last + 1):
                self.marks[word] |= mark | mark << 1

    def _kind(self, word: int, distance: int) -> int:
        """That of the word so far from this one, or 0 if that is in another sentence."""
        other = word + distance
        if not 0 <= other < self.words.count:
            return 0
        for between in range(min(word, other) + 1, max(word, other) + 1):
            if self.words.opens[between]:
                return 0
        return self.kinds[self.decoder.tags[other]]


def _decoder_for(stage: Any, parts: Parts) -> Any:
    if stage is None:
        return None
    return SpanDecoder(stage.tables, stage.observer, temperature_of(parts))
