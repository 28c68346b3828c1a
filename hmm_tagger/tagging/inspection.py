"""Shows a tagger's counts in a form that people can read, and draws sentences from it."""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from hmm_tagger.hmm.dense.parameters import normalised
from hmm_tagger.hmm.sparse.costs import BOUNDARY_STATE, COST_BITS, COST_SCALE, MAX_COST
from hmm_tagger.tagging.counts import STAND_INS, TagCounts
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.emissions import plausible_tags
from hmm_tagger.tagging.layout import candidate_range
from hmm_tagger.tagging.marks import plain
from hmm_tagger.tagging.states import States
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.tagging.vocabulary import Vocabulary
from hmm_tagger.text.text import Text, fold
from hmm_tagger.text.words import Words

END = "(end)"
WORDS_PER_TAG = 20
LONGEST_SAMPLE = 1000  # words; a model of unsplit text might hardly ever end a sentence


class Overview(NamedTuple):
    """Relative frequencies in the model's counts. Each row of `transitions` sums to one."""

    about: dict[str, Any]
    tags: tuple[str, ...]
    transitions: list[list[float]]  # P(follower | tag), as [tag][follower]
    starts: list[float]  # P(tag | the start of a sentence)
    words: dict[str, list[tuple[str, float]]]  # the commonest, with P(word | tag)
    followers: tuple[str, ...] = ()  # the tags, and then END if the model ends its own sentences


class WordFacts(NamedTuple):
    word: str
    counts: dict[str, float]  # in training; empty for an unknown word
    probabilities: dict[str, float]  # of its plausible tags, out of context


class Inspector:
    """Reads a tagger's counts once, for any number of questions."""

    def __init__(self, tagger: TagTables) -> None:
        self.tagger = tagger
        self.vocab = vocab = Vocabulary(TagCounts.from_arrays(tagger.arrays))
        columns = vocab.use_words, vocab.use_tags, vocab.use_counts
        self.use_counts = {
            (vocab.words[word - 1], vocab.tags[tag - 1]): count
            for word, tag, count in zip(*(column[1:].tolist() for column in columns), strict=True)
            if vocab.words[word - 1] not in STAND_INS
        }

    def overview(self, about: dict[str, Any]) -> Overview:
        vocab = self.vocab
        states = States(vocab)
        arrivals = states.transition_counts().arrivals
        _, previous_tags, arrived = arrivals.columns()
        pairs = np.zeros((vocab.tag_count, vocab.tag_count))
        np.add.at(pairs, (previous_tags, states.tags[arrived]), arrivals.values)
        starts = normalised(pairs[0, 1:]).tolist()
        rows = normalised(np.roll(pairs[1:], -1, axis=1)).tolist()  # the boundary, tag 0, goes last
        by_tag: dict[str, list[tuple[str, float]]] = {tag: [] for tag in self.tagger.tags}
        for (word, tag), count in sorted(self.use_counts.items(), key=lambda item: -item[1]):
            by_tag[tag].append((word, count))
        words = {}
        for tag, counted in by_tag.items():
            total = sum(count for _, count in counted) or 1.0
            words[tag] = [(word, count / total) for word, count in counted[:WORDS_PER_TAG]]
        return Overview(about, self.tagger.tags, rows, starts, words, (*self.tagger.tags, END))

    def word_facts(self, word: str) -> WordFacts:
        folded = fold(word)
        folded = folded if folded in self.vocab.words else plain(folded)
        counts = [(tag, self.use_counts.get((folded, tag), 0.0)) for tag in self.tagger.tags]
        seen = {tag: count for tag, count in sorted(counts, key=lambda x: -x[1]) if count}
        if folded in self.vocab.words:
            number = self.vocab.words.index(folded) + 1
            (chosen,) = plausible_tags(self.vocab, self.tagger.arrays, [number])
        else:
            text = Text(word)
            guesses = TagDecoder(self.tagger, text, Words()).guesses
            chosen, _ = guesses.guess_alone(0, text.length, False, False)
        return WordFacts(word, seen, {self.tagger.tags[tag - 1]: share for tag, share in chosen})

    def sample(self, count: int, seed: int | None) -> list[list[tuple[str, str]]]:
        """Draw `count` sentences of known words, with the tags of the states that emit them."""
        generator = random.Random(seed)
        transitions = self.tagger.transitions
        emissions = self._emissions()
        state_tags = self.tagger.arrays["state_tags"]
        states = [BOUNDARY_STATE, *emissions]
        lowered = {self.vocab.words[word - 1] for word in self.vocab.lowered}
        sentences = []
        for _ in range(count):
            earlier = previous = BOUNDARY_STATE
            sentence: list[tuple[str, str]] = []
            while len(sentence) < LONGEST_SAMPLE:
                options = states if sentence else states[1:]
                costs = [transitions.cost(earlier, previous, state) for state in options]
                earlier, previous = previous, generator.choices(options, _probabilities(costs))[0]
                if previous == BOUNDARY_STATE:
                    break
                word = generator.choices(*emissions[previous])[0]
                if not sentence and word in lowered:
                    word = word.capitalize()
                sentence.append((word, self.tagger.tags[state_tags[previous] - 1]))
            sentences.append(sentence)
        return sentences

    def _emissions(self) -> dict[int, tuple[list[str], list[float]]]:
        """Return the words that each state can emit, and their probabilities."""
        by_state: dict[int, dict[str, int]] = defaultdict(dict)
        candidates = self.tagger.arrays["candidates"]
        for word, key in zip(self.vocab.words, self.vocab.keys.tolist(), strict=True):
            if word in STAND_INS:
                continue
            for index in candidate_range(self.tagger.words.get(key)):
                by_state[candidates[index] >> COST_BITS][word] = candidates[index] & MAX_COST
        return {state: (list(x), _probabilities(x.values())) for state, x in by_state.items()}


def _probabilities(costs: Iterable[int]) -> list[float]:
    return np.exp(np.fromiter(costs, float) / -COST_SCALE).tolist()
