"""Checks the arguments and the corpora that training is given."""

import json
import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from hmm_tagger.document import as_list, as_text
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.formats.tags import UNIVERSAL_TAGS
from hmm_tagger.model import Model
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.layout import MAX_TAGS
from hmm_tagger.text.text import fold

MAX_WEIGHT = 1000
MAX_CONTEXTS = 10**12  # that a word of a vocabulary may be worth
MIN_SHARED_TAGS = 0.5  # A corpus in its base's tagset shares at least this much of its tags.
TAG_NAME = re.compile(r"[A-Z][A-Z$_-]*|[a-z]{1,4}|[A-Z][a-z]")
MIN_WORDS_TO_JUDGE = 30


def parts_of_base(model: Any) -> Parts:
    if not isinstance(model, Model):
        raise InputTypeError(f"base is {model!r:.40}. Give a Model, as from `hmm_tagger.load`.")
    return parts_of(model)


def as_weights(weights: Any, corpus_count: int) -> list[float]:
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


def as_json(about: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(json.loads(json.dumps(dict(about))))
    except (TypeError, ValueError) as error:
        raise InputTypeError(
            f"about cannot be saved: {error}. Give a dict of plain values."
        ) from None


def as_vocabulary(vocabulary: Any) -> Mapping[str, float]:
    if not isinstance(vocabulary, Mapping):
        raise InputTypeError(
            f"vocabulary is {vocabulary!r:.40}. Give a dict from each word to a number."
        )
    for word, worth in vocabulary.items():
        is_number = isinstance(worth, Real) and 1 / MAX_WEIGHT <= float(worth) <= MAX_CONTEXTS
        if not (is_number and isinstance(word, str) and word.strip()):
            raise InputError(
                f"The vocabulary has {word!r:.40} with {worth!r:.40}. Give each word a number "
                f"from {1 / MAX_WEIGHT} to {MAX_CONTEXTS:,}."
            )
    return vocabulary


def as_dictionary(dictionary: Any) -> dict[str, list[str]]:
    """Return each word, folded, with its sorted tags."""
    if not isinstance(dictionary, Mapping):
        raise InputTypeError(
            f"dictionary is {dictionary!r:.40}. Give a dict from each word to its tags."
        )
    tags_of: dict[str, set[str]] = {}
    for word, listed in dictionary.items():
        given = [listed] if isinstance(listed, str) else listed
        if not isinstance(given, set | frozenset):  # here, order does not matter
            given = as_list(given, f"the tags of {word!r}", "tags")
        tags = set(map(as_text, given))
        if not (tags and all(tags) and fold(as_text(word))):
            raise InputError(
                f"The dictionary has {word!r} with {listed!r:.40}. Give each word a tag."
            )
        tags_of.setdefault(fold(word), set()).update(tags)
    if not tags_of:
        raise InputError("The dictionary is empty. Give at least one word with its tags.")
    check_columns([(word, tag) for word, tags in tags_of.items() for tag in sorted(tags)])
    return {word: sorted(tags) for word, tags in tags_of.items()}


def as_callback(callback: Any, name: str) -> Callable[[Any], object]:
    if not (callback is None or callable(callback)):
        raise InputTypeError(f"{name} is {callback!r:.40}. Give a function of one argument.")
    return callback or (lambda _: None)


def check_column_name(tagset: Any, base: Parts) -> None:
    """Refuse a `tagset` that is no column of CoNLL-U, or that is not the one the base keeps."""
    if tagset not in (None, "upos", "xpos"):
        raise InputError(f'tagset is {tagset!r}. Give "upos" or "xpos".')
    if tagset and base.tagset and tagset != base.tagset:
        raise InputError(
            f"tagset is {tagset!r}, but the base keeps its tags in {base.tagset!r}. Leave it out: "
            "`read_corpus` chooses the column that is read."
        )


def check_same_tagset(tags: set[str], model: Model) -> None:
    """Refuse tags that are mostly new to a model, since it would then have two tagsets."""
    new = sorted(tags.difference(model.tags))
    if model.tags and len(new) > (1 - MIN_SHARED_TAGS) * len(tags):
        raise InputError(
            f"The corpus's tags ({', '.join(new[:5])}, …) are not the model's "
            f"({', '.join(model.tags[:5])}, …). Use a model with the same tagset, or the corpus's "
            "other tag column."
        )


def check_columns(tagged_words: list[tuple[str, str]]) -> None:
    """Refuse a word without a tag, and words that look like tags: a small set beside a large."""
    for word, tag in tagged_words:
        if not tag:
            raise InputError(f"The corpus has {word!r:.60} with no tag. Give every word a tag.")
    words, tags = (set(column) for column in zip(*tagged_words, strict=True))
    looks_like_tags = sum(bool(TAG_NAME.fullmatch(word)) for word in words) >= 0.7 * len(words)
    is_lopsided = len(tags) >= max(2 * len(words), MIN_WORDS_TO_JUDGE)
    is_plain = len(tags) > len(words) and words <= UNIVERSAL_TAGS and not tags & UNIVERSAL_TAGS
    if is_plain or (is_lopsided and (looks_like_tags or len(tags) > MAX_TAGS)):
        word, tag = tagged_words[len(tagged_words) // 2]
        raise InputError(
            f"The corpus has {len(words):,} distinct words but {len(tags):,} tags, such as "
            f"{tag!r} for {word!r}: words and tags look swapped. Put each word before its tag."
        )
