"""Turns the tags that a caller fixes into the tagger's numbers. 0 leaves a word's tag open."""

from typing import Any

from hmm_tagger.document import Passage, as_aligned
from hmm_tagger.errors import InputError
from hmm_tagger.tagging.tables import TagTables


def tag_numbers(tagger: TagTables, sentences: list[list[str]], fixed: Any) -> list[list[int]]:
    """Number `fixed`, which has for each sentence None, or else a tag or None for each word."""
    numbers: dict[Any, int] = {None: 0, **tagger.tag_ids}
    rows = as_aligned(sentences, fixed, "fixed")
    try:
        return [[numbers[tag] for tag in row] for row in rows]
    except (KeyError, TypeError) as error:
        raise InputError(
            f"A fixed tag is not one of the model's ({error}). See `model.tags`."
        ) from None


def kept_tag_numbers(
    tagger: TagTables, labels: tuple[str, ...], passages: list[Passage]
) -> list[list[int]]:
    """Number the passages' own tags, by sentence. `labels` includes the tags of user words.

    A tag that the model can write but has no state for stays open: an empty one, a user word's own,
    or a multiword token's, such as ADP+DET.
    """
    tagset, writable = set(tagger.tags), {"", *labels}

    def kept(tag: str) -> str | None:
        return None if tag not in tagset and writable.issuperset(tag.split("+")) else tag

    sentences = [sentence for passage in passages for sentence in passage.sentences()]
    fixed = [list(map(kept, sentence.tags)) if sentence.tags else None for sentence in sentences]
    return tag_numbers(tagger, [list(sentence.words) for sentence in sentences], fixed)
