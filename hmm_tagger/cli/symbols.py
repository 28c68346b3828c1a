"""A textbook HMM in the shape of a `Model`: its symbols are words, and its states are tags."""

import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from typing import Any, NoReturn

from hmm_tagger.errors import InputError
from hmm_tagger.runtime.probabilities import Score
from hmm_tagger.tagging.inspection import WORDS_PER_TAG, Overview, WordFacts
from hmm_tagger.textbook import HMM
from hmm_tagger.training.history import Iteration, Learning, unsupervised_summary

ITERATIONS = 50
SAMPLE_LENGTH = 10


class SymbolModel:
    segments = induced = False
    tagset = None

    def __init__(self, hmm: HMM, name: str) -> None:
        self.hmm = hmm
        self.name = name
        self.tags = tuple(map(str, hmm.states))
        self._symbols = {str(symbol): symbol for symbol in hmm.symbols}

    def knows(self, word: str) -> bool:
        return word in self._symbols

    def predict(
        self, sentences: list[list[str]], *, decoding: str = "viterbi", fixed: object = None
    ) -> list[list[str]]:
        if fixed is not None:
            self._needs_a_text_model()
        sequences = list(map(self._observations, sentences))
        if decoding == "posterior":
            return [list(map(str, self.hmm.posterior_decode(x))) for x in sequences]
        return [list(map(str, path.states)) for path in self.hmm.viterbi_batch(sequences)]

    def confidences(self, sentences: list[list[str]], tags: list[list[str]]) -> list[list[float]]:
        tables = (self.hmm.posteriors(self._observations(words)).tolist() for words in sentences)
        return [
            [row[self.tags.index(tag)] for row, tag in zip(table, chosen, strict=True)]
            for table, chosen in zip(tables, tags, strict=True)
        ]

    def score(self, words: str | Sequence[str]) -> Score:
        observations = self._observations(words)
        return Score(self.hmm.log_likelihood(observations), len(observations))

    def sample(
        self, count: int, *, seed: int | None, length: int | None
    ) -> list[list[tuple[str, str]]]:
        seeds = random.Random(seed)
        runs = (
            self.hmm.sample(length or SAMPLE_LENGTH, seed=seeds.getrandbits(64))
            for _ in range(count)
        )
        return [[(str(x), str(y)) for y, x in zip(*run, strict=True)] for run in runs]

    def inspect(self) -> Overview:
        words = {
            tag: sorted(zip(self._symbols, row, strict=True), key=lambda x: -x[1])[:WORDS_PER_TAG]
            for tag, row in zip(self.tags, self.hmm.emissions.tolist(), strict=True)
        }
        about = {"kind": "textbook HMM", "states": len(self.tags), "symbols": len(self._symbols)}
        return Overview(
            about, self.tags, self.hmm.transitions.tolist(), self.hmm.start.tolist(), words
        )

    def inspect_word(self, word: str) -> WordFacts:
        """The probabilities are those of a sequence of this one symbol."""
        (row,) = self.hmm.posteriors(self._observations([word])).tolist()
        return WordFacts(word, {}, dict(zip(self.tags, row, strict=True)))

    def learn(
        self,
        text: Iterable[Any],
        iterations: int | None,
        executor: Executor | None,
        on_iteration: Callable[[Iteration], None],
    ) -> Learning[HMM]:
        model, likelihoods, stop_reason = self.hmm.baum_welch(
            map(self._observations, text),
            iterations or ITERATIONS,
            executor=executor,
            on_iteration=lambda number, score: on_iteration(Iteration(number, score)),
        )
        history = [Iteration(*step) for step in enumerate(likelihoods)]
        summary = unsupervised_summary(history, stop_reason)
        return Learning(model, history, max(len(history) - 1, 0), stop_reason, None, summary)

    def _observations(self, words: str | Sequence[str]) -> list[Any]:
        try:
            return [self._symbols[x] for x in (words.split() if isinstance(words, str) else words)]
        except KeyError as error:
            known = " ".join(list(self._symbols)[:8])
            raise InputError(
                f"{error} is not a symbol of {self.name}. Write these, with spaces: {known}"
            ) from None

    def _needs_a_text_model(self, *_: object, **__: object) -> NoReturn:
        raise InputError(
            f"{self.name} is a textbook HMM, which only tags and scores lines of its symbols. "
            "Leave out the options for text, or use a trained model."
        )

    analyze_batch = cut_batch = format_lines = n_best = search_spans = tokenize = with_words = (
        _needs_a_text_model
    )
