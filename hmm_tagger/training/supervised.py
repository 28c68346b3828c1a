"""Training by counting."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import count
from numbers import Real
from typing import Any

from hmm_tagger.document import Passage, as_list
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.formats.tags import UNIVERSAL_TAGS, usual_spellings
from hmm_tagger.model import Model
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.training.counting import ModelCounts, count_corpora

Sentences = Iterable[Sequence[tuple[str, str]]] | Iterable[Sequence[str] | Passage]

MAX_WEIGHT = 1000
MAX_CORRECTIONS = 5000  # sentences
MIN_SHARED_TAGS = 0.5  # of a corpus's tags, for it to be in its base model's tagset
MIN_SEGMENTED_SHARE = 0.5  # of a base model's words, for a corpus to give it a segmenter


def train(
    sentences: Sentences,
    *more: Sentences,
    weights: Sequence[float] | None = None,
    segment: bool = False,
    features: bool = False,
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
    segment      also learn to cut text into these words, which then need no tags
    features     also learn the FEATS of a CoNLL-U corpus; lemmas are learnt wherever it has them
    base         a model to adapt: it learns these sentences too, however large its own corpus
    tagset       the CoNLL-U column for the tags, "upos" or "xpos"; by default, the one they suit
    vocabulary   more words for the segmenter, each with the number of contexts that it is worth
    about        anything to record about the data, as JSON can hold it
    executor     where to count the shards of a large corpus
    on_progress  is called now and then with the number of sentences read
    """
    like = parts_of(base) if base is not None else Parts(None, None, {})
    if tagset not in (None, "upos", "xpos"):
        raise InputError(f'tagset is {tagset!r}. Give "upos" or "xpos".')
    about = {**like.about, **_as_json(about or {})}
    segment = segment or like.segmenter is not None
    if vocabulary and not segment:
        raise InputError("A vocabulary is for a segmenter. Pass segment=True, or leave it out.")
    corpora = [sentences, *more]
    latest: deque[Passage] = deque(maxlen=MAX_CORRECTIONS if base is not None else 0)
    numbers = count(1)

    def watch(sentence: Passage) -> None:
        latest.append(sentence)
        if on_progress and (number := next(numbers)) % 1000 == 0:
            on_progress(number)

    counts = count_corpora(
        corpora, _as_weights(weights, len(corpora)), segment, bool(features), executor, watch
    )
    names = _usual_names(counts, base)
    if counts.tags is not None and any(old != new for old, new in names.items()):
        counts = counts._replace(tags=counts.tags.with_tags_renamed(names))
    tags = set(names.values())
    if base is not None:
        check_same_tagset(tags, base)
        own = ModelCounts.of_model(like)
        _check_new_segmenter(counts, own)
        corrections = [[(word, names[tag]) for word, tag in x.items()] for x in latest if x.tags]
        counts = own.adapted_to(counts, corrections)
    if vocabulary:
        counts = ModelCounts.total([counts, ModelCounts(None, CutCounts.of_vocabulary(vocabulary))])
    tagset = like.tagset or tagset or (suited_column(tags) if tags else None)
    return Model(counts.estimate(like._replace(about=about, tagset=tagset)))


def parts_of(model: Any) -> Parts:
    if not isinstance(model, Model):
        raise InputTypeError(f"base is {model!r:.40}. Give a Model, as from `hmm_tagger.load`.")
    return model.parts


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


def _check_new_segmenter(corpus: ModelCounts, base: ModelCounts) -> None:
    """A base that does not segment has no counts of cuts, so the corpus's would stand alone."""
    is_new = corpus.cuts is not None and base.cuts is None
    if is_new and corpus.words < MIN_SEGMENTED_SHARE * base.words:
        raise InputError(
            f"The base model does not segment, so a segmenter would learn from the corpus's "
            f"{corpus.words:,} words alone, not from the base's {base.words:,}, and would split "
            "text badly. Leave out segment=True (--segment), or use a base that segments."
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
