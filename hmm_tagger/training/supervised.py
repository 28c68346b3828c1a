"""Training by counting."""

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
from hmm_tagger.evaluation.marked import checked_part, marked, noun_phrases_of, read_marked
from hmm_tagger.formats.tags import UNIVERSAL_TAGS, usual_spellings
from hmm_tagger.model import Model
from hmm_tagger.morphology.joined import JoinedTokens
from hmm_tagger.morphology.lemmas import without_slips
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.spans.tables import Marked
from hmm_tagger.storage.parts import Parts
from hmm_tagger.training.adapting import adapted
from hmm_tagger.training.counting import ModelCounts, count_corpora
from hmm_tagger.training.spans import with_spans

Sentences = Iterable[Sequence[tuple[str, str]]] | Iterable[Sequence[str] | Passage]

MAX_WEIGHT = 1000
MAX_CORRECTIONS = 5000  # sentences
MIN_TREEBANK = 1000  # sentences
MAX_TREE_WORDS = 500_000  # of a corpus, to learn noun phrases from
PROGRESS_STEP = 1000  # sentences
MIN_SHARED_TAGS = 0.5  # of a corpus's tags, for it to be in its base model's tagset


def train(
    sentences: Sentences,
    *more: Sentences,
    weights: Sequence[float] | None = None,
    segment: bool = False,
    features: bool = False,
    spans: str | None = None,
    base: Model | None = None,
    tagset: str | None = None,
    vocabulary: Mapping[str, float] | None = None,
    about: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Model:
    """A model from sentences of (word, tag) pairs. The same sentences give the same model.

    more         further corpora
    weights      one for each corpus: how much its sentences count against the others'
    segment      also learn to cut text into these words, which then need no tags; a tagged
                 corpus in a script without spaces implies it
    features     also learn the corpus's features, as a base that has some does; lemmas always are
    spans        "entities" or "noun_phrases": the tags are labels such as B-PER, from which `base`
                 learns to find those, and it keeps its own tags. Trees always teach noun phrases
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
    about = {**like.about, **_as_json(about or {})}
    given = (sentences, *more)
    weights = _as_weights(weights, len(given))
    if spans is not None:
        _check_only_spans(spans, base, bool(segment or features or vocabulary))
        spanned = [_reported(read_marked(x, "the corpus", spans), on_progress) for x in given]
        return Model(with_spans(like._replace(about=about), spans, spanned, weights))
    corpora = [read_gold(x, "the corpus", like, segment=segment) for x in given]
    if base is None:
        segment = segment or all(corpus.is_unspaced for corpus in corpora)
    segment = bool(segment or like.segmenter)
    if vocabulary and not segment:
        raise InputError("A vocabulary is for a segmenter. Pass segment=True, or leave it out.")
    latest: deque[Passage] = deque(maxlen=MAX_CORRECTIONS if base is not None else 0)
    numbers = count(1)

    def watch(sentence: Passage) -> None:
        latest.append(sentence)
        if on_progress and (number := next(numbers)) % PROGRESS_STEP == 0:
            on_progress(number)

    phrases: list[list[Marked]] = [[] for _ in corpora]
    streams = list(map(_noting_phrases, corpora, phrases))
    streams = [_without_slips(x, is_adapting=base is not None) for x in streams]
    streams = [_with_wanted_features(x, bool(features), like) for x in streams]
    counts = count_corpora(streams, weights, segment, executor, watch)
    names = _usual_names(counts, base)
    if counts.tags is not None and any(old != new for old, new in names.items()):
        counts = counts.with_tags_renamed(names)
    tags = set(names.values())
    if base is not None:
        _check_no_joined_tag(counts, base)
        check_same_tagset(tags, base)
        renamed = [x._replace(tags=x.tags and [names.get(t, t) for t in x.tags]) for x in latest]
        counts = adapted(base, counts, renamed)
    if vocabulary:
        counts = ModelCounts.total([counts, ModelCounts(None, CutCounts.of_vocabulary(vocabulary))])
    tagset = like.tagset or tagset or (suited_column(tags) if tags else None)
    parts = counts.estimate(like._replace(about=about, tagset=tagset))
    # A few corrections are too little for a base to start finding noun phrases with.
    least = MIN_TREEBANK if base is not None and like.noun_phrases is None else 1
    if parts.tagger and sum(bool(x.spans) for noted in phrases for x in noted) >= least:
        parts = with_spans(parts, "noun_phrases", phrases, weights)
    return Model(parts)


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


def _reported(
    sentences: Iterable[Marked], on_progress: Callable[[int], object] | None
) -> list[Marked]:
    listed = []
    for sentence in sentences:
        listed.append(sentence)
        if on_progress and len(listed) % PROGRESS_STEP == 0:
            on_progress(len(listed))
    return listed


def _noting_phrases(corpus: Gold, noted: list[Marked]) -> Iterator[Passage]:
    """Its sentences. The first of those that have trees go into `noted` as they pass."""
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
    """One that is left belongs to a token whose words nothing tells."""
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
