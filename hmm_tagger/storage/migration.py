"""Brings the files of earlier releases to today's format.

A tagger keeps its tables. `segmentation/migration.py` then estimates a segmenter again.
"""

import json
from array import array
from typing import Any

import numpy as np

from hmm_tagger.buffers import Arrays, deflated_json
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.index import build_index


def from_format_1(
    description: dict[str, Any], parts: dict[str, Arrays]
) -> tuple[dict[str, Any], dict[str, Arrays]]:
    """Format 1 stored counts uncompressed, and had no tables for signs or for caseless text."""
    parts = {name: _with_deflated_counts(arrays) for name, arrays in parts.items()}
    if "tagger" in parts:
        tagger = parts["tagger"]
        tagged_words = json.loads(bytes(tagger.pop("entries")))
        tagger["tagged_words"] = deflated_json(list(zip(*tagged_words, strict=True)))
        tagger |= build_index("caseless", array("Q"), array("Q"), 31)
        lacking: dict[str, Any] = {"sign_tags": [], "symbol_tag": None, "tells_case": False}
        description = {**description, "tagger": description["tagger"] | lacking}
    return description, parts


def _with_deflated_counts(old: Arrays) -> Arrays:
    new = {name: array for name, array in old.items() if not name.endswith((".gaps", ".values"))}
    for name in (name.removesuffix(".gaps") for name in old if name.endswith(".gaps")):
        keys = np.frombuffer(old[f"{name}.gaps"], np.int64).cumsum()
        new |= TrigramCounts(keys, np.frombuffer(old[f"{name}.values"], np.float32)).arrays(name)
    return new
