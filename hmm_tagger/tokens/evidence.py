"""Weighs a doubtful boundary: the rules' log-odds, plus a learnt weight for each of its cues."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.hashes import MASK_64
from hmm_tagger.base.index import Index
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, LETTER, LOWER, UPPER
from hmm_tagger.tokens.weights import CUES, NEUTRAL, SETTLED, STEPS_PER_NAT

A_LETTER, A_DIGIT = 1, 2  # below any visible sign's code
LONGEST_SHAPE = 5
MIXER = 0xD6E8FEB86659FD93


class Evidence:
    """Scratch space for one decision at a time: `begin`, `add` at most CUES cues, `decide`.

    After `record`, it keeps each decision in `positions`, `priors` and `rows`, to learn from.
    """

    def __init__(self, weights: Index) -> None:
        self.weights = weights
        self.keys, self.found = zeros("Q", CUES), zeros("q", CUES)
        self.is_recording = False
        self.situation = self.cue_count = self.row_count = 0

    def record(self, capacity: int) -> None:
        self.is_recording = True
        self.row_count = 0
        self.positions, self.priors = zeros("i", capacity), zeros("i", capacity)
        self.rows = zeros("Q", capacity * CUES)

    def begin(self, situation: int) -> None:
        """Start a decision. Each situation has weights of its own."""
        self.situation = situation + 1
        self.cue_count = 0

    def add(self, first: int, second: int, third: int) -> None:
        key = _mixed(self.situation * CUES + self.cue_count, first)
        self.keys[self.cue_count] = _mixed(_mixed(key, second), third)
        self.cue_count += 1

    def is_settled(self) -> bool:
        """Return whether the first cue makes the others needless, as it mostly does."""
        return self.weights.get(self.keys[0]) == SETTLED

    def decide(self, position: int, prior: int) -> bool:
        """Return whether there is a boundary. `prior` is in nats."""
        if self.is_recording:
            self.positions[self.row_count], self.priors[self.row_count] = position, prior
            for cue in range(self.cue_count):
                self.rows[self.row_count * CUES + cue] = self.keys[cue]
            self.row_count += 1
            return False
        self.weights.get_all(self.keys, self.found, self.cue_count)
        total = prior * STEPS_PER_NAT
        for cue in range(self.cue_count):
            total += (self.found[cue] - NEUTRAL) * (self.found[cue] >= 0)
        return total > 0


def _mixed(key: int, item: int) -> int:
    """Hash an item into a key. The linear `extend` would let fingerprints cancel out."""
    product = (key * MIXER + item) * MIXER & MASK_64
    return product ^ product >> 32


def kind_of(text: Text, start: int, end: int) -> int:
    """Return whether a range starts with a letter, a digit or which sign, or 0 if it is empty."""
    if start >= end:
        return 0
    traits = text.traits[start]
    return A_LETTER if traits & LETTER else A_DIGIT if traits & DIGIT else text.lowered[start]


def case_of(text: Text, start: int, end: int) -> int:
    """Return a range's kind, and the case of its first and last characters."""
    if start >= end:
        return 0
    cases = (text.traits[start] & (UPPER | LOWER)) << 2 | text.traits[end - 1] & UPPER
    return kind_of(text, start, end) << 8 | cases


def shape_of(text: Text, start: int, end: int) -> int:
    """Return a range's case, and its length if that is short."""
    return case_of(text, start, end) << 3 | min(end - start, LONGEST_SHAPE)
