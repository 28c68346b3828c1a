"""Question words, such as 什么. They are rare in passages, so a ranking would make much of them."""

from statistics import median

from hmm_tagger.engine import Engine
from hmm_tagger.engine.plans import CUT, LOOKED_UP, NOTHING, TAG
from hmm_tagger.engine.tagging import LookUp
from hmm_tagger.tagging.tables import tagged_words_in
from hmm_tagger.text.text import dominant_script

# In the tagsets of Peking University, UD and the Chinese Treebank.
NAMES = frozenset({"PROPN", "NR", "nr", "ns", "nt", "nz"})
PRONOUNS = frozenset({"r", "PRON", "PN"})
ASKING_TAGS = PRONOUNS | {"y", "PART", "SP"}  # with the particles
STAND_IN_TAGS = PRONOUNS | {"m", "NUM", "CD"}  # with the numerals, among which UD counts 多少
CLEAR_MARGIN = 1.0  # nats
LONGEST = 3  # characters: a longer term that opens with a question word is a title


class QuestionWords:
    """The Chinese pronouns and particles after which a tagger expects a question mark.

    It has seen too few of some, such as 哪儿, so those are known by their first character.

    usual[tag]   the odds of a question mark after most words with this tag
    openings     the first characters of the words after which they are clearly higher
    words        the question words that it has seen
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        tagger, segmenter = engine.parts.tagger, engine.parts.segmenter
        tagged = tagged_words_in(tagger.arrays) if tagger and segmenter else []
        by_tag: dict[str, dict[str, float]] = {tag: {} for tag in ASKING_TAGS}
        for word in _chinese(tagged, ASKING_TAGS):
            by_tag.get(self._tag_of(word), {})[word] = self._odds(word)
        self.usual = {tag: median(odds.values()) for tag, odds in by_tag.items() if odds}
        seen = [(word, own, self.usual[tag]) for tag in by_tag for word, own in by_tag[tag].items()]
        self.openings = {
            word[0]
            for word, own, usual in seen
            if max(own, self._odds(word[0])) > max(usual, 0) + CLEAR_MARGIN
        }
        self.words = {
            word
            for word, own, usual in seen
            if word[0] in self.openings and own > usual - CLEAR_MARGIN
        }
        least = max([0, *self.usual.values()]) + CLEAR_MARGIN
        self.words.update(
            word
            for word in _chinese(tagged, STAND_IN_TAGS)
            if self._odds(word) > least and self._tag_of(word, "？") in STAND_IN_TAGS
        )

    def __contains__(self, term: str) -> bool:
        """Whether a term is a question word, or a short phrase that opens with one."""
        if len(term) > LONGEST or not (term[0] in self.openings or term in self.words):
            return False
        word, *others = self.engine.read(CUT, term)
        return word in self.words and all(map(self._is_ordinary, others))

    def without_pronouns(self, terms: list[str]) -> list[str]:
        """Of the terms of a question, whose answer need not repeat them."""
        if not self.words:
            return terms
        tagged = self.engine.read_sentence(TAG, [*terms, "？"])[:-1]
        return [term for term, tag in tagged if tag not in PRONOUNS]

    def _is_ordinary(self, word: str) -> bool:
        """Whether a word is known and no name, unlike the second of 哪/吒."""
        with self.engine.on_text(NOTHING, word) as reader:
            is_known: bool = reader.lexicon.knows(0, reader.text.length)
        return is_known and self._tag_of(word) not in NAMES

    def _tag_of(self, word: str, *following: str) -> str:
        return str(self.engine.read_sentence(TAG, [word, *following])[0][1])

    def _odds(self, word: str) -> float:
        """The log odds of a question mark after a word, against a full stop."""
        return self._log_likelihood([word, "？"]) - self._log_likelihood([word, "。"])

    def _log_likelihood(self, words: list[str]) -> float:
        with self.engine.on_words(LOOKED_UP, [words]) as reader:
            decoder = reader.stage(LookUp).decoder
            decoder.fill_lattice(0, len(words))
            return float(decoder.posteriors.compute(1.0))


def _chinese(tagged: list[tuple[str, str]], tags: frozenset[str]) -> set[str]:
    return {word for word, tag in tagged if tag in tags and dominant_script(word) == "Han"}


def worth_asking(terms: list[str], questions: QuestionWords) -> list[str]:
    """Without emoji and question words, unless nothing else is left.

    The last of a question's `terms` is its mark.
    """
    words = [term for term in terms if term[0].isalnum()] or [x for x in terms if x != "?"]
    kept = [word for word in words if word not in questions]
    if kept and terms[-1] == "?":
        kept = questions.without_pronouns(kept) or kept
    return kept or words
