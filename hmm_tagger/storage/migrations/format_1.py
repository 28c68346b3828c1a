"""Brings a model of format 1 up to date. Its tagger keeps its tables, and gains new ones."""

import json
from array import array
from typing import Any

import numpy as np

from hmm_tagger.base.buffers import Arrays, deflated_json
from hmm_tagger.base.index import Index, build_index, extend
from hmm_tagger.hmm.trigram_counts import MAX_ID, TrigramCounts
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.ids import ids_of, symbols_of
from hmm_tagger.segmentation.rows import rows_of
from hmm_tagger.segmentation.words import WordCounts
from hmm_tagger.tagging.estimation import counted_scheme
from hmm_tagger.tagging.layout import COUNT_BITS, OPENING_MARK, SHORTLIST_BITS, SURPRISE_BITS
from hmm_tagger.tagging.marks import PLAIN_SPELLINGS
from hmm_tagger.tagging.spans import marks_spans
from hmm_tagger.text.keys import key_of, keys_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import LETTERS_SYMBOL, SIMPLIFIED_ZHE, TRADITIONAL_ZHE


def from_format_1(description: dict[str, Any], parts: dict[str, Arrays]) -> None:
    """Replace the arrays of the tagger and the segmenter, and the tagger's description."""
    if "tagger" in parts:
        tagger = _with_deflated_counts(parts["tagger"])
        description["tagger"], parts["tagger"] = new_tagger(description["tagger"], tagger)
    if "segmenter" in parts:
        parts["segmenter"] = new_segmenter(_with_deflated_counts(parts["segmenter"]))


def _with_deflated_counts(old: Arrays) -> Arrays:
    """Format 1 stored counts uncompressed."""
    new = {name: array for name, array in old.items() if not name.endswith((".gaps", ".values"))}
    for name in (name.removesuffix(".gaps") for name in old if name.endswith(".gaps")):
        keys = np.frombuffer(old[f"{name}.gaps"], np.int64).cumsum()
        new |= TrigramCounts(keys, np.frombuffer(old[f"{name}.values"], np.float32)).arrays(name)
    return new


def new_tagger(description: dict[str, Any], arrays: Arrays) -> tuple[dict[str, Any], Arrays]:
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


def new_segmenter(arrays: Arrays) -> Arrays:
    """Estimate again, from all the file's counts and words. Raise ValueError if they are bad."""
    words = json.loads(bytes(arrays["vocabulary"]))
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError("its vocabulary is not a list of words")
    observed, expected = (
        _with_new_symbols(TrigramCounts.from_arrays(arrays, name))
        for name in ("observed", "expected")
    )
    counts = CutCounts(WordCounts.of(words), observed, expected)
    return {**rows_of(counts.triples()), **counts.arrays()}


def _with_new_symbols(triples: TrigramCounts) -> TrigramCounts:
    """Format 1 gave 著 a symbol of its own, and one Latin letter the same symbol as two."""
    triples = _renamed(triples, TRADITIONAL_ZHE, SIMPLIFIED_ZHE)
    has_letters = (symbols_of(np.stack(triples.columns())) == LETTERS_SYMBOL).any(axis=0)
    letters = TrigramCounts(triples.keys[has_letters], triples.values[has_letters])
    return TrigramCounts.total([triples, _renamed(letters, LETTERS_SYMBOL, LETTERS_SYMBOL + 1)])


def _renamed(triples: TrigramCounts, old_symbol: int, new_symbol: int) -> TrigramCounts:
    cuts, new_ids = np.arange(2), np.arange(MAX_ID + 1)
    new_ids[ids_of(np.array(old_symbol), cuts)] = ids_of(np.array(new_symbol), cuts)
    return triples.renumbered(new_ids)
