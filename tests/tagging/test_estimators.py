"""Each estimator against the same formula, written plainly with dictionaries.

The models come from `train`, and their probabilities from the decoders.
"""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import exp, log, sqrt

import pytest

from hmm_tagger import train
from hmm_tagger.engine import engine_of, parts_of
from hmm_tagger.engine.plans import LOOKED_UP
from hmm_tagger.engine.tagging import LookUp
from hmm_tagger.hmm.sparse import estimation as witten_bell_settings
from hmm_tagger.hmm.sparse.costs import COST_SCALE, ROW_STEP
from hmm_tagger.segmentation import smoothing as kneser_ney_settings
from hmm_tagger.segmentation.layout import ROW_SCALE
from hmm_tagger.tagging.cues import Describer, Form
from hmm_tagger.tagging.layout import WEIGHT_SCALE
from hmm_tagger.tagging.spelling_estimation import MAX_RARE_COUNT, MIN_USES
from hmm_tagger.tagging.states import MIN_REFINED_COUNT
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import Text

EDGE = "#"  # before and after a sentence or a word


def triples_of(items, edge):
    padded = [edge, edge, *items, edge]
    return list(zip(padded, padded[1:], padded[2:], strict=False))


def witten_bell(seen, event, shorter, weight=1):
    reserved = weight * len(seen)
    return (seen[event] + reserved * shorter) / (seen.total() + reserved) if seen else shorter


def normalised(weights):
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def units_of(words):
    """Each character, with whether a cut follows it."""
    return [(unit, int(n == len(word))) for word in words for n, unit in enumerate(word, 1)]


class KneserNey:
    """P(unit and cut | the two before). Lower orders count contexts, not occurrences."""

    def __init__(self, sentences, vocabulary, rare_count):
        self.rare_count = rare_count
        self.trigrams, self.bigrams = defaultdict(Counter), defaultdict(Counter)
        for words in sentences:
            for first, second, third in triples_of(units_of(words), (EDGE, 1)):
                self.trigrams[first, second][third] += 1
        for word, contexts in vocabulary.items():
            units = units_of([word])
            self.bigrams[1, units[0]][units[1]] += contexts
            for first, second, third in triples_of(units, None)[2:-1]:
                self.trigrams[first, second][third] += contexts
        self.arrivals = Counter()  # a dictionary's word arrives at its end, and goes on unseen
        for word, contexts in vocabulary.items():
            self.arrivals[*units_of([word])[:2]] += contexts
        for (_, second), seen in self.trigrams.items():
            self.arrivals.update({(second, third): n for third, n in seen.items()})
        for ((_, first_cut), second), seen in self.trigrams.items():
            self.bigrams[first_cut, second].update(seen.keys())
        self.cuts, self.units = defaultdict(Counter), defaultdict(Counter)
        for (first_cut, (_, second_cut)), seen in self.bigrams.items():
            for unit, cut in seen:
                self.cuts[first_cut, second_cut][cut] += 1
                self.units[second_cut, cut][unit] += 1

    def probability(self, first, second, third):
        unit, cut = third
        cuts, units = self.cuts[first[1], second[1]], self.units[second[1], cut]
        odds = (cuts[cut] + 1) / (cuts.total() + 2)
        odds *= units[unit] + kneser_ney_settings.UNSEEN_COUNT
        odds /= units.total() + kneser_ney_settings.UNSEEN_TOTAL
        odds = self.interpolate(self.bigrams[first[1], second], third, odds, 0)
        seen, arrivals = self.trigrams[first, second], self.arrivals[first, second]
        return self.interpolate(seen, third, odds, self.rare_count, arrivals)

    @staticmethod
    def interpolate(seen, event, shorter, rare_count, arrivals=0):
        discount, total = kneser_ney_settings.DISCOUNT, max(seen.total(), arrivals)
        kept = {x: (n - discount) / total for x, n in seen.items() if n > rare_count}
        return kept.get(event, 0) + (1 - sum(kept.values())) * shorter


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["plain", "with a vocabulary", "without rare trigrams"])
def test_every_cutting_costs_what_kneser_ney_says(seed, kind, monkeypatch, case_costs):
    generator = random.Random(seed)

    def word(shortest, longest):
        length = generator.randint(shortest, longest)
        return "".join(generator.choices("甲乙丙丁戊己", [9, 6, 4, 2, 1, 1], k=length))

    sentences = [[word(1, 3) for _ in range(4)] for _ in range(4 + 8 * seed)]
    vocabulary = {word(2, 4): n for n in range(1, 7)} if kind == "with a vocabulary" else {}
    if is_pruned := kind == "without rare trigrams":
        monkeypatch.setattr(kneser_ney_settings, "MAX_RARE_TRIGRAMS", 0)
    oracle = KneserNey(sentences, vocabulary, rare_count=int(is_pruned))
    model = train(sentences, segment=True, vocabulary=vocabulary)
    texts = [word(1, 6) for _ in range(12)]
    for text in [*texts, *vocabulary, "庚", "庚甲乙", "甲庚辛乙", "甲乙庚"]:
        rows = case_costs(model, text)
        for cuts in product((0, 1), repeat=len(text) - 1):
            triples = triples_of(zip(text, (*cuts, 1), strict=True), (EDGE, 1))
            cases = [4 * first[1] + 2 * second[1] + third[1] for first, second, third in triples]
            cost = sum(row[case] for row, case in zip(rows, cases, strict=True))
            expected = -sum(log(oracle.probability(*triple)) for triple in triples)
            assert cost == pytest.approx(expected, abs=len(cases) * 0.501 / ROW_SCALE), (text, cuts)


TAGS = ("A", "B", "C")
BOUNDARY = (EDGE, False, None)  # a state is a tag, whether it is capitalised, and perhaps a word
UNKNOWN_WORDS = ("zuzing", "Zuzed", "kaly", "q")


class Corpus:
    """Random sentences in which a tag depends on the tag before it and on the word's ending."""

    def __init__(self, seed):
        generator = random.Random(seed)
        stems = [a + b + c for a, b, c in product("kmt", "aio", "lns")]
        words = [stem + ending for stem in stems for ending in ("ing", "ed", "ly")]
        words = generator.sample(words, 60) + [stem.title() + "o" for stem in stems[:12]]
        generator.shuffle(words)
        frequencies = [rank**-1.3 for rank in range(1, len(words) + 1)]
        self.sentences = []
        for _ in range(110):
            sentence, tag = [], 0
            for word in generator.choices(words, frequencies, k=generator.randint(1, 7)):
                tag = generator.choice([(tag + 1) % 3, *[ord(word[-1]) % 3] * 2])
                sentence.append((word, TAGS[tag]))
            self.sentences.append(sentence)
        self.pairs = Counter(pair for sentence in self.sentences for pair in sentence)
        self.words = Counter(word for word, _ in self.pairs.elements())
        self.classes = list(product((EDGE, *TAGS), (False, True), [None]))
        self.states = {*self.classes, *(self.state(*pair) for pair in self.pairs)}
        self.model = train(self.sentences)

    def state(self, word, tag):
        is_refined = self.words[word] >= MIN_REFINED_COUNT and self.pairs[word, tag]
        return tag, word[0].isupper(), word if is_refined else None

    def candidates(self, word):
        """The number and the log emission that the decoder gives each state of a word."""
        with engine_of(self.model).on_words(LOOKED_UP, [[word]]) as reader:
            decoder = reader.stage(LookUp).decoder
            decoder.fill_lattice(0, 1)
            lattice = decoder.lattice
            found = {
                self.state(word, reader.tag_names[lattice.tags[candidate]]): (
                    lattice.states[candidate],
                    -lattice.emission_costs[candidate] / COST_SCALE,
                )
                for candidate in range(lattice.first_candidates[1], lattice.first_candidates[2])
            }
        return found


@pytest.fixture(scope="module", params=range(3))
def corpus(request):
    return Corpus(request.param)


class Transitions:
    """P(state | two states) = P(its tag | two states) · P(state | its tag, one state)."""

    def __init__(self, corpus):
        self.states = corpus.states
        self.seen = seen = defaultdict(Counter)
        for sentence in corpus.sentences:
            states = [corpus.state(*pair) for pair in sentence]
            for first, second, third in triples_of(states, BOUNDARY):
                longest = [(first, second)] if second != BOUNDARY else []
                shorter = [(first[0], second), (first[0], second[0]), (second,), (second[0],), ()]
                for history in longest + shorter:
                    seen["tag after", *history][third[0]] += 1
                seen["state after", second, third[0]][third] += 1
                seen["tag before", third][second[0]] += 1
                seen["tag before", third[0]][second[0]] += 1

    def tag(self, first, second, tag):
        short = witten_bell_settings.SHORT_HISTORY_WEIGHT
        long = witten_bell_settings.LONG_HISTORY_WEIGHT
        histories = [((second[0],), short), ((second,), short)]
        if self.seen["tag after", first[0], second]:
            histories.insert(1, ((first[0], second[0]), short))
            histories += [((first[0], second), long), ((first, second), long)]
        odds = self.lowest_order(self.seen["tag after",], tag)
        for history, weight in histories:
            odds = witten_bell(self.seen["tag after", *history], tag, odds, weight)
        return odds

    def refinement(self, second, state):
        siblings = [other for other in self.states if other[0] == state[0]]
        shorter = normalised({other: self.joint(second[0], other) for other in siblings})[state]
        seen = self.seen["state after", second, state[0]]
        return witten_bell(seen, state, shorter, witten_bell_settings.REFINEMENT_WEIGHT)

    def joint(self, tag_before, state):
        """In proportion to P(state) · P(the tag before | state)."""
        seen = self.seen["tag before", state]
        shorter = self.lowest_order(self.seen["tag before", state[0]], tag_before)
        odds = witten_bell(seen, tag_before, shorter, witten_bell_settings.LONG_HISTORY_WEIGHT)
        return (seen.total() + witten_bell_settings.UNSEEN_COUNT) * odds

    @staticmethod
    def lowest_order(seen, tag):
        unseen = witten_bell_settings.UNSEEN_COUNT
        return (seen[tag] + unseen) / (seen.total() + unseen * (len(TAGS) + 1))


def test_transitions_are_witten_bell(corpus):
    numbers = {BOUNDARY: 0}
    for word in corpus.words:
        numbers.update({state: number for state, (number, _) in corpus.candidates(word).items()})
    assert len(set(numbers.values())) == len(numbers) > 20
    oracle, transitions = Transitions(corpus), parts_of(corpus.model).tagger.transitions
    tag, refinement = cache(oracle.tag), cache(oracle.refinement)
    rounding = (ROW_STEP / 2 + 1.5) / COST_SCALE
    for first, second, third in product(numbers, repeat=3):
        if first == BOUNDARY or second != BOUNDARY:
            cost = transitions.cost(numbers[first], numbers[second], numbers[third]) / COST_SCALE
            expected = -log(tag(first, second, third[0]) * refinement(second, third))
            assert abs(cost - expected) <= rounding, (first, second, third)


class Spelling:
    """P(tag | features): logistic regression on the rare words, by Adagrad with weight decay."""

    def __init__(self, corpus):
        self.corpus = corpus
        self.numbers = {word: number for number, word in enumerate(sorted(corpus.words), 1)}
        self.openings = Counter(sentence[0][0] for sentence in corpus.sentences)
        rare = [word for word, count in corpus.words.items() if count <= MAX_RARE_COUNT]
        rare.sort(key=lambda word: keys_of([word])[0] ** 2 % 2**64)
        features = {word: self.features(word) for word in rare}
        uses = Counter(feature for word in rare for feature in features[word])
        self.weights = {x: dict.fromkeys(TAGS, 0.0) for x in uses if uses[x] >= MIN_USES}
        squares = Counter()
        for word in rare * 5:
            odds = self.softmax(features[word])
            errors = {t: odds[t] - corpus.pairs[word, t] / corpus.words[word] for t in TAGS}
            for feature in filter(self.weights.__contains__, features[word]):
                squares[feature] += sum(error**2 for error in errors.values())
                rate, row = 0.3 / sqrt(0.1 + squares[feature]), self.weights[feature]
                for tag in TAGS:
                    row[tag] -= rate * (errors[tag] + 0.002 * row[tag])
        for row in self.weights.values():
            row.update({tag: round(row[tag] * WEIGHT_SCALE) / WEIGHT_SCALE for tag in TAGS})

    def features(self, word, opens=False):
        form = Form()
        form.read(Text(word), 0, len(word), False)
        describer = Describer(parts_of(self.corpus.model).tagger.arrays, form)
        mostly_opens = 2 * self.openings[word] > self.corpus.words[word]
        describer.describe(opens or mostly_opens, self.numbers.get(word, 0))
        describer.finish()
        return list(describer.cue_buffer[: describer.count])

    def softmax(self, features):
        rows = [self.weights[feature] for feature in features if feature in self.weights]
        return normalised({tag: exp(sum(row[tag] for row in rows)) for tag in TAGS})

    def shares(self, word, opens=False):
        """P(tag | word) of the plausible tags. The spelling is worth one occurrence."""
        odds = self.softmax(self.features(word, opens))
        counts = {tag: self.corpus.pairs[word, tag] + odds[tag] for tag in TAGS}
        return normalised({t: n for t, n in counts.items() if n >= 0.003 * max(counts.values())})


def test_tags_of_words_follow_their_counts_and_a_plain_regression(corpus):
    oracle = Spelling(corpus)
    assert max(corpus.words.values()) > MAX_RARE_COUNT
    for word in [*corpus.words, *UNKNOWN_WORDS]:
        found = corpus.model.inspect_word(word).probabilities
        assert found == pytest.approx(oracle.shares(word), abs=1e-3), word


def test_emissions_follow_from_bayes_rule(corpus):
    spelling = Spelling(corpus)
    known = {
        word: {corpus.state(word, tag): n * share for tag, share in spelling.shares(word).items()}
        for word, n in corpus.words.items()
    }
    totals = Counter({state: 1 / len(corpus.classes) for state in corpus.classes})
    for word, masses in known.items():
        if corpus.words[word] == 1:  # it also stands for the words that were never seen
            totals.update(masses)
    unknown_mass = totals.total()
    assert unknown_mass > 5
    for masses in known.values():
        totals.update(masses)
    unknown = {
        word: {
            corpus.state(word, tag): unknown_mass * share
            for tag, share in spelling.shares(word, opens=True).items()
        }
        for word in UNKNOWN_WORDS
    }
    for word, masses in (known | unknown).items():
        expected = {state: log(mass / totals[state]) for state, mass in masses.items()}
        if word in unknown and word.islower():  # alone, it may have lost a capital
            for tag, _, _ in masses:
                if (gap := log(totals[tag, True, None] / totals[tag, False, None])) > 0:
                    expected[tag, False, None] += 1 - gap
        found = {state: emission for state, (_, emission) in corpus.candidates(word).items()}
        assert found == pytest.approx(expected, abs=1.5 / COST_SCALE), word


def test_an_unknown_word_is_scored_by_its_characters(corpus):
    seen = defaultdict(Counter)
    for word in corpus.words:
        for first, second, third in triples_of(word, EDGE):
            for history in ("", second, first + second):
                seen[history][third] += 1
    transitions = parts_of(corpus.model).tagger.transitions
    for word in UNKNOWN_WORDS:
        expected = log(
            sum(
                exp(emission - (transitions.cost(0, 0, n) + transitions.cost(0, n, 0)) / COST_SCALE)
                for n, emission in corpus.candidates(word).values()
            )
        )
        for first, second, third in triples_of(word, EDGE):
            odds = 1 / 0x110000  # any code point
            for history in ("", second, first + second):
                odds = witten_bell(seen[history], third, odds)
            expected += log(odds)
        assert corpus.model.score([word]).log_likelihood == pytest.approx(expected)
