"""`tag --least-sure`: reads all the input, and writes a few of its sentences in their order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any

from hmm_tagger.cli.streaming import DELIMITERS, Streaming, Task, with_place
from hmm_tagger.document import Passage, Token, as_count
from hmm_tagger.extraction.doubts import MAX_PICKED, Picker
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.records import record_of
from hmm_tagger.formats.token_table import TokenTableWriter
from hmm_tagger.formats.writing import Annotated, Writer


class PickingStreaming(Streaming):
    """`rate` is as a job's `annotate`, and gives confidences."""

    def __init__(
        self,
        *arguments: Any,
        wanted: int,
        rate: Callable[[Any, list[Passage]], list[Annotated]],
    ) -> None:
        super().__init__(*arguments)
        self._wanted = as_count(wanted, "--least-sure", 1, MAX_PICKED)
        self._rate = rate
        self._picked: list[Task] = []

    def _write(self, first: Input, rest: Iterable[Input], target: str, *, file_names: bool) -> None:
        picker: Picker[tuple[int, Task]] = Picker(self._wanted)
        # A JSON object has no place for both its own text and one sentence of that.
        keeps_row = self._format_for(first) != "jsonl"
        headings, numbers = [], count()
        for source in chain([first], rest):
            for model, passage, tokens in self._rated(source):
                if source is first and not (tokens or picker.kept) and passage.text is None:
                    headings.append(self._task(source, [(model, [passage])]))
                for sentence in picker.contenders(tokens):
                    alone = _alone(passage, sentence, len(tokens), keeps_row)
                    picker.add(sentence, (next(numbers), self._task(source, [(model, [alone])])))
        self._picked = headings + [task for _, task in sorted(x for _, x in picker.picked())]
        self.jobs = 1
        super()._write(first, (), target, file_names=file_names)

    def _rated(self, source: Input) -> Iterator[tuple[Any, Passage, Sequence[Token]]]:
        for model, batch in chain.from_iterable(map(self.models.runs, source.batches())):
            for item in with_place(partial(self._rate, model), batch, source.name):
                yield model, item.passage, item.tokens

    def _tasks(self, source: Input, format: str) -> Iterator[Task]:
        return iter(self._picked)

    def _writer(self, first: Input, format: str, **settings: Any) -> Writer:
        if format in DELIMITERS:  # a row for each token, which is the easiest to correct
            return TokenTableWriter(DELIMITERS[format], **settings)
        return super()._writer(first, format, **settings)


def _alone(passage: Passage, sentence: list[Token], token_count: int, keeps_row: bool) -> Passage:
    """A passage of one sentence. It keeps its record if that is all of it, or if `keeps_row`."""
    if len(sentence) == token_count and passage.source is record_of(passage):
        return passage
    source = record_of(passage) if keeps_row else None
    if passage.words:
        return passage.sentences()[sentence[0].sentence]._replace(source=source)
    text = (passage.text or "")[sentence[0].start : sentence[-1].end]
    return Passage(text, line=passage.line, source=source)
