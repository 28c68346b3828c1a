"""Turning passages into tokens, as the options of `tag` and `segment` ask."""

from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

from hmm_tagger.errors import InputError
from hmm_tagger.formats.passages import Passage
from hmm_tagger.formats.writers import Annotated, Span, locate

if TYPE_CHECKING:
    from hmm_tagger import Model


class Annotator:
    """What the pipeline asks of both commands."""

    tags = False
    tagset = "upos"
    confidence = False
    has_fast_path = True
    fixable_tags: Sequence[str] = ()

    def __init__(self, model: "Model", whole_names: bool) -> None:
        self.model = model
        self.whole_names = whole_names

    def format_lines(self, block: str) -> str:
        return self.model.format_lines(block, tags=self.tags, whole_names=self.whole_names)

    def output_format(self, chosen: str | None, usual: str) -> str:
        """The format to write: the one `chosen` if it can hold the result, or a suitable one."""
        return chosen or usual

    def annotate(self, batch: Sequence[Passage], name: str) -> list[Annotated]:
        """The tokens of each passage of the input `name`."""
        try:
            return self._annotate(batch)
        except InputError as error:
            if len(batch) == 1:
                raise InputError(f"{name}, line {batch[0].line}: {error}") from None
        # One by one, to find the line at fault.
        return [item for passage in batch for item in self.annotate([passage], name)]

    def _annotate(self, batch: Sequence[Passage]) -> list[Annotated]:
        raise NotImplementedError


class Segmenter(Annotator):
    """Words without tags."""

    def __init__(self, model: "Model", *, whole_names: bool, search: bool) -> None:
        super().__init__(model, whole_names)
        self.search = search
        self.has_fast_path = not search

    def output_format(self, chosen: str | None, usual: str) -> str:
        if self.search and (chosen or usual) == "conllu":
            raise InputError("CoNLL-U cannot hold the overlapping words of --search. Use -t jsonl.")
        return chosen or usual

    def _annotate(self, batch: Sequence[Passage]) -> list[Annotated]:
        if self.search:
            return [Annotated(passage, self._search(passage.text)) for passage in batch]
        return [Annotated(passage, self._words(passage.text)) for passage in batch]

    def _words(self, text: str) -> list[Span]:
        tokens = self.model.tokenize(text, paragraphs=True, whole_names=self.whole_names)
        return [Span(x.text, None, x.start, x.end, x.sentence) for x in tokens]

    def _search(self, text: str) -> list[Span]:
        spans = self.model.search_spans(text)
        return [Span(word, None, start, end) for word, start, end in spans if word.strip()]


class Tagger(Annotator):
    """Tags for raw text, or for the words that the input gives."""

    tags = True

    def __init__(
        self,
        model: "Model",
        *,
        tagset: str,
        whole_names: bool,
        decoding: str,
        confidence: bool,
        n_best: int | None,
        keep_tags: bool,
    ) -> None:
        if not model.tags:
            raise InputError(
                "This model only segments. Use `segment`, or train one on tagged text."
            )
        if n_best and keep_tags:
            raise InputError("--n-best does not take fixed tags. Leave out it or --keep-tags.")
        super().__init__(model, whole_names)
        self.tagset = tagset
        self.decoding = decoding
        self.confidence = confidence
        self.n_best = n_best
        self.fixable_tags = model.tags if keep_tags else ()
        self.has_fast_path = decoding == "viterbi"

    def output_format(self, chosen: str | None, usual: str) -> str:
        if self.n_best:
            if chosen not in (None, "jsonl"):
                raise InputError("Only JSON Lines can hold the result of --n-best. Use -t jsonl.")
            return "jsonl"
        if self.confidence and chosen == "lines":
            raise InputError(
                "word/TAG lines cannot hold --confidence. Use -t tsv, conllu or jsonl."
            )
        return chosen or ("tsv" if self.confidence and usual == "lines" else usual)

    def _annotate(self, batch: Sequence[Passage]) -> list[Annotated]:
        analyzed = iter(self._analyze([x for x in batch if x.sentences is None]))
        tagged = iter(self._tag([x for x in batch if x.sentences is not None]))
        items = [next(analyzed if x.sentences is None else tagged) for x in batch]
        return [self._with_n_best(item, self.n_best) for item in items] if self.n_best else items

    def _analyze(self, passages: list[Passage]) -> list[Annotated]:
        if not passages:
            return []
        found: Any = self.model.analyze_batch(
            [passage.text for passage in passages],
            paragraphs=any("\n" in passage.text for passage in passages),
            whole_names=self.whole_names,
            confidence=self.confidence,
            decoding=self.decoding,
        )
        return list(map(Annotated, passages, found))

    def _tag(self, passages: list[Passage]) -> list[Annotated]:
        sentences = [words for passage in passages for words in passage.sentences or []]
        fixed = (
            [x for passage in passages for x in passage.tags or []] if self.fixable_tags else None
        )
        predicted = self.model.predict(sentences, decoding=self.decoding, fixed=fixed)
        confidences: Any = repeat(None)
        if self.confidence:
            confidences = chain.from_iterable(self.model.confidences(sentences, predicted))
        results = zip(chain.from_iterable(predicted), confidences, strict=False)
        items = []
        for given in passages:
            passage, spans = locate(given, given.sentences or [])
            tokens = [
                Span(span.text, tag, span.start, span.end, span.sentence, confidence)
                for span, (tag, confidence) in zip(spans, islice(results, len(spans)), strict=True)
            ]
            items.append(Annotated(passage, tokens))
        return items

    def _with_n_best(self, item: Annotated, count: int) -> Annotated:
        words = ([token.text for token in sentence] for sentence in item.sentences())
        n_best: Any = [self.model.n_best(sentence, count) for sentence in words]
        return item._replace(n_best=n_best)
