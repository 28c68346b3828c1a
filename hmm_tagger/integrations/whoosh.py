"""A model as an analyzer for Whoosh, with the offsets that highlighting needs."""

from collections.abc import Iterator
from typing import Any

from whoosh import analysis

from hmm_tagger.model import Model


class Tokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Gives `cut_for_search`'s terms to the index, and `cut_query`'s to the query parser."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def __call__(
        self,
        value: str,
        positions: bool = False,
        chars: bool = False,
        start_pos: int = 0,
        start_char: int = 0,
        tokenize: bool = True,
        mode: str = "",
        **settings: Any,
    ) -> Iterator[Any]:
        token = analysis.Token(positions, chars, mode=mode, **settings)
        spans = self._spans(value, mode) if tokenize else [(value, 0, len(value))]
        for term, start, end in spans:
            token.original = token.text = term
            token.stopped, token.boost = False, 1.0
            token.pos = start_pos + start  # terms overlap, so each stands at its first character
            token.startchar, token.endchar = start_char + start, start_char + end
            yield token

    def _spans(self, text: str, mode: str) -> list[tuple[str, int, int]]:
        if mode == "query":
            return [(term, 0, len(text)) for term in self.model.cut_query(text)]
        spans = (span for span in self.model.search_spans(text) if any(map(str.isalnum, span[0])))
        return sorted(spans, key=lambda span: (span[1], -span[2]))


def Analyzer(model: Model) -> Any:
    """For a `TEXT` field. Latin letters match in either case."""
    return Tokenizer(model) | analysis.LowercaseFilter()
