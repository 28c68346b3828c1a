"""A word of a text, with its tag and its place."""

from typing import Any


class Token:
    """`text` is the source's `[start:end]`, and `sentence` counts from 0.

    `confidence`, the probability of the tag, is None unless it was asked for.
    """

    __match_args__ = ("text", "tag", "start", "end", "sentence", "confidence")

    def __init__(
        self,
        text: str,
        tag: str,
        start: int,
        end: int,
        sentence: int,
        confidence: float | None = None,
    ) -> None:
        self.text = text
        self.tag = tag
        self.start = start
        self.end = end
        self.sentence = sentence
        self.confidence = confidence

    def _fields(self) -> tuple[Any, ...]:
        return self.text, self.tag, self.start, self.end, self.sentence, self.confidence

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return Token, self._fields()

    def __repr__(self) -> str:
        fields = zip(self.__match_args__, self._fields(), strict=True)
        shown = [f"{name}={value!r}" for name, value in fields if value is not None]
        return f"Token({', '.join(shown)})"
