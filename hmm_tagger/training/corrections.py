"""Makes the sentences that a tagger was adapted to come out as they were corrected."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from hmm_tagger.engine import Engine
from hmm_tagger.engine.plans import GIVEN_TAGS
from hmm_tagger.engine.tagging import Decode
from hmm_tagger.hmm.sparse.costs import COST_BITS, COST_SCALE, MAX_COST
from hmm_tagger.model import Model
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.counts import TaggedSentence
from hmm_tagger.tagging.layout import candidate_range
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import keys_of

ROUNDS = 40
STEP = COST_SCALE // 2  # half a nat, added to the cost of each rival tag in a round

Mistakes = tuple[int, list[int]]  # how many there are, and the indices of the candidates to blame


def with_corrected_tags(sentences: Sequence[TaggedSentence], tagger: TagTables) -> TagTables:
    """Shift the emissions of mistagged words, step by step, towards their tags in `sentences`.

    Counts cannot do this alone: a few sentences do not outweigh what millions of words say of a
    context.
    """
    words = [[word for word, _ in sentence] for sentence in sentences]
    wanted = [tagger.tag_ids[tag] for _, tag in chain.from_iterable(sentences)]

    def mistakes_of(trial: TagTables) -> Mistakes:
        with Engine(Parts(trial, None, {})).on_words(GIVEN_TAGS, words) as reader:
            decoder = reader.stage(Decode).decoder
            found, shortlists = decoder.tags, decoder.shortlists
            mistakes = [(shortlists[n], tag) for n, tag in enumerate(wanted) if found[n] != tag]
        return len(mistakes), [x for mistake in set(mistakes) for x in _rivals(trial, *mistake)]

    return _shifted(tagger, mistakes_of)


def with_corrected_multiwords(parts: Parts) -> Parts:
    """Shift emissions until tokens such as French `des` are one word or several, as corrected.

    All the tags of the wrong reading's words grow dearer alike, so none gains on another.
    """
    tagger, multiwords = parts.tagger, parts.multiwords
    if tagger is None or multiwords is None or not multiwords.examples:
        return parts

    def mistakes_of(trial: TagTables) -> Mistakes:
        found = Model(parts._replace(tagger=trial)).analyze_batch(x[0] for x in multiwords.examples)
        mistakes = [
            token
            for (_, start, words), tokens in zip(multiwords.examples, found, strict=True)
            for token in tokens
            if token.start == start and bool(token.words) != (words > 1)
        ]
        blamed = {word.text.lower() for token in mistakes for word in token.words or [token]}
        shortlists = set(map(trial.words.get, keys_of(list(blamed))))
        return len(mistakes), [index for x in shortlists if x >= 0 for index in candidate_range(x)]

    return parts._replace(tagger=_shifted(tagger, mistakes_of))


def _shifted(tagger: TagTables, mistakes_of: Callable[[TagTables], Mistakes]) -> TagTables:
    """Raise the costs of the candidates to blame, round by round, and keep the best round."""
    candidates = memoryview(bytearray(tagger.arrays["candidates"])).cast("I")
    trial = TagTables(tagger.description, {**tagger.arrays, "candidates": candidates})
    fewest, best = None, b""
    for _ in range(ROUNDS):
        count, indices = mistakes_of(trial)
        if fewest is None or count < fewest:
            fewest, best = count, bytes(candidates)
        if not indices:
            break
        for index in indices:
            candidates[index] += min(STEP, MAX_COST - (candidates[index] & MAX_COST))
    candidates[:] = memoryview(best).cast("I")
    return trial


def _rivals(tagger: TagTables, shortlist: int, tag: int) -> Iterator[int]:
    """Yield the indices of a shortlist's candidates that have another tag."""
    for index in candidate_range(shortlist):
        if tagger.arrays["state_tags"][tagger.arrays["candidates"][index] >> COST_BITS] != tag:
            yield index
