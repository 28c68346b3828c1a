"""All the scratch space for one call, and the steps from loaded text to tagged words.

A model keeps idle workspaces for reuse. Each is used by one thread at a time.
"""

from typing import TYPE_CHECKING, Any

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.document import as_words
from hmm_tagger.engine.steps import (
    CONFIDENCE,
    FEATURES,
    INNER_WORDS,
    NAMES,
    PARAGRAPHS,
    POSTERIOR,
    SENTENCES,
    SPLIT,
    TAG,
    TERMS,
    WHOLE_NAMES,
    WHOLE_TERMS,
)
from hmm_tagger.engine.strings import Strings
from hmm_tagger.errors import InputError
from hmm_tagger.extraction.listing import Listing
from hmm_tagger.lexicon.joining import Joiner
from hmm_tagger.lexicon.names import NameFinder
from hmm_tagger.lexicon.overlay import Overlay
from hmm_tagger.morphology.expanding import Expander
from hmm_tagger.morphology.features import FeatureDecoder
from hmm_tagger.morphology.multiwords import MOST_PARTS
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import NAME_TAG, SURPRISE_BITS
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words
from hmm_tagger.tokens.revising import Reviser
from hmm_tagger.tokens.sentences import SentenceMarker
from hmm_tagger.tokens.tokenizer import Tokenizer
from hmm_tagger.tokens.weights import HAS_WORDS
from hmm_tagger.tokens.word_rules import USUAL_HABITS

if TYPE_CHECKING:
    from hmm_tagger.storage.parts import Parts

MIN_THREADED_LENGTH = 512  # for less text, handing the GIL over costs more than it gives
MAX_IDLE_LENGTH = 1 << 21  # a workspace that grew past this is dropped, to give its memory back


class Workspace:
    """Load `text` (and `words`, if they are given), then `run` the steps wanted."""

    def __init__(self, parts: "Parts", lemmatizer: object = None) -> None:
        tagger, segmenter, user_words, terms = (
            parts.tagger,
            parts.segmenter,
            parts.user_words,
            parts.terms,
        )
        self.text = Text()
        self.units = Units()
        self.words = Words()
        self.spans = Words()  # for a reader
        self.strings = Strings()
        self.has_tagger = tagger is not None
        self.has_segmenter = segmenter is not None
        self.has_overlay = user_words is not None
        self.has_labels = user_words is not None and user_words.has_labels
        self.outside_labels = zeros("i", 1)  # each word's user tag, if the tagset lacks it
        self.tag_names: tuple[str, ...] = ("",)
        if tagger is not None:
            self.tagger = TagDecoder(tagger, self.text, self.words)
            self.names = NameFinder(self.tagger, tagger)
            self.tag_names = ("", *tagger.tags)
            self.known = tagger.words
        if segmenter is not None:
            self.segmenter = CutDecoder(segmenter, self.text, self.units)
            self.known = segmenter.words
        else:
            self.tokenizer = Tokenizer(
                self.text, self.units, tagger.habits if tagger else USUAL_HABITS
            )
        boundaries = parts.boundaries if segmenter is None else None
        self.has_reviser = boundaries is not None and boundaries.shown & HAS_WORDS != 0
        if boundaries is not None and self.has_reviser:
            self.reviser = Reviser(boundaries, self.text, self.units)
        self.marker = SentenceMarker(self.text, self.words, boundaries)
        if tagger is not None:
            self.marker.consult(tagger.words, tagger.caseless, (1 << SURPRISE_BITS) - 1)
        if user_words is not None:
            self.overlay = Overlay(user_words, self.text, self.units)
            self.tag_names = ("", *user_words.label_names)
            if segmenter is not None:
                self.overlay.consult(self.segmenter, self.known)
        self.has_terms = terms is not None
        self.no_tags = zeros("i", 0)
        if terms is not None:
            user_table = user_words.table if user_words else None
            self.joiner = Joiner(terms, user_table, self.tag_names, self.text, self.words)
        self.listing = Listing(self.known, terms.index if terms else None, self.text, self.words)
        self.is_expanded = False  # whether the last tagging put words in place of multiword tokens
        self.lemmatizer = lemmatizer
        self.has_multiwords = tagger is not None and parts.multiwords is not None
        if tagger is not None and parts.multiwords is not None:
            self.expander = Expander(parts.multiwords, self.tagger)
            self.tagger.most_parts = MOST_PARTS
        self.has_features = tagger is not None and parts.features is not None
        if tagger is not None and parts.features is not None:
            self.features = FeatureDecoder(parts.features, self.tagger, self.tag_names)

    def load(self, string: str) -> None:
        self.text.clear()
        self.text.append(string)

    def load_sentences(self, sentences: list[list[str]]) -> None:
        """Load words that are already split, and leave their tags open."""
        self.clear()
        for sentence in sentences:
            self.add_sentence(sentence, -1)
        if self.has_tagger:
            self.tagger.open_tags()

    def clear(self) -> None:
        self.text.clear()
        self.words.clear()

    def add_sentence(self, given: Any, position: int) -> int:
        """Check a user's words, add them and count them. `position` is as for `as_words`."""
        first = self.words.count
        if not (type(given) is list and self.text.append_words(given, self.words)):
            self.words.count = first
            self.text.append_words(as_words(given, position), self.words)
        self.words.opens[first] = 1
        return self.words.count - first

    def run(self, steps: int) -> None:
        wants_names = steps & (WHOLE_NAMES | WHOLE_TERMS) == WHOLE_NAMES
        if wants_names and self.has_segmenter and not (self.has_tagger and self.names.tag):
            raise InputError(
                f"This model has no names to keep whole, since it lacks the tag {NAME_TAG!r} for "
                "personal names. Use the model zh, or add the names as user words."
            )
        if steps & SPLIT:
            self.units.reserve(self.text.length)
            self.words.reserve(self.text.length * (MOST_PARTS if self.has_multiwords else 1))
            if self.has_reviser:
                self.reviser.draft.reserve(self.text.length)
            if self.has_overlay:
                self.overlay.reserve(self.text.length)
        if self.has_labels and len(self.outside_labels) < self.words.capacity:
            self.outside_labels = zeros("i", self.words.capacity)
        if self.text.length < MIN_THREADED_LENGTH:
            self._run(steps)
        else:
            with cython.nogil:
                self._run(steps)

    def _run(self, steps: int) -> int:
        if steps & SPLIT:
            self.units.scan(self.text, 0, self.text.length)
            if self.has_overlay:
                self._split(self.overlay.draft, steps & PARAGRAPHS != 0)
                self.overlay.apply(self.words, steps & PARAGRAPHS != 0)
            else:
                self._split(self.words, steps & PARAGRAPHS != 0)
        if steps & SENTENCES:
            self.marker.mark(steps & PARAGRAPHS != 0)
        uses_tagger = self.has_tagger and steps & (TAG | NAMES) != 0
        if uses_tagger:
            if steps & SPLIT:
                self.tagger.open_tags()
            self._find_names(steps)
        if self.has_terms and steps & TERMS:
            self.joiner.find()
            if steps & WHOLE_TERMS:
                self.joiner.join(self.tagger.tags if uses_tagger else self.no_tags)
        if steps & INNER_WORDS:
            self.listing.find()
        if uses_tagger and steps & TAG:
            self._tag(steps)
        return 0

    def _tag(self, steps: int) -> int:
        self.tagger.look_up()
        self.is_expanded = self.has_multiwords and steps & SPLIT != 0
        if self.is_expanded:
            self.expander.expand()
            self.expander.look_up_parts(self.tagger)
        self._decode(steps)
        if self.has_features and steps & FEATURES:
            self.features.fine.open_tags()
            self.features.fine.look_up()
            if self.is_expanded:
                self.expander.look_up_parts(self.features.fine)
            self.features.decode()
        return 0

    def _split(self, words: Words, is_wrapped: bool) -> int:
        if self.has_segmenter:
            return self.segmenter.split(words)
        self.tokenizer.is_wrapped = is_wrapped
        if self.has_reviser:
            self.reviser.is_wrapped = is_wrapped
            self.tokenizer.split(self.reviser.draft)
            self.reviser.revise(words)
        else:
            self.tokenizer.split(words)
        return 0

    def _find_names(self, steps: int) -> int:
        """Users' tags are fixed first, since they bear on what is a name."""
        if self.has_labels:
            for word in range(self.words.count):
                label = self._label(word)
                if label < self.tagger.tag_count and not self.tagger.tags[word]:
                    self.tagger.tags[word] = label
        if steps & NAMES:
            self.names.find(steps & WHOLE_NAMES != 0)
        if steps & WHOLE_NAMES:
            self.names.join()
        return 0

    def _decode(self, steps: int) -> int:
        """A tag outside the tagset has no state, so its word is first tagged as any other is."""
        if self.has_labels:
            for word in range(self.words.count):
                self.outside_labels[word] = 0 if self.tagger.tags[word] else self._label(word)
        self.tagger.decode(steps & POSTERIOR != 0, steps & CONFIDENCE != 0)
        if self.has_labels:
            for word in range(self.words.count):
                if self.outside_labels[word]:
                    self.tagger.tags[word] = self.outside_labels[word]
                    self.tagger.confidences[word] = 1.0
        return 0

    def _label(self, word: int) -> int:
        entry = self.overlay.entry_of(self.words.starts[word], self.words.ends[word])
        return self.overlay.labels[entry]

    def knows(self, start: int, end: int) -> bool:
        """Whether a stretch of the text is a training word or a user word."""
        key = key_of(self.text, start, end, False)
        if self.known.get(key) >= 0:
            return True
        if (
            self.has_tagger
            and not self.has_segmenter
            and self.tagger.marks.plain_shortlist(key) >= 0
        ):
            return True
        return self.is_user_word(start, end)

    def is_term(self, start: int, end: int) -> bool:
        """Whether a stretch of the text is a listed term or a user word."""
        if self.has_terms and self.joiner.terms.get(key_of(self.text, start, end, False)) >= 0:
            return True
        return self.is_user_word(start, end)

    def is_user_word(self, start: int, end: int) -> bool:
        return self.has_overlay and self.overlay.entry_of(start, end) > 0

    def lists(self, start: int, end: int) -> bool:
        return self.knows(start, end) or self.is_term(start, end)


class Pool:
    """The idle workspaces of one model. Taking and returning one are atomic under the GIL."""

    def __init__(self, parts: "Parts") -> None:
        self.parts = parts
        self.lemmatizer = parts.lemmatizer()  # for all of them, as it remembers what it finds
        self.idle: list[Workspace] = []

    def take(self) -> Workspace:
        try:
            return self.idle.pop()
        except IndexError:
            pass
        return Workspace(self.parts, self.lemmatizer)

    def give_back(self, workspace: Workspace) -> None:
        """Call this only after success: a workspace that raised may be half grown."""
        if workspace.text.capacity <= MAX_IDLE_LENGTH:
            self.idle.append(workspace)
