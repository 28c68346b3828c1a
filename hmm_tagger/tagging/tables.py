"""A trained tagger: read-only tables, which any number of decoders can share."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.buffers import Arrays, inflated_json
from hmm_tagger.base.index import Index
from hmm_tagger.hmm.sparse.costs import COST_BITS, STATE_BITS
from hmm_tagger.hmm.sparse.transitions import Transitions
from hmm_tagger.tagging.layout import (
    COUNT_BITS,
    CUE_BITS,
    MAX_TAGS,
    SHORTLIST_BITS,
    SURPRISE_BITS,
    WORD_BITS,
)
from hmm_tagger.tagging.span_rules import SpanRules, span_rules
from hmm_tagger.tagging.spans import Scheme
from hmm_tagger.text.traits import SCRIPTS

if TYPE_CHECKING:
    from hmm_tagger.tagging.seen import SeenTags

DEFAULT_TEMPERATURE = 1.2  # of a tagger whose description gives none


class TagTables:
    """`arrays` holds λ and the counts that it was estimated from; docs/model-file.md lists them."""

    COUNTS = (
        "tagged_words", "observed", "expected", "listed", "totals", "openings", "name_starts",
        "after_states", "after_mixed", "pairs", "arrivals", "corrections",
    )  # fmt: skip

    def __init__(self, description: dict[str, Any], arrays: Arrays) -> None:
        self.description = description
        self.arrays = arrays
        self.tags: tuple[str, ...] = tuple(description["tags"])
        self.tag_ids = {tag: number for number, tag in enumerate(self.tags, 1)}
        self.foreign_tag = self.tag_ids.get(description["foreign_tag"], 0)
        self.symbol_tag = self.tag_ids.get(description["symbol_tag"], 0)
        sign_tags = set(description["sign_tags"])
        self.is_sign_tag = bytes(tag in sign_tags for tag in ("", *self.tags))
        wordless_tags = set(description.get("wordless_tags", ()))
        self.is_word_tag = bytes(tag not in wordless_tags for tag in ("", *self.tags))
        self.habits = int(description["habits"])
        self.temperature = float(description.get("temperature", DEFAULT_TEMPERATURE))
        known_scripts = {SCRIPTS[0], *description["scripts"]}
        self.foreign_scripts = bytes(script not in known_scripts for script in SCRIPTS)
        self.transitions = Transitions(arrays)
        self.words = Index(arrays, "words", SHORTLIST_BITS)
        self.caseless = Index(arrays, "caseless", SHORTLIST_BITS + SURPRISE_BITS)
        self.tells_case = bool(description["tells_case"])
        self.surnames = Index(arrays, "surnames", 1)
        self.refined = Index(arrays, "refined", STATE_BITS)
        scheme = description.get("span_scheme")
        self.span_scheme = Scheme(**scheme) if scheme else None

    @cached_property
    def span_rules(self) -> SpanRules:
        return span_rules(self.tags, self.span_scheme) if self.span_scheme else SpanRules()

    @cached_property
    def seen(self) -> "SeenTags":
        """The training counts of each word's tags, which are unpacked on first use."""
        from hmm_tagger.tagging.seen import SeenTags

        return SeenTags(self.arrays)

    def validate(self) -> None:
        """Raise ValueError unless decoding, which checks no bounds, stays inside every table."""
        self.transitions.validate()
        if not 0.5 <= self.temperature <= 10:  # a colder one could underflow every path
            raise ValueError(f"its temperature is {self.temperature}")
        arrays, state_count = self.arrays, self.transitions.state_count
        tag_count = len(self.tags) + 1
        relatives = Index(arrays, "relatives", 2 * WORD_BITS)
        cues = Index(arrays, "features", CUE_BITS)
        last_start = max(
            self.words.largest(COUNT_BITS, SHORTLIST_BITS - COUNT_BITS),
            self.caseless.largest(SURPRISE_BITS + COUNT_BITS, SHORTLIST_BITS - COUNT_BITS),
        )
        last_relative = max(relatives.largest(shift, WORD_BITS) for shift in (0, WORD_BITS))
        checks = {
            "tags": 0 < len(self.tag_ids) == len(self.tags) <= MAX_TAGS
            and self.transitions.tag_count == tag_count
            and all(isinstance(tag, str) for tag in self.tags),
            "wordless tags": any(self.is_word_tag[1:]),
            "states": 2 * tag_count <= state_count == len(arrays["log_unknown_odds"])
            and all(abs(odds) < 100 for odds in arrays["log_unknown_odds"])
            and self.refined.largest(0, STATE_BITS) < state_count,
            "words": last_start + (1 << COUNT_BITS) <= len(arrays["candidates"])
            and max(arrays["candidates"]) >> COST_BITS < state_count,
            "relatives": last_relative < len(arrays["profiles"]),
            "features": cues.largest(0, CUE_BITS) < len(arrays["weights"]) // tag_count,
        }
        for table, is_sound in checks.items():
            if not is_sound:
                raise ValueError(f"its {table} do not fit its other tables")

    def validate_counts(self) -> None:
        from hmm_tagger.tagging.counts import TagCounts  # it needs NumPy

        TagCounts.from_arrays(self.arrays).validate(self.tags)


def tagged_words_in(arrays: Arrays) -> list[tuple[str, str]]:
    """Return each (word, tag) that a tagger's counts hold."""
    words, tags = inflated_json(arrays["tagged_words"])
    return list(zip(words, tags, strict=True))
