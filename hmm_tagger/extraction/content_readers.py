"""The readers that give a text's words as a `WordChoice` judges them."""

from functools import cache
from typing import Any

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.engine.joining import FindTerms, JoinNames
from hmm_tagger.engine.morphology import Expand
from hmm_tagger.engine.plans import READY, TAGGING
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.extraction.content import WordChoice
from hmm_tagger.extraction.roles import ADJECTIVE, NAME, NOUN, NUMERALS, OTHER, SUFFIX, VERB

if not cython.compiled:
    from hmm_tagger.text.traits import DIGIT, SPACED


class WordReader(TagReader):
    """Gives a `Word` for each word that the `WordChoice` in `request` chooses.

    A compound with hyphens is one word. So is a listed term, unless the tags of its parts show it
    to be a habit of grammar, as 一碗, 很大 and 坐在 are.

    `tags` has the number of the tag of each of `spans`.
    """

    choice: WordChoice

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        terms, expansion = self.stage(FindTerms), self.stage(Expand)
        self.joiner: Any = None if terms is None else terms.joiner
        self.expander: Any = None if expansion is None else expansion.expander
        self.tags = zeros("i", 0)

    def collect(self) -> list[Any]:
        return self._words(False)

    def _words(self, keeps_all: bool) -> list[Any]:
        """Return the `Word` of each span. Unless it `keeps_all`, only the chosen are returned."""
        self.choice = self.request
        self._find_spans(keeps_all or self.expander is not None)
        words: list[Any] = self.span_strings()
        if self.expander is not None:
            self._name_parts(words)
        count = 0
        for span in range(len(words)):
            words[count] = word = self.choice.word(words[span], self.tags[span])
            count += keeps_all or word.role != 0
        del words[count:]
        return words

    def _find_spans(self, keeps_all: bool) -> int:
        self.spans.reserve(self.end - self.first)
        if len(self.tags) < self.end - self.first:
            self.tags = zeros("i", 2 * (self.end - self.first))
        first, count = self.first, 0
        while first < self.end:
            last, tag = first, self._tag(first)
            if self.joiner is not None and self.joiner.lengths_from[first]:
                last = self._term_last(first)
            if last > first:
                tag = self._term_tag(first, last)
            elif self._joins(first + 1):
                while self._joins(last + 1):
                    last += 2
                tag = self._compound_tag(first, last)
            self.tags[count] = tag
            self.spans.starts[count] = self.words.starts[first]
            self.spans.ends[count] = self.words.ends[last]
            count += keeps_all | self.choice.is_wanted[tag]  # an unwanted span is overwritten
            first = last + 1
        self.spans.count = count
        return 0

    def _role(self, word: int) -> int:
        return self.choice.roles[self._tag(word)]

    def _tag(self, word: int) -> int:
        return 0 if self.decoder is None else self.decoder.tags[word]

    def _term_last(self, first: int) -> int:
        """Return the last word of the longest term that starts at `first`, or else `first`."""
        last = first
        while self.joiner.lengths_from[first] >> last - first + 2:
            last += 1
        opening, closing = self._role(first), self._role(last)
        if closing >= NOUN:
            is_term = opening > OTHER or self.tag_of(first) in NUMERALS
        else:
            is_long_verb = closing == VERB and self.words.ends[last] - self.words.starts[last] > 1
            is_term = opening > OTHER and (closing == SUFFIX or is_long_verb)
        if is_term or self.lexicon.is_user_word(self.words.starts[first], self.words.ends[last]):
            return last
        return first

    def _term_tag(self, first: int, last: int) -> int:
        """Return the tag that the user or the list gives a term, or else that of its last word."""
        given = self.lexicon.user_label(self.words.starts[first], self.words.ends[last])
        tag = given or self.joiner.tags[first] or self._tag(last)
        return tag if given or self.choice.roles[tag] not in (0, SUFFIX) else self.choice.noun

    def _joins(self, word: int) -> bool:
        """Return whether a word is a hyphen that touches a letter or a digit on each side."""
        if word + 1 >= self.end:
            return False
        start = self.words.starts[word]
        return (
            self.text.folded[start] == ord("-")
            and self.words.ends[word - 1] == start
            and self.words.starts[word + 1] == start + 1
            and self.text.traits[start - 1] & (SPACED | DIGIT) != 0
            and self.text.traits[start + 1] & (SPACED | DIGIT) != 0
        )

    def _compound_tag(self, first: int, last: int) -> int:
        """`gluten-free` is tagged as `free`, `well-known` as an adjective, `check-in` as a noun."""
        closing = self._role(last)
        if closing >= NOUN and self.decoder is not None and self.decoder.shortlists[last] >= 0:
            usual = self.decoder.likeliest_tag(last)  # so `Wi-Fi` is a name in every sentence
            return usual if self.choice.roles[usual] >= NOUN else self._tag(last)
        if closing >= ADJECTIVE:
            return self._tag(last)
        if closing == VERB:
            return self.choice.adjective or self._tag(last)
        for word in range(first, last):
            if self._role(word):
                return self._tag(word) if self._role(word) == NAME else self.choice.noun
        return self._tag(last)

    def _name_parts(self, strings: list[str]) -> int:
        """Put `à` and `le` in place of `au`, whose offsets both of those words have."""
        word = self.first
        for span in range(len(strings)):
            while self.words.starts[word] < self.spans.starts[span]:
                word += 1
            if self.expander.parts[word] >= 0 and self.words.ends[word] == self.spans.ends[span]:
                strings[span] = self.expander.names[self.expander.parts[word]]
            word += 1
        return 0


class SpellingReader(WordReader):
    """Gives the spellings of the chosen words."""

    def collect(self) -> list[Any]:
        words = self._words(False)
        for index in range(len(words)):
            word = words[index]
            words[index] = word.spelling
        return words


@cache
def word_plan(reader: type[WordReader], terms: bool, paragraphs: bool) -> Plan:
    stages = (*READY, JoinNames, *TAGGING, FindTerms) if terms else (*READY, *TAGGING)
    return Plan(stages, reader, paragraphs)
