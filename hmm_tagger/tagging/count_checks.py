"""Refuses a tagger's counts, which came from a file, if no corpus could have given them."""

from itertools import chain, pairwise

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.tallies import MAX_COUNT
from hmm_tagger.tagging.counts import TagCounts


def check_counts(arrays: Arrays, tags: tuple[str, ...]) -> None:
    counts = TagCounts.from_arrays(arrays)
    corrected = list(chain.from_iterable(counts.corrections))
    of_words = counts.observed, counts.expected, counts.totals
    of_summary = counts.totals, counts.after_mixed, counts.arrivals
    checks = {
        "words": all(type(word) is str for word, _ in [*counts.tagged_words, *corrected])
        and all(a < b for a, b in pairwise(counts.tagged_words)),
        "tags": tuple(sorted({tag for _, tag in counts.tagged_words})) == tags,
        "numbers": all((table.values < MAX_COUNT).all() for table in counts.tables())
        and any(table.columns()[2].any() for table in of_words),
        "sums": all(of_summary) or not any(of_summary),
        "corrections": all(counts.corrections) and {tag for _, tag in corrected} <= set(tags),
    }
    for what, is_sound in checks.items():
        if not is_sound:
            raise ValueError(f"the {what} in its counts are not valid")
