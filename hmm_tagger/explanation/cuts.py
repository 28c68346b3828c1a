"""Where a text was cut into words, and what a segmenter makes of other ways to cut it."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from itertools import pairwise
from math import exp
from typing import NamedTuple, Self

from hmm_tagger.explanation.sections import (
    BEST,
    EXPECTED,
    RUNNER_UP,
    Candidate,
    Path,
    Section,
    Step,
)
from hmm_tagger.explanation.verdicts import AS_EXPECTED, listed, nats, quoted
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.text.traits import WHITESPACE

NAME = "words"
STATES = "MEBS"  # by two bits: whether there is a cut before, and whether there is one after
SHOWN_ORDER = "BMES"
BOTH_CUTS, CASES = 3, 8


class Cut(NamedTuple):
    """`joins` are the positions in `text` that lie inside a word."""

    text: str
    joins: frozenset[int]

    @classmethod
    def of(cls, text: str, spans: Iterable[tuple[int, int]]) -> Self:
        return cls(text, frozenset(at for start, end in spans for at in range(start + 1, end)))

    def state(self, start: int, end: int) -> str:
        return STATES[(start not in self.joins) << 1 | (end not in self.joins)]

    def states(self) -> list[str]:
        """That of each character. White space between words is S."""
        return [self.state(at, at + 1) for at in range(len(self.text))]

    def differences(self, other: "Cut") -> list[tuple[str, str]]:
        """Each stretch that the two cut differently, as this one has it and as the other does."""
        joined, unshared = self.joins | other.joins, self.joins ^ other.joins
        ends = [at for at in range(len(self.text) + 1) if at not in joined]
        return [
            (self._shown(*span), other._shown(*span))
            for span in pairwise(ends)
            if not unshared.isdisjoint(range(*span))
        ]

    def _shown(self, start: int, end: int) -> str:
        ends = [at for at in range(start, end + 1) if at not in self.joins]
        return quoted(" / ".join(filter(str.strip, (self.text[a:b] for a, b in pairwise(ends)))))


def rule_sections(chosen: Cut, own: Cut, expected: Cut | None) -> list[Section]:
    """For words that were found by rule. `own` is the cut without user words."""
    line = ""
    if expected and expected != chosen:
        line = f"{_changes(chosen, expected)}: the tokenizer decides that, with no trellis."
    notes = _user_notes(chosen, own)
    return [Section(NAME, [], [], line, notes)] if line or notes else []


class CutTrellis:
    """A segmenter's costs for the text that it has just cut. A step is one of its units."""

    def __init__(self, decoder: CutDecoder, text: str) -> None:
        self.decoder = decoder
        self.text = text
        self.spans = list(pairwise(memoryview(decoder.units.starts)[: decoder.units.count + 1]))
        self.posteriors = CutPosteriors(decoder)

    def section(self, chosen: Cut, own: Cut, expected: Cut | None) -> Section:
        """`own` is the cut without user words."""
        rival: Cut | None
        if expected and expected != chosen:
            name, rival = EXPECTED, expected
        elif own != chosen:
            name, rival = "without user words", own
        else:
            name, rival = RUNNER_UP, self._cheapest_other(chosen)
        paths = [self._priced(BEST if own == chosen else "chosen", chosen)]
        line = "There is no other way to cut it."
        if rival:
            paths.append(self._priced(name, rival))
            line = self._verdict(chosen, rival, own, paths[1].cost - paths[0].cost)
        steps = list(map(self._step, range(len(self.spans))))
        line = AS_EXPECTED * (expected == chosen) + line
        return Section(NAME, steps, paths, line, _user_notes(chosen, own))

    def _verdict(self, chosen: Cut, rival: Cut, own: Cut, margin: float) -> str:
        changes = _changes(chosen, rival)
        if obstacle := self._obstacle(chosen):
            return f"{changes}, because of user words: by itself, {obstacle}."
        if obstacle := self._obstacle(rival):
            return f"{changes}: {obstacle}."
        if margin < 0:
            cause = "" if own == chosen else ", because of user words"
            return f"{changes}{cause}, though that costs {nats(-margin)}."
        return f"{changes}, by {nats(margin)}." if margin else f"{changes}, but the two tie."

    def _obstacle(self, cut: Cut) -> str:
        """What keeps a cut out of the trellis, if anything does."""
        for unit, (start, end) in enumerate(self.spans):
            text = quoted(self.text[start:end])
            is_blank = self.decoder.units.kinds[unit] == WHITESPACE
            if not (is_blank or cut.joins.issuperset(range(start + 1, end))):
                return f"the segmenter never cuts inside {text}"
            if end in cut.joins and self.decoder.bound[unit]:
                return f"the segmenter always cuts after {text} here"
        return ""

    def _step(self, unit: int) -> Step:
        cases = self.posteriors.case_buffer[CASES * unit : CASES * (unit + 1)]
        chances = {x: min(sum(cases[state::4]), 1.0) for state, x in enumerate(STATES)}
        start, end = self.spans[unit]
        return Step(self.text[start:end], "", [Candidate(x, chances[x]) for x in SHOWN_ORDER])

    def _priced(self, name: str, cut: Cut) -> Path:
        labels = [cut.state(*span) for span in self.spans]
        if self._obstacle(cut):
            return Path.impossible(name, labels)
        case, costs = BOTH_CUTS, []
        for unit, label in enumerate([*labels, "S"]):
            case = (case << 1 | STATES.index(label) & 1) % CASES
            costs.append(self.decoder.cost(unit, case))
        probability = min(exp(-sum(costs) - self.posteriors.log_likelihood), 1.0)
        return Path(name, labels, costs, [], sum(costs), probability)

    def _cheapest_other(self, chosen: Cut) -> Cut | None:
        """The decoder keeps no δ, so this keeps the two cheapest ways to each of its four states.

        A way is its cost, and a bit for each cut so far.
        """
        ways = [(0.0, BOTH_CUTS)]
        for unit in range(len(self.spans) + 1):
            by_state = defaultdict(list)
            for cost, earlier in ways:
                for bits in (2 * earlier + 1, 2 * earlier)[: 2 - self.decoder.bound[unit]]:
                    added = self.decoder.cost(unit, bits % CASES)
                    by_state[bits & BOTH_CUTS].append((cost + added, bits))
            ways = [way for found in by_state.values() for way in nsmallest(2, found)]
        cuts = (self._cut_of(bits, chosen) for _, bits in sorted(ways))
        return next((cut for cut in cuts if cut != chosen), None)

    def _cut_of(self, bits: int, like: Cut) -> Cut:
        """With these cuts between units, and inside them those of `like`."""
        ends = [end for _, end in self.spans]
        joined = {end for unit, end in enumerate(ends) if not bits >> len(ends) - unit & 1}
        return Cut(self.text, like.joins.difference(ends) | joined)


def _changes(chosen: Cut, rival: Cut) -> str:
    return listed([f"{ours}, not {theirs}" for ours, theirs in chosen.differences(rival)])


def _user_notes(chosen: Cut, own: Cut) -> list[str]:
    return [f"User words changed {old} to {new}." for new, old in chosen.differences(own)]
