"""`train`, which learns words and tags by counting, and hands spans to the second HMM."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import chain, count, islice
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError, option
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
from hmm_tagger.morphology.lemmas import without_slips
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.spans.tables import Marked
from hmm_tagger.storage.parts import Parts
from hmm_tagger.training import checks
from hmm_tagger.training.adapting import adapted
from hmm_tagger.training.counting import ModelCounts, count_corpora
from hmm_tagger.training.layers import with_spans

Sentences = Iterable[Sequence[tuple[str, str]]] | Iterable[Sequence[str] | Passage]

MAX_CORRECTIONS = 5000  # sentences
MIN_TREEBANK = 1000  # sentences
MAX_TREE_WORDS = 500_000  # Noun phrases are learnt from so many words of each corpus.
PROGRESS_STEP = 1000  # sentences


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
    like = checks.parts_of_base(base) if base is not None else Parts(None, None, {})
    checks.check_column_name(tagset, like)
    like = like._replace(about={**like.about, **checks.as_json(about or {})})
    given = (sentences, *more)
    weights = checks.as_weights(weights, len(given))
    counted = _progress_counter(checks.as_callback(on_progress, "on_progress"))
    if spans is not None:
        _check_only_spans(spans, base, any([segment, features, vocabulary]))
        marks = [list(counted(read_marked(x, "the corpus", spans, labels))) for x in given]
        return Model(with_spans(like, spans, marks, weights, types))
    check_unused(types=types, labels=labels)

    corpora = [read_gold(x, "the corpus", like, segment=segment) for x in given]
    is_implied = base is None and all(corpus.is_unspaced for corpus in corpora)
    segment = bool(segment or is_implied or like.segmenter)
    listed = _vocabulary_counts(vocabulary, segment)
    # A corpus is read only once, so its noun phrases and its last sentences are noted on the way.
    phrases: list[list[Marked]] = [[] for _ in corpora]
    latest: deque[Passage] = deque(maxlen=0 if base is None else MAX_CORRECTIONS)
    streams = map(_noting_phrases, corpora, phrases)
    lessons = [counted(_lessons(stream, base, features, latest)) for stream in streams]
    counts = count_corpora(lessons, weights, segment, executor)

    names = _usual_names(counts, base)
    counts = counts.with_tags_renamed(names)
    if base is not None:
        counts = adapted(base, counts, latest, names)
    like = like._replace(tagset=like.tagset or tagset or suited_column(names.values()))
    parts = ModelCounts.total([counts, listed]).estimate(like)
    return Model(_with_noun_phrases(parts, phrases, weights, is_adapted=base is not None))


def suited_column(tags: Collection[str]) -> str | None:
    """Return the CoNLL-U column that these tags belong in, if there are any."""
    if not tags:
        return None
    return "upos" if UNIVERSAL_TAGS.issuperset(tags) else "xpos"


def _check_only_spans(spans: Any, base: Model | None, asks_for_more: bool) -> None:
    """Refuse to teach spans without a base, or together with anything else."""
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


def _progress_counter(report: Callable[[int], object]) -> Callable[[Iterable[Any]], Iterator[Any]]:
    """Return a function that passes a corpus on, and reports how much of all corpora is read."""
    numbers = count(1)

    def counted(sentences: Iterable[Any]) -> Iterator[Any]:
        for sentence, number in zip(sentences, numbers, strict=False):
            if number % PROGRESS_STEP == 0:
                report(number)
            yield sentence

    return counted


def _vocabulary_counts(vocabulary: Any, segment: bool) -> ModelCounts:
    if not vocabulary:
        return ModelCounts(None, None)
    if not segment:
        raise InputError("A vocabulary is for a segmenter. Pass segment=True, or leave it out.")
    return ModelCounts(None, CutCounts.of_vocabulary(checks.as_vocabulary(vocabulary)))


def _with_noun_phrases(
    parts: Parts, phrases: list[list[Marked]], weights: Sequence[float], is_adapted: bool
) -> Parts:
    """Teach the noun phrases of any trees. A few corrections are too little to start on them."""
    least = MIN_TREEBANK if is_adapted and parts.noun_phrases is None else 1
    if parts.tagger and sum(bool(x.spans) for x in chain(*phrases)) >= least:
        return with_spans(parts, "noun_phrases", phrases, weights)
    return parts


def _noting_phrases(corpus: Gold, noted: list[Marked]) -> Iterator[Passage]:
    """Yield a corpus's sentences, and add the noun phrases of its first trees to `noted`."""
    room = MAX_TREE_WORDS
    for sentence in corpus.sentences:
        if room > 0 and (phrases := noun_phrases_of(sentence)) is not None:
            noted.append(marked(sentence, phrases, corpus.is_unspaced))
            room -= len(sentence.words)
        yield sentence


def _lessons(
    sentences: Iterator[Passage], base: Model | None, features: bool, latest: deque[Passage]
) -> Iterator[Passage]:
    """Yield sentences with only the lemmas and features to learn, and add each to `latest`."""
    first = list(islice(sentences, MIN_TREEBANK))
    # A few sentences that adapt a model are corrections, and all of their lemmas are meant.
    is_corrections = base is not None and len(first) < MIN_TREEBANK
    has_features = base is not None and base.has_features
    for sentence in first if is_corrections else map(without_slips, chain(first, sentences)):
        if features and not (sentence.tags and sentence.features):
            raise InputError(
                f"The sentence that starts {sentence.items()[:3]!r:.80} has no FEATS column to "
                "learn from. Give a CoNLL-U corpus, or leave out features=True (--features)."
            )
        # Unasked, only a base that has features learns more, and not from a column left empty.
        is_kept = features or not sentence.features or (has_features and any(sentence.features))
        lesson = sentence if is_kept else sentence._replace(features=None)
        latest.append(lesson)
        yield lesson


def _usual_names(counts: ModelCounts, base: Model | None) -> dict[str, str]:
    """Map each tag to its usual spelling, so that `noun` among `NOUN` counts as that."""
    tags = set() if counts.tags is None else {tag for _, tag in counts.tags.tagged_words}
    names = usual_spellings(tags, UNIVERSAL_TAGS & tags if base is None else base.tags)
    if base is None and not UNIVERSAL_TAGS.issuperset(names.values()):
        return {tag: tag for tag in tags}  # in another tagset, case may tell two tags apart
    return names
