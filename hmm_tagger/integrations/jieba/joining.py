"""Joins names and terms, but not over a word that was added with a high frequency."""

from typing import Any

from hmm_tagger.engine.joining import JoinNames, JoinTerms
from hmm_tagger.engine.stage import Plan
from hmm_tagger.lexicon.overlay import Overlay
from hmm_tagger.lexicon.terms import MOST_WORDS
from hmm_tagger.lexicon.user_words import FORCED
from hmm_tagger.text.words import Words

FIRM_STRENGTH = 10.0  # nats: few terms are so much likelier than their words meeting by chance


class JoinLooseNames(JoinNames):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.overlay = workspace.lexicon.overlay

    def run(self, plan: Plan) -> int:
        self.finder.find(True)
        for word in range(0 if self.overlay is None else self.words.count):
            if _is_firm(self.overlay, self.words, word):
                self.finder.ends_name[word] = self.finder.ends_name[word + 1] = False
        self.finder.join()
        return 0


class JoinLooseTerms(JoinTerms):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.overlay = workspace.lexicon.overlay

    def run(self, plan: Plan) -> int:
        self.joiner.find()
        loose = 0  # how many words from here on may be joined
        for word in range(-1 if self.overlay is None else self.words.count - 1, -1, -1):
            loose = 0 if _is_firm(self.overlay, self.words, word) else min(loose + 1, MOST_WORDS)
            if self.joiner.lengths_from[word] >> loose + 1:
                self.joiner.lengths_from[word] &= (2 << loose) - 1
                self.joiner.tags[word] = 0
        if self.decoder is None:
            self.joiner.join(self.no_tags)
        else:
            self.joiner.join(self.decoder.tags)
        return 0


def _is_firm(overlay: Overlay, words: Words, word: int) -> bool:
    entry = overlay.entry_of(words.starts[word], words.ends[word])
    return bool(overlay.kinds[entry] == FORCED or overlay.cut_strengths[entry] > FIRM_STRENGTH)
