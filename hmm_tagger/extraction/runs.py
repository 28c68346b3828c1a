"""Finds the runs of neighbouring content words, which keywords are made of."""

from typing import Any

import cython

from hmm_tagger.engine.joining import FindTerms, JoinNames
from hmm_tagger.engine.morphology import Expand
from hmm_tagger.engine.plans import READY
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import Decode, LookUp, RestoreUserTags, SetAsideUserTags
from hmm_tagger.extraction.content import Word, WordChoice
from hmm_tagger.extraction.content_readers import WordReader
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.layers import layer_stage, span_stages
from hmm_tagger.extraction.mentions import TEMPERATURE, MentionReader, Observe
from hmm_tagger.extraction.roles import (
    ADJECTIVE,
    NAME,
    NEGATIONS,
    NONE,
    NOUN,
    NUMERALS,
    OTHER,
    VERB,
)
from hmm_tagger.spans.decoder import SpanDecoder
from hmm_tagger.storage.parts import Parts

if not cython.compiled:
    from hmm_tagger.text.traits import HAN, LOWER, NEWLINE, UPPER

COMMON_IDF = 3.0  # a verb or an adjective as common as 进行 or "other" is no part of a term
NEGATION_REACH = 3  # words
COUNTING = NUMERALS | {"DET"}
NOUN_NEGATIONS = ("不", "不太")  # 不卫生 denies a quality, but 没有耳机孔 is still about 耳机孔

ObserveNounPhrases = layer_stage(Observe, "noun_phrases", 0)


@cython.no_gc
@cython.cclass
class Part:
    """A word, which may grow into a whole name or a negated phrase, from `start` to `end`.

    index           that of its first word among the text's words
    idf             the sum over its `word_count` words
    touches         whether it can be in one term with the word before it
    is_own          whether it is a user word
    is_participle   whether it is a verb inside a noun phrase, as in `fried rice`
    name            the entity that starts with it, or None
    """

    word: Word
    key: str
    role: int
    start: int
    end: int
    index: int
    word_count: int
    idf: float
    touches: bool
    is_own: bool
    is_participle: bool
    name: Any


def part_plan(parts: Parts, finds_spans: bool) -> Plan:
    """Return a plan that tags a text once, for its words and any entities and noun phrases."""
    types = frozenset(parts.span_types("entities").default if finds_spans else ())
    spans = span_stages(parts.entities, "entities", types) if types and parts.entities else []
    # A layer keeps people's names whole by itself, and it learnt them from words not yet joined.
    finds_people = spans and any("PER" in layer.types for layer in parts.layers("entities"))
    if finds_spans and parts.noun_phrases and parts.segmenter is None:
        spans.append(ObserveNounPhrases)
    words = READY if finds_people else (*READY, JoinNames)
    tagging = LookUp, Expand, SetAsideUserTags, Decode, *spans, RestoreUserTags
    return Plan((*words, *tagging, FindTerms), PartReader)


class PartReader(WordReader):
    """Gives a `Part` for every word, whether or not it is chosen."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.phrases: Any = None
        if layer := self.stage(ObserveNounPhrases):
            keeps_compounds = layer.keeps_compounds
            self.phrases = SpanDecoder(layer.tables, layer.observer, TEMPERATURE, keeps_compounds)
        types = frozenset(workspace.parts.span_types("entities").default)
        self.names = MentionReader(workspace, stages, plan, types)

    def begin(self) -> int:
        self.step = 0  # No later word starts before this step of the noun phrases.
        self.names.begin()
        return WordReader.begin(self)

    def collect(self) -> list[Any]:
        names = {name.start: name for name in self.names.read(self.string, self.base, self.offset)}
        words, written = self._words(True), self.written_spans()
        shift = self.offset - self.base
        for span in range(self.spans.count):
            start, end = self.spans.starts[span], self.spans.ends[span]
            part = Part.__new__(Part)
            part.word = words[span]
            part.role, part.key = part.word.role, part.word.key
            part.start, part.end = written.starts[span] + shift, written.ends[span] + shift
            part.word_count, part.touches = 1, span > 0 and self._touches(span)
            part.is_own = self.lexicon.is_user_word(start, end)
            may_modify = part.role == VERB and span + 1 < self.spans.count and words[span + 1].role
            part.is_participle = may_modify and self._is_in_noun_phrase(start)
            part.name = names.get(part.start) if names else None
            words[span] = part
        return words

    def _is_in_noun_phrase(self, position: int) -> bool:
        """Only a few verbs need this answer, so the rest of the text is never decoded."""
        if self.phrases is None:
            return False
        while self.phrases.steps.ends[self.step] <= position:
            self.step += 1
        return self.phrases.covers(self.step)

    def _touches(self, span: int) -> bool:
        """One space may part two words of a term, unless both are Chinese.

        A capital after a word in lower case starts something new: a name, or a heading's text.
        """
        gap, start = self.spans.ends[span - 1], self.spans.starts[span]
        if start - gap != 1:
            return start == gap
        if self.text.traits[self.spans.starts[span - 1]] & LOWER and self._is_capitalised(start):
            return False
        is_space = self.text.folded[gap] == ord(" ") and not self.text.traits[gap] & NEWLINE
        return is_space and not self.text.traits[gap - 1] & self.text.traits[start] & HAN

    def _is_capitalised(self, start: int) -> bool:
        if start + 1 == self.text.length or not self.text.traits[start] & UPPER:
            return False
        return self.text.traits[start + 1] & LOWER != 0


class RunFinder:
    """Finds the runs of a text, a piece at a time. `word_count` covers the pieces so far.

    Negations, and verbs and adjectives that are too common, matter only if it `reads_grammar`.
    """

    def __init__(
        self, choice: WordChoice, frequencies: Frequencies, are_models: bool, reads_grammar: bool
    ) -> None:
        """`are_models` says that the `frequencies` are the model's own, which words remember."""
        self.choice = choice
        self.is_spaced = not self.choice.segments
        self.idf, self.default_idf = frequencies.values, frequencies.default
        self.has_models_idf = are_models
        self.reads_grammar = reads_grammar
        self.word_count = 0

    def runs(self, words: list[Part]) -> list[Any]:
        """Return a list of parts for each run among the results of a `PartReader`."""
        runs: list[list[Part]] = []
        first, run_end = 0, -1
        while first < len(words):
            part, before, after = words[first], words[max(first - 1, 0)], first + 1
            if part.name is not None and (part.name.end > part.end or part.name.type == "PER"):
                after = self._join_name(words, first, part.name)
            elif self.reads_grammar and part.key in NEGATIONS:
                after = self._join_negated(words, first)
            elif len(part.key) == 1 and part.touches and before.word.tag in COUNTING:
                part.role = NONE  # It is a classifier, as in 两人 and 这款.
            elif part.role:
                part.idf = self._idf(part)
                part.role = self._role(part)
            if part.role:
                if first != run_end or not part.touches:
                    runs.append([])
                part.index, run_end = self.word_count + first, after
                runs[len(runs) - 1].append(part)
            first = after
        self.word_count += len(words)
        return runs

    def _role(self, part: Part) -> int:
        """A Chinese verb of two characters can serve as a noun, without changing its form."""
        if self.choice.has_own_tags or part.role >= NOUN:
            return max(part.role, NOUN)
        if part.role == OTHER or (self.reads_grammar and part.idf < COMMON_IDF and not part.is_own):
            return NONE
        if part.role == VERB and self.is_spaced:
            return ADJECTIVE if part.is_participle else NONE
        return NONE if part.role == VERB and len(part.key) == 1 else part.role

    def _join_name(self, words: list[Part], first: int, name: Any) -> int:
        """Make one part of an entity, and return the index of the word after it.

        A name that holds a stop word has no role, and a person stands apart from their title.
        """
        after, is_stopped = first, False
        while after < len(words) and words[after].start < name.end:
            part = words[after]
            is_stopped |= part.key in self.choice.stopped and part.word.tag in self.choice.wanted
            after += 1
        self._join(words, first, after, NONE if is_stopped else NAME, name.type == "PER")
        if name.type == "PER" and not self.is_spaced:  # A Chinese name weighs as one word.
            part = words[first]
            part.idf, part.word_count = self._look_up(part.key), 1
        return after

    def _join_negated(self, words: list[Part], first: int) -> int:
        """Make one part of a negation and what it denies, and return the index of the next word.

        Alone, those words would say the opposite of the text. Chinese keeps a part such as
        不太新鲜, and other languages leave it out.
        """
        negation, after = words[first], first + 1
        for index in range(first + 1, min(first + 1 + NEGATION_REACH, len(words))):
            part = words[index]
            is_thing = part.role >= NOUN and negation.key not in NOUN_NEGATIONS
            if is_thing or not part.touches or not part.key[:1].isalpha():
                break
            if part.role:
                after = index + 1
            elif after > first + 1:
                break
        is_kept = after > first + 1 and not self.is_spaced
        self._join(words, first, after, ADJECTIVE if is_kept else NONE, True)
        return after

    def _join(self, words: list[Part], first: int, after: int, role: int, is_apart: bool) -> None:
        whole = words[first]
        whole.idf = self._idf(whole)
        for part in words[first + 1 : after]:
            whole.key += part.key
            whole.idf += self._idf(part)
            whole.end = part.end
        whole.role, whole.word_count = role, after - first
        whole.touches &= not is_apart

    def _idf(self, part: Part) -> float:
        if not self.has_models_idf:
            return self._look_up(part.word.form)
        if part.word.idf < 0:
            part.word.idf = self._look_up(part.word.form)
        return part.word.idf

    def _look_up(self, form: str) -> float:
        """A compound that the frequencies lack is as rare as the rarest of its words."""
        idf = self.idf.get(form)
        if idf is None and "-" in form:
            return max([self.idf.get(word, self.default_idf) for word in form.split("-")])
        return self.default_idf if idf is None else idf
