"""Which of a model's words carry content, for counting them and for making keywords of them."""

from __future__ import annotations

from collections.abc import Iterable, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import as_list
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.roles import roles_of

if TYPE_CHECKING:
    from hmm_tagger import Model
    from hmm_tagger.morphology.lemmatizer import Lemmatizer

COMMONEST_IDF = 1.5  # without familiar tags, a word this common is not a content word


class ContentWords:
    """Each part is made when it is first wanted. `roles` is empty for an unfamiliar tagset."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.roles = roles_of(model.tags, model.labels, model.segments)

    @cached_property
    def frequencies(self) -> Frequencies:
        return Frequencies.of_model(self.model)

    @cached_property
    def lemmatizer(self) -> Lemmatizer | None:
        return parts_of(self.model).lemmatizer()

    @cached_property
    def commonest(self) -> frozenset[str]:
        """What stands for the function words, if the tags do not show those."""
        limit = min(COMMONEST_IDF, self.frequencies.default / 2)
        return frozenset(word for word, idf in self.frequencies.values.items() if idf < limit)

    def checked_tags(self, tags: Iterable[str]) -> list[str]:
        listed = _strings(tags, "tags")
        if unknown := sorted(set(listed).difference(self.model.labels)):
            raise InputError(
                f"The model has no tag {unknown[0]!r}. Its tags are: "
                f"{' '.join(self.model.labels) or 'none, as it only segments'}."
            )
        return listed

    def stopped(self, stop_words: Iterable[str] | None, tags: Iterable[str] | None) -> set[str]:
        """The words to leave out, in lower case, given these arguments of a call."""
        listed = [] if stop_words is None else _strings(stop_words, "stop_words")
        stopped = {word.lower() for word in listed}
        return stopped | self.commonest if tags is None and not self.roles else stopped


def _strings(values: Any, name: str) -> list[str]:
    listed = list(values if isinstance(values, Set) else as_list(values, name, "strings"))
    if not all(isinstance(value, str) for value in listed):
        raise InputTypeError(f"{name} holds something other than strings. Give a list of strings.")
    return listed
