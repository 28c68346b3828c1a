"""From a segmenter's counts to its tables, which keep to a size however large the corpus is."""

from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.pruning import Budget
from hmm_tagger.segmentation.rows import rows_of
from hmm_tagger.segmentation.tables import CutTables

# What is kept is well under `triples`, so a pruned model has room to be adapted.
BUDGET = Budget(
    triples=2_200_000,
    trigrams=340_000,
    bigrams=400_000,
    trigram_errors=0.5,
    bigram_errors=0.9,
    words=250_000,
    word_count=1,
)


def estimate_segmenter(counts: CutCounts) -> CutTables:
    """Return tables that hold the counts that were kept, which give the same tables again."""
    kept = counts.within(BUDGET)
    return CutTables({**rows_of(kept.triples()), **kept.arrays()})
