"""From the names on a command line to models, corpora and inputs."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import hmm_tagger
from hmm_tagger.cli.console import say
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import STANDARD_STREAM, TextFile, find_files
from hmm_tagger.formats.passages import Input
from hmm_tagger.formats.records import Record, records_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hmm_tagger import Model

NLTK_PREFIX = "nltk:"


class UserWords(NamedTuple):
    paths: Sequence[str]
    force: bool
    encoding: str | None

    def added_to(self, model: "Model") -> "Model":
        for path in self.paths:  # one by one, since a list's length bears on its entries' strength
            from hmm_tagger.formats.dictionaries import read_user_words

            model = model.with_words(
                read_user_words(path, encoding=self.encoding), force=self.force
            )
        return model


class Inputs:
    """The files or the text that a command reads. Files are opened one at a time."""

    def __init__(
        self, paths: list[str] | None, text: str | None, format: str | None, encoding: str | None
    ) -> None:
        if paths and text is not None:
            raise InputError("Both files and --text were given. Give one or the other.")
        if text is not None:  # an ASCII locale leaves an argument's UTF-8 undecoded
            text = text.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
        self.relative_names = {
            file: os.path.basename(file) if file == path else os.path.relpath(file, path)
            for path in paths or []
            for file in find_files(path)
        }
        self.paths = [file for path in paths or [STANDARD_STREAM] for file in find_files(path)]
        self.from_terminal = text is None and STANDARD_STREAM in self.paths and sys.stdin.isatty()
        self.read_paths = self.paths if text is None else []
        self._has_words = False
        self._unopened = (
            Input(TextFile(path, encoding), format, text, has_words=self._has_words)
            for path in self.paths
        )
        self._opened: list[Input] = []

    def __iter__(self) -> Iterator[Input]:
        return chain(self._opened, self._unopened)

    def first(self) -> Input:
        if not self._opened:
            if self.from_terminal:
                say("reading standard input. Type a line, or Ctrl-C to stop.")
            self._opened.append(next(self._unopened))
        return self._opened[0]

    def expect_words(self) -> None:
        """Read lines that would be taken for prose as tokenized."""
        self._has_words = True

    def preview(self) -> str:
        """The start of the first input that is not blank."""
        text = self.first().preview()
        while not text.strip() and (following := next(self._unopened, None)):
            self._opened.append(following)
            text = following.preview()
        return text


class Corpora:
    """Files, folders and `nltk:NAME` corpora as one corpus. Only CoNLL-U has a `column`."""

    def __init__(
        self, names: Sequence[str], format: str | None, tagset: str | None, encoding: str | None
    ) -> None:
        from hmm_tagger.formats.corpus import read_corpus
        from hmm_tagger.integrations.nltk_corpora import NltkCorpus

        self.parts: list[Iterable[Any]] = []
        self.paths: list[str] = []
        self.column: str | None = None
        column = "xpos" if tagset == "xpos" else "upos"
        for name in names:
            if name.startswith(NLTK_PREFIX):
                universal = tagset == "universal"
                self.parts.append(NltkCorpus(name.removeprefix(NLTK_PREFIX), universal=universal))
                continue
            corpus = read_corpus(name, format=format, tagset=column, encoding=encoding)
            self.parts.append(corpus)
            self.paths += [file.path for file in corpus.files]
            if "conllu" in corpus.formats():
                self.column = column

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.parts)

    def records(self) -> Iterator[Record]:
        """Each sentence with its raw text, where its file has that."""
        for part in self.parts:
            yield from records_of(part)


def load_model(name: str) -> "Model":
    """A model. A textbook HMM is wrapped, so that the commands can treat it as any other."""
    model = hmm_tagger.load(name)
    if isinstance(model, hmm_tagger.Model):
        return model
    from hmm_tagger.cli.symbols import SymbolModel

    return cast("Model", SymbolModel(model, name))


def load_text_model(name: str) -> "Model":
    model = load_model(name)
    if is_textbook(model):
        raise InputError(
            f"{name} is a textbook HMM, which keeps no counts. Use `baum-welch --base`."
        )
    return model


def is_textbook(model: "Model") -> bool:
    return not isinstance(model, hmm_tagger.Model)


def model_for(name: str | None, inputs: Inputs) -> "Model":
    """The model named, or zh or en by the script that the input starts in."""
    if name is None:
        from hmm_tagger.text.text import dominant_script

        name = "zh" if dominant_script(inputs.preview()) == "Han" else "en"
        say(f"using the {name} model. Choose another with -m.")
    model = load_model(name)
    if is_textbook(model):
        inputs.expect_words()
    return model


def column_for(model: "Model", tagset: str | None = None) -> str:
    """The CoNLL-U column that the model's tags belong in, unless `tagset` names one."""
    if tagset:
        return "xpos" if tagset == "xpos" else "upos"
    return model.tagset or "xpos"


def input_format(
    named: str | None, *, tokenized: bool = False, paragraphs: bool = False
) -> str | None:
    """The one format that the options ask for, or None to recognise it."""
    formats = {named, "tokenized" if tokenized else None, "paragraphs" if paragraphs else None}
    formats -= {None, "text"} if paragraphs else {None}
    if len(formats) > 1:
        raise InputError("--input-format, --tokenized and --paragraphs disagree. Give one of them.")
    return next(iter(formats), None)


def executor_for(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    if scheduler is None:
        return nullcontext()
    from hmm_tagger.parallel import cluster

    return cluster(scheduler)
