"""Lays user words over the words that the model found, where the model does not clearly object."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Index, extend
from hmm_tagger.lexicon.user_words import FORCED, SPLITTING, UserWords
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.text.keys import key_of, typed_key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, NEWLINE, SPACE, SPACED
from hmm_tagger.text.units import Units, may_cut
from hmm_tagger.text.words import Words

# Gains are whole numbers of eighths, which add exactly: later text cannot tip a tie by rounding.
FORCED_GAIN = 1e7  # more than all the entries that one forced entry can overlap
LENGTH_WEIGHT = 10.0  # against a nat of cost, in the choice among overlapping entries
MAX_COST = 20.0  # nats; more counts no further in that choice


class Overlay:
    """Scratch space that turns the model's `draft` into the final words.

    An entry's *cost* is the nats that the segmenter loses by it. Of the entries that are strong
    enough for their cost, those are chosen that gain most: the square of each one's length, less a
    little for its cost.

    starts[index]     the positions at which an entry may start, in order, and then the text's end
    gains[index]      the most that entries can gain from there to the end of the text
    stops[index]      where the entry ends that starts there on the way to that gain, or 0
    index, is_forced  the start that is being chosen for, and whether an entry was forced there
    """

    def __init__(self, user_words: UserWords, text: Text, units: Units) -> None:
        self.table = user_words.table
        self.kinds = user_words.kinds
        self.cut_strengths = user_words.cut_strengths
        self.join_strengths = user_words.join_strengths
        self.labels = user_words.labels
        self.typed_keys = user_words.typed_keys
        self.fallbacks = user_words.fallbacks
        self.openings = user_words.openings
        self.text = text
        self.units = units
        self.draft = Words()
        self.has_segmenter = self.is_forced = False
        self.index = 0
        self.starts, self.stops, self.gains = zeros("i", 1), zeros("i", 1), zeros("d", 1)

    def consult(self, segmenter: CutDecoder, known: Index) -> None:
        """Let a segmenter say what an entry costs. A tokenizer's words only give way to force."""
        self.segmenter = segmenter
        self.known = known
        self.has_segmenter = True

    def reserve(self, size: int) -> None:
        self.draft.reserve(size)
        if size >= len(self.stops):
            capacity = size + size // 8 + 256
            self.starts, self.stops = zeros("i", capacity), zeros("i", capacity)
            self.gains = zeros("d", capacity)

    def entry_of(self, start: int, end: int) -> int:
        """Return the number of the entry that a range of the text spells, or 0."""
        key = 0
        for position in range(start, end):
            if position == start or not self._widens_space(position):
                key = extend(key, self.text.folded[position])
        return self._as_typed(max(self.table.get(key), 0), start, end)

    def _as_typed(self, entry: int, start: int, end: int) -> int:
        """Return the first entry that folds as `entry` does and that is really typed, or 0."""
        while self.typed_keys[entry]:
            if self.typed_keys[entry] == typed_key_of(self.text, start, end):
                break
            entry = self.fallbacks[entry]
        return entry

    def apply(self, words: Words) -> None:
        """Add to `words` the chosen entries, and what they leave of the draft's words."""
        self._choose()
        done = 0  # where the latest entry ended
        upcoming = self._next_entry(0, 0)
        for word in range(self.draft.count):
            start = max(self.draft.starts[word], done)
            end = self.draft.ends[word]
            while self.starts[upcoming] < end:
                if start < self.starts[upcoming]:
                    words.add(start, self.starts[upcoming])
                start = done = self.stops[upcoming]
                words.add(self.starts[upcoming], done)
                upcoming = self._next_entry(upcoming, done)
            if start < end:
                words.add(start, end)

    def _next_entry(self, index: int, position: int) -> int:
        """Return the index of the first chosen entry from `position` on, or of the text's end."""
        index = self._index_from(index, position)
        while self.starts[index] < self.text.length and not self.stops[index]:
            index += 1
        return index

    def _index_from(self, index: int, position: int) -> int:
        """Return the first index from `index` on whose start is not before `position`."""
        while self.starts[index] < position:
            index += 1
        return index

    def _gain_from(self, position: int) -> float:
        return self.gains[self._index_from(self.index, position)]

    def _choose(self) -> None:
        """Choose among overlapping entries, by dynamic programming from the end of the text."""
        count = self.openings.find(self.text, self.starts) if self.draft.count else 0
        self.starts[count], self.gains[count] = self.text.length, 0.0
        word = self.draft.count - 1
        for index in range(count - 1, -1, -1):
            while word > 0 and self.draft.starts[word] > self.starts[index]:
                word -= 1
            self.index, self.is_forced = index, False
            self.gains[index], self.stops[index] = self.gains[index + 1], 0
            self._offer_all(self.starts[index], word)

    def _offer_all(self, start: int, word: int) -> None:
        """Offer each entry that starts at `start`, in the draft's `word`, the shortest first."""
        key = 0
        for end in range(start + 1, self.text.length + 1):
            if self.text.traits[end - 1] & SPACE:
                if end - 1 == start or self.text.traits[end - 1] & NEWLINE:
                    return
                if self._widens_space(end - 1):
                    continue
            key = extend(key, self.text.folded[end - 1])
            entry = self.table.get(key)
            if entry < 0:
                return
            entry = self._as_typed(entry, start, end)
            if entry:
                self._offer(entry, start, end, word)

    def _widens_space(self, position: int) -> bool:
        """Return whether a space follows another. Any number of them match one in an entry."""
        return self.text.traits[position] & self.text.traits[position - 1] & SPACE != 0

    def _offer(self, entry: int, start: int, end: int, first: int) -> None:
        """Take an entry at [start, end) if that gains. It starts in the draft's word `first`."""
        last = first
        while last + 1 < self.draft.count and self.draft.starts[last + 1] < end:
            last += 1
        cuts_first = self.draft.starts[first] != start
        cuts_last = self.draft.ends[last] != end
        if start >= self.draft.ends[first] or end > self.draft.ends[last]:
            return  # it starts or ends in white space
        if cuts_first and not (may_cut(self.text, start) or self._is_measure(start, end)):
            return
        if cuts_last and not may_cut(self.text, end):
            return
        is_drafted = first == last and not cuts_first and not cuts_last
        if self.kinds[entry] == SPLITTING:
            if is_drafted:
                self._force(self._weakest_join(start, end), self._gain_from(end))
        elif self.kinds[entry] == FORCED:
            self._force(end, self._gain_from(start + 1))  # it yields to no entry further on
        elif is_drafted or (cuts_first and self._is_measure(start, end)):
            self._take_if_better(start, end, 0.0)
        elif self.has_segmenter:
            self._ask_segmenter(entry, start, end, first, last)
        elif not cuts_first and not cuts_last:
            self._take_if_better(start, end, 0.0)

    def _ask_segmenter(self, entry: int, start: int, end: int, first: int, last: int) -> None:
        """Let an entry over the draft's words `first` to `last` compete, if it is strong enough."""
        first_unit = self._unit_at(start)
        end_unit = self._unit_at(end)
        if self.units.starts[first_unit] != start or self.units.starts[end_unit] != end:
            return
        cost = self.segmenter.extra_cost(first_unit, end_unit - 1, True)
        if cost > self.join_strengths[entry]:
            return
        if (self.draft.starts[first] != start and self._is_known(first)) or (
            self.draft.ends[last] != end and self._is_known(last)
        ):
            cost_of_cuts = self.segmenter.extra_cost(first_unit, end_unit - 1, False)
            if min(cost, cost_of_cuts) > self.cut_strengths[entry]:
                return
        self._take_if_better(start, end, min(cost, MAX_COST))

    def _take_if_better(self, start: int, end: int, cost: float) -> None:
        gain = self._gain_from(end) + LENGTH_WEIGHT * (end - start) * (end - start) - cost
        if gain > self.gains[self.index] and not self.is_forced:
            self.stops[self.index], self.gains[self.index] = end, gain

    def _force(self, end: int, later_gain: float) -> None:
        self.stops[self.index], self.gains[self.index] = end, later_gain + FORCED_GAIN
        self.is_forced = True

    def _is_measure(self, start: int, end: int) -> bool:
        """Return whether an entry is a unit, as in 60km/h. One letter, as in 5G, seldom is."""
        if end - start < 2 or start == 0:
            return False
        if not (self.text.traits[start] & SPACED and self.text.traits[start - 1] & DIGIT):
            return False
        number = self.units.starts[self._unit_at(start) - 1]
        for position in range(start - 1, number - 1, -1):
            if self.text.traits[position] & SPACED:
                return False
        return True

    def _is_known(self, word: int) -> bool:
        key = key_of(self.text, self.draft.starts[word], self.draft.ends[word], False)
        return self.known.get(key) >= 0

    def _weakest_join(self, start: int, end: int) -> int:
        """Return where a cut in a word costs least, or its end if it cannot be cut."""
        weakest = end
        least = 0.0
        for position in range(start + 1, end):
            if may_cut(self.text, position):
                cost = 0.0
                if self.has_segmenter:
                    last_unit = self._unit_at(position) - 1
                    cost = self.segmenter.extra_cost(self._unit_at(start), last_unit, False)
                if weakest == end or cost < least:
                    weakest, least = position, cost
        return weakest

    def _unit_at(self, position: int) -> int:
        """Return the first unit that starts at `position` or after it."""
        low, high = 0, self.units.count
        while low < high:
            middle = (low + high) >> 1
            if self.units.starts[middle] < position:
                low = middle + 1
            else:
                high = middle
        return low
