"""`train`, which learns words and tags by counting, and hands spans to the second HMM."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import chain, count, islice
from numbers import Real
from typing import Any

from hmm_tagger.document import Passage, as_list
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, InputTypeError, option
from hmm_tagger.evaluation.gold import Gold, read_gold
from hmm_tagger.evaluation.marked import (
    check_unused,
    checked_part,
    marked,
    noun_phrases_of,
    read_marked,
)
from hmm_tagger.formats.tags import UNIVERSAL_TAGS, usual_spellings
from hmm_tagger.model import Model
from hmm_tagger.morphology.joined import JoinedTokens
from hmm_tagger.morphology.lemmas import without_slips
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.spans.tables import Marked
from hmm_tagger.storage.parts import Parts
from hmm_tagger.training.adapting import adapted
from hmm_tagger.training.counting import ModelCounts, count_corpora
from hmm_tagger.training.layers import with_spans

Sentences = Iterable[Sequence[tuple[str, str]]] | Iterable[Sequence[str] | Passage]

MAX_WEIGHT = 1000
MAX_CORRECTIONS = 5000  # sentences
MIN_TREEBANK = 1000  # sentences
MAX_TREE_WORDS = 500_000  # Noun phrases are learnt from so many words of each corpus.
PROGRESS_STEP = 1000  # sentences
MIN_SHARED_TAGS = 0.5  # A corpus in its base's tagset shares at least this much of its tags.


def train(
    sentences: Sentences,
    *more: Sentences,
    weights: Sequence[float] | None = None,
    segment: bool = False,
    features: bool = False,
    spans: str | None = None,
    types: str | Iterable[str] | None = None,
    labels: Iterable[str] | None = None,
    base: Model | None = None,
    tagset: str | None = None,
    vocabulary: Mapping[str, float] | None = None,
    about: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Model:
    """Train a model on sentences of (word, tag) pairs. The same sentences give the same model.

    more         further corpora
    weights      one for each corpus: how much its sentences count against the others'
    segment      also learn to cut text into these words, which then need no tags; a tagged
                 corpus in a script without spaces implies it
    features     also learn the corpus's features, as a base that has some does; lemmas always are
    spans        "entities" or "noun_phrases": the corpus marks those, `base` learns to find them,
                 and it keeps its own tags. Trees always teach noun phrases
    types        with `spans`, the types that the corpus is labelled for; by default, those it holds
    labels       with `spans`, the names of a corpus's numbered labels, in order from 0
    base         a model to adapt: it learns these sentences too, however large its own corpus
    tagset       the CoNLL-U column for the tags, "upos" or "xpos"; by default, the one they suit
    vocabulary   more words for the segmenter, each with the number of contexts that it is worth
    about        anything to record about the data, as JSON can hold it
    executor     where to count the shards of a large corpus
    on_progress  is called now and then with the number of sentences read
    """
    like = parts_of_base(base) if base is not None else Parts(None, None, {})
    if tagset not in (None, "upos", "xpos"):
        raise InputError(f'tagset is {tagset!r}. Give "upos" or "xpos".')
    like = like._replace(about={**like.about, **_as_json(about or {})})
    given = (sentences, *more)
    weights = _as_weights(weights, len(given))
    report = _reporter(on_progress)
    if spans is not None:
        _check_only_spans(spans, base, any([segment, features, vocabulary]))
        marks = [list(map(report, read_marked(x, "the corpus", spans, labels))) for x in given]
        return Model(with_spans(like, spans, marks, weights, types))
    check_unused(types=types, labels=labels)
    corpora = [read_gold(x, "the corpus", like, segment=segment) for x in given]
    lessons = _Lessons(corpora, weights, base, like)
    segment = lessons.needs_segmenter(segment, vocabulary)
    counts = lessons.count(segment, features, executor, report)
    return Model(lessons.with_noun_phrases(lessons.estimate(counts, vocabulary, tagset)))


class _Lessons:
    """Corpora of words and tags, which are read once, and what is noted of them on the way.

    like      the parts of the base, or empty ones
    latest    the last sentences, which a base must get right
    phrases   for each corpus, the noun phrases of its first trees
    """

    def __init__(
        self, corpora: list[Gold], weights: list[float], base: Model | None, like: Parts
    ) -> None:
        self.corpora = corpora
        self.weights = weights
        self.base = base
        self.like = like
        self.latest: deque[Passage] = deque(maxlen=0 if base is None else MAX_CORRECTIONS)
        self.phrases: list[list[Marked]] = [[] for _ in corpora]

    def needs_segmenter(self, is_asked: bool, vocabulary: Any) -> bool:
        is_implied = self.base is None and all(corpus.is_unspaced for corpus in self.corpora)
        segment = bool(is_asked or is_implied or self.like.segmenter)
        if vocabulary and not segment:
            raise InputError("A vocabulary is for a segmenter. Pass segment=True, or leave it out.")
        return segment

    def count(
        self, segment: bool, features: bool, executor: Executor | None, report: Callable[[Any], Any]
    ) -> ModelCounts:
        streams = list(map(_noting_phrases, self.corpora, self.phrases))
        streams = [_without_slips(x, is_adapting=self.base is not None) for x in streams]
        streams = [_with_wanted_features(x, bool(features), self.like) for x in streams]
        return count_corpora(
            streams, self.weights, segment, executor, lambda x: self.latest.append(report(x))
        )

    def estimate(
        self, counts: ModelCounts, vocabulary: Mapping[str, float] | None, tagset: str | None
    ) -> Parts:
        """Return the parts that the counts give, together with the base's and the vocabulary."""
        names = _usual_names(counts, self.base)
        if counts.tags is not None and any(old != new for old, new in names.items()):
            counts = counts.with_tags_renamed(names)
        if self.base is not None:
            counts = self._added_to(self.base, counts, names)
        if vocabulary:
            listed = ModelCounts(None, CutCounts.of_vocabulary(vocabulary))
            counts = ModelCounts.total([counts, listed])
        suited = suited_column(set(names.values())) if names else None
        return counts.estimate(self.like._replace(tagset=self.like.tagset or tagset or suited))

    def _added_to(self, base: Model, counts: ModelCounts, names: dict[str, str]) -> ModelCounts:
        _check_no_joined_tag(counts, base)
        check_same_tagset(set(names.values()), base)
        latest = [
            x._replace(tags=x.tags and [names.get(t, t) for t in x.tags]) for x in self.latest
        ]
        return adapted(base, counts, latest)

    def with_noun_phrases(self, parts: Parts) -> Parts:
        """A few corrections are too little for a base to start finding noun phrases with."""
        least = MIN_TREEBANK if self.base is not None and parts.noun_phrases is None else 1
        if parts.tagger and sum(bool(x.spans) for noted in self.phrases for x in noted) >= least:
            return with_spans(parts, "noun_phrases", self.phrases, self.weights)
        return parts


def parts_of_base(model: Any) -> Parts:
    if not isinstance(model, Model):
        raise InputTypeError(f"base is {model!r:.40}. Give a Model, as from `hmm_tagger.load`.")
    return parts_of(model)


def suited_column(tags: set[str]) -> str:
    return "upos" if tags <= UNIVERSAL_TAGS else "xpos"


def check_same_tagset(tags: set[str], model: Model) -> None:
    """A few new tags may be meant. Mostly new ones would make a model of two tagsets."""
    new = sorted(tags.difference(model.tags))
    if model.tags and len(new) > (1 - MIN_SHARED_TAGS) * len(tags):
        raise InputError(
            f"The corpus's tags ({', '.join(new[:5])}, …) are not the model's "
            f"({', '.join(model.tags[:5])}, …). Use a model with the same tagset, or the corpus's "
            "other tag column."
        )


def _without_slips(sentences: Iterator[Passage], *, is_adapting: bool) -> Iterator[Passage]:
    """A few sentences that adapt a model are corrections, and all of their lemmas are meant."""
    first = list(islice(sentences, MIN_TREEBANK))
    is_corrections = is_adapting and len(first) < MIN_TREEBANK
    yield from first if is_corrections else map(without_slips, chain(first, sentences))


def _check_only_spans(spans: Any, base: Model | None, asks_for_more: bool) -> None:
    checked_part(spans)
    if base is None:
        raise InputError(
            f"{option('spans', spans)} teaches a model that already finds words. Give one as "
            f"{option('base')}, or leave both out to train a model whose tags are the labels."
        )
    if asks_for_more:
        raise InputError(
            f"With {option('spans', spans)} a model keeps its words and its tags. Train its "
            "segmenter, its vocabulary or its features in a step of their own."
        )


def _reporter(on_progress: Callable[[int], object] | None) -> Callable[[Any], Any]:
    """Return a function that passes each sentence through, and reports how many there were."""
    numbers = count(1)

    def report(sentence: Any) -> Any:
        if on_progress and (number := next(numbers)) % PROGRESS_STEP == 0:
            on_progress(number)
        return sentence

    return report


def _noting_phrases(corpus: Gold, noted: list[Marked]) -> Iterator[Passage]:
    """Yield its sentences. The first of those that have trees go into `noted` as they pass."""
    room = MAX_TREE_WORDS
    for sentence in corpus.sentences:
        if room > 0 and (phrases := noun_phrases_of(sentence)) is not None:
            noted.append(marked(sentence, phrases, corpus.is_unspaced))
            room -= len(sentence.words)
        yield sentence


def _with_wanted_features(
    sentences: Iterable[Passage], is_asked: bool, base: Parts
) -> Iterator[Passage]:
    """Unasked, only a base that has features learns more, and not from a column left empty."""
    for sentence in sentences:
        if is_asked and not (sentence.tags and sentence.features):
            raise InputError(
                f"The sentence that starts {sentence.items()[:3]!r:.80} has no FEATS column to "
                "learn from. Give a CoNLL-U corpus, or leave out features=True (--features)."
            )
        is_kept = is_asked or not sentence.features or (base.features and any(sentence.features))
        yield sentence if is_kept else sentence._replace(features=None)


def _check_no_joined_tag(counts: ModelCounts, base: Model) -> None:
    """Refuse a tag such as ADP+DET on a token whose words the model cannot work out."""
    if counts.tags is None or not (parts_of(base).multiwords or base.tagset == "upos"):
        return
    joined = JoinedTokens(base.tags, None)
    for word, tag in counts.tags.tagged_words:
        if joined.tags_in(tag):
            raise InputError(
                f"The corpus has {word!r:.60} with the tags {tag}, but the model does not know its "
                "words. Give it one tag, or give its words in a lemma column (à+le) or in CoNLL-U."
            )


def _usual_names(counts: ModelCounts, base: Model | None) -> dict[str, str]:
    """A tag typed in another case or width, as `noun` among `NOUN`, counts as the usual one."""
    tags = set() if counts.tags is None else {tag for _, tag in counts.tags.tagged_words}
    names = usual_spellings(tags, UNIVERSAL_TAGS & tags if base is None else base.tags)
    if base is None and not UNIVERSAL_TAGS.issuperset(names.values()):
        return {tag: tag for tag in tags}  # in another tagset, case may tell two tags apart
    return names


def _as_weights(weights: Any, corpus_count: int) -> list[float]:
    listed = [1] * corpus_count if weights is None else list(as_list(weights, "weights", "numbers"))
    if len(listed) != corpus_count:
        raise InputError(
            f"There are {len(listed)} weights for {corpus_count} corpora. Give one each, in order."
        )
    for weight in listed:
        if not (isinstance(weight, Real) and 1 / MAX_WEIGHT <= float(weight) <= MAX_WEIGHT):
            raise InputError(
                f"A weight is {weight!r:.40}. Give a number from {1 / MAX_WEIGHT} to {MAX_WEIGHT}."
            )
    # The estimator reads a count of 1 as one occurrence, so the lightest corpus keeps its counts.
    return [weight / min(listed) for weight in listed]


def _as_json(about: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(json.loads(json.dumps(dict(about))))
    except (TypeError, ValueError) as error:
        raise InputTypeError(
            f"about cannot be saved: {error}. Give a dict of plain values."
        ) from None
