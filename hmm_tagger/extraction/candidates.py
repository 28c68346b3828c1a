"""Counts the strings of a text that might be words: the model's words, and short runs of them."""

from collections.abc import Set
from operator import attrgetter

import cython

from hmm_tagger.document import Token
from hmm_tagger.extraction.forgetting import forget_rarest
from hmm_tagger.tagging.layout import NAME_TAG

MAX_JOINED_LENGTH = 5  # characters
MAX_WORD_LENGTH = 40
CONTEXT = 15  # characters on each side of an example


@cython.no_gc
@cython.cclass
class Candidate:
    """A string's `count`, and how many of those times it came out `whole` and not in pieces.

    cuts      has bit n set if, the last time that its pieces were all content words, one ended at n
    is_name   whether its pieces were ever all names
    """

    def __init__(self) -> None:
        self.count = self.whole = self.cuts = 0
        self.is_name = False
        self.example = ""

    def pieces(self, string: str) -> list[str]:
        pieces, start = [], 0
        for end in range(1, min(len(string), MAX_JOINED_LENGTH) + 1):
            if self.cuts >> end & 1:
                pieces.append(string[start:end])
                start = end
        return pieces


class Candidates:
    """Counts candidates in `by_string`. A string gets an example once it has `min_count`.

    Past `limit` strings, the rarer half is forgotten.
    """

    def __init__(self, min_count: int, limit: int) -> None:
        self.limit = limit
        self.by_string: dict[str, Candidate] = {}
        self.min_count = min_count

    def add(self, text: str, tokens: list[Token], content_tags: Set[str], max_pieces: int) -> None:
        run_length = 0  # of the latest words, with nothing between them
        previous_end = -1
        for last in range(len(tokens)):
            token = tokens[last]
            if not is_wordlike(token.text):
                continue
            candidate = self.note(token.text, text, token.start)
            candidate.whole += 1
            run_length = min(run_length + 1, max_pieces) if token.start == previous_end else 1
            previous_end = token.end
            for first in range(last + 1 - run_length, last):
                self._add_run(text, tokens, first, last, content_tags)

    def _add_run(
        self, text: str, tokens: list[Token], first: int, last: int, content_tags: Set[str]
    ) -> None:
        opening, closing = tokens[first], tokens[last]
        if closing.end - opening.start <= MAX_JOINED_LENGTH:
            candidate = self.note(text[opening.start : closing.end], text, opening.start)
            cuts, are_content, are_names = 0, True, True
            for index in range(first, last + 1):
                piece = tokens[index]
                cuts |= 1 << piece.end - opening.start
                are_content = are_content and piece.tag in content_tags
                are_names = are_names and piece.tag == NAME_TAG
            candidate.is_name |= are_names
            if are_content:
                candidate.cuts = cuts

    def note(self, string: str, text: str, start: int) -> Candidate:
        """Count one occurrence of a string, which is at `start` in `text`."""
        candidate = self.by_string.get(string)
        if candidate is None:
            if len(self.by_string) >= self.limit:
                forget_rarest(self.by_string, self.limit - 1, attrgetter("count"))
            candidate = self.by_string[string] = Candidate()
        candidate.count += 1
        if candidate.count >= self.min_count and len(candidate.example) < len(string) + CONTEXT:
            end = start + len(string)
            before = text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]
            example = before + string + text[end : end + CONTEXT].partition("\n")[0]
            if len(example) > len(candidate.example):
                candidate.example = example
        return candidate


def is_wordlike(string: str) -> bool:
    if len(string) > MAX_WORD_LENGTH or not string[0].isalpha():
        return False
    return string.isalnum()
