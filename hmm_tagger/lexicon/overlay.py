"""Lays user words over the words that the model found, where the model does not clearly object."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Index, extend
from hmm_tagger.lexicon.openings import OpeningFinder
from hmm_tagger.lexicon.user_words import FORCED, SPLITTING, UserWords
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.text.keys import key_of, typed_key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, NEWLINE, SPACE, SPACED
from hmm_tagger.text.units import Units, may_cut
from hmm_tagger.text.words import Words

# Gains are whole numbers of eighths, which add exactly: later text cannot tip a tie by rounding.
FORCED_GAIN = 1e7  # more than all the entries that one forced entry can overlap
LENGTH_WEIGHT = 10.0  # against a nat of regret, in the choice among overlapping entries
MAX_REGRET = 20.0  # nats; more counts no further in that choice


class Overlay:
    """Scratch space that turns the model's `draft` into the final words.

    An entry's *regret* is the nats that the segmenter loses by it. Of the entries that are strong
    enough for their regret, those are chosen that gain most: the square of each one's length, less
    a little for its regret.

    starts[place]     the places are where an entry may start, in order, and then the text's end
    gains[place]      the most that entries can gain from there to the end of the text
    stops[place]      where the entry ends that starts there on the way to that gain, or 0
    place, is_forced  the place that is being chosen for, and whether an entry was forced there
    """

    def __init__(self, user_words: UserWords, text: Text, units: Units) -> None:
        self.table = user_words.table
        self.kinds = user_words.kinds
        self.cut_strengths = user_words.cut_strengths
        self.join_strengths = user_words.join_strengths
        self.labels = user_words.labels
        self.typed_keys = user_words.typed_keys
        self.fallbacks = user_words.fallbacks
        self.openings = OpeningFinder(user_words.openings, text)
        self.text = text
        self.units = units
        self.draft = Words()
        self.has_segmenter = self.is_forced = False
        self.place = 0
        self.starts, self.stops, self.gains = zeros("i", 1), zeros("i", 1), zeros("d", 1)

    def consult(self, segmenter: CutDecoder, known: Index) -> None:
        """Let a segmenter say how much it minds. A tokenizer's words only give way to force."""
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
        """The number of the entry that a stretch of the text spells, or 0."""
        key = 0
        for position in range(start, end):
            if position == start or not self._widens_space(position):
                key = extend(key, self.text.folded[position])
        return self._as_typed(max(self.table.get(key), 0), start, end)

    def _as_typed(self, entry: int, start: int, end: int) -> int:
        """Of the entries that fold as `entry` does, the first that the text really spells, or 0."""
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

    def _next_entry(self, place: int, position: int) -> int:
        """The first place of a chosen entry from `position` on, or else that of the text's end."""
        place = self._place_from(place, position)
        while self.starts[place] < self.text.length and not self.stops[place]:
            place += 1
        return place

    def _place_from(self, place: int, position: int) -> int:
        """Go on from `place` to the first that is not before `position`."""
        while self.starts[place] < position:
            place += 1
        return place

    def _gain_from(self, position: int) -> float:
        gain: float = self.gains[self._place_from(self.place, position)]
        return gain

    def _choose(self) -> None:
        """Choose among overlapping entries, by dynamic programming from the end of the text."""
        count = self.openings.find(self.starts) if self.draft.count else 0
        self.starts[count], self.gains[count] = self.text.length, 0.0
        word = self.draft.count - 1
        for place in range(count - 1, -1, -1):
            while word > 0 and self.draft.starts[word] > self.starts[place]:
                word -= 1
            self.place, self.is_forced = place, False
            self.gains[place], self.stops[place] = self.gains[place + 1], 0
            self._offer_all(self.starts[place], word)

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
        return bool(self.text.traits[position] & self.text.traits[position - 1] & SPACE != 0)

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
        regret = self.segmenter.extra_cost(first_unit, end_unit - 1, True)
        if regret > self.join_strengths[entry]:
            return
        if (self.draft.starts[first] != start and self._is_known(first)) or (
            self.draft.ends[last] != end and self._is_known(last)
        ):
            regret_of_cuts = self.segmenter.extra_cost(first_unit, end_unit - 1, False)
            if min(regret, regret_of_cuts) > self.cut_strengths[entry]:
                return
        self._take_if_better(start, end, min(regret, MAX_REGRET))

    def _take_if_better(self, start: int, end: int, regret: float) -> None:
        gain = self._gain_from(end) + LENGTH_WEIGHT * (end - start) * (end - start) - regret
        if gain > self.gains[self.place] and not self.is_forced:
            self.stops[self.place], self.gains[self.place] = end, gain

    def _force(self, end: int, later_gain: float) -> None:
        self.stops[self.place], self.gains[self.place] = end, later_gain + FORCED_GAIN
        self.is_forced = True

    def _is_measure(self, start: int, end: int) -> bool:
        """Whether an entry is the km/h of 60km/h. One letter is more often a name's, as in 5G."""
        if end - start < 2 or start == 0 or not self.text.traits[start] & SPACED:
            return False
        if not self.text.traits[start - 1] & DIGIT:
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
        """Where in a word the model minds a cut least; its end if it cannot be cut."""
        weakest = end
        least = 0.0
        for position in range(start + 1, end):
            if may_cut(self.text, position):
                regret = 0.0
                if self.has_segmenter:
                    last_unit = self._unit_at(position) - 1
                    regret = self.segmenter.extra_cost(self._unit_at(start), last_unit, False)
                if weakest == end or regret < least:
                    weakest, least = position, regret
        return weakest

    def _unit_at(self, position: int) -> int:
        """The first unit that starts at `position` or after it."""
        low, high = 0, self.units.count
        while low < high:
            middle = (low + high) >> 1
            if self.units.starts[middle] < position:
                low = middle + 1
            else:
                high = middle
        return low
