"""Makes the sentences that a tagger was adapted to come out as they were corrected."""

from collections.abc import Iterator, Sequence
from itertools import chain

from hmm_tagger.hmm.sparse.costs import COST_BITS, COST_SCALE, MAX_COST
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.runtime.steps import TAG
from hmm_tagger.runtime.workspace import Workspace
from hmm_tagger.tagging.counts import TaggedSentence
from hmm_tagger.tagging.layout import places_of
from hmm_tagger.tagging.tables import TagTables

ROUNDS = 40
STEP = COST_SCALE // 2  # half a nat, added to the cost of each rival tag in a round


def insisting_on(sentences: Sequence[TaggedSentence], tagger: TagTables) -> TagTables:
    """`tagger` with the emissions of mistagged words shifted, step by step, towards their tags.

    Counts cannot do this alone: a few sentences do not outweigh what millions of words say of a
    context. The round with the fewest mistakes is kept.
    """
    candidates = memoryview(bytearray(tagger.arrays["candidates"])).cast("I")
    trial = TagTables(tagger.description, {**tagger.arrays, "candidates": candidates})
    workspace = Workspace(Parts(trial, None, {}))
    words = [[word for word, _ in sentence] for sentence in sentences]
    wanted = [tagger.tag_ids[tag] for _, tag in chain.from_iterable(sentences)]
    fewest, best = len(wanted) + 1, b""
    for _ in range(ROUNDS):
        workspace.load_sentences(words)
        workspace.run(TAG)
        found, shortlists = workspace.tagger.tags, workspace.tagger.shortlists
        mistakes = [(shortlists[n], tag) for n, tag in enumerate(wanted) if found[n] != tag]
        if len(mistakes) < fewest:
            fewest, best = len(mistakes), bytes(candidates)
        if not mistakes:
            break
        for place in chain.from_iterable(_rivals(trial, *mistake) for mistake in set(mistakes)):
            candidates[place] += min(STEP, MAX_COST - (candidates[place] & MAX_COST))
    return TagTables(
        tagger.description, {**tagger.arrays, "candidates": memoryview(best).cast("I")}
    )


def _rivals(tagger: TagTables, shortlist: int, tag: int) -> Iterator[int]:
    """The places of a shortlist's candidates with other tags."""
    for place in places_of(shortlist):
        if tagger.arrays["state_tags"][tagger.arrays["candidates"][place] >> COST_BITS] != tag:
            yield place
