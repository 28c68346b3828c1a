"""The stages for multiword tokens and features."""

from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.tagging import TaggerStage
from hmm_tagger.morphology.expanding import Expander
from hmm_tagger.morphology.features import FeatureDecoder
from hmm_tagger.morphology.multiwords import MOST_PARTS
from hmm_tagger.storage.parts import Parts


class Expand(TaggerStage):
    """Puts the words of each multiword token in its place. Given words are never expanded."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.expander = Expander(workspace.parts.multiwords, self.decoder)
        self.decoder.most_parts = MOST_PARTS

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None and parts.multiwords is not None

    def reserve(self) -> int:
        self.words.reserve(self.text.length * MOST_PARTS)
        return 0

    def run(self, plan: Plan) -> int:
        self.expander.expand()
        self.expander.look_up_parts(self.decoder)
        return 0

    def describe(self, tokens: list[Token], first: int, plan: Plan) -> list[Token]:
        """Merge the words of each multiword token, which share its offsets, into one token."""
        merged: list[Token] = []
        word = first
        for token in tokens:
            if self.expander.parts[word] < 0:
                merged.append(token)
            else:
                is_first = word == first or self.words.starts[word - 1] != self.words.starts[word]
                add_part(token, self.expander.names[self.expander.parts[word]], is_first, merged)
            word += 1
        return merged


def add_part(part: Token, name: str, is_first: bool, tokens: list[Token]) -> int:
    """Give a word its `name`, in the case of the token that it is part of, and add it to that."""
    written = part.text
    part.text = name.capitalize() if is_first and written.istitle() else name
    part.text = part.text.upper() if written.isupper() else part.text
    if is_first:
        span = part.start, part.end, part.sentence
        tokens.append(
            Token(written, part.tag, *span, part.confidence, part.lemma_source, part.features)
        )
    whole = tokens[len(tokens) - 1]
    if not is_first:
        whole.tag += "+" + part.tag
        if whole.features is not None:
            whole.features += f"+{part.features}"
        if whole.confidence is not None and part.confidence is not None:
            whole.confidence = min(whole.confidence, part.confidence)
    whole.words += (part,)
    return 0


class ChooseFeatures(TaggerStage):
    """Gives each word features that suit its tag."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.features = FeatureDecoder(workspace.parts.features, self.decoder, workspace.tag_names)
        self.expander = workspace.stage(Expand).expander if Expand.suits(workspace.parts) else None
        self.is_expanded = False

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None and parts.features is not None

    def reserve(self) -> int:
        """Only raw text is expanded. It has no words yet, whereas given words are already there."""
        self.is_expanded = self.expander is not None and self.words.count == 0
        return 0

    def run(self, plan: Plan) -> int:
        self.features.fine.open_tags()
        self.features.fine.look_up()
        if self.is_expanded and self.expander is not None:
            self.expander.look_up_parts(self.features.fine)
        return self.features.decode()

    def describe(self, tokens: list[Token], first: int, plan: Plan) -> list[Token]:
        word = first
        for token in tokens:
            token.features = self.features.names[self.features.fine.tags[word]]
            word += 1
        return tokens
