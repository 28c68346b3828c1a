"""Explains a tagger's choices, with a section for each sentence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

from hmm_tagger.explanation.evidence import RETRAINING, counts_sentence, guess_sentence, seen_tags
from hmm_tagger.explanation.glosses import tag_glossary
from hmm_tagger.explanation.sections import Candidate, Path, Section, Step
from hmm_tagger.explanation.verdicts import AS_EXPECTED, disputed, quoted, reasons, verdict
from hmm_tagger.hmm.sparse.costs import COST_BITS, COST_SCALE, FORBIDDEN, NODE_BITS, NODE_MASK
from hmm_tagger.hmm.sparse.nbest import cheapest_paths
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import candidate_range
from hmm_tagger.tagging.tables import TagTables

BARRED = 4 * FORBIDDEN  # This outweighs forbidden nodes on both sides of a candidate.
WORDS_DESCRIBED = 4
FROM_COUNTS, FROM_SPELLING, FROM_USER = "counts", "spelling", "a user word"


class Word(NamedTuple):
    """A word with the `tag` that it got in the end, and a `note` on anything unusual.

    is_unexpected   it is part of a token that was expected to be other words
    is_part         it is one of the words that a multiword token stands for
    """

    text: str
    tag: str
    expected: str | None = None
    note: str = ""
    is_unexpected: bool = False
    is_part: bool = False

    def is_as_expected(self) -> bool:
        return self.expected in (None, self.tag) and not self.is_unexpected


def tag_sections(tagger: TagTables, decoder: TagDecoder, words: Sequence[Word]) -> list[Section]:
    """Explain each sentence. `decoder` must have looked the `words` up, but not decoded them."""
    starts = [word for word in range(len(words)) if not word or decoder.words.opens[word]]
    return [
        SentenceLattice(tagger, decoder, first, words[first:end]).section()
        for first, end in pairwise([*starts, len(words)])
    ]


class SentenceLattice:
    """The decoder's lattice for the `words` from number `first` on.

    Here a path is a list of the lattice's candidates, and `at` is a word's index in `words`.
    """

    def __init__(
        self, tagger: TagTables, decoder: TagDecoder, first: int, words: Sequence[Word]
    ) -> None:
        self.tagger = tagger
        self.decoder = decoder
        self.first = first
        self.words = words
        self.lattice = decoder.lattice
        decoder.fill_lattice(first, first + len(words))
        self.log_total = decoder.posteriors.compute(decoder.temperature)
        firsts = memoryview(self.lattice.first_candidates)[1 : len(words) + 2]
        self.candidates = [range(*ends) for ends in pairwise(firsts)]

    def section(self) -> Section:
        best = self._viterbi()
        steps = list(map(self._step, range(len(best)), self._nodes(best)))
        # A user's tag outside the tagset has no state. It replaces whichever tag was chosen.
        replaced = {
            at: self._label(best[at])
            for at, word in enumerate(self.words)
            if word.tag not in self.tagger.tag_ids
        }
        expected = {
            at: word.expected
            for at, word in enumerate(self.words)
            if word.expected and at not in replaced
        }
        is_met = all(self.words[at].tag == tag for at, tag in expected.items())
        rivals = self._runner_up(best, replaced) if is_met else [self._with(replaced | expected)]
        paths = [self._priced("best", best), *rivals]
        notes = [word.note for word in self.words if word.note] + [
            f"{quoted(self.words[at].text)} is tagged {tag} as any word would be, and then gets "
            f"its user word's own tag, {self.words[at].tag}."
            for at, tag in replaced.items()
        ]
        is_right = expected and all(word.is_as_expected() for word in self.words)
        line = (AS_EXPECTED if is_right else "") + verdict(steps, paths, self.decoder.temperature)
        evidence = self._evidence(steps, paths, list(expected))
        shown = (candidate.label for step in steps for candidate in step.candidates)
        glossary = tag_glossary(self.tagger, [*shown, *paths[-1].labels])
        return Section("tags", steps, paths, line, notes, evidence, self._advice(paths), glossary)

    def _evidence(self, steps: list[Step], paths: list[Path], asked: list[int]) -> list[str]:
        """Describe the words in dispute and weigh them, and then describe a few other words.

        The others are those that the user singled out, and those whose tags are guesses.
        """
        differing = disputed(paths)
        guessed = [at for at, step in enumerate(steps) if step.source == FROM_SPELLING]
        wanted = [*differing, *asked * (len(asked) < WORDS_DESCRIBED), *guessed]
        described = list(dict.fromkeys(wanted or range(len(steps))))[:WORDS_DESCRIBED]
        lines = [self._describe(at, [path.labels[at] for path in paths]) for at in described]
        odds = reasons(steps, paths, "word", self.decoder.temperature)
        return lines[: len(differing)] + odds + lines[len(differing) :]

    def _describe(self, at: int, labels: list[str]) -> str:
        """Say where a word's candidates come from. `labels` are its tags on the paths."""
        word, source, tags = self.words[at].text, self._source(at), self.tagger.tags
        if source == FROM_USER:
            return f"{quoted(word)} is a user word, which fixes its tag."
        if source == FROM_COUNTS:
            return counts_sentence(word, self._seen(at), labels)
        chosen, weights = self.decoder.guess(self.first + at)
        shares = {tags[tag - 1]: share for tag, share in chosen}
        cues = {kind: dict(zip(tags, row[1:], strict=True)) for kind, row in weights.items()}
        return guess_sentence(word, shares, cues, list(dict.fromkeys(labels)))

    def _advice(self, paths: list[Path]) -> list[str]:
        """Say how to get the rival's tag for the first word in dispute."""
        advice = []
        for at in disputed(paths)[:1]:
            word, tag = self.words[at].text, paths[1].labels[at]
            if not (self.words[at].is_part or self.tagger.span_scheme):
                advice.append(
                    f"To make {quoted(word)} {tag} everywhere, add a user word: "
                    f"with_words({[(word, tag)]!r}), or {quoted(f'{word} {tag}')} in a "
                    "--user-words file."
                )
        advice.append(RETRAINING.format("a tag"))
        if paths[-1].name != "expected":
            advice.append("To ask about another tag, give expected_tags= (or --expect).")
        return advice

    def _viterbi(self) -> list[int]:
        self.lattice.viterbi()
        return memoryview(self.lattice.path)[1 : len(self.words) + 1].tolist()

    def _runner_up(self, best: list[int], tags: Mapping[int, str]) -> list[Path]:
        """Return the cheapest other path with these tags, in a list that is empty if none is."""
        with self._keeping(tags):
            two = list(islice(cheapest_paths(self.lattice), 2))
        others = [path for cost, path in two if path != best and cost < BARRED]
        return [self._priced("runner-up", path) for path in others[:1]]

    def _with(self, tags: Mapping[int, str]) -> Path:
        """Return the cheapest path with these tags."""
        held = {at: x for at, x in tags.items() if x in map(self._label, self.candidates[at])}
        with self._keeping(held):
            found = self._viterbi()
        path = self._priced("expected", found)
        if len(held) == len(tags):
            return path
        return Path("expected", [tags.get(at, x) for at, x in enumerate(path.labels)], [], [])

    @contextmanager
    def _keeping(self, tags: Mapping[int, str]) -> Iterator[None]:
        """Bar these words' other candidates. Fixing the tags instead would change their costs."""
        barred = [c for at, x in tags.items() for c in self.candidates[at] if self._label(c) != x]
        for candidate in barred:
            self.lattice.emission_costs[candidate] += BARRED
        yield
        for candidate in barred:
            self.lattice.emission_costs[candidate] -= BARRED

    def _priced(self, name: str, path: list[int]) -> Path:
        moves = pairwise([0, *self._nodes(path)])
        transitions, emissions = map(list, zip(*(self._move(*x) for x in moves), strict=True))
        transitions[-1] += emissions.pop()  # The end emits nothing.
        priced = Path(name, list(map(self._label, path)), transitions, emissions)
        return priced.weighed(self.log_total, self.decoder.temperature)

    def _nodes(self, path: list[int]) -> list[int]:
        """Return the nodes that a path goes through, up to the sentence's end."""
        lattice = self.lattice
        return [
            lattice.first_nodes[later] + earlier - lattice.first_candidates[step]
            for step, (earlier, later) in enumerate(pairwise([0, *path, self.candidates[-1].stop]))
        ]

    def _move(self, source: int, node: int) -> tuple[float, float]:
        """Return the cost of the node's tag after two states, and of its word given the tag.

        A frequent word has states of its own, so the choice of state is part of the second.
        """
        lattice = self.lattice
        emission = lattice.emission_costs[lattice.later[node]]
        if lattice.node_costs[node] == FORBIDDEN:
            return inf, emission / COST_SCALE
        emission += lattice.node_costs[node]
        return (lattice.move_cost(source, node) - emission) / COST_SCALE, emission / COST_SCALE

    def _step(self, at: int, best_node: int) -> Step:
        source = self._source(at)
        seen = self._seen(at) if source == FROM_COUNTS else None
        candidates = [self._candidate(number, best_node, seen) for number in self.candidates[at]]
        return Step(self.words[at].text, source, sorted(candidates, key=lambda x: x.label))

    def _seen(self, at: int) -> Counter[str]:
        return seen_tags(self.tagger, self.words[at].text, self.decoder.shortlists[self.first + at])

    def _candidate(self, number: int, best_node: int, seen: Counter[str] | None) -> Candidate:
        lattice, label = self.lattice, self._label(number)
        nodes = range(lattice.first_nodes[number], lattice.first_nodes[number + 1])
        node = best_node if best_node in nodes else min(nodes, key=lattice.best.__getitem__)
        delta, source = lattice.best[node] >> NODE_BITS, lattice.best[node] & NODE_MASK
        posterior = min(self.decoder.posteriors.marginals[number], 1.0)
        psi = self._label(lattice.earlier[node]) if source else None
        costs = *self._move(source, node), delta / COST_SCALE
        return Candidate(label, posterior, *costs, psi, None if seen is None else seen[label])

    def _source(self, at: int) -> str:
        """Say where a word's candidates came from. A known word is guessed if no label fits."""
        word, number = self.first + at, self.candidates[at].start
        if self.decoder.tags[word]:
            return FROM_USER
        packed = self.lattice.states[number] << COST_BITS | self.lattice.emission_costs[number]
        stored = self.tagger.arrays["candidates"]
        own = (stored[index] for index in candidate_range(self.decoder.shortlists[word]))
        return FROM_COUNTS if packed in own else FROM_SPELLING

    def _label(self, candidate: int) -> str:
        return self.tagger.tags[self.lattice.tags[candidate] - 1]
