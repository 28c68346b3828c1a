"""Where a text was cut into words, and what a segmenter makes of other ways to cut it."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from itertools import pairwise
from math import inf
from typing import NamedTuple, Self

from hmm_tagger.explanation.evidence import RETRAINING, how_often
from hmm_tagger.explanation.glosses import CUT_STATES
from hmm_tagger.explanation.sections import Candidate, Path, Section, Step
from hmm_tagger.explanation.verdicts import AS_EXPECTED, likelier, listed, quoted
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.storage.parts import Parts
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import fold
from hmm_tagger.text.traits import WHITESPACE

NAME = "words"
STATES = "MEBS"  # The index's two bits say whether there is a cut before, and one after.
BOTH_CUTS, CASES = 3, 8


class Cut(NamedTuple):
    """One way to cut `text` into words. `joins` are the offsets that lie inside a word."""

    text: str
    joins: frozenset[int]

    @classmethod
    def of(cls, text: str, spans: Iterable[tuple[int, int]]) -> Self:
        return cls(text, frozenset(at for start, end in spans for at in range(start + 1, end)))

    def state(self, start: int, end: int) -> str:
        return STATES[(start not in self.joins) << 1 | (end not in self.joins)]

    def states(self) -> list[str]:
        """Return the state of each character. White space between words is S."""
        return [self.state(at, at + 1) for at in range(len(self.text))]

    def differences(self, other: "Cut") -> list[tuple[list[str], list[str]]]:
        """Return each span that the two cut differently, as this one's words and the other's."""
        joined, unshared = self.joins | other.joins, self.joins ^ other.joins
        ends = [at for at in range(len(self.text) + 1) if at not in joined]
        return [
            (self._words(*span), other._words(*span))
            for span in pairwise(ends)
            if not unshared.isdisjoint(range(*span))
        ]

    def _words(self, start: int, end: int) -> list[str]:
        ends = [at for at in range(start, end + 1) if at not in self.joins]
        return list(filter(str.strip, (self.text[a:b] for a, b in pairwise(ends))))


def rule_sections(chosen: Cut, own: Cut, expected: Cut | None) -> list[Section]:
    """Explain words that were found by rule, if they need it. `own` is without user words."""
    line, advice = "", []
    if expected and expected != chosen:
        line = f"{_changes(chosen, expected)}: the tokenizer decides that, with no trellis."
        advice = ["To have other words, give them as a list (or use --tokenized)."]
    notes = _user_notes(chosen, own)
    return [Section(NAME, [], [], line, notes, advice=advice)] if line or notes else []


class CutTrellis:
    """A segmenter's costs for the text that it has just cut. A step is one of its units."""

    def __init__(self, parts: Parts, decoder: CutDecoder, text: str) -> None:
        self.parts = parts
        self.decoder = decoder
        self.text = text
        starts = memoryview(decoder.units.starts)[: decoder.units.count + 1]
        self.spans = list(pairwise(map(decoder.text.start_offset, starts)))
        self.posteriors = CutPosteriors(decoder)

    def section(self, chosen: Cut, own: Cut, expected: Cut | None) -> Section:
        """Compare `chosen` with its rival. `own` is the cut without user words."""
        rival: Cut | None
        if expected and expected != chosen:
            name, rival = "expected", expected
        elif own != chosen:
            name, rival = "without user words", own
        else:
            name, rival = "runner-up", self._cheapest_other(chosen)
        paths = [self._priced("best" if own == chosen else "chosen", chosen)]
        line, evidence, advice = "There is no other way to cut it.", [], []
        if rival:
            paths.append(self._priced(name, rival))
            line = self._verdict(chosen, rival, own, paths[1].cost - paths[0].cost)
            evidence = [self._describe(words) for words in chosen.differences(rival)[0]]
            # Further user words neither undo the user's own nor cut inside a unit.
            advice = _advice(chosen, rival) if own == chosen and paths[1].cost < inf else []
        steps = list(map(self._step, range(len(self.spans))))
        line = AS_EXPECTED * (expected == chosen) + line
        notes, glossary = _user_notes(chosen, own), list(CUT_STATES.items())
        return Section(NAME, steps, paths, line, notes, evidence, advice, glossary)

    def _describe(self, words: list[str]) -> str:
        """Say which of these words training saw, and how often if the model has a tagger."""
        tagger, segmenter = self.parts.tagger, self.parts.segmenter
        assert segmenter is not None
        facts = []
        for word, key in zip(words, keys_of(words), strict=True):
            count = sum(tagger.seen.of(fold(word)).values()) if tagger else 0
            fact = "is a known word" if segmenter.words.get(key) >= 0 else "is not a known word"
            facts.append(f"{quoted(word)} {f'was seen {how_often(count)}' if count else fact}")
        return f"For {_shown(words)}: {', '.join(facts)}."

    def _verdict(self, chosen: Cut, rival: Cut, own: Cut, margin: float) -> str:
        changes = _changes(chosen, rival)
        if obstacle := self._obstacle(chosen):
            return f"{changes}, because of user words: by itself, {obstacle}."
        if obstacle := self._obstacle(rival):
            return f"{changes}: {obstacle}."
        if margin < 0:
            cause = "" if own == chosen else ", because of user words"
            return f"{changes}{cause}, though the other is {likelier(-margin)}."
        return f"{changes}: that is {likelier(margin)}." if margin else f"{changes}: the two tie."

    def _obstacle(self, cut: Cut) -> str:
        """Say what keeps a cut out of the trellis, or return "" if nothing does."""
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
        return Step(self.text[start:end], "", [Candidate(x, chances[x]) for x in CUT_STATES])

    def _priced(self, name: str, cut: Cut) -> Path:
        labels = [cut.state(*span) for span in self.spans]
        if self._obstacle(cut):
            return Path(name, labels, [], [])
        case, costs = BOTH_CUTS, []
        for unit, label in enumerate([*labels, "S"]):
            case = (case << 1 | STATES.index(label) & 1) % CASES
            costs.append(self.decoder.cost(unit, case))
        return Path(name, labels, costs, []).weighed(self.posteriors.log_likelihood)

    def _cheapest_other(self, chosen: Cut) -> Cut | None:
        """Find the runner-up, by keeping the two cheapest ways to each of the four states.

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
        """Return the cut with these `bits` between units, and that of `like` inside them."""
        ends = [end for _, end in self.spans]
        joined = {end for unit, end in enumerate(ends) if not bits >> len(ends) - unit & 1}
        return Cut(self.text, like.joins.difference(ends) | joined)


def _shown(words: list[str]) -> str:
    return quoted(" / ".join(words))


def _changes(chosen: Cut, rival: Cut) -> str:
    return listed([f"{_shown(a)}, not {_shown(b)}" for a, b in chosen.differences(rival)])


def _user_notes(chosen: Cut, own: Cut) -> list[str]:
    return [f"User words changed {_shown(b)} to {_shown(a)}." for a, b in chosen.differences(own)]


def _advice(chosen: Cut, rival: Cut) -> list[str]:
    """Say which user words give the rival's words in the first span that is in dispute."""
    ours, theirs = chosen.differences(rival)[0]
    if joined := [word for word in theirs if len(word) > 1]:
        how = f"with_words({joined!r}, force=True), or --user-words with --force-words"
    else:
        split = [(word, 0) for word in ours if len(word) > 1]
        how = f"with_words({split!r}), where the 0 splits a word"
    by_user_words = f"To get {_shown(theirs)} everywhere, add user words: {how}."
    return [by_user_words, RETRAINING.format("the cut")]
