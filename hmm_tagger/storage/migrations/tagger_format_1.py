"""A tagger from an earlier format of the model file. It keeps its tables, and gains new ones."""

import json
from array import array
from typing import Any

from hmm_tagger.base.buffers import Arrays, deflated_json
from hmm_tagger.base.index import Index, build_index, extend
from hmm_tagger.tagging.estimation import counted_scheme
from hmm_tagger.tagging.layout import COUNT_BITS, OPENING_MARK, SHORTLIST_BITS, SURPRISE_BITS
from hmm_tagger.tagging.marks import PLAIN_SPELLINGS
from hmm_tagger.tagging.spans import marks_spans
from hmm_tagger.text.keys import key_of, keys_of
from hmm_tagger.text.text import Text


def from_format_1(description: dict[str, Any], arrays: Arrays) -> tuple[dict[str, Any], Arrays]:
    """Format 1 had no tables for signs, for caseless text or for schemes of span labels."""
    arrays = dict(arrays)
    words, tags = zip(*json.loads(bytes(arrays.pop("entries"))), strict=True)
    arrays["tagged_words"] = deflated_json([words, tags])
    arrays |= build_index("caseless", array("Q"), array("Q"), SHORTLIST_BITS + SURPRISE_BITS)
    if not PLAIN_SPELLINGS.keys().isdisjoint(words):
        arrays |= _with_plain_spellings(arrays, list(dict.fromkeys(words)))
    description = description | {"sign_tags": [], "symbol_tag": None, "tells_case": False}
    if marks_spans(description["tags"]):
        description["span_scheme"] = counted_scheme(arrays)._asdict()
    return description, arrays


def _with_plain_spellings(arrays: Arrays, words: list[str]) -> Arrays:
    """Format 1 filed `-LRB-` and the like as written. Now they are filed as plain marks."""
    shortlists = _shortlists(Index(arrays, "words", SHORTLIST_BITS), words)
    candidates = array("I", arrays["candidates"])
    opening, closing, plain_quote = keys_of(["``", "''", '"'])
    if plain_quote not in shortlists and opening in shortlists and closing in shortlists:
        likeliest = [candidates[shortlists[key] >> COUNT_BITS] for key in (opening, closing)]
        shortlists[plain_quote] = len(candidates) << COUNT_BITS | len(likeliest) - 1
        candidates.extend(likeliest + [0] * (1 << COUNT_BITS))
    for spellings in PLAIN_SPELLINGS.items():
        penn, plain = keys_of(list(spellings))
        if penn in shortlists:
            shortlists[penn] = shortlists.setdefault(plain, shortlists[penn])
    keys, values = array("Q", shortlists), array("Q", shortlists.values())
    return {
        "candidates": memoryview(candidates),
        **build_index("words", keys, values, SHORTLIST_BITS),
    }


def _shortlists(table: Index, words: list[str]) -> dict[int, int]:
    """Return a table's content. It holds only part of each key, so each word is looked up."""
    lower_keys = [key_of(text, 0, text.length, True) for text in map(Text, words)]
    keys = [*keys_of(words), *lower_keys, *(extend(key, OPENING_MARK) for key in lower_keys)]
    return {key: shortlist for key in keys if (shortlist := table.get(key)) >= 0}
