"""Up to format 3, a word with a ligature, a radical or an HTML sign was filed as it was typed."""

from array import array
from functools import reduce
from itertools import compress

from hmm_tagger.base.buffers import inflated_json
from hmm_tagger.base.index import build_index, extend, extend_all
from hmm_tagger.tagging.layout import OPENING_MARK, SHORTLIST_BITS
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import plain


def from_format_3(tagger: TagTables) -> TagTables:
    """Return a tagger that knows each such word by its plain spelling, with the same tags."""
    words = list(dict.fromkeys(inflated_json(tagger.arrays["tagged_words"])[0]))
    changed = [word for word in words if plain(word) != word]
    keys = keys_of(changed)
    lost = {x: key for x, key in zip(changed, keys, strict=True) if tagger.words.get(key) < 0}
    if not lost:
        return tagger
    # The table holds only part of each key, so it is asked for every key that it may have.
    kept = keys_of([*words, *map(str.lower, words)]).tobytes()  # format 1 had lower case too
    old_keys = _with_openings(array("Q", kept), [reduce(extend, map(ord, x), 0) for x in lost])
    new_keys = _with_openings(array("Q", kept), list(lost.values()))
    found = list(map(tagger.words.get, old_keys))
    is_filed = bytes(map((0).__le__, found))
    keys, shortlists = (array("Q", compress(x, is_filed)) for x in (new_keys, found))
    index = build_index("words", keys, shortlists, SHORTLIST_BITS)
    return TagTables(tagger.description, {**tagger.arrays, **index})


def _with_openings(keys: "array[int]", more: list[int]) -> "array[int]":
    """Return all the keys, and then those of the same words at the start of a sentence."""
    keys.extend(more)
    openings = keys[:]
    extend_all(openings, array("q", [OPENING_MARK]) * len(keys))
    return keys + openings
