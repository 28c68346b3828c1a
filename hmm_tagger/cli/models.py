"""From the names on a command line to models."""

from collections.abc import Callable
from typing import Any, TypeVar

import hmm_tagger
from hmm_tagger import Model
from hmm_tagger.cli.console import say
from hmm_tagger.cli.languages import has_chinese, is_foreign, is_spaced, model_name_for
from hmm_tagger.cli.options import Shared
from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import split_lines
from hmm_tagger.formats.records import piece_of
from hmm_tagger.formats.tags import USUAL_TAGS

Item = TypeVar("Item", str, Passage)

NO_OPTIONS = Shared()
SAMPLED_PASSAGES = 20  # of each batch, to see whether a shipped model suits it


def load_model(name: str, shared: Shared = NO_OPTIONS, needed_for: str = "") -> Any:
    """Return a `Model` with any user words, or a textbook HMM that answers the same calls.

    If the model is `needed_for` something that only a `Model` does, a textbook HMM is refused.
    """
    model = hmm_tagger.load(name)
    if isinstance(model, Model):
        for words in shared.word_lists:  # one by one, as a list's length bears on its strength
            model = model.with_words(words, force=shared.force_words)
        return model
    if needed_for or shared.user_words:
        raise InputError(
            "A textbook HMM only tags, scores and learns from lines of its symbols, so it is not "
            f"for {needed_for or 'user words'}. Use a trained model."
        )
    from hmm_tagger.cli.symbols import SymbolModel

    return SymbolModel(model)


class Models:
    """The model that -m names or, without one, the `usual` one, or else en or zh for each line.

    `loaded` holds them by name. Work is sent to other processes with only the name of its model.
    """

    def __init__(self, shared: Shared, needed_for: str = "", usual: str | None = None) -> None:
        self._shared, self._is_watching = shared, shared.model is None
        self._name = usual if shared.model is None else shared.model
        self.loaded: dict[str, Any] = {}
        self.named: Any = None
        if self._name is not None:
            self.named = self.loaded[self._name] = load_model(self._name, shared, needed_for)
        self.is_textbook = not isinstance(self.named, Model | None)
        self.tags = frozenset(self.named.labels) if self.named else USUAL_TAGS

    def runs(self, passages: list[Passage]) -> list[tuple[str, list[Passage]]]:
        """Divide a batch into runs, each after the name of its model."""
        if self._is_watching:
            self._warn_if_unsuited("\n".join(map(_text_of, passages[:SAMPLED_PASSAGES])))
        return [(self._name, passages)] if self._name else self._by_script(passages, _text_of)

    def line_runs(self, block: str) -> list[tuple[str, str]]:
        """Divide a block of whole lines into runs, each after the name of its model."""
        self._warn_if_unsuited(block)
        if self._name or not has_chinese(block):
            return [(self._name or self._load(model_name_for(block)), block)]
        runs = self._by_script(split_lines(block), str)
        return [(name, "\n".join([*run, ""])) for name, run in runs]

    def suiting(self, text: str) -> Any:
        """Return the model for one whole document."""
        self._warn_if_unsuited(text)
        return self.named or self.loaded[self._load(model_name_for(text))]

    def _by_script(
        self, items: list[Item], text_of: Callable[[Item], str]
    ) -> list[tuple[str, list[Item]]]:
        """Group items into runs of one script. Blank items join any run."""
        runs: list[tuple[str, list[Item]]] = []
        for item in items:
            name = model_name_for(text_of(item))
            if not runs or name not in ("", runs[-1][0]):
                runs.append((name, []))
            runs[-1][1].append(item)
        return [(self._load(name), run) for name, run in runs]

    def _load(self, name: str) -> str:
        """Load a shipped model, and return its name. Any will do for blank text, which has none."""
        name = name or next(filter(None, self.loaded), "")
        if name not in self.loaded:
            if name:
                say(f"using the {name} model{' too' * any(self.loaded)}. Choose another with -m.")
            self.loaded[name] = load_model(name or "en", self._shared)
        return name

    def _warn_if_unsuited(self, text: str) -> None:
        """Say once that a model which the user did not choose is wrong for the text."""
        if self._is_watching and self._name:
            self._is_watching = False
            if is_spaced(text):
                say(f"using the {self._name} model, which is for Chinese. For English, say -m en.")
        elif self._is_watching and is_foreign(text):
            self._is_watching = False
            say(
                "some of this text is neither English nor Chinese, so no shipped model suits it. "
                "Train one on a treebank of its language (`hmm-tagger train train.conllu -o "
                "my.hmm`), and name it with -m."
            )


def _text_of(passage: Passage) -> str:
    whole = piece_of(passage).whole or passage
    return whole.text or " ".join(whole.words)
