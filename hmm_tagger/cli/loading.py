"""From the names on a command line to models.

Only here does a command meet a textbook HMM, which it then uses as it would a `Model`.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import hmm_tagger
from hmm_tagger import Model
from hmm_tagger.cli.console import say
from hmm_tagger.cli.languages import has_chinese, is_foreign, model_name_for
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import split_lines
from hmm_tagger.formats.records import piece_of
from hmm_tagger.formats.tags import USUAL_TAGS

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hmm_tagger.cli.symbols import SymbolModel

Loaded: TypeAlias = "Model | SymbolModel"
Item = TypeVar("Item", str, Passage)

SAMPLED_PASSAGES = 20  # of each batch, to see whether a shipped model suits it


class WordFiles(NamedTuple):
    """The files of user words that the options name."""

    paths: Sequence[str] | None = None
    force: bool = False
    encoding: str | None = None

    def added_to(self, model: Model) -> Model:
        for path in self.paths or ():  # one by one: a list's length bears on its words' strength
            from hmm_tagger.formats.word_lists import read_user_words

            words = read_user_words(
                path, encoding=self.encoding, encoding_option="--words-encoding"
            )
            model = model.with_words(words, force=self.force)
        return model


class Models:
    """The model that was named or, without one, en or zh for each line or row."""

    def __init__(self, name: str | None, words: WordFiles) -> None:
        self.paths = [name, *(words.paths or ())]
        self.named = None if name is None else load_model(name, words)
        self._words = words
        self._chosen: dict[str, Model] = {}
        self._has_warned = False

    @property
    def is_textbook(self) -> bool:
        """Whether it is a textbook HMM, for which plain lines are spaced symbols and not prose."""
        return not isinstance(self.named, Model | None)

    def tags(self) -> Collection[str]:
        """Return the tags that mark a line as word/TAG."""
        return frozenset(self.named.labels) if self.named else USUAL_TAGS

    def runs(self, passages: list[Passage]) -> list[tuple[Loaded, list[Passage]]]:
        """Divide a batch into runs that each have one model."""
        if self.named:
            return [(self.named, passages)]
        self._warn_if_foreign("\n".join(map(_text_of, passages[:SAMPLED_PASSAGES])))
        return [(self._load(name), run) for name, run in _runs(passages, _text_of)]

    def line_runs(self, block: str) -> list[tuple[Loaded, str]]:
        """Divide a block of whole lines into runs that each have one model."""
        if self.named or not has_chinese(block):
            return [(self.suiting(block), block)]
        self._warn_if_foreign(block)
        runs = _runs(split_lines(block), str)
        return [(self._load(name), "\n".join([*run, ""])) for name, run in runs]

    def suiting(self, text: str) -> Loaded:
        """Return the model for one whole document."""
        if self.named:
            return self.named
        self._warn_if_foreign(text)
        return self._load(model_name_for(text))

    def _warn_if_foreign(self, text: str) -> None:
        if not self._has_warned and is_foreign(text):
            self._has_warned = True
            say(
                "some of this text is neither English nor Chinese, so no shipped model suits it. "
                "Train one on a treebank of its language (`hmm-tagger train train.conllu -o "
                "my.hmm`), and name it with -m."
            )

    def _load(self, name: str) -> Model:
        if not name:  # For blank text, any will do.
            return next(iter(self._chosen.values()), None) or hmm_tagger.load("en")
        if name not in self._chosen:
            too = " too" if self._chosen else ""
            say(f"using the {name} model{too}. Choose another with -m.")
            self._chosen[name] = self._words.added_to(hmm_tagger.load(name, Model))
        return self._chosen[name]


def _runs(items: list[Item], text_of: Callable[[Item], str]) -> list[tuple[str, list[Item]]]:
    """Group items into runs, each with the name of its model. Blank items join any run."""
    runs: list[tuple[str, list[Item]]] = []
    for item in items:
        name = model_name_for(text_of(item))
        if not runs or name not in ("", runs[-1][0]):
            runs.append((name, []))
        runs[-1][1].append(item)
    return runs


def _text_of(passage: Passage) -> str:
    whole = piece_of(passage).whole or passage
    return whole.text or " ".join(whole.words)


def load_model(name: str, words: WordFiles | None = None, *, length: int | None = None) -> Loaded:
    """Open a model. `length` is that of a sample, for one that ends no sentence by itself."""
    model: Loaded
    if isinstance(found := hmm_tagger.load(name), Model):
        if length:
            raise InputError("This model ends its own sentences. Leave out --length.")
        model = found
    else:
        from hmm_tagger.cli.symbols import SymbolModel

        model = SymbolModel(found, length)
    return words.added_to(text_model(model, "user words")) if words and words.paths else model


def text_model(model: Loaded, wanted: str) -> Model:
    if not isinstance(model, Model):
        raise InputError(
            f"A textbook HMM only tags, scores and learns from lines of its symbols, so it is not "
            f"for {wanted}. Use a trained model."
        )
    return model


def learner_for(base: "Loaded | None") -> Callable[..., Any]:
    """Return the Baum-Welch function that goes on from `base`."""
    return hmm_tagger.baum_welch if isinstance(base, Model | None) else base.baum_welch


def executor_for(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    if scheduler is None:
        return nullcontext()
    from hmm_tagger.base.cluster import cluster

    return cluster(scheduler)
