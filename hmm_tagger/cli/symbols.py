"""A textbook HMM as the commands see it: a line's words are its symbols, and tags its states."""

import random
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import chain, repeat
from typing import Any

from hmm_tagger.document import Passage, Token
from hmm_tagger.engine import Engine
from hmm_tagger.engine.probabilities import Score
from hmm_tagger.errors import InputError
from hmm_tagger.explanation.result import Explanation
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.inspection import WORDS_PER_TAG, Overview, WordFacts
from hmm_tagger.textbook import HMM
from hmm_tagger.training.history import Iteration, Learning, likelihood_summary

ITERATIONS = 50
SAMPLE_LENGTH = 10
SYMBOLS_SHOWN = 8


class SymbolModel:
    """Answers the calls that commands make of a `Model`, so they need not tell the two apart."""

    segments = has_lemmas = has_features = induced = False
    tagset = None
    labels: tuple[str, ...] = ()  # so that no line of symbols is taken for word/TAG
    _engine = Engine(Parts(None, None, {}))  # it has none of a text model's parts

    def __init__(self, hmm: HMM) -> None:
        self.hmm = hmm
        self.length = SAMPLE_LENGTH  # An `HMM` never ends a sample by itself.
        self.tags = tuple(map(str, hmm.states))
        self._symbols = {str(symbol): symbol for symbol in hmm.symbols}

    def knows(self, word: str) -> bool:
        return word in self._symbols

    def predict(self, sentences: Iterable[Sequence[str]], *, decoding: str) -> list[list[str]]:
        sequences = list(map(self._observations, sentences))
        if decoding == "posterior":
            paths = list(map(self.hmm.posterior_decode, sequences))
        else:
            paths = [path.states for path in self.hmm.viterbi_batch(sequences)]
        return [list(map(str, path)) for path in paths]

    def annotate(
        self,
        passages: Iterable[Passage | str],
        *,
        decoding: str,
        confidence: bool = False,
        **_of_prose: bool,
    ) -> list[list[Token]]:
        listed = [_with_words(Passage(x) if isinstance(x, str) else x) for x in passages]
        sentences = [x.words for passage in listed for x in passage.sentences()]
        paths = self.predict(sentences, decoding=decoding)
        tags = chain.from_iterable(paths)
        chances = self._confidences(sentences, paths) if confidence else repeat(None)
        return [
            [
                Token(word, next(tags), start, end, bisect(passage.breaks, number), next(chances))
                for number, (word, (start, end)) in enumerate(
                    zip(passage.words, passage.spans or (), strict=True)
                )
            ]
            for passage in listed
        ]

    def explain(
        self,
        sentence: str | Sequence[str],
        *,
        expected_tags: Sequence[str | None] | None,
        expected_words: Sequence[str] | None,
        types: object,
    ) -> Explanation:
        if types:
            raise InputError("A textbook HMM finds no entities. Leave out --types.")
        sequence = self._observations(sentence)
        if expected_words and self._observations(expected_words) != sequence:
            raise InputError("The expected symbols are not those of the text. Give the same ones.")
        states: dict[Any, Any] = dict(zip(self.tags, self.hmm.states, strict=True))
        expected = expected_tags and [states.get(tag, tag) for tag in expected_tags]
        return self.hmm.explain(sequence, expected=expected)

    def score(self, text: str | Sequence[str]) -> Score:
        sequence = self._observations(text)
        return Score(self.hmm.log_likelihood(sequence), len(sequence))

    def sample(self, count: int, *, seed: int | None) -> list[list[tuple[str, str]]]:
        seeds = random.Random(seed)
        runs = (self.hmm.sample(self.length, seed=seeds.getrandbits(64)) for _ in range(count))
        return [list(zip(map(str, x.observations), map(str, x.states), strict=True)) for x in runs]

    def inspect(self) -> Overview:
        words = {
            tag: sorted(zip(self._symbols, row, strict=True), key=lambda x: -x[1])[:WORDS_PER_TAG]
            for tag, row in zip(self.tags, self.hmm.emissions.tolist(), strict=True)
        }
        about = {"kind": "textbook HMM", "states": len(self.tags), "symbols": len(self._symbols)}
        transitions, starts = self.hmm.transitions.tolist(), self.hmm.start.tolist()
        return Overview(about, self.tags, transitions, starts, words, self.tags)

    def inspect_word(self, word: str) -> WordFacts:
        """The probabilities are those of a sequence of this one symbol."""
        return WordFacts(word, {}, self._probabilities([word])[0])

    def baum_welch(
        self,
        text: Iterable[str | Sequence[str]],
        *,
        iterations: int | None,
        executor: Executor | None,
        on_iteration: Callable[[Iteration], None],
        **settings: Any,
    ) -> Learning[HMM]:
        """Do as `hmm_tagger.baum_welch` does, with this model as the base."""
        for name in ("states", "dictionary", "tagged", "dev", "segment", "features"):
            if settings[name]:
                raise InputError(f"A textbook HMM learns from RAW alone. Leave out --{name}.")
        model, likelihoods, stop_reason = self.hmm.baum_welch(
            list(map(self._observations, text)),
            iterations or ITERATIONS,
            executor=executor,
            on_iteration=lambda number, score: on_iteration(Iteration(number, score)),
        )
        history = [Iteration(*step) for step in enumerate(likelihoods)]
        summary = likelihood_summary(history, stop_reason)
        return Learning(model, history, max(len(history) - 1, 0), stop_reason, None, summary)

    def _probabilities(self, words: Sequence[str]) -> list[dict[str, float]]:
        rows = self.hmm.posteriors(self._observations(words)).tolist()
        return [dict(zip(self.tags, row, strict=True)) for row in rows]

    def _confidences(
        self, sentences: Sequence[Sequence[str]], paths: list[list[str]]
    ) -> Iterator[float]:
        for words, path in zip(sentences, paths, strict=True):
            yield from map(dict.__getitem__, self._probabilities(words), path)

    def _observations(self, line: str | Sequence[str]) -> list[Any]:
        words = line.split() if isinstance(line, str) else line
        if self.hmm.unknown is not None:
            return [self._symbols.get(word, word) for word in words]
        try:
            return [self._symbols[word] for word in words]
        except KeyError as error:
            known = " ".join(list(self._symbols)[:SYMBOLS_SHOWN])
            raise InputError(
                f"{error} is not a symbol of the model. Write these, with spaces: {known}"
            ) from None


def _with_words(passage: Passage) -> Passage:
    return passage._replace(words=passage.words or (passage.text or "").split()).placed()
