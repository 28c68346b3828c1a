"""`tag --least-sure`: reads all the input, and writes a few of its sentences in their order."""

from collections import defaultdict
from functools import partial
from itertools import count
from typing import Any

from hmm_tagger.cli.models import Models
from hmm_tagger.cli.streaming import Batches, naming_the_line
from hmm_tagger.cli.words import Words
from hmm_tagger.document import Passage, Token, as_count, sentences_of
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.lines import unwrapped
from hmm_tagger.formats.records import record_of


class LeastSure(Words):
    """Gives only the tokens of the picked sentences. Their passages and records stay whole."""

    def select(self, models: Models, wanted: int, batches: Batches) -> Batches:
        """Yield the passages that hold the `wanted` sentences, once all have been rated."""
        from hmm_tagger.extraction.doubts import MAX_PICKED, Picker

        picker: Picker[tuple[int, Input, Passage]]
        picker, numbers = Picker(as_count(wanted, "--least-sure", 1, MAX_PICKED)), count()
        for source, batch in batches:
            for name, run in models.runs([passage.placed() for passage in batch]):
                rate = partial(models.loaded[name].annotate, **self.settings | {"confidence": True})
                rated = naming_the_line(rate, run, source.name)
                for passage, tokens, number in zip(run, rated, numbers, strict=False):
                    for sentence in picker.contenders(tokens):
                        picker.add(sentence, (number, source, passage))
        self._kept = {}  # An id is a passage's own only while the passage lives.
        self._picked = defaultdict(set)  # the numbers of the sentences, by a passage's id
        for sentence, (number, source, passage) in picker.picked():
            self._kept[number] = source, [passage]
            self._picked[id(passage)].add(sentence[0].sentence)
        self.find = self._tokens
        yield from (self._kept[number] for number in sorted(self._kept))

    def lines(self, model: Any, batch: list[Passage]) -> list[str]:
        found = self._sentences(model, batch)
        return ["\n".join(map(self._line, sentences)) for sentences in found]

    def sentences(self, model: Any, batch: list[Passage]) -> list[str]:
        return [
            record_of(passage).typed_text
            or "\n".join(unwrapped((passage.text or "")[x[0].start : x[-1].end]) for x in sentences)
            for passage, sentences in zip(batch, self._sentences(model, batch), strict=True)
        ]

    def _tokens(self, model: Any, batch: list[Passage]) -> list[list[Token]]:
        found = zip(batch, model.annotate(batch, **self.settings), strict=True)
        return [
            [x for x in tokens if x.sentence in self._picked[id(passage)]]
            for passage, tokens in found
        ]

    def _sentences(self, model: Any, batch: list[Passage]) -> list[list[list[Token]]]:
        return list(map(sentences_of, self.one_line_tokens(model, batch)))
