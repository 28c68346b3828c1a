"""A model as spaCy's tokenizer "hmm_tagger.Tokenizer.v1" and its component "hmm_tagger"."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.util import registry

from hmm_tagger.loading import load
from hmm_tagger.model import Model


class _Holder:
    """Saves its model with the pipeline, which then needs no other file."""

    def __init__(self, model: Model | str) -> None:
        self._model = model

    @property
    def model(self) -> Model:
        """A name is loaded only when needed, since `from_disk` may replace it first."""
        if not isinstance(self._model, Model):
            self._model = load(self._model)
        return self._model

    def to_bytes(self, **_: Any) -> bytes:
        return self.model.to_bytes()

    def from_bytes(self, content: bytes, **_: Any) -> Self:
        self._model = Model.from_bytes(content)
        return self

    def to_disk(self, path: Path, **_: Any) -> None:
        self.model.save(path)

    def from_disk(self, path: Path, **_: Any) -> Self:
        self._model = load(Path(path))
        return self


class Tokenizer(_Holder):
    """Makes a `Doc` with the model's words and sentences. Its text is unchanged."""

    def __init__(self, vocab: Any, model: Model | str) -> None:
        super().__init__(model)
        self.vocab = vocab

    def __call__(self, text: str) -> Any:
        pieces = list(self._pieces(text))
        words, spaces, starts = (
            (list(column) for column in zip(*pieces, strict=True)) if pieces else ([], [], [])
        )
        return Doc(
            self.vocab, words=words, spaces=spaces, sent_starts=starts[:1] and [True, *starts[1:]]
        )

    def _pieces(self, text: str) -> Iterator[tuple[str, bool, bool]]:
        """Each token, whether one space follows it, and whether it starts a later sentence."""
        position = sentence = 0
        for token in self.model.tokenize(text):
            if token.start > position:  # spaCy keeps all other white space as tokens
                yield text[position : token.start], False, False
            has_space = text.startswith(" ", token.end)
            yield token.text, has_space, token.sentence > sentence
            position, sentence = token.end + has_space, token.sentence
        if position < len(text):
            yield text[position:], False, False


class Tagger(_Holder):
    """Sets `tag_` on each token, and `pos_` too if the model's tags are the universal ones."""

    def __call__(self, doc: Any) -> Any:
        spans = doc.sents if doc.has_annotation("SENT_START") else self._sentences(doc)
        sentences = [[token for token in span if not token.is_space] for span in spans]
        is_universal = self.model.tagset == "upos" and all(
            x in UNIVERSAL_TAGS for x in self.model.tags
        )
        predictions = self.model.predict([[token.text for token in tokens] for tokens in sentences])
        for tokens, tags in zip(sentences, predictions, strict=True):
            for token, tag in zip(tokens, tags, strict=True):
                token.tag_ = tag
                if is_universal:
                    token.pos_ = tag
        for token in doc:
            if token.is_space:
                token.tag_, token.pos_ = "_SP", "SPACE"
        return doc

    def _sentences(self, doc: Any) -> list[list[Any]]:
        """The tokens of another tokenizer, parted where the model starts a sentence."""
        starts = {token.sentence: token.start for token in reversed(self.model.tokenize(doc.text))}
        offsets = set(starts.values())
        sentences: list[list[Any]] = [[]]
        for token in doc:
            if token.idx in offsets:
                sentences.append([])
            sentences[-1].append(token)
        return sentences


def make_tokenizer(model: str = "zh") -> Callable[[Any], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, model)


def make_tagger(nlp: Any, name: str, model: str) -> Tagger:
    return Tagger(model)


registry.tokenizers.register("hmm_tagger.Tokenizer.v1", func=make_tokenizer)
Language.factory(
    "hmm_tagger",
    default_config={"model": "en"},
    assigns=["token.tag", "token.pos"],
    func=make_tagger,
)
