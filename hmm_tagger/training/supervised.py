"""Training by counting."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.formats.tags import UNIVERSAL_TAGS, usual_spellings
from hmm_tagger.model import Model
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.training.counting import ModelCounts, count_corpus

MIN_SHARED_TAGS = 0.5  # of a corpus's tags, for it to be in its base model's tagset
MIN_SEGMENTED_SHARE = 0.5  # of a base model's words, for a corpus to give it a segmenter


def train(
    sentences: Iterable[Sequence[tuple[str, str]]] | Iterable[Sequence[str] | Passage],
    *,
    segment: bool = False,
    base: Model | None = None,
    tagset: str | None = None,
    vocabulary: Mapping[str, float] | None = None,
    about: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Model:
    """A model from sentences of (word, tag) pairs. The same sentences give the same model.

    segment      also learn to cut text into these words, which then need no tags
    base         a model to adapt: the result is as if trained on its corpus and this one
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
    counts = [_respelt(count_corpus(sentences, segment, executor, on_progress), base)]
    if vocabulary:
        if not segment:
            raise InputError("A vocabulary is for a segmenter. Pass segment=True, or leave it out.")
        counts.append(ModelCounts(None, CutCounts.of_vocabulary(vocabulary)))
    tags = {tag for _, tag in counts[0].tags.tagged_words} if counts[0].tags else set()
    if base is not None:
        check_same_tagset(tags, base)
        counts.append(ModelCounts.of_model(like))
        _check_new_segmenter(counts[0], counts[-1])
    tagset = like.tagset or tagset or (suited_column(tags) if tags else None)
    return Model(ModelCounts.total(counts).estimate(like._replace(about=about, tagset=tagset)))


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


def _respelt(counts: ModelCounts, base: Model | None) -> ModelCounts:
    """A tag typed in another case or width, as `noun` among `NOUN`, counts as the usual one."""
    if counts.tags is None:
        return counts
    tags = {tag for _, tag in counts.tags.tagged_words}
    names = usual_spellings(tags, UNIVERSAL_TAGS & tags if base is None else base.tags)
    if base is None and not UNIVERSAL_TAGS.issuperset(names.values()):
        return counts  # in another tagset, case may tell two tags apart
    if all(old == new for old, new in names.items()):
        return counts
    return counts._replace(tags=counts.tags.with_tags_renamed(names))


def _as_json(about: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(json.loads(json.dumps(dict(about))))
    except (TypeError, ValueError) as error:
        raise InputTypeError(
            f"about cannot be saved: {error}. Give a dict of plain values."
        ) from None
