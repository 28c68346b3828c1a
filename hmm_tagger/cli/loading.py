"""From the names on a command line to models."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import hmm_tagger
from hmm_tagger import Model
from hmm_tagger.cli.console import say
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.text.text import dominant_script

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hmm_tagger import HMM

Portion = TypeVar("Portion", str, list[Passage])  # whole lines, or passages

OPENING_LENGTH = 2000  # characters


class WordFiles(NamedTuple):
    """The files of user words that the options name."""

    paths: Sequence[str] | None = None
    force: bool = False
    encoding: str | None = None

    def added_to(self, model: Model) -> Model:
        for path in self.paths or ():  # one by one: a list's length bears on its words' strength
            from hmm_tagger.formats.dictionaries import read_user_words

            words = read_user_words(
                path, encoding=self.encoding, encoding_option="--words-encoding"
            )
            model = model.with_words(words, force=self.force)
        return model


class Models:
    """The model that was named or, without one, en or zh by the script of each input."""

    def __init__(self, name: str | None, words: WordFiles) -> None:
        self.paths = [name, *(words.paths or ())]
        self.named = None if name is None else load_model(name, words)
        self._words = words
        self._chosen: dict[str, Model] = {}

    @property
    def is_textbook(self) -> bool:
        return not isinstance(self.named, Model | None)

    def tags(self) -> Collection[str]:
        """Those that mark a line as word/TAG."""
        if self.named is None:
            return USUAL_TAGS
        return frozenset(self.named.labels if isinstance(self.named, Model) else ())

    def assigned(self, batches: Iterable[Portion]) -> Iterator[tuple["Model | HMM", Portion]]:
        """The batches of one input, each with its model.

        Within the opening, each line gets the model that suits the text up to it. So no line waits
        for a later one, and a title in another script does not decide for the whole input.
        """
        opening = ""
        model = self.named
        for batch in batches:
            while batch and self.named is None and len(opening) < OPENING_LENGTH:
                end = batch.index("\n") + 1 if isinstance(batch, str) else 1
                first, batch = batch[:end], batch[end:]
                text = first if isinstance(first, str) else first[0].placed().text or ""
                if text.strip():
                    opening += text[:OPENING_LENGTH] + "\n"
                    model = self._choose(opening)
                model = model or hmm_tagger.load("en")  # for blank lines, any will do
                yield model, first
            if batch and model:
                yield model, batch

    def suiting(self, text: str) -> "Model | HMM":
        """The model for one whole document."""
        return self.named or self._choose(text.lstrip()[:OPENING_LENGTH])

    def _choose(self, opening: str) -> Model:
        name = "zh" if dominant_script(opening) == "Han" else "en"
        if name not in self._chosen:
            too = " too" if self._chosen else ""
            say(f"using the {name} model{too}. Choose another with -m.")
            self._chosen[name] = self._words.added_to(hmm_tagger.load(name))
        return self._chosen[name]


def load_model(name: str, words: WordFiles | None = None) -> "Model | HMM":
    model: Model | HMM = hmm_tagger.load(name)
    return words.added_to(text_model(model, "user words")) if words and words.paths else model


def text_model(model: "Model | HMM", wanted: str) -> Model:
    if not isinstance(model, Model):
        raise InputError(
            f"A textbook HMM only tags, scores and learns from lines of its symbols, so it is not "
            f"for {wanted}. Use a trained model."
        )
    return model


def executor_for(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    if scheduler is None:
        return nullcontext()
    from hmm_tagger.parallel import cluster

    return cluster(scheduler)
