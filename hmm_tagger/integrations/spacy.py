"""A model as spaCy's tokenizer "hmm_tagger.Tokenizer.v1" and its component "hmm_tagger"."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

import numpy as np
import spacy
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.scorer import Scorer, get_ner_prf
from spacy.tokens import Doc
from spacy.util import registry

from hmm_tagger.document import Passage
from hmm_tagger.loading import load
from hmm_tagger.model import Model
from hmm_tagger.tagging.spans import Mention

TOKENIZER = "hmm_tagger.Tokenizer.v1"
NOUN_PHRASES = "hmm_tagger.noun_phrases"  # in `doc.user_data`
OWN_RELATIONS = ("", "ROOT", "dep")  # "dep" is a relation of no known kind
PENN_BY_UNIVERSAL = {
    "ADJ": "AFX JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PRP PRP$ WDT WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": ", . : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "$ # SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "ADD FW GW LS",
}
UNIVERSAL_OF_PENN = {tag: pos for pos, tags in PENN_BY_UNIVERSAL.items() for tag in tags.split()}
FORMS_OF_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re"}


def pipeline(model: Model | str, lang: str = "xx") -> Any:
    """Return a pipeline for the language `lang` that tokenizes and tags with `model`."""
    nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.tokenizer = Tokenizer(nlp.vocab, model)
    if nlp.tokenizer.model.tags:
        nlp.add_pipe("hmm_tagger")
    return nlp


class _Holder:
    """Saves its model with the pipeline, which then needs no other file."""

    def __init__(self, model: Model | str) -> None:
        self._model = model

    @property
    def model(self) -> Model:
        """A name is loaded only when needed, since `from_disk` may replace it first."""
        if shared := self._shared_model():
            return shared
        if not isinstance(self._model, Model):
            self._model = load(self._model, Model)
        return self._model

    def to_bytes(self, **_: Any) -> bytes:
        return b"" if self._shared_model() else self.model.to_bytes()

    def from_bytes(self, content: bytes, **_: Any) -> Self:
        self._model = self._shared_model() or Model.from_bytes(content)
        return self

    def to_disk(self, path: Path, **_: Any) -> None:
        if not self._shared_model():
            self.model.save(path)

    def from_disk(self, path: Path, **_: Any) -> Self:
        self._model = self._shared_model() or load(Path(path), Model)
        return self

    def _shared_model(self) -> Model | None:
        """Return the model of another holder, if this one uses that and leaves it to save it."""
        return None


class Tokenizer(_Holder):
    """Makes a `Doc` with the model's words and sentences. Its text is unchanged."""

    def __init__(self, vocab: Any, model: Model | str) -> None:
        super().__init__(model)
        self.vocab = vocab

    def __call__(self, text: str) -> Any:
        pieces = list(self._pieces(text))
        if not pieces:
            return Doc(self.vocab)
        words, spaces, starts = map(list, zip(*pieces, strict=True))
        return Doc(self.vocab, words=words, spaces=spaces, sent_starts=[True, *starts[1:]])

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Any]:
        return map(self, texts)

    def _pieces(self, text: str) -> Iterator[tuple[str, bool, bool]]:
        """Yield each token, whether one space follows, and whether it starts a later sentence."""
        position = sentence = 0
        tokens = self.model.tokenize(text)
        starts = {token.start for token in tokens}  # a space with an accent on it starts a token
        for token in tokens:
            if token.start > position:  # spaCy keeps all other white space as tokens
                yield text[position : token.start], False, False
            has_space = text.startswith(" ", token.end) and token.end not in starts
            yield token.text, has_space, token.sentence > sentence
            position, sentence = token.end + has_space, token.sentence
        if position < len(text):
            yield text[position:], False, False


class Tagger(_Holder):
    """Sets `tag_` on each token, `pos_` for universal and Penn tags, and any lemmas and features.

    It also fills `doc.ents` and `doc.noun_chunks`, if they are wanted and the model finds them.
    If it names no model, or the same one as the pipeline's `Tokenizer`, it uses the model that
    the tokenizer has now, and so knows the same user words.
    """

    def __init__(
        self,
        model: Model | str | None,
        nlp: Any = None,
        *,
        entities: bool = True,
        noun_chunks: bool = True,
    ) -> None:
        super().__init__(model or "en")
        self._name = model
        self._nlp = nlp
        self._wants_entities, self._wants_chunks = entities, noun_chunks
        if nlp is not None and noun_chunks:
            nlp.vocab.get_noun_chunks = partial(self._noun_chunks, nlp.vocab.get_noun_chunks)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.model.labels

    def score(self, examples: Iterable[Any], **settings: Any) -> dict[str, Any]:
        listed = list(examples)
        scores: dict[str, Any] = {}
        for attribute in ("tag", "pos", *["lemma"] * self.model.has_lemmas):
            scores |= Scorer.score_token_attr(listed, attribute, **settings)
        finds_entities = self._wants_entities and self.model.entity_types
        return scores | (get_ner_prf(listed) if finds_entities else {})

    def _shared_model(self) -> Model | None:
        tokenizer = getattr(self._nlp, "tokenizer", None)
        if isinstance(tokenizer, Tokenizer) and tokenizer.model.tags:
            tokenizer_name = self._nlp.config["nlp"]["tokenizer"].get("model")
            if self._name in (None, tokenizer_name):
                return tokenizer.model
        return None

    def __call__(self, doc: Any) -> Any:
        spans = list(doc.sents) if doc.has_annotation("SENT_START") else self._sentences(doc)
        sentences = [[token for token in span if not token.is_space] for span in spans]
        model = self.model
        self._tag(model, doc, sentences)
        passage = _passage_of(doc, list(filter(None, sentences)))
        if self._wants_entities and model.entity_types:
            blocked = [doc[x.i : x.i + 1] for x in doc if x.ent_iob_ == "B" and not x.ent_type]
            found = _free_spans(doc, model.entities(passage), [*doc.ents, *blocked])
            doc.set_ents([*doc.ents, *found], blocked=blocked, default="outside")
        if self._wants_chunks and model.has_noun_phrases and not doc.has_annotation("DEP"):
            _attach(doc, spans, self._chunks(doc, passage))
        return doc

    def _noun_chunks(self, of_parse: Any, doc: Any) -> Iterator[tuple[int, int, int]]:
        """Yield the chunks of a real parse if `doc` has one, and otherwise the model's."""
        is_parsed = any(token.dep_ not in OWN_RELATIONS for token in doc)
        if of_parse and (is_parsed or not self.model.has_noun_phrases):
            yield from of_parse(doc)
        else:
            yield from ((x.start, x.end, x.label) for x in self._chunks(doc, doc.text))

    def _chunks(self, doc: Any, source: Passage | str) -> list[Any]:
        """The phrases are kept by their offsets, which stay right when tokens are merged.

        A document that was cut out of another has a different length, so it is read anew.
        """
        length, phrases = doc.user_data.get(NOUN_PHRASES, (None, ()))
        if length != len(doc.text):
            phrases = list(map(tuple, self.model.noun_phrases(source)))
            doc.user_data[NOUN_PHRASES] = len(doc.text), phrases
        return _free_spans(doc, map(Mention._make, phrases), ())

    def _tag(self, model: Model, doc: Any, sentences: list[list[Any]]) -> None:
        is_universal = model.tagset == "upos" and all(x in UNIVERSAL_TAGS for x in model.tags)
        is_penn = {"NN", "VBZ"}.issubset(model.tags)
        passages = [Passage(None, [token.text for token in tokens]) for tokens in sentences]
        for tokens, annotated in zip(sentences, model.annotate(passages), strict=True):
            for token, found in zip(tokens, annotated, strict=True):
                token.tag_ = tag = found.tag
                if (lemma := found.lemma) is not None:
                    token.lemma_ = lemma
                if found.features is not None:
                    token.set_morph(found.features)
                if is_penn and tag in UNIVERSAL_OF_PENN:
                    token.pos_ = _universal(token.lower_, tag)
                elif is_universal:  # a user's own tag may be none of them
                    token.pos_ = tag if tag in UNIVERSAL_TAGS else "X"
        for token in doc:
            if token.is_space:
                token.tag_, token.pos_ = "_SP", "SPACE"

    def _sentences(self, doc: Any) -> list[list[Any]]:
        """Return the tokens of another tokenizer, parted where the model starts a sentence."""
        starts = {token.sentence: token.start for token in reversed(self.model.tokenize(doc.text))}
        offsets = set(starts.values())
        sentences: list[list[Any]] = [[]]
        for token in doc:
            if token.idx in offsets:
                sentences.append([])
            sentences[-1].append(token)
        return sentences


def _passage_of(doc: Any, sentences: list[list[Any]]) -> Passage:
    tokens = [token for sentence in sentences for token in sentence]
    spans = [(token.idx, token.idx + len(token)) for token in tokens]
    breaks = tuple(accumulate(map(len, sentences[:-1])))
    return Passage(doc.text, [token.text for token in tokens], spans=spans, breaks=breaks)


def _free_spans(doc: Any, mentions: Iterable[Mention], earlier: Iterable[Any]) -> list[Any]:
    """Return each mention, widened to whole tokens, unless it then overlaps an earlier span."""
    taken, spans = {token.i for span in earlier for token in span}, []
    for mention in mentions:
        span = doc.char_span(mention.start, mention.end, mention.type, alignment_mode="expand")
        if taken.isdisjoint(indexes := range(span.start, span.end)):
            taken.update(indexes)
            spans.append(span)
    return spans


def _attach(doc: Any, sentences: list[Any], chunks: list[Any]) -> None:
    """Give `doc` a flat tree, without which spaCy neither merges chunks nor finds their roots.

    A chunk's words hang on its last one, and all else on the first such word of its sentence.
    """
    chunk_heads = {token.i: chunk.end - 1 for chunk in chunks for token in chunk}
    heads = np.arange(len(doc))
    for sentence in filter(None, sentences):
        indexes = range(sentence[0].i, sentence[-1].i + 1)
        root = min(chunk_heads.get(indexes[0], indexes[0]), indexes[-1])
        for index in indexes:
            head = min(chunk_heads.get(index, index), indexes[-1])
            heads[index] = root if head == index else head
    distances = heads - np.arange(len(doc))
    root_label, label = (np.uint64(doc.vocab.strings.add(x)) for x in ("ROOT", "dep"))
    columns = distances.astype(np.uint64), np.where(distances == 0, root_label, label)
    doc.from_array(["HEAD", "DEP"], np.column_stack(columns))


def _universal(word: str, penn_tag: str) -> str:
    pos = UNIVERSAL_OF_PENN[penn_tag]
    return "AUX" if pos == "VERB" and word.replace("’", "'") in FORMS_OF_BE else pos


def make_tokenizer(model: str = "zh") -> Callable[[Any], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, model)


def make_tagger(
    nlp: Any, name: str, model: str | None, entities: bool, noun_chunks: bool
) -> Tagger:
    return Tagger(model, nlp, entities=entities, noun_chunks=noun_chunks)


registry.tokenizers.register(TOKENIZER, func=make_tokenizer)
Language.factory(
    "hmm_tagger",
    default_config={"model": None, "entities": True, "noun_chunks": True},
    assigns=["token.tag", "token.pos", "doc.ents", "token.ent_iob", "token.ent_type"],
    default_score_weights={"tag_acc": 1.0, "ents_f": 0.0},
    func=make_tagger,
)
