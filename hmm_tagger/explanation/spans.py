"""Explains entities, with a section for each layer and sentence that has one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import exp, inf
from typing import Any

from hmm_tagger.engine import Engine
from hmm_tagger.errors import option
from hmm_tagger.explanation.sections import Candidate, Path, Section, Step
from hmm_tagger.explanation.verdicts import listed, quoted, verdict
from hmm_tagger.extraction.layers import MentionFinder
from hmm_tagger.hmm.sparse.costs import FORBIDDEN
from hmm_tagger.spans.layout import WEIGHT_SCALE
from hmm_tagger.tagging.spans import Mention
from hmm_tagger.text.words import Words

OUTSIDE = "O"
POSITIONS = {"B": "the first", "I": "an inner", "E": "the last", "S": "the only"}
# What each kind of cue looks at, by its number in `spans/observing.py`. Kind 1 is the bias.
CUES = {
    "its own words": (2, 7, 8, 16, 17, 24, 25),
    "a word that ends names": (19, 20, 21),
    "the words before": (3, 5, 9, 23),
    "the words after": (4, 6, 10, 18, 26),
    "the tags there": (11, 12, 13, 22),
    "the capitals, digits or length": (14, 15),
    "words that are used alike": (27, 28, 33, 34),
    "the classes of the neighbours": (29, 30),
    "a space beside it": (31, 32),
}
CUE_NAMES = {kind: name for name, kinds in CUES.items() for kind in kinds}
CUES_SHOWN = 3
ADVICE = (
    "To make a name an entity wherever it stands, add it as a user word whose tag is its type.",
    "To change an answer in context, correct the sentence and train on it with "
    f"{option('spans', 'entities')}.",
)


def entity_sections(engine: Engine, text: str, types: Any = None) -> list[Section]:
    """Explain the entities of `text`. If `types` are asked about, explain their absence too."""
    finder = MentionFinder(engine, "entities")
    mentions = finder.find(text, types, False)
    asked = () if types is None else finder.types.chosen(types)
    sections: list[Section] = []
    with engine.on_text(finder.plans(types, False)[0], text) as reader:
        for stage in reader.finders:
            own_types = [name for name in asked if name in stage.tables.types]
            sections += _sections(stage, text, mentions, own_types)
        typed = (n for n in range(reader.words.count) if reader.own and reader.own.tags[n])
        starts = {reader.written.starts[word] for word in typed}
    if found := [f"{quoted(x.text)} is {x.type}" for x in mentions if x.start in starts]:
        sections.append(Section("entities", [], [], f"{listed(found)}, by a user word's tag.", []))
    return sections


def _sections(
    stage: Any, text: str, mentions: list[Mention], asked: list[str]
) -> Iterator[Section]:
    """Yield one layer's section for each sentence in which it found one of the `mentions`."""
    stage.observer.text.write_offsets(stage.observer.steps, steps := Words())
    firsts = [step for step in range(steps.count) if not step or steps.opens[step]]
    found = {(x.type, x.start, x.end): x for x in mentions}
    decoder = stage.decoder
    kept = {}
    for n in range(decoder.count):
        first, last, kind = decoder.firsts[n], decoder.lasts[n], decoder.types[n]
        key = stage.tables.types[kind], steps.starts[first], steps.ends[last]
        if key in found:
            kept[first, last + 1] = found[key]
    for first, end in pairwise([*firsts, steps.count]):
        shown = {range(a - first, b - first): x for (a, b), x in kept.items() if first <= a < end}
        if shown or asked:
            decoder.fill_chain(first, end)
            texts = [text[steps.starts[step] : steps.ends[step]] for step in range(first, end)]
            yield SentenceChain(stage).section(texts, shown, asked)


class SentenceChain:
    """A chain that has just been filled. Here a path is its candidates, with both boundaries."""

    def __init__(self, stage: Any) -> None:
        self.temperature = stage.temperature
        self.tables = stage.tables
        self.observer = stage.observer
        self.chain = chain = stage.decoder.chain
        self.labels = [OUTSIDE, *(f"{x}-{kind}" for kind in self.tables.types for x in POSITIONS)]
        chain.viterbi()
        chain.forward_backward()
        firsts = memoryview(chain.firsts)[1 : chain.length + 2]
        self.candidates = [range(*ends) for ends in pairwise(firsts)]

    def section(
        self, texts: Sequence[str], mentions: dict[range, Mention], asked: list[str]
    ) -> Section:
        """Explain the `mentions`, which are listed by their steps. `texts` has each step's text."""
        best = self._way_to(self.chain.count - 1)
        rivals = self._runner_up(best, mentions or [range(len(texts))])
        paths = [self._priced("best", best), *rivals]
        steps = [
            Step(text, "", [self._candidate(x) for x in numbers if self._delta(x) < inf])
            for text, numbers in zip(texts, self.candidates, strict=True)
        ]
        found = [f"{quoted(x.text)} is {x.type} ({x.confidence:.0%})" for x in mentions.values()]
        closest = f"The closest call: {verdict(steps, paths, self.temperature)}"
        labels = {label for path in paths for label in path.labels}
        return Section(
            "entities",
            steps,
            paths,
            f"{listed(found)}." if found else f"There is no {' or '.join(asked)} here.",
            [closest] if rivals else [],
            evidence=[self._evidence(x.text, span) for span, x in mentions.items()],
            advice=ADVICE,
            glossary=[(label, _meaning(label)) for label in self.labels if label in labels],
            is_weighted=True,
        )

    def _evidence(self, text: str, span: range) -> str:
        """Say which cues do most to put these steps in their states, and not outside."""
        observer, tables = self.observer, self.tables
        weights, gains = tables.arrays["weights"], Counter[str]()
        for step in span:
            state = self.chain.states[self.chain.path[step + 1]]
            for cue in range(observer.cue_starts[step], observer.cue_starts[step + 1]):
                row = tables.cues.get(observer.cues[cue]) * tables.state_count
                if row >= 0 and observer.kinds[cue] in CUE_NAMES:
                    gains[CUE_NAMES[observer.kinds[cue]]] += weights[row + state] - weights[row]
        cues = [f"{name} ({x / WEIGHT_SCALE:+.1f})" for name, x in gains.most_common(CUES_SHOWN)]
        return f"The strongest cues for {quoted(text)}, in nats: {', '.join(cues)}."

    def _way_to(self, candidate: int) -> list[int]:
        way = [candidate]
        while way[-1]:
            way.append(self.chain.sources[way[-1]])
        return way[::-1]

    def _runner_up(self, best: list[int], spans: Iterable[range]) -> list[Path]:
        """Return the cheapest path that last differs from the best in or just after a span."""
        wanted = {step + 1 for span in spans for step in range(span.start, span.stop + 1)}
        detours = (
            (self._through(other, later) - self._through(own, later), step, other)
            for step, (own, later) in enumerate(pairwise(best[1:]), 1)
            for other in self.candidates[step - 1]
            if other != own and step in wanted
        )
        loss, step, other = min(detours, default=(inf, 0, 0))
        if loss == inf:
            return []
        return [self._priced("runner-up", self._way_to(other) + best[step + 1 :])]

    def _priced(self, name: str, way: list[int]) -> Path:
        transitions = [self._transition(*move) for move in pairwise(way)]
        emissions = [self.chain.costs[candidate] / WEIGHT_SCALE for candidate in way[1:-1]]
        path = Path(name, list(map(self._label, way[1:-1])), transitions, emissions)
        return path.weighed(self.chain.backward[0], self.temperature)

    def _candidate(self, number: int) -> Candidate:
        chain, source = self.chain, self.chain.sources[number]
        return Candidate(
            self._label(number),
            min(exp(chain.forward[number] + chain.backward[number] - chain.backward[0]), 1.0),
            self._transition(source, number),
            chain.costs[number] / WEIGHT_SCALE,
            self._delta(number),
            self._label(source) if source else None,
        )

    def _through(self, source: int, candidate: int) -> float:
        return self._delta(source) + self._transition(source, candidate)

    def _delta(self, candidate: int) -> float:
        cost = self.chain.best[candidate]
        # Costs may be negative, so a way with a forbidden move can cost less than FORBIDDEN.
        return cost / WEIGHT_SCALE if 2 * cost < FORBIDDEN else inf

    def _transition(self, source: int, candidate: int) -> float:
        states = self.chain.states
        cost = self.tables.move_costs[states[source] * self.tables.state_count + states[candidate]]
        return inf if cost == FORBIDDEN else cost / WEIGHT_SCALE

    def _label(self, candidate: int) -> str:
        return self.labels[self.chain.states[candidate]]


def _meaning(label: str) -> str:
    position, _, kind = label.partition("-")
    return f"{POSITIONS[position]} word of an entity of type {kind}" if kind else "in no entity"
