"""jieba's `Tokenizer`: ways to cut, and a dictionary that can be changed."""

import os
import re
from collections.abc import Iterable, Iterator, MutableMapping
from math import exp
from threading import RLock
from typing import Any

from hmm_tagger.engine import engine_of
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.integrations.jieba import files
from hmm_tagger.integrations.jieba.readers import WORDS
from hmm_tagger.integrations.jieba.tables import counts_of, log_chance_frequency, total_of
from hmm_tagger.integrations.jieba.vocabulary import Vocabulary, model_with, strength_of
from hmm_tagger.lexicon.user_words import TYPICAL_FREQUENCY
from hmm_tagger.loading import load
from hmm_tagger.model import Model
from hmm_tagger.text.text import fold

CHINESE = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]+")
# In full mode: blocks that may hold words, the white space outside them, and single items.
WORDY = re.compile("([\u4e00-\u9fd5A-Za-z0-9+#&._%-]+)")
SPACE = re.compile(r"(\r\n|\s)")
ITEM = re.compile("[A-Za-z0-9]+|.")
SEARCH_LENGTHS = (2, 3)  # of the inner words that search mode adds
WEAKEST = 1.0  # as a frequency: it joins the model's words, and hardly ever cuts across them
STRONGEST = 10**18  # any frequency above this acts the same


def strdecode(sentence: Any) -> str:
    """Return a string, decoding bytes as jieba does: as UTF-8, or else as GBK."""
    if isinstance(sentence, str):
        return str.__str__(sentence)  # a plain string, even from a subclass such as NumPy's
    if not isinstance(sentence, bytes | bytearray):
        raise InputTypeError(f"The text is {sentence!r:.40}. Give a string, or bytes.")
    try:
        return sentence.decode()
    except UnicodeDecodeError:
        return sentence.decode("gb18030", "replace")


class Tokenizer:
    """Cuts with a model, `zh` unless another is given, and its own `added` words."""

    def __init__(self, dictionary: Any = None, *, model: Any = None) -> None:
        self.dictionary = None if dictionary is None else os.path.abspath(dictionary)
        self.lock = RLock()
        self.initialized = False
        self.tmp_dir = self.cache_file = None  # programs set these; no cache is ever written
        self.user_word_tag_tab: dict[str, str] = {}
        self._added: dict[str, int] = {}
        self._vocabulary = Vocabulary()
        self.splits: dict[str, tuple[str, ...]] = {}  # deleted words, with their parts if known
        if model is not None:
            self.model = model

    @property
    def model(self) -> Model:
        """The model without the added words. They stay if it is set to a model, name or path."""
        return self._vocabulary.bare_model()

    @model.setter
    def model(self, model: Any) -> None:
        base = model if isinstance(model, Model) else load(model, Model)
        with self.lock:
            self._vocabulary = Vocabulary(base, self._vocabulary.entries())

    @property
    def added(self) -> dict[str, int]:
        """The frequency of each word that was added, or is in `dictionary`."""
        self.check_initialized()
        return self._added

    @property
    def FREQ(self) -> "WordFrequencies":
        return WordFrequencies(self)

    @property
    def total(self) -> int:
        """The sum of `FREQ`. Programs that change that set this too, to keep it in step."""
        return total_of(self.model) + sum(self.added.values())

    @total.setter
    def total(self, total: int) -> None:
        if not self.total / 2 <= total <= 2 * self.total:
            raise InputError("total follows FREQ, and cannot be set apart from it. Change FREQ.")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=RLock())

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    def initialize(self, dictionary: Any = None) -> None:
        """Load the model and any dictionary now, and not at first use."""
        with self.lock:
            if dictionary and os.path.abspath(dictionary) != self.dictionary:
                self.set_dictionary(dictionary)
            if self.initialized:
                return
            if self.dictionary and self.dictionary.endswith(".hmm"):
                raise InputError(f"{self.dictionary}: this is no dictionary. Give it as model=.")
            model, frequencies = self.model, {}
            vocabulary = Vocabulary(self._vocabulary.base)
            rows = files.numbered_words(self.dictionary, "frequency") if self.dictionary else ()
            for word, frequency, tag in rows:
                frequencies[word] = int(frequency)
                if frequency:
                    vocabulary.put((word, WEAKEST, None if model.knows(word) else tag))
            self._vocabulary, self._added = vocabulary, frequencies
            self.splits = {word: () for word, frequency in frequencies.items() if not frequency}
            self.initialized = True

    def check_initialized(self) -> None:
        if not self.initialized:
            self.initialize()

    def set_dictionary(self, dictionary_path: Any) -> None:
        """Forget the added words, and know this file's besides the model's own."""
        with self.lock:
            self.dictionary = files.existing_path(dictionary_path)
            self.initialized = False
            self._vocabulary = Vocabulary(self._vocabulary.base)

    def load_userdict(self, f: Any) -> None:
        """Add the `word [frequency] [tag]` on each line of a path or an open file."""
        for entry in files.user_entries(f):
            self.add_word(*entry)

    def add_word(self, word: Any, freq: Any = None, tag: str | None = None) -> None:
        """Add a word. A higher `freq` makes it cut across others more firmly, and 0 deletes it."""
        self.check_initialized()
        word = strdecode(word)
        frequency = None if freq is None else min(max(int(freq), 0), STRONGEST)
        if tag:
            self.user_word_tag_tab[word] = tag
        self._added[word] = TYPICAL_FREQUENCY if frequency is None else frequency
        strength = strength_of(word, frequency, self.model)
        self._vocabulary.put((word, strength, self.user_word_tag_tab.get(word)))
        if frequency == 0:
            self.splits[word] = ()
        else:
            self.splits.pop(word, None)

    def del_word(self, word: Any) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: Any, tune: bool = False) -> int:
        """Return a frequency that keeps a word whole, or parts a tuple. `tune` applies it."""
        if isinstance(segment, str):
            by_chance = int(exp(log_chance_frequency(segment, self.model)))
            frequency = max(self.added.get(segment, 0), by_chance + 1, TYPICAL_FREQUENCY)
            if tune:
                self.add_word(segment, frequency if self.added.get(segment) else None)
            return frequency
        parts = tuple(filter(None, map(strdecode, segment)))
        if len(parts) == 1:
            return self.suggest_freq(parts[0], tune)
        if tune:
            self.del_word("".join(parts))
            self.splits["".join(parts)] = parts
        return 0

    def cut(
        self, sentence: Any, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all, HMM)

    def lcut(
        self, sentence: Any, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """Return the words, which join back to the text. Without `HMM`, none is a new word.

        `cut_all` gives every known word instead, wherever it falls.
        """
        text = sentence if type(sentence) is str else strdecode(sentence)
        model = self._vocabulary.whole or self.model_for(text)
        if cut_all:
            return list(self._all_words(text, model))
        words = engine_of(model).read(WORDS, text)
        if self.splits or not HMM:
            return [part for word in words for part in self.parts_of(word, model, HMM)]
        return words

    def cut_for_search(self, sentence: Any, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence, HMM)

    def lcut_for_search(self, sentence: Any, HMM: bool = True) -> list[str]:
        """Return each word after the known words of two and three characters inside it."""
        return [word for word, _, _ in self.tokenize(strdecode(sentence), "search", HMM)]

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """Yield the words of `cut`, or in any other mode of `cut_for_search`, with offsets."""
        text = unicode_sentence
        if not isinstance(text, str):
            raise InputError(f"The text is {text!r:.40}. Give a string, for offsets to count in.")
        known = set()
        if mode != "default":
            known = {word for word, _, _ in self._known_spans(text, self.model_for(text))}
        start = 0
        for word in self.lcut(text, HMM=HMM):
            end = start + len(word)
            if known and len(word) > SEARCH_LENGTHS[0]:
                yield from _inner_words(word, start, known)
            yield word, start, end
            start = end

    def get_DAG(self, sentence: str) -> dict[int, list[int]]:
        """Return, for each character, the last character of each word that starts with it."""
        return self._word_ends(sentence, self.model_for(sentence))

    def model_for(self, text: str) -> Model:
        """Return the model with at least those added words that bear on `text`."""
        if not self.initialized:  # every cut comes here, so it spares a call
            self.initialize()
        return self._vocabulary.whole or self._vocabulary.model_for(text)

    def parts_of(self, word: str, model: Model, new_words: bool) -> Iterable[str]:
        """Return a word, or its parts if it was deleted, or is new and `new_words` is false."""
        if len(word) > 1 and word in self.splits:
            parts = self.splits[word] = self.splits[word] or self._parts_without(word, model)
            if len(parts) > 1:
                return [x for part in parts for x in self.parts_of(part, model, new_words)]
        elif not new_words and len(word) > 1 and not model.knows(word) and CHINESE.fullmatch(word):
            return self._longest_known(word, model)
        return (word,)

    def _parts_without(self, word: str, model: Model) -> tuple[str, ...]:
        """Return how the model cuts a word that it may not keep whole."""
        parts = model.cut(word)
        if len(parts) == 1:
            parts = model_with(self.model, [(word, 0, None)]).cut(word)
        return tuple(parts)

    def _longest_known(self, word: str, model: Model) -> Iterator[str]:
        ends = self._word_ends(word, model)
        start = 0
        while start < len(word):
            yield word[start : ends[start][-1] + 1]
            start = ends[start][-1] + 1

    def _known_spans(self, text: str, model: Model) -> list[tuple[str, int, int]]:
        return [span for span in model.known_spans(text) if span[0] not in self.splits]

    def _word_ends(self, text: str, model: Model) -> dict[int, list[int]]:
        ends: dict[int, set[int]] = {}
        for _, start, end in self._known_spans(text, model):
            ends.setdefault(start, set()).add(end - 1)
        return {start: sorted(ends.get(start, [start])) for start in range(len(text))}

    def _all_words(self, text: str, model: Model) -> Iterator[str]:
        """Yield the known words, and whatever none of them covers."""
        for number, block in enumerate(WORDY.split(text)):
            if number % 2 == 0:
                if block:
                    yield from SPACE.split(block)  # with its empty strings, as in jieba
                continue
            ends = self._word_ends(block, model)
            covered = 0
            for item in ITEM.finditer(block):
                start = item.start()
                longer = [last + 1 for last in ends[start] if last >= item.end()]
                if not longer and item.end() > covered:
                    yield item.group()
                yield from (block[start:end] for end in longer)
                covered = max([covered, *longer])


def _inner_words(word: str, start: int, known: set[str]) -> Iterator[tuple[str, int, int]]:
    """Yield the `known` words that search mode adds for a word at `start`, with offsets."""
    for length in SEARCH_LENGTHS:
        if length < len(word):
            for at in range(len(word) - length + 1):
                if (inner := word[at : at + length]) in known:
                    yield inner, start + at, start + at + length


class WordFrequencies(MutableMapping[str, int]):
    """`Tokenizer.FREQ`: the added words and the model's. To change it is to add or delete a word.

    The model has many words without their spellings or counts. They are 1, and cannot be listed.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer

    def __getitem__(self, word: str) -> int:
        if word in self.tokenizer.added:
            return self.tokenizer.added[word]
        model = self.tokenizer.model
        if isinstance(word, str) and (count := counts_of(model)[fold(word)]):
            return count
        if isinstance(word, str) and (model.knows(word) or model.is_term(word)):
            return 1
        raise KeyError(word)

    def __setitem__(self, word: str, frequency: int) -> None:
        self.tokenizer.add_word(word, frequency)

    def __delitem__(self, word: str) -> None:
        """Undo the adding or deleting of a word, or else delete one of the model's."""
        was_changed = word in self.tokenizer.added
        if was_changed or self[word]:
            self.tokenizer.del_word(word)
        if was_changed:
            del self.tokenizer.added[word], self.tokenizer.splits[word]

    def __iter__(self) -> Iterator[str]:
        return iter(counts_of(self.tokenizer.model).keys() | self.tokenizer.added.keys())

    def __len__(self) -> int:
        counts = counts_of(self.tokenizer.model)
        return len(counts) + sum(word not in counts for word in self.tokenizer.added)

    def clear(self) -> None:
        raise InputError("The model's words cannot be cleared. Train one, and give it as model=.")


dt = Tokenizer()
