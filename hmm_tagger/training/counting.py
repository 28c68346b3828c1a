"""A model's counts: made from a corpus, read from a model, added up, and estimated from."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import chain
from typing import Any, NamedTuple, Self

from hmm_tagger.base.parallel import map_shards, shards_of
from hmm_tagger.base.tallies import Tally
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.morphology.features import SEPARATOR, feature_tags, tag_of
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.estimation import estimate_segmenter
from hmm_tagger.storage.container import refusing_damage
from hmm_tagger.storage.parts import TALLIED, Parts
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.estimation import estimate_tagger
from hmm_tagger.tagging.summary import is_too_large_to_hold, summarised
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.training.checks import check_columns
from hmm_tagger.training.corrections import with_corrected_multiwords, with_corrected_tags

SHARD_WORDS = 300_000
MAX_FEATURE_TAGS = 1000
# How many triples may wait to be added to the sum.
MIN_WAITING = 8 * SHARD_WORDS
MAX_WAITING = 10_000_000


class ModelCounts(NamedTuple):
    """The counts for each of a model's parts, and the size of the corpus that they came from."""

    tags: TagCounts | None
    cuts: CutCounts | None
    sentences: int = 0
    words: int = 0
    features: TagCounts | None = None
    tallies: dict[str, Tally] = {}  # noqa: RUF012  # by their names in TALLIED

    @classmethod
    def of_model(cls, parts: Parts) -> Self:
        with refusing_damage("the base model"):
            return cls(
                TagCounts.from_arrays(parts.tagger.arrays) if parts.tagger else None,
                CutCounts.from_arrays(parts.segmenter.arrays) if parts.segmenter else None,
                int(parts.about.get("sentences", 0)),
                int(parts.about.get("words", 0)),
                TagCounts.from_arrays(parts.features.arrays) if parts.features else None,
                {name: x.tally() for name, x in parts.tables().items() if name in TALLIED},
            )

    @classmethod
    def total(cls, addends: Sequence[Self]) -> Self:
        tags = [x.tags for x in addends if x.tags is not None]
        cuts = [x.cuts for x in addends if x.cuts is not None]
        features = [x.features for x in addends if x.features is not None]
        tallies: dict[str, Tally] = {}
        for name, tally in chain.from_iterable(x.tallies.items() for x in addends):
            tallies.setdefault(name, Counter()).update(tally)
        return cls(
            TagCounts.total(tags) if tags else None,
            CutCounts.total(cuts) if cuts else None,
            sum(x.sentences for x in addends),
            sum(x.words for x in addends),
            TagCounts.total(features) if features else None,
            tallies,
        )

    def with_tags_renamed(self, names: Mapping[str, str]) -> Self:
        """Rename tags in the tagger's counts, and in those of the features and the lemmas."""
        if self.tags is None or all(old == new for old, new in names.items()):
            return self
        features, tallies = self.features, dict(self.tallies)
        if features is not None:
            pairs = {x: x.rpartition(SEPARATOR) for _, x in features.tagged_words}
            features = features.with_tags_renamed(
                {x: names.get(tag, tag) + SEPARATOR + rest for x, (tag, _, rest) in pairs.items()}
            )
        if "lemmas" in tallies:
            tallies["lemmas"] = Counter()
            for (tag, *rest), count in self.tallies["lemmas"].items():
                tallies["lemmas"][names.get(tag, tag), *rest] += count
        tags = self.tags.with_tags_renamed(names)
        return self._replace(tags=tags, features=features, tallies=tallies)

    def with_dictionary(self, dictionary: Mapping[str, Iterable[str]]) -> Self:
        """Return these counts with some folded words limited to the tags listed for them."""
        if self.tags is None or not dictionary:
            return self
        return self._replace(tags=TagCounts.total([self.tags, TagCounts.of_dictionary(dictionary)]))

    def size(self) -> int:
        return len(self.tags or ()) + len(self.cuts or ())

    def estimate(self, like: Parts) -> Parts:
        """Return the parts `like`, with the tables that these counts give."""
        tallied: dict[str, Any] = {
            x: TALLIED[x].estimate(tally) for x, tally in self.tallies.items()
        }
        if "lemmas" in tallied:
            tallied["lemmas"] = tallied["lemmas"].with_dictionary_of(like.lemmas)
        parts = like._replace(
            **tallied,
            features=None if self.features is None else _tagger(_without_rare_sets(self.features)),
            tagger=None if self.tags is None else _tagger(self.tags),
            segmenter=None if self.cuts is None else estimate_segmenter(self.cuts),
            about={**like.about, "sentences": self.sentences, "words": self.words},
            user_words=None,
            shipped_name=None,
        )
        return with_corrected_multiwords(parts).with_word_lists(*like.word_lists())


def _tagger(counts: TagCounts) -> TagTables:
    tagger = estimate_tagger(counts)
    return with_corrected_tags(counts.corrections, tagger) if counts.corrections else tagger


def add_up(
    shards: Iterable[ModelCounts], prune: Callable[[ModelCounts], ModelCounts]
) -> ModelCounts:
    """Sum a stream of counts. They wait until they outgrow the sum, which keeps the time linear."""
    pending: list[ModelCounts] = []
    for counts in shards:
        pending.append(counts)
        so_far, *waiting = (x.size() for x in pending)
        if sum(waiting) > min(max(so_far, MIN_WAITING), MAX_WAITING):
            pending = [prune(ModelCounts.total(pending))]
    return prune(ModelCounts.total(pending))


def count_corpora(
    corpora: Sequence[Iterable[Passage]],
    weights: Sequence[float],
    segment: bool,
    executor: Executor | None,
) -> ModelCounts:
    """Count for a tagger if the sentences have tags, and for a segmenter if `segment`."""

    def checked(passage: Passage) -> Passage:
        if passage.tags is None and not segment:
            raise InputError(
                f"The corpus has no tags: a sentence starts {passage.items()[:3]!r:.80}. Give "
                "sentences of (word, tag) pairs, or train a segmenter (segment=True, --segment)."
            )
        # Counting needs no source lines, so they are not sent to the workers.
        return passage if passage.source is None else passage._replace(source=None)

    shards = (
        (weight, shard)
        for corpus, weight in zip(corpora, weights, strict=True)
        for shard in shards_of(map(checked, corpus), SHARD_WORDS, lambda x: len(x.words))
    )
    return add_up(map_shards(_count_shard, shards, executor, shared=segment), _within_memory)


def _within_memory(counts: ModelCounts) -> ModelCounts:
    """Summarise the counts so far if they are too many, so that memory stops growing."""
    if counts.tags is not None and is_too_large_to_hold(counts.tags):
        return counts._replace(tags=summarised(counts.tags))
    return counts


def _count_shard(segment: bool, weighted: tuple[float, list[Passage]]) -> ModelCounts:
    weight, shard = weighted
    words = [sentence.words for sentence in shard]
    tags = cuts = features = None
    if shard[0].tags:
        tags = TagCounts.of(words, [sentence.tags or () for sentence in shard]).scaled(weight)
        check_columns(tags.tagged_words)
    if segment:
        cuts = CutCounts.of(words).scaled(weight)
    if featured := [sentence for sentence in shard if sentence.tags and sentence.features]:
        features = TagCounts.of([x.words for x in featured], map(feature_tags, featured))
        features = features.scaled(weight)
    tallies = {name: tally for name, kind in TALLIED.items() if (tally := kind.count(shard))}
    return ModelCounts(tags, cuts, len(shard), sum(map(len, words)), features, tallies)


def _without_rare_sets(features: TagCounts) -> TagCounts:
    """Count each rare set of features as its tag's commonest, if there are too many sets."""
    words_with = Counter(name for _, name in features.tagged_words)
    if len(words_with) <= MAX_FEATURE_TAGS:
        return features
    kept = [name for name, _ in words_with.most_common(MAX_FEATURE_TAGS)]
    usual = {tag_of(name): name for name in reversed(kept)}
    kept += [name for sentence in features.corrections for _, name in sentence]
    names = {name: usual.get(tag_of(name), name) for name in words_with}
    return features.with_tags_renamed(names | {name: name for name in kept})
