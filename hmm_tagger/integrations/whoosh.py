"""A model as an analyzer for Whoosh, with the offsets that highlighting needs."""

from collections.abc import Iterator
from typing import Any

from whoosh import analysis

from hmm_tagger.extraction.atoms import search_spelling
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
        if not tokenize:  # a pattern, or one end of a range
            spans = [(search_spelling(value), 0, len(value))]
        elif mode == "query" and not chars:
            spans = [(term, 0, len(value)) for term in self.model.cut_query(value)]
        else:
            spans = sorted(self.model.search_spans(value), key=lambda span: (span[1], -span[2]))
            if chars and not token.removestops:  # a highlight ends where its last token does
                spans.append(("", len(value), len(value)))
        for term, start, end in spans:
            token.original, token.text = value[start:end], term
            token.stopped, token.boost = not term, 1.0
            token.pos = start_pos + start  # terms overlap, so each stands at its first character
            token.startchar, token.endchar = start_char + start, start_char + end
            yield token


def Analyzer(model: Model) -> Any:
    """Return an analyzer for a `TEXT` field, whose words match in any case, width or script."""
    return Tokenizer(model)
