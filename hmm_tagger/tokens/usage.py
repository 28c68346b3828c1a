"""What a tagger's transitions say of how a word is used, for the rules that shape cannot settle.

Each question is put as a short phrase, whose cost is in nats. Positions are those of characters.
"""

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.base.index import Index
from hmm_tagger.hmm.sparse.costs import BOUNDARY_STATE, COST_BITS, COST_SCALE, MAX_COST
from hmm_tagger.hmm.sparse.transitions import Transitions
from hmm_tagger.text.keys import key_of, keys_of
from hmm_tagger.text.text import Text

UNKNOWN = -1  # in place of a word's candidate
IMPOSSIBLE = 99  # the cost of a phrase with an unknown word
# The most that each phrase may cost.
AFTER_NUMBER = 10  # 10 hours
PLURAL_ALLOWANCE = 3  # more, since the tags may not tell that yrs is plural
OPENING = 8  # And
BEFORE_SPEECH = 6  # said , "
ACROSS_STOP = 26  # , food . Great
RARE_ENDING = 18  # of that, for an unknown word and its full stop


class Usage:
    """It knows no word until it can `consult` a tagger. A word is taken in its likeliest state."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.has_tagger = False
        self.number = self.comma = self.quote = self.stop = UNKNOWN

    def consult(
        self, known: Index, count_bits: int, candidates: Buffer, transitions: Transitions
    ) -> None:
        """Above its `count_bits`, a value of `known` is a word's first place in `candidates`."""
        self.known = known
        self.count_bits = count_bits
        self.candidates = candidates
        self.transitions = transitions
        self.has_tagger = True
        signs = [self._candidate(key) for key in keys_of(["10", ",", '"', "."])]
        self.number, self.comma, self.quote, self.stop = signs

    def knows(self, start: int, end: int) -> bool:
        return self._word(start, end) != UNKNOWN

    def is_frequent(self, start: int, end: int) -> bool:
        """Whether a word has a state of its own. A rarer one only has the habits of its tag."""
        word = self._word(start, end)
        return word != UNKNOWN and word >> COST_BITS >= 2 * self.transitions.tag_count

    def follows_numbers(self, start: int, end: int) -> bool:
        cost = self._cost(BOUNDARY_STATE, self.number, self._word(start, end))
        return cost < AFTER_NUMBER + PLURAL_ALLOWANCE * (self.text.lowered[end - 1] == ord("s"))

    def opens_clauses(self, start: int, end: int) -> bool:
        return self.is_frequent(start, end) and self._opening_cost(start, end) < OPENING

    def reports_speech(self, start: int, end: int) -> bool:
        """A verb that often leads into a quotation can also follow one."""
        verb = self._word(start, end)
        cost = self._cost(BOUNDARY_STATE, verb, self.comma)
        return cost + self._cost(verb, self.comma, self.quote) < BEFORE_SPEECH

    def parts_sentences(self, start: int, stop: int, end: int) -> bool:
        """Whether the words on either side of a `stop` are likely to end one and to start one."""
        last = self._word(start, stop)
        cost = self._cost(BOUNDARY_STATE, self.comma, last)
        cost += self._cost(BOUNDARY_STATE, last, self.stop)
        return min(cost, RARE_ENDING) + self._opening_cost(stop + 1, end) < ACROSS_STOP

    def _opening_cost(self, start: int, end: int) -> float:
        return self._cost(BOUNDARY_STATE, BOUNDARY_STATE, self._word(start, end))

    def _word(self, start: int, end: int) -> int:
        """The candidate of a word in lower case or, failing that, as it was typed."""
        if not self.has_tagger:
            return UNKNOWN
        word = self._candidate(key_of(self.text, start, end, True))
        return word if word != UNKNOWN else self._candidate(key_of(self.text, start, end, False))

    def _candidate(self, key: int) -> int:
        """A state, packed above the cost of its emitting the word."""
        shortlist = self.known.get(key)
        if shortlist < 0:
            return UNKNOWN
        candidate: int = self.candidates[shortlist >> self.count_bits]
        return candidate

    def _cost(self, earlier: int, previous: int, word: int) -> float:
        """Of one candidate after two others. The boundary's state is also its candidate."""
        if UNKNOWN in (earlier, previous, word):
            return IMPOSSIBLE
        earlier, previous = earlier >> COST_BITS, previous >> COST_BITS
        steps = self.transitions.cost(earlier, previous, word >> COST_BITS)
        return (steps + (word & MAX_COST)) / COST_SCALE
