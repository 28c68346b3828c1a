"""The stages that tag words. They share one `TagDecoder`, whose `tags` hold the result."""

from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.document import Token
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.decoder import TagDecoder


class RequireTagger(Stage):
    """Refuses a call for tags if the model only segments."""

    def __init__(self, workspace: Any) -> None:
        workspace.parts.require_tagger()

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is None


class OpenTags(Stage):
    """Leaves the tags of raw text open. It or `TakeFixedTags` comes before any `TaggerStage`."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.decoder = TagDecoder(workspace.parts.tagger, self.text, self.words)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None

    def run(self, plan: Plan) -> int:
        return self.decoder.open_tags()


class TaggerStage(Stage):
    """A stage that works with the tagger's `decoder`."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.decoder = workspace.stage(OpenTags).decoder

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None


class TakeFixedTags(TaggerStage):
    """Leaves the tags of given words open, but for those that the caller fixed."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.fixed_tags = workspace.fixed_tags

    def reserve(self) -> int:
        self.decoder.open_tags()
        for word in range(min(len(self.fixed_tags), self.words.count)):
            self.decoder.tags[word] = self.fixed_tags[word]
        return 0


class LookUp(TaggerStage):
    """Finds each word's plausible states."""

    def run(self, plan: Plan) -> int:
        self.decoder.look_up()
        return 0


class Decode(TaggerStage):
    """Chooses the tags."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.tag_names = workspace.tag_names
        self.lemmatizer = workspace.lemmatizer

    def run(self, plan: Plan) -> int:
        return self.decoder.decode(plan.by_posterior, plan.confidence)

    def describe(self, tokens: list[Token], first: int, plan: Plan) -> list[Token]:
        word = first
        for token in tokens:
            token.tag = self.tag_names[self.decoder.tags[word]]
            if plan.confidence:
                token.confidence = min(self.decoder.confidences[word], 1.0)
            word += 1
        if self.lemmatizer is not None:
            self.lemmatizer.attach(tokens, self.text.mapped > 0)
        return tokens


class UserTagStage(TaggerStage):
    """A stage for a model some of whose user words have tags."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.lexicon = workspace.lexicon

    @staticmethod
    def suits(parts: Parts) -> bool:
        user_words = parts.user_words
        return parts.tagger is not None and user_words is not None and user_words.has_labels

    def label_of(self, word: int) -> int:
        return self.lexicon.user_label(self.words.starts[word], self.words.ends[word])


class FixUserTags(UserTagStage):
    """Fixes the user tags that the tagset has, so that their neighbours' tags suit them."""

    def run(self, plan: Plan) -> int:
        for word in range(self.words.count):
            label = self.label_of(word)
            if label < self.decoder.tag_count and not self.decoder.tags[word]:
                self.decoder.tags[word] = label
        return 0


class SetAsideUserTags(UserTagStage):
    """Notes the other user tags. They have no state, so their words are tagged as any other is."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self._grow(256)

    def run(self, plan: Plan) -> int:
        if self.words.count > len(self.labels):
            self._grow(2 * self.words.count)
        for word in range(self.words.count):
            self.labels[word] = 0 if self.decoder.tags[word] else self.label_of(word)
        return 0

    def _grow(self, count: int) -> int:
        self.labels = zeros("i", count)
        return 0


class RestoreUserTags(UserTagStage):
    """Puts the tags that were set aside in place of those that were chosen."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.aside = workspace.stage(SetAsideUserTags)

    def run(self, plan: Plan) -> int:
        for word in range(self.words.count):
            if self.aside.labels[word]:
                self.decoder.tags[word] = self.aside.labels[word]
                self.decoder.confidences[word] = 1.0
        return 0
