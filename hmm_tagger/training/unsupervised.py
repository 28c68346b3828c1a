"""A tagger without tagged text: a first-order HMM learns to tag raw text, which is then counted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation.states import many_to_one
from hmm_tagger.hmm.dense import parameters
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.baum_welch import expect
from hmm_tagger.hmm.dense.inference import best_paths
from hmm_tagger.hmm.dense.parameters import Parameters
from hmm_tagger.model import Model
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.text.scripts import in_unspaced_script
from hmm_tagger.training.counting import ModelCounts, add_up
from hmm_tagger.training.em import Checkpoint, Verdict, iterate
from hmm_tagger.training.expectation import pruned
from hmm_tagger.training.history import Learning
from hmm_tagger.training.induction import starts
from hmm_tagger.training.induction.bigrams import Bigrams
from hmm_tagger.training.induction.symbols import Dictionary, Symbols
from hmm_tagger.training.raw_text import Run, Shards, sentences_of
from hmm_tagger.training.supervised import suited_column

ITERATIONS = 40
TOLERANCE = 1e-4  # nats for each word
MAX_KEPT_WORDS = 5_000_000  # as ids between passes; a longer text is read again each time
UNSEEN_COUNT = 0.1  # of each transition, and of each symbol that the text lacks
PRIOR_WEIGHT = 0.01  # of a dictionary's start, in each M-step


def induce(run: Run, state_count: int | None, dictionary: Dictionary, seed: int) -> Learning[Model]:
    """Learn `state_count` states or, without it, the dictionary's tags."""
    if run.dev and run.dev[0].tags is None:
        raise InputError("The held-out text has no tags. Give tagged sentences.")
    text = _EncodedText(run.shards, dictionary)
    tags = sorted(set(chain.from_iterable(dictionary.values())))
    parameters.check_size(state_count or len(tags), len(text.symbols))
    bigrams = Bigrams(text, len(text.symbols))
    if state_count:
        digits = len(str(state_count - 1))
        tags = [f"S{state:0{digits}}" for state in range(state_count)]
        odds = starts.from_neighbours(text.symbols, bigrams, state_count, seed)
    else:
        odds = starts.from_dictionary(text.symbols, tags)
    prior = bigrams.state_counts(odds)
    prior.start += UNSEEN_COUNT
    prior.transitions += UNSEEN_COUNT
    prior.emissions += UNSEEN_COUNT * odds.T

    anchor = prior if state_count else prior.scaled(PRIOR_WEIGHT)
    tagger = _StateTagger(text, tags, induced=bool(state_count))

    def maximise(counts: parameters.StateCounts, previous: Parameters) -> Parameters:
        """Add the start's counts, without which EM drifts to a likelier model that tags worse."""
        counts.add(anchor)
        return parameters.estimate(counts, previous)

    return iterate(
        parameters.estimate(prior),
        partial(expect, text, run.executor),
        maximise,
        run.iterations or ITERATIONS,
        run.on_iteration,
        judge=partial(tagger.judge, run.dev) if run.dev else None,
        tolerance=TOLERANCE * text.word_count,
        finish=tagger.as_model,
    )


class _EncodedText:
    """The raw text as batches of symbols, to iterate over any number of times."""

    def __init__(self, shards: Shards, dictionary: Dictionary) -> None:
        self._shards = shards
        first = next(iter(shards))[0].text
        if first and in_unspaced_script(first):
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


class _StateTagger(NamedTuple):
    """Tags words with a first-order model, whose states stand for `tags`."""

    text: _EncodedText
    tags: list[str]
    induced: bool

    def judge(self, gold: list[Passage], model: Parameters) -> Verdict:
        wanted = chain.from_iterable(sentence.tags or () for sentence in gold)
        pairs = Counter(zip(wanted, self._tag(model, (x.words for x in gold)), strict=True))
        if self.induced:
            return Verdict(many_to_one(pairs))
        return Verdict(sum(n for (tag, found), n in pairs.items() if tag == found) / pairs.total())

    def as_model(self, best: Checkpoint[Parameters, Any], _hurry: bool) -> Model:
        """Train the full model on the raw text, as the best iteration tags it."""
        counts = add_up((self._count(best.model, x) for x in self.text.sentences()), pruned)
        counts = counts.with_dictionary(self.text.symbols.dictionary)
        column = None if self.induced else suited_column(self.tags)
        return Model(counts.estimate(Parts(None, None, {}, column, induced=self.induced)))

    def _count(self, model: Parameters, sentences: list[list[str]]) -> ModelCounts:
        """Tag and count sentences. No person chose the tags, so the counts are expected ones."""
        tags = self._tag(model, sentences)
        counted = TagCounts.of(sentences, [tags])  # which reads the tags end to end
        expected = TagCounts(counted.tagged_words, expected=counted.observed)
        return ModelCounts(expected, None, len(sentences), sum(map(len, sentences)))

    def _tag(self, model: Parameters, sentences: Iterable[Any]) -> Iterator[str]:
        _, states = best_paths(model, self.text.symbols.encode(sentences))
        return map(self.tags.__getitem__, states.tolist())
