"""Scores of what is found in raw text, as the CoNLL 2018 scorer counts them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from hmm_tagger.evaluation.alignment import AlignedSentence, Word, paired, separable_runs
from hmm_tagger.evaluation.measures import ColumnTally, Matches, WordScores


class SegmentationScores(WordScores):
    """Scores the words found in raw text. `sentences` is None unless those were found too."""

    def __init__(self, *, with_sentences: bool = False) -> None:
        super().__init__()
        self.words = Matches(0, 0, 0)
        self.sentences = Matches(0, 0, 0) if with_sentences else None
        self.tags = ColumnTally()

    def add(
        self, sentences: Iterable[AlignedSentence], knows: Callable[[str], bool] | None
    ) -> None:
        for run in separable_runs(sentences):
            gold = [word for sentence in run for word in sentence.gold]
            found = [word for sentence in run for word in sentence.found]
            pairs = paired(gold, found)
            self.words = self.words.plus(len(pairs), len(found), len(gold))
            for at, found_at in pairs.items():
                self.tags.add(gold[at].tag, found[found_at].tag)
                self.lemmas.add(gold[at].lemma, found[found_at].lemma)
                self.features.add(gold[at].features, found[found_at].features)
            if knows:
                for at, word in enumerate(gold):
                    self.familiarity.add(bool(knows(word.text)), at in pairs)
            if not len(pairs) == len(gold) == len(found):
                self._note_mistakes(gold, found, pairs)
            end = 0
            for sentence in run:
                start, end = end, end + len(sentence.gold)
                self._add_sentence(sentence, sum(at in pairs for at in range(start, end)))

    def _add_sentence(self, sentence: AlignedSentence, correct_words: int) -> None:
        gold, found, starts, ends = sentence
        self.tallies.add(2 * correct_words, len(found) + len(gold))
        if self.sentences is not None:
            is_right = starts == [gold[0].start] and ends == [gold[-1].end]
            self.sentences = self.sentences.plus(is_right, len(starts), 1)

    @property
    def precision(self) -> float:
        return self.words.precision

    @property
    def recall(self) -> float:
        return self.words.recall

    @property
    def f1(self) -> float:
        return self.words.f1

    @property
    def known_recall(self) -> float | None:
        return self.familiarity.score(known=True)

    @property
    def unknown_recall(self) -> float | None:
        return self.familiarity.score(known=False)

    @property
    def joint_f1(self) -> float | None:
        """The F1 of words that must also have the right tag."""
        return self.tags.f1(self.words)

    @property
    def lemma_f1(self) -> float | None:
        return self.lemmas.f1(self.words)

    @property
    def feature_f1(self) -> float | None:
        return self.features.f1(self.words)

    @property
    def sentence_f1(self) -> float | None:
        return self.sentences.f1 if self.sentences else None

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.words.to_dict(),
            "known_recall": self.known_recall,
            "unknown_recall": self.unknown_recall,
            "unknown_words": self.familiarity.words[False],
            "joint_f1": self.joint_f1,
            "lemma_f1": self.lemma_f1,
            "feature_f1": self.feature_f1,
            "sentence_f1": self.sentence_f1,
            "mistakes": [mistake.to_dict() for mistake in self.mistakes(20)],
        }

    def _note_mistakes(self, gold: list[Word], found: list[Word], pairs: dict[int, int]) -> None:
        """Between two cuts that both sides make, a word without a partner is a mistake."""
        gold_cuts, found_cuts = _cuts(gold), _cuts(found)
        shared = [(at, found_cuts[cut]) for cut, at in gold_cuts.items() if cut in found_cuts]
        words, found_words = [x.text for x in gold], [x.text for x in found]
        for (start, found_start), (end, found_end) in pairwise(shared):
            is_as_long = end - start == found_end - found_start
            if is_as_long and all(at in pairs for at in range(start, end)):
                continue
            pair = " ".join(words[start:end]), " ".join(found_words[found_start:found_end])
            self._note(pair, words, start, end)


def _cuts(words: Sequence[Word]) -> dict[int, int]:
    """Map the offset of each token boundary to the number of words before it."""
    first = {word.start: 0 for word in words[:1]}
    return first | {word.end: count for count, word in enumerate(words, 1)}
