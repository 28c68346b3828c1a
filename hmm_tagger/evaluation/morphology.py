"""Counts of right lemmas and features, by the rules of the CoNLL 2018 scorer."""

from hmm_tagger.evaluation.measures import Matches

# The features that the scorer compares. It leaves out those of a single language.
SCORED_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person "  # noqa: SIM905
    "Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()
)


class ColumnTally:
    """Counts how often two sides agree in a column. It has no score unless both fill it."""

    def __init__(self) -> None:
        self.correct = 0
        self._has_gold = self._has_found = False

    def add(self, gold: str, found: str) -> None:
        self._has_gold |= bool(gold)
        self._has_found |= bool(found)
        self.correct += gold == found or self._is_as_good(gold, found)

    def f1(self, words: Matches) -> float | None:
        """Return the column's F1 over `words`. On gold words, that is its accuracy."""
        is_scored = self._has_gold and self._has_found
        return words._replace(correct=self.correct).f1 if is_scored else None

    def _is_as_good(self, gold: str, found: str) -> bool:
        return False


class LemmaTally(ColumnTally):
    def _is_as_good(self, gold: str, found: str) -> bool:
        return not gold  # any lemma will do for a word that has none in the gold text


class FeatureTally(ColumnTally):
    def _is_as_good(self, gold: str, found: str) -> bool:
        return _scored(gold) == _scored(found)


def _scored(features: str) -> list[str]:
    return sorted(x for x in features.split("|") if x.partition("=")[0] in SCORED_FEATURES)
