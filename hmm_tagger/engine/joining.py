"""The stages that find names and terms among the words, and join them."""

from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import OpenTags
from hmm_tagger.errors import InputError
from hmm_tagger.lexicon.joining import Joiner
from hmm_tagger.lexicon.names import NameFinder
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.layout import NAME_TAG


class FindNames(Stage):
    """Finds the surnames that are likely to have a given name after them, with no lattice."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.finder = NameFinder(workspace.stage(OpenTags).decoder, workspace.parts.tagger)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.tagger is not None and NAME_TAG in parts.tagger.tag_ids

    def run(self, plan: Plan) -> int:
        return self.finder.find(False)


class JoinNames(FindNames):
    """Finds names by their tags in context, and joins the words of each."""

    def run(self, plan: Plan) -> int:
        self.finder.find(True)
        self.finder.join()
        return 0


class RequireNames(Stage):
    """Refuses a call for whole names if a segmenter may cut names that the model cannot find."""

    def __init__(self, workspace: Any) -> None:
        raise InputError(
            f"This model has no names to keep whole, since it lacks the tag {NAME_TAG!r} for "
            "personal names. Use the model zh, or add the names as user words."
        )

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.segmenter is not None and not FindNames.suits(parts)


class FindTerms(Stage):
    """Finds the runs of words that make terms."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        parts = workspace.parts
        user_table = parts.user_words.table if parts.user_words else None
        self.joiner = Joiner(parts.terms, user_table, workspace.tag_names, self.text, self.words)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.terms is not None

    def run(self, plan: Plan) -> int:
        return self.joiner.find()


class JoinTerms(FindTerms):
    """Finds terms and joins their words. A listed tag is fixed, if the model has a tagger."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        has_tags = OpenTags.suits(workspace.parts)
        self.decoder = workspace.stage(OpenTags).decoder if has_tags else None
        self.no_tags = zeros("i", 0)

    def run(self, plan: Plan) -> int:
        self.joiner.find()
        if self.decoder is None:
            self.joiner.join(self.no_tags)
        else:
            self.joiner.join(self.decoder.tags)
        return 0
