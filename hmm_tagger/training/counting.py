"""A model's counts: made from a corpus, read from a model, added up, and estimated from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from hmm_tagger.document import as_corpus
from hmm_tagger.errors import InputError
from hmm_tagger.parallel import map_shards
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.estimation import estimate_segmenter
from hmm_tagger.storage.container import damaged
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.estimation import estimate_tagger
from hmm_tagger.training.sentences import check_columns, shards_of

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
    passages = as_corpus(sentences)
    first = next(passages)
    tagged = first.tags is not None
    if not (tagged or segment):
        raise InputError(
            f"The corpus has no tags: its first sentence starts {first.items()[:3]!r:.80}. Give "
            "sentences of (word, tag) pairs, or train a segmenter (segment=True, --segment)."
        )
    bare = (_Sentence(p.words, p.tags or []) for p in chain([first], passages))
    shards = shards_of(_reported(bare, on_progress), SHARD_WORDS)
    return add_up(map_shards(_count_shard, shards, executor, shared=(tagged, segment)))


@dataclass(slots=True)
class _Sentence:
    """All of a passage that a worker needs. Its pairs are made as they are read, to save time."""

    words: Sequence[str]
    tags: list[str]

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.words, self.tags, strict=True)


def _reported(
    sentences: Iterable[Any], on_progress: Callable[[int], object] | None
) -> Iterable[Any]:
    for number, sentence in enumerate(sentences, 1):
        yield sentence
        if on_progress and number % 1000 == 0:
            on_progress(number)


def _count_shard(jobs: tuple[bool, bool], shard: list[Any]) -> ModelCounts:
    tagged, segment = jobs
    tags = cuts = None
    if tagged:
        tags = TagCounts.of(shard)
        _check_no_open_tag(tags.tagged_words)
        check_columns(tags.tagged_words)
    if segment:
        cuts = CutCounts.of([sentence.words for sentence in shard])
    return ModelCounts(tags, cuts, len(shard), sum(map(len, shard)))


def _check_no_open_tag(entries: list[tuple[str, str]]) -> None:
    """A `Passage` may leave a tag open, which suits tagging but not training."""
    for word, tag in entries:
        if not tag:
            raise InputError(f"The corpus has {word!r:.60} with no tag. Give every word a tag.")
