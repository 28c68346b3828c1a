"""A model as the `pos_tagger` of TextBlob, which is built on NLTK."""

from typing import Any

from textblob.base import BaseTagger

from hmm_tagger.model import Model


class BlobTagger(BaseTagger):  # type: ignore[misc]
    """TextBlob expects Penn tags, such as those of `en-ptb`."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def tag(self, text: Any, tokenize: bool = True) -> list[tuple[str, str]]:
        """`text` is a string or a blob. Without `tokenize`, only white space parts its words."""
        raw = getattr(text, "raw", text)
        if not tokenize:
            return self.model.tag(raw.split())
        return [(token.text, token.tag) for token in self.model.analyze(raw)]
