"""From the names on a command line to models.

Only here does a command meet a textbook HMM, which it then uses as it would a `Model`.
"""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import hmm_tagger
from hmm_tagger import Model
from hmm_tagger.cli.console import say
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import split_lines
from hmm_tagger.formats.records import piece_of
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.text.text import dominant_script

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hmm_tagger.cli.symbols import SymbolModel

Loaded: TypeAlias = "Model | SymbolModel"
Item = TypeVar("Item", str, Passage)

OPENING_LENGTH = 2000  # characters
HAN_AND_MARKS = "\u3001-\u303f\u3400-\u9fff\uf900-\ufaff\uff01-\uff65\U00020000-\U0003ffff"
CHINESE = re.compile(f"[{HAN_AND_MARKS}]")
OTHER_LETTER = re.compile(rf"[^\W\d_{HAN_AND_MARKS}]")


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
    """The model that was named or, without one, en or zh by the script of each line or row."""

    def __init__(self, name: str | None, words: WordFiles) -> None:
        self.paths = [name, *(words.paths or ())]
        self.named = None if name is None else load_model(name, words)
        self._words = words
        self._chosen: dict[str, Model] = {}

    @property
    def is_textbook(self) -> bool:
        """If so, plain lines are words with spaces between, and not prose."""
        return not isinstance(self.named, Model | None)

    def tags(self) -> Collection[str]:
        """Those that mark a line as word/TAG."""
        return frozenset(self.named.labels) if self.named else USUAL_TAGS

    def runs(self, passages: list[Passage]) -> list[tuple[Loaded, list[Passage]]]:
        """A batch in runs that each have one model."""
        if self.named:
            return [(self.named, passages)]
        return [(self._load(name), run) for name, run in _runs(passages, _text_of)]

    def line_runs(self, block: str) -> list[tuple[Loaded, str]]:
        """The same for whole lines."""
        if self.named or not CHINESE.search(block):
            return [(self.named or self._load("en" if block.strip() else ""), block)]
        runs = _runs(split_lines(block), str)
        return [(self._load(name), "\n".join([*run, ""])) for name, run in runs]

    def suiting(self, text: str) -> Loaded:
        """The model for one whole document."""
        return self.named or self._load(_name_for(text) or "en")

    def _load(self, name: str) -> Model:
        if not name:  # for blank text, any will do
            return next(iter(self._chosen.values()), None) or hmm_tagger.load("en")
        if name not in self._chosen:
            too = " too" if self._chosen else ""
            say(f"using the {name} model{too}. Choose another with -m.")
            self._chosen[name] = self._words.added_to(hmm_tagger.load(name, Model))
        return self._chosen[name]


def _runs(items: list[Item], text_of: Callable[[Item], str]) -> list[tuple[str, list[Item]]]:
    """Each run of items in one script, after the name of its model. Blank ones join any run."""
    runs: list[tuple[str, list[Item]]] = []
    for item in items:
        name = _name_for(text_of(item))
        if not runs or name not in ("", runs[-1][0]):
            runs.append((name, []))
        runs[-1][1].append(item)
    return runs


def _text_of(passage: Passage) -> str:
    whole = piece_of(passage).whole or passage
    return whole.text or " ".join(whole.words)


def _name_for(text: str) -> str:
    opening = text.lstrip()[:OPENING_LENGTH]
    if not CHINESE.search(opening):
        return "en" if opening else ""
    return "zh" if not OTHER_LETTER.search(opening) or dominant_script(opening) == "Han" else "en"


def load_model(name: str, words: WordFiles | None = None, *, length: int | None = None) -> Loaded:
    """`length` is that of a sample, for a model that ends no sentence by itself."""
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
    """The Baum-Welch that goes on from `base`."""
    return hmm_tagger.baum_welch if isinstance(base, Model | None) else base.baum_welch


def executor_for(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    if scheduler is None:
        return nullcontext()
    from hmm_tagger.base.parallel import cluster

    return cluster(scheduler)
