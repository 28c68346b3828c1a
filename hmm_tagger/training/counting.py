"""A model's counts: made from a corpus, read from a model, added up, and estimated from."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Self

from hmm_tagger.errors import InputError
from hmm_tagger.parallel import map_shards
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.estimation import estimate_segmenter
from hmm_tagger.storage.container import damaged
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.estimation import estimate_tagger
from hmm_tagger.training.sentences import as_sentences, check_columns, check_items, shards_of

SHARD_WORDS = 300_000


class ModelCounts(NamedTuple):
    tags: TagCounts | None
    cuts: CutCounts | None
    sentences: int = 0
    words: int = 0

    @classmethod
    def of_model(cls, parts: Parts) -> Self:
        try:
            return cls(
                TagCounts.from_arrays(parts.tagger.arrays) if parts.tagger else None,
                CutCounts.from_arrays(parts.segmenter.arrays) if parts.segmenter else None,
                int(parts.about.get("sentences", 0)),
                int(parts.about.get("words", 0)),
            )
        except (ValueError, TypeError, KeyError) as error:
            raise damaged("the base model", error) from None

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        tags = [part.tags for part in parts if part.tags is not None]
        cuts = [part.cuts for part in parts if part.cuts is not None]
        return cls(
            TagCounts.total(tags) if tags else None,
            CutCounts.total(cuts) if cuts else None,
            sum(part.sentences for part in parts),
            sum(part.words for part in parts),
        )

    def size(self) -> int:
        return len(self.tags or ()) + len(self.cuts or ())

    def estimate(self, like: Parts) -> Parts:
        """`like` with the tables that these counts give."""
        parts = like._replace(
            tagger=None if self.tags is None else estimate_tagger(self.tags),
            segmenter=None if self.cuts is None else estimate_segmenter(self.cuts),
            about={**like.about, "sentences": self.sentences, "words": self.words},
            user_words=None,
            shipped_name=None,
        )
        return parts.with_word_lists(*like.word_lists())


def add_up(
    shards: Iterable[ModelCounts], prune: Callable[[ModelCounts], ModelCounts] = lambda c: c
) -> ModelCounts:
    """The sum of a stream of counts. Waiting until they outgrow the sum keeps the time linear."""
    pending: list[ModelCounts] = []
    for counts in shards:
        pending.append(counts)
        if sum(part.size() for part in pending[1:]) > max(pending[0].size(), 8 * SHARD_WORDS):
            pending = [prune(ModelCounts.total(pending))]
    return prune(ModelCounts.total(pending))


def count_corpus(
    sentences: Any,
    segment: bool,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> ModelCounts:
    """The counts for a tagger if the sentences have tags, and for a segmenter if `segment`."""
    listed = as_sentences(sentences)
    first = next(listed, None)
    if first is None:
        raise InputError("The corpus is empty. Give at least one sentence.")
    tagged = not isinstance(first[0], str)
    if not (tagged or segment):
        raise InputError(
            f"The corpus has no tags: its first sentence starts {first[:3]!r:.80}. Give sentences "
            "of (word, tag) pairs, or train a segmenter (segment=True, --segment)."
        )
    shards = shards_of(_reported(chain([first], listed), on_progress), SHARD_WORDS)
    return add_up(map_shards(_count_shard, shards, executor, shared=(tagged, segment)))


def _reported(
    sentences: Iterable[Any], on_progress: Callable[[int], object] | None
) -> Iterable[Any]:
    for number, sentence in enumerate(sentences, 1):
        yield sentence
        if on_progress and number % 1000 == 0:
            on_progress(number)


def _count_shard(jobs: tuple[bool, bool], shard: list[list[Any]]) -> ModelCounts:
    tagged, segment = jobs
    try:
        distinct: Iterable[Any] = dict.fromkeys(chain.from_iterable(shard))
    except TypeError:  # the check names the item that cannot be hashed
        distinct = chain.from_iterable(shard)
    check_items(distinct, tagged, shard)
    tags = cuts = None
    if tagged:
        check_columns(list(distinct))
        tags = TagCounts.of(shard)
    if segment:
        cuts = CutCounts.of([list(map(itemgetter(0), s)) for s in shard] if tagged else shard)
    return ModelCounts(tags, cuts, len(shard), sum(map(len, shard)))
