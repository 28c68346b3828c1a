"""The second HMM's chain, read out as a section for each sentence that may hold a span."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, inf

from hmm_tagger.engine import Engine
from hmm_tagger.explanation.sections import BEST, RUNNER_UP, Candidate, Path, Section, Step
from hmm_tagger.explanation.verdicts import quoted, verdict
from hmm_tagger.extraction.mentions import FindSpans, mention_plans, temperature_of
from hmm_tagger.hmm.sparse.chain import Chain
from hmm_tagger.hmm.sparse.costs import FORBIDDEN
from hmm_tagger.spans.decoder import SpanDecoder
from hmm_tagger.spans.layout import WEIGHT_SCALE
from hmm_tagger.spans.tables import SpanTables
from hmm_tagger.text.words import Words

OUTSIDE, PLACE_LETTERS = "O", "BIES"
SURELY_NONE = 0.9  # a sentence that is likelier than this to have no span gets no section


def entity_sections(engine: Engine, text: str) -> list[Section]:
    with engine.on_text(mention_plans("entities", False)[0], text) as reader:
        stage = reader.stage(FindSpans)
        return list(_sections(stage.tables, stage.decoder, temperature_of(engine.parts), text))


def _sections(
    tables: SpanTables, decoder: SpanDecoder, temperature: float, text: str
) -> Iterator[Section]:
    """`decoder`'s observer must have read the words of `text`."""
    steps, observer = Words(), decoder.observer
    observer.text.write_offsets(observer.steps, steps)
    starts = [step for step in range(steps.count) if not step or steps.opens[step]]
    for first, end in pairwise([*starts, steps.count]):
        decoder.fill_chain(first, end)
        texts = [text[steps.starts[step] : steps.ends[step]] for step in range(first, end)]
        notes = [
            f"{quoted(word)} is an entity by its user word's tag, so the chain leaves it outside."
            for step, word in enumerate(texts, first)
            if observer.own_types[observer.sources[step]]
        ]
        section = SentenceChain(tables, decoder.chain, temperature).section(texts, notes)
        best = section.paths[0]
        if notes or set(best.labels) != {OUTSIDE} or best.probability < SURELY_NONE:
            yield section


class SentenceChain:
    """A chain that has just been filled. Here a path is its candidates, with both boundaries."""

    def __init__(self, tables: SpanTables, chain: Chain, temperature: float) -> None:
        self.temperature = temperature
        self.tables = tables
        self.chain = chain
        self.labels = [OUTSIDE, *(f"{x}-{kind}" for kind in tables.types for x in PLACE_LETTERS)]
        chain.viterbi()
        chain.forward_backward()
        firsts = memoryview(chain.firsts)[1 : chain.length + 2]
        self.candidates = [range(*ends) for ends in pairwise(firsts)]

    def section(self, texts: Sequence[str], notes: list[str]) -> Section:
        best = self._way_to(self.chain.count - 1)
        paths = [self._priced(BEST, best), *self._runner_up(best)]
        steps = [
            Step(text, "", [self._candidate(x) for x in numbers if self._delta(x) < inf])
            for text, numbers in zip(texts, self.candidates, strict=True)
        ]
        return Section("entities", steps, paths, verdict(steps, paths), notes)

    def _way_to(self, candidate: int) -> list[int]:
        way = [candidate]
        while way[-1]:
            way.append(self.chain.sources[way[-1]])
        return way[::-1]

    def _runner_up(self, best: list[int]) -> list[Path]:
        """It is the best way to some other candidate, and from the next step on the best path."""
        detours = (
            (self._through(other, later) - self._through(own, later), step, other)
            for step, (own, later) in enumerate(pairwise(best[1:]), 1)
            for other in self.candidates[step - 1]
            if other != own
        )
        loss, step, other = min(detours, default=(inf, 0, 0))
        if loss == inf:
            return []
        return [self._priced(RUNNER_UP, self._way_to(other) + best[step + 1 :])]

    def _priced(self, name: str, way: list[int]) -> Path:
        transitions = [self._transition(*move) for move in pairwise(way)]
        emissions = [self.chain.costs[candidate] / WEIGHT_SCALE for candidate in way[1:-1]]
        cost = sum(transitions) + sum(emissions)
        probability = self._share(-cost / self.temperature)
        return Path(
            name, list(map(self._label, way[1:-1])), transitions, emissions, cost, probability
        )

    def _candidate(self, number: int) -> Candidate:
        chain, source = self.chain, self.chain.sources[number]
        return Candidate(
            self._label(number),
            self._share(chain.forward[number] + chain.backward[number]),
            self._transition(source, number),
            chain.costs[number] / WEIGHT_SCALE,
            self._delta(number),
            self._label(source) if source else None,
        )

    def _share(self, log_weight: float) -> float:
        """Of the weight of all paths."""
        return min(exp(log_weight - self.chain.backward[0]), 1.0)

    def _through(self, source: int, candidate: int) -> float:
        return self._delta(source) + self._transition(source, candidate)

    def _delta(self, candidate: int) -> float:
        """Costs may be negative, so a way with a forbidden move can cost less than FORBIDDEN."""
        cost = self.chain.best[candidate]
        return cost / WEIGHT_SCALE if 2 * cost < FORBIDDEN else inf

    def _transition(self, source: int, candidate: int) -> float:
        states = self.chain.states
        cost = self.tables.move_costs[states[source] * self.tables.state_count + states[candidate]]
        return inf if cost == FORBIDDEN else cost / WEIGHT_SCALE

    def _label(self, candidate: int) -> str:
        return self.labels[self.chain.states[candidate]]
