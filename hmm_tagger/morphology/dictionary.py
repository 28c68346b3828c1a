"""Lemmas from outside a treebank, which vouch for those that a model guesses."""

from collections.abc import Iterable
from typing import NamedTuple

from hmm_tagger.base.buffers import Buffer, deflated_json, inflated_json


class WordClass(NamedTuple):
    """What a dictionary has on one part of speech.

    lemmas      with a space between them, which is far quicker to unpack than a list
    irregular   for each tag that the class has, the lemmas of the forms that no rule makes
    """

    lemmas: str
    irregular: dict[str, dict[str, str]]


def packed_dictionary(classes: Iterable[WordClass]) -> Buffer:
    return deflated_json(list(classes))


def unpacked_dictionary(array: Buffer) -> list[WordClass]:
    """Unpack a dictionary. A damaged one raises ValueError, TypeError or AttributeError."""
    classes = [WordClass(*fields) for fields in inflated_json(array)]
    for lemmas, irregular in classes:
        listed = [lemma for forms in irregular.values() for lemma in forms.values()]
        if not all(type(x) is str for x in (lemmas, *listed)):
            raise ValueError("its dictionary is not valid")
    return classes
