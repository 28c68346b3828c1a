"""Question words, such as 什么. They are rare in passages, so a ranking would make much of them."""

from math import inf
from statistics import median

from hmm_tagger.engine import Engine
from hmm_tagger.engine.plans import CUT, LOOKED_UP, TAG
from hmm_tagger.engine.tagging import LookUp
from hmm_tagger.tagging.tables import tagged_words_in
from hmm_tagger.text.text import dominant_script

# Pronouns and particles, in the tagsets of Peking University, UD and the Chinese Treebank.
ASKING_TAGS = frozenset({"r", "y", "PRON", "PART", "PN", "SP"})
CLEAR_MARGIN = 1.0  # nats
LONGEST = 3  # characters: a longer term that opens with a question word is a title


class QuestionWords:
    """The Chinese pronouns and particles after which a tagger expects a question mark.

    It has seen too few of some, such as 哪儿, so those are known by their first character.

    usual[tag]   the odds of a question mark after most words with this tag
    openings     the first characters of the words after which they are clearly higher
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        tagger, segmenter = engine.parts.tagger, engine.parts.segmenter
        tagged = tagged_words_in(tagger.arrays) if tagger and segmenter else []
        words = {x for x, tag in tagged if tag in ASKING_TAGS and dominant_script(x) == "Han"}
        by_tag: dict[str, dict[str, float]] = {tag: {} for tag in ASKING_TAGS}
        for word in words:
            by_tag.get(self._tag_of(word), {})[word] = self._odds(word)
        self.usual = {tag: median(odds.values()) for tag, odds in by_tag.items() if odds}
        self.openings = {
            word[0]
            for tag, odds in by_tag.items()
            for word, own in odds.items()
            if max(own, self._odds(word[0])) > max(self.usual[tag], 0) + CLEAR_MARGIN
        }

    def __contains__(self, term: str) -> bool:
        """Whether a term is a question word, or a short phrase that opens with one."""
        if term[0] not in self.openings or len(term) > LONGEST:
            return False
        word = self.engine.read(CUT, term)[0]
        return self._odds(word) > self.usual.get(self._tag_of(word), inf) - CLEAR_MARGIN

    def _tag_of(self, word: str) -> str:
        return str(self.engine.read_sentence(TAG, [word])[0][1])

    def _odds(self, word: str) -> float:
        """The log odds of a question mark after a word, against a full stop."""
        return self._log_likelihood([word, "？"]) - self._log_likelihood([word, "。"])

    def _log_likelihood(self, words: list[str]) -> float:
        with self.engine.on_words(LOOKED_UP, [words]) as reader:
            decoder = reader.stage(LookUp).decoder
            decoder.fill_lattice(0, len(words))
            return float(decoder.posteriors.compute(1.0))


def worth_asking(terms: list[str], questions: QuestionWords) -> list[str]:
    """Without emoji and question words, unless nothing else is left."""
    words = [term for term in terms if term[0].isalnum()] or terms
    return [word for word in words if word not in questions] or words
