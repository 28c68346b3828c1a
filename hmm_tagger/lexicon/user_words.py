"""Users' own words, as the read-only table that `overlay` matches against text."""

import math
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count
from numbers import Real
from operator import itemgetter, ne
from typing import Any, NamedTuple

from hmm_tagger.base.index import Index, build_index
from hmm_tagger.document import Entry
from hmm_tagger.errors import InputError, InputTypeError, LimitError
from hmm_tagger.lexicon.openings import Openings
from hmm_tagger.text.keys import keys_of, prefix_keys_of, typed_key_of
from hmm_tagger.text.text import Text, fold, fold_all, plain
from hmm_tagger.text.variants import MERGED, has_false_variants

ENTRY_BITS = 24
MAX_ENTRIES = 5_000_000
MAX_ENTRY_LENGTH = 200
MAX_FREQUENCY = 1e300  # within what a float holds

# The kinds of entry.
WEIGHED = 0  # comes out whole where it is strong enough
FORCED = 1  # comes out whole whatever the model thinks
SPLITTING = 2  # has the frequency 0: where the model finds it, it is cut in two

# Strengths are in nats: how much likelier the model may find its own cuts, and still give way.
CLEAR_PREFERENCE = 5.5  # what an entry without a frequency can overrule inside known words
TYPICAL_FREQUENCY = 100  # of an entry that is as strong as that
JOIN_STRENGTH = 25.0  # of an entry of frequency 1, for joining words that the model keeps apart
TERM_LIST_SIZE = 10_000  # a much longer list is a general lexicon, most of it phrases to the model
LEXICON_DISCOUNT = 7.0  # from JOIN_STRENGTH, for each factor of e in the list's length past that

# A tab, or a Chinese word before one of jieba's tags: no text has such a word.
DICTIONARY_LINE = r".*\t.*|\S*[一-鿿](?: \d+ [a-z]{1,2}| n[a-z]?(?: \d+)?)"


class WordList(NamedTuple):
    """What one call of `with_words` added."""

    entries: list[Entry]
    force: bool


class UserWords:
    """Entries are numbered from 1. In `table`, 0 marks a key that only begins an entry.

    kinds[entry]            WEIGHED, FORCED or SPLITTING. Only the first uses its strengths.
    cut_strengths[entry]    the most nats that its cuts into known words may cost the model
    join_strengths[entry]   the most that it may cost in all: no limit, if it has no frequency
    labels[entry]           its tag's number in `label_names`, which starts with the model's tags
    typed_keys[entry]       0, or the `typed_key_of` that a text must have to match it
    fallbacks[entry]        the entry to try for a text that does not, or 0
    """

    def __init__(self, lists: Sequence[WordList], tags: Sequence[str]) -> None:
        self.lists = tuple(lists)
        if sum(len(word_list.entries) for word_list in lists) > MAX_ENTRIES:
            raise LimitError(f"There are over {MAX_ENTRIES:,} user words, the limit. Use fewer.")
        self.kinds = array("B", [WEIGHED])
        self.cut_strengths, self.join_strengths = array("f", [0]), array("f", [0])
        words: list[str] = []
        entry_tags: list[str | None] = [None]
        # The first of equal keys counts, so the latest entry goes first.
        for entries, force in reversed(lists):
            words += map(itemgetter(0), reversed(entries))
            entry_tags += map(itemgetter(2), reversed(entries))
            frequencies = list(map(itemgetter(1), reversed(entries)))
            kind = FORCED if force else WEIGHED
            self.kinds.extend([SPLITTING if frequency == 0 else kind for frequency in frequencies])
            self._add_strengths(frequencies)
        numbers = {tag: n for n, tag in enumerate(dict.fromkeys([None, *tags, *entry_tags]))}
        self.label_names = tuple(name for name in numbers if name is not None)
        self.labels = array("i", map(numbers.__getitem__, entry_tags))
        self.has_labels = any(self.labels)

        folded_words = fold_all(words)
        for number in [n for n, word in enumerate(folded_words) if " " in word]:
            words[number] = " ".join(plain(words[number]).split())
            folded_words[number] = fold(words[number])
        self._keep_apart(words, folded_words)
        self.openings = Openings(folded_words)
        keys = array("Q", keys_of(words).tobytes() + prefix_keys_of(words).tobytes())
        values = array("Q", range(1, len(words) + 1))
        values += array("Q", [0]) * (len(keys) - len(words))  # for the prefixes
        self.table = Index(build_index("user", keys, values, ENTRY_BITS), "user", ENTRY_BITS)

    def _keep_apart(self, words: list[str], folded_words: list[str]) -> None:
        """Chain the entries that share a key in `table`, yet are different words."""
        self.typed_keys = array("Q", [0]) * (len(words) + 1)
        self.fallbacks = array("i", [0]) * (len(words) + 1)
        changed = compress(range(len(words)), map(ne, words, folded_words))
        shared = {
            folded_words[n] for n in changed if has_false_variants(plain(words[n]), folded_words[n])
        }
        shared |= MERGED
        chain_ends: dict[str, int] = {}
        chained = set()
        for entry in compress(count(1), map(shared.__contains__, folded_words)):
            word, folded = plain(words[entry - 1]), folded_words[entry - 1]
            if word not in chained:
                chained.add(word)
                if folded in chain_ends:
                    self.fallbacks[chain_ends[folded]] = entry
                chain_ends[folded] = entry
                if has_false_variants(word, folded):
                    text = Text(word)
                    self.typed_keys[entry] = typed_key_of(text, 0, text.length)

    def _add_strengths(self, frequencies: list[float | None]) -> None:
        discount = LEXICON_DISCOUNT * math.log(max(len(frequencies) / TERM_LIST_SIZE, 1))
        cuts: dict[float | None, float] = {None: CLEAR_PREFERENCE, 0: 0.0}
        joins: dict[float | None, float] = {None: math.inf, 0: 0.0}
        for frequency in set(frequencies):
            if frequency:
                cuts[frequency] = (
                    CLEAR_PREFERENCE + math.log(frequency) - math.log(TYPICAL_FREQUENCY)
                )
                joins[frequency] = JOIN_STRENGTH + math.log(frequency) - discount
        self.cut_strengths.extend(map(cuts.__getitem__, frequencies))
        self.join_strengths.extend(map(joins.__getitem__, frequencies))


def as_entries(items: Any) -> list[Entry]:
    """Check users' entries: a word, or a word followed by a frequency, a tag or both."""
    if isinstance(items, Mapping):
        items = items.items()
    elif isinstance(items, bytes) or not isinstance(items, Iterable):
        raise InputTypeError(f"The user words are {items!r:.40}. Give a list, or a file's path.")
    return [_as_entry(item, number) for number, item in enumerate(items, 1)]


def check_lengths(entries: list[Entry]) -> None:
    longest = max(map(itemgetter(0), entries), key=len, default="")
    if len(longest) > MAX_ENTRY_LENGTH:
        raise LimitError(
            f"The user word {longest[:20]!r}… has {len(longest):,} characters, and the limit is "
            f"{MAX_ENTRY_LENGTH}. Give one word to an entry."
        )


def _as_entry(item: Any, number: int) -> Entry:
    word, *values = item if isinstance(item, tuple | list) and item else (item,)
    tags = [str(value) for value in values if isinstance(value, str)]
    frequencies = [value for value in values if value is not None and not isinstance(value, str)]
    is_number = all(isinstance(frequency, Real) for frequency in frequencies)
    if not isinstance(word, str) or not is_number or len(tags) > 1 or len(frequencies) > 1:
        raise InputTypeError(
            f"User word {number} is {item!r:.60}. Give a string, (word, tag), (word, frequency) "
            "or (word, frequency, tag)."
        )
    if not word.strip():
        raise InputError(f"User word {number} is blank. Leave it out.")
    if (
        isinstance(item, str)
        and len(word.split()) > 1
        and re.fullmatch(DICTIONARY_LINE, word.strip())
    ):
        raise InputError(
            f"User word {number}, {word!r:.60}, looks like a line of a dictionary. Give the file "
            "itself, or (word, frequency, tag)."
        )
    if frequencies and not 0 <= frequencies[0] < MAX_FREQUENCY:
        raise InputError(f"{word!r} has the frequency {frequencies[0]}. Give 0 or more, or None.")
    if tags and len(tags[0].split()) > 1:
        raise InputError(f"{word!r} has the tag {tags[0]!r}. A tag cannot hold a space.")
    frequency = float(frequencies[0]) if frequencies else None
    tag = tags[0].strip() if tags else ""
    return str(word).strip(), frequency, tag or None
