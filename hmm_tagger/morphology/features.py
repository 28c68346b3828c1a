"""Features such as `Gender=Fem|Number=Sing`: a second tagger, whose tags refine the first's."""

from collections.abc import Sequence

from hmm_tagger.base.buffers import zeros
from hmm_tagger.document import Passage
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import LONGEST_LATTICE
from hmm_tagger.tagging.tables import TagTables

SEPARATOR = "\t"  # between a tag and its features, in the second tagger's tags


def feature_tags(sentence: Passage) -> list[str]:
    """Return what the second tagger learns of each word."""
    pairs = zip(sentence.tags or (), sentence.features or (), strict=True)
    return [tag + SEPARATOR + features for tag, features in pairs]


def tag_of(feature_tag: str) -> str:
    return feature_tag.rpartition(SEPARATOR)[0]


class FeatureDecoder:
    """Scratch space that gives each word features, among those of the tag that it already has.

    So features never change a tag. `fine.tags[word]` is their index in `names`.
    """

    def __init__(self, tables: TagTables, coarse: TagDecoder, tag_names: Sequence[str]) -> None:
        self.coarse = coarse
        self.fine = TagDecoder(tables, self.coarse.text, self.coarse.words)
        pairs = [name.rpartition(SEPARATOR) for name in tables.tags]
        self.names = (None, *(features for _, _, features in pairs))
        self.fine_count = len(self.names)
        # [coarse tag, fine tag]. A tag that the features' corpus lacks may take any.
        rows = ([False, *(tag == name for tag, _, _ in pairs)] for name in tag_names)
        self.refines = b"".join(bytes(row if any(row) else [True] * len(row)) for row in rows)
        self.allowed = zeros("B", self.fine_count)

    def decode(self) -> int:
        """Choose the features of the words, which `fine` must have looked up."""
        first = 0
        while first < self.fine.words.count:
            end = self.fine.words.sentence_end(first, LONGEST_LATTICE - 1)
            self.fine.lattice.open(end - first)
            for word in range(first, end):
                self._add_step(word)
            self.fine.lattice.close()
            self.fine.lattice.viterbi()
            for word in range(first, end):
                self.fine.tags[word] = self.fine.lattice.best_tag(word - first + 1)
            first = end
        return 0

    def _add_step(self, word: int) -> None:
        """Add the states of a word's shortlist that refine its tag, or else guesses that do."""
        row = self.coarse.tags[word] * self.fine_count
        for tag in range(self.fine_count):
            self.allowed[tag] = self.refines[row + tag]
        is_known = self.fine.shortlists[word] >= 0
        if is_known:
            self.fine.add_candidates(word, self.fine.shortlists[word])
        if not (is_known and self.fine.lattice.keep_only(self.allowed)):
            self.fine.add_guesses_among(word, self.allowed)
        self.fine.lattice.advance()
