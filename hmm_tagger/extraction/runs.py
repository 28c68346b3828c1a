"""Finds the runs of neighbouring content words, which keywords are made of."""

from typing import Any

from hmm_tagger.extraction.content import WordChoice
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.roles import (
    ADJECTIVE,
    NAME,
    NEGATIONS,
    NONE,
    NOUN,
    OTHER,
    VERB,
)

COMMON_IDF = 3.0  # a verb or an adjective as common as 进行 or "other" is no part of a term
NEGATION_REACH = 3  # words


class Part:
    """A word, a whole name or a negated word, from `start` to `end` in the text.

    idf         the sum over its `word_count` words
    is_own      whether it is a user word
    opens_run   whether it stands apart from what precedes, as a person does from their title
    """

    def __init__(self, key: str, role: int, start: int, end: int, idf: float) -> None:
        self.key, self.role, self.start, self.end, self.idf = key, role, start, end, idf
        self.word_count = 1
        self.is_own = self.opens_run = False


class RunFinder:
    """Finds runs by one call's settings. Without `reads_grammar`, any chosen word is a noun."""

    def __init__(self, choice: WordChoice, frequencies: Frequencies, reads_grammar: bool) -> None:
        self.choice = choice
        self.is_spaced = not choice.segments
        self.idf, self.default_idf = frequencies.values, frequencies.default
        self.reads_grammar = reads_grammar

    def parts(self, words: list[Any], names: dict[int, Any], modifiers: set[int]) -> list[Part]:
        """Return the parts among the results of an `OffsetReader`.

        `names` has each entity by its start, and `modifiers` has the offsets inside noun
        phrases, where a verb is a participle as in "fried rice".
        """
        parts = []
        index = 0
        while index < len(words):
            word, start, end, is_own = words[index]
            role = self._role(word, end - start, start in modifiers)
            index += 1
            if start in names and (names[start].end > end or names[start].type == "PER"):
                index = self._add_name(words, index - 1, names[start], parts)
            elif self.reads_grammar and word.form in NEGATIONS:
                index = self._add_negated(words, index - 1, parts)
            elif role:
                part = Part(word.key, role, start, end, self._idf(word.form))
                part.is_own = is_own
                if role >= NOUN or is_own or part.idf >= COMMON_IDF or not self.reads_grammar:
                    parts.append(part)
        return parts

    def runs(self, text: str, parts: list[Part]) -> list[list[Part]]:
        """Group the parts that touch. Between Chinese words, a space is as good as a comma."""
        runs: list[list[Part]] = []
        before = None
        for part in parts:
            if before is None or not self._touch(text, before, part):
                runs.append([])
            runs[len(runs) - 1].append(part)
            before = part
        return runs

    def _touch(self, text: str, before: Part, part: Part) -> bool:
        has_space = self.is_spaced and before.end + 1 == part.start and text[before.end] in " \xa0"
        return (has_space or before.end == part.start) and not part.opens_run

    def _role(self, word: Any, length: int, is_in_noun_phrase: bool) -> int:
        """A Chinese verb of two characters can serve as a noun, without changing its form."""
        role: int = word.role
        if role and self.choice.has_own_tags:
            return NOUN
        if role == VERB and self.is_spaced:
            return ADJECTIVE if is_in_noun_phrase else NONE
        return NONE if role == OTHER or (role == VERB and length == 1) else role

    def _add_name(self, words: list[Any], first: int, name: Any, parts: list[Part]) -> int:
        """Add an entity that starts at the word `first`, unless it holds a stop word.

        Return the index of the word after it.
        """
        after = first + 1
        while after < len(words) and words[after][1] < name.end:
            after += 1
        stopped, wanted = self.choice.stopped, self.choice.wanted
        if not any([x.form in stopped and x.tag in wanted for x, _, _, _ in words[first:after]]):
            parts.append(self._joined(words[first:after], NAME, name.type == "PER"))
        return after

    def _add_negated(self, words: list[Any], first: int, parts: list[Part]) -> int:
        """Deal with a negation and the verbs and adjectives after it, and return the next index.

        Alone, they would say the opposite of the text. Chinese keeps them as one part,
        such as 不太新鲜, and other languages leave them out.
        """
        after = first + 1
        for index in range(first + 1, min(first + 1 + NEGATION_REACH, len(words))):
            word = words[index][0]
            is_quality = word.role == NOUN and words[first][0].form in ("不", "不太")  # 不卫生
            if not word.form[:1].isalpha() or (word.role >= NOUN and not is_quality):
                break
            if word.role:
                after = index + 1
            elif after > first + 1:
                break
        if not self.is_spaced and after > first + 1:
            parts.append(self._joined(words[first:after], ADJECTIVE, True))
        return after

    def _joined(self, words: list[Any], role: int, opens_run: bool) -> Part:
        key = "".join([word.key for word, _, _, _ in words])
        idf = sum([self._idf(word.form) for word, _, _, _ in words])
        part = Part(key, role, words[0][1], words[len(words) - 1][2], idf)
        part.word_count, part.opens_run = len(words), opens_run
        return part

    def _idf(self, form: str) -> float:
        """A compound that the frequencies lack is as rare as the rarest of its words."""
        idf = self.idf.get(form)
        if idf is None and "-" in form:
            return max([self.idf.get(part, self.default_idf) for part in form.split("-")])
        return self.default_idf if idf is None else idf
