"""A tagger without tagged text: a first-order HMM learns to tag raw text, which is then counted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from hmm_tagger.errors import InputError
from hmm_tagger.evaluation.gold import Gold, checked
from hmm_tagger.evaluation.states import score_states
from hmm_tagger.hmm.dense import parameters
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.baum_welch import baum_welch
from hmm_tagger.hmm.dense.inference import best_paths
from hmm_tagger.hmm.dense.parameters import Parameters
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.model import Model
from hmm_tagger.runtime.parts import Parts
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.text.text import dominant_script
from hmm_tagger.training.counting import ModelCounts, add_up
from hmm_tagger.training.expectation import pruned
from hmm_tagger.training.history import Iteration, Learning, Run, unsupervised_summary
from hmm_tagger.training.induction import starts
from hmm_tagger.training.induction.bigrams import Bigrams
from hmm_tagger.training.induction.symbols import Dictionary, Symbols
from hmm_tagger.training.raw_text import Shards, sentences_of
from hmm_tagger.training.supervised import suited_column

ITERATIONS = 40
TOLERANCE = 1e-4  # nats for each word
MAX_KEPT_WORDS = 5_000_000  # as ids between passes; a longer text is read again each time
UNSEEN_COUNT = 0.1  # of each transition, and of each symbol that the text lacks
PRIOR_WEIGHT = 0.01  # of a dictionary's start, in each M-step
UNSPACED_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")


def induce(run: Run, state_count: int | None, dictionary: Dictionary, seed: int) -> Learning[Model]:
    """Learn `state_count` states or, without it, the dictionary's tags."""
    text = _Text(run.shards, dictionary)
    tags = sorted(set(chain.from_iterable(dictionary.values())))
    parameters.check_size(state_count or len(tags), len(text.symbols))
    bigrams = Bigrams(text, len(text.symbols))
    if state_count:
        tags = [f"S{state:0{len(str(state_count - 1))}}" for state in range(state_count)]
        odds = starts.from_neighbours(text.symbols, bigrams, state_count, seed)
    else:
        odds = starts.from_dictionary(text.symbols, tags)
    prior = bigrams.state_counts(odds)
    prior.add(parameters.StateCounts(UNSEEN_COUNT, UNSEEN_COUNT, UNSEEN_COUNT * odds.T))  # type: ignore[arg-type]

    trainer = _Trainer(run, text, tags, prior, induced=bool(state_count))
    training = baum_welch(
        trainer.latest,
        text,
        iterations=run.iterations or ITERATIONS,
        tolerance=TOLERANCE * text.word_count,
        maximise=trainer.maximise,
        executor=run.executor,
        on_iteration=trainer.note,
    )
    counts = add_up((trainer.count(sentences) for sentences in text.sentences()), pruned)
    if dictionary:
        counts = ModelCounts.total([counts, ModelCounts(TagCounts.of_dictionary(dictionary), None)])
    like = Parts(
        None, None, {}, None if state_count else suited_column(set(tags)), induced=bool(state_count)
    )
    history = [Iteration(0, x) for x in training.history[:1]] + trainer.history
    summary = unsupervised_summary(history, training.stop_reason)
    return Learning(
        Model(counts.estimate(like)),
        history,
        trainer.best.number,
        training.stop_reason,
        None,
        summary,
    )


class _Text:
    """The raw text as batches of symbols, to iterate over any number of times."""

    def __init__(self, shards: Shards, dictionary: Dictionary) -> None:
        self._shards = shards
        first = next(iter(shards))[0]
        if isinstance(first, str) and dominant_script(first) in UNSPACED_SCRIPTS:
            raise InputError(
                "The raw text has no spaces between its words. Segment it first, and give it as "
                "lists of words (--tokenized)."
            )
        counts = Counter(chain.from_iterable(chain.from_iterable(self.sentences())))
        self.word_count = counts.total()
        self.symbols = Symbols(counts, dictionary)
        self._kept = list(self._encoded()) if self.word_count <= MAX_KEPT_WORDS else None

    def __iter__(self) -> Iterator[Batch]:
        return iter(self._kept or self._encoded())

    def sentences(self) -> Iterator[list[list[str]]]:
        tokenizer = Model(Parts(None, None, {}))
        return filter(None, (sentences_of(tokenizer, shard) for shard in self._shards))

    def _encoded(self) -> Iterator[Batch]:
        return map(self.symbols.encode, self.sentences())


class _Trainer:
    """The M-step, and the choice of an iteration: the best on held-out text, or else the last."""

    def __init__(
        self,
        run: Run,
        text: _Text,
        tags: list[str],
        prior: parameters.StateCounts,
        *,
        induced: bool,
    ) -> None:
        self.run, self.text, self.tags, self.induced = run, text, tags, induced
        self.prior = prior if induced else prior.scaled(PRIOR_WEIGHT)
        self.gold = [] if run.dev is None else list(checked(run.dev, "held-out"))
        if self.gold and self.gold[0].tags is None:
            raise InputError("The held-out text has no tags. Give tagged sentences.")
        self.chosen = self.latest = parameters.estimate(prior)
        self.best = Iteration(0, 0.0, 0.0)
        self.history: list[Iteration] = []

    def maximise(self, counts: parameters.StateCounts, previous: Parameters) -> Parameters:
        """The start stays in every M-step, or EM drifts to a likelier model that tags worse."""
        counts.add(self.prior)
        self.latest = parameters.estimate(counts, previous)
        return self.latest

    def note(self, number: int, log_likelihood: float) -> None:
        step = Iteration(number, log_likelihood, self._accuracy(self.gold) if self.gold else None)
        if step.accuracy is None or step.accuracy >= (self.best.accuracy or 0.0):
            self.best, self.chosen = step, self.latest
        self.history.append(step)
        self.run.on_iteration(step)

    def count(self, sentences: list[list[str]]) -> ModelCounts:
        """The text with the chosen tags. They are only expected: a later run replaces them."""
        tags = self._tags(self.chosen, sentences)
        counted = TagCounts.of([list(zip(words, tags, strict=False)) for words in sentences])
        expected = TagCounts(counted.entries, TrigramCounts.empty(), counted.observed)
        return ModelCounts(expected, None, len(sentences), sum(map(len, sentences)))

    def _tags(self, model: Parameters, sentences: Iterable[Any]) -> Iterator[str]:
        _, states = best_paths(model, self.text.symbols.encode(sentences))
        return map(self.tags.__getitem__, states.tolist())

    def _accuracy(self, gold: list[Gold]) -> float:
        wanted = chain.from_iterable(sentence.tags or () for sentence in gold)
        pairs = Counter(zip(wanted, self._tags(self.latest, (x.words for x in gold)), strict=True))
        if self.induced:
            return score_states(pairs).many_to_one
        return sum(n for (tag, found), n in pairs.items() if tag == found) / pairs.total()
