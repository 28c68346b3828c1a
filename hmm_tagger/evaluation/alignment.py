"""Lines an output up with the gold text, and pairs its words with the gold words.

Offsets count characters through the whole text, without white space. Words are paired as the
scorer of the CoNLL 2018 shared task pairs them: https://universaldependencies.org/conll18/
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple
from unicodedata import category, normalize

from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import excerpt
from hmm_tagger.morphology.joined import JOINER, shares_of


class Word(NamedTuple):
    """A word with its token's offsets. It `is_part` if that token has several words."""

    text: str
    tag: str
    lemma: str
    features: str
    start: int
    end: int
    is_part: bool


class AlignedSentence(NamedTuple):
    """A gold sentence, with the words and the sentences of the output that start in it."""

    gold: list[Word]
    found: list[Word]
    found_starts: list[int]  # of sentences
    found_ends: list[int]


class _WrittenToken(NamedTuple):
    """A token as it is written. With `by_words`, French `du` is read as its words, `de le`."""

    spelling: str
    words: list[tuple[str, str, str, str]]  # the text, tag, lemma and features of each
    opens: bool  # a sentence
    closes: bool

    def spelt(self, by_words: bool) -> str:
        return spelling_of("".join(x[0] for x in self.words)) if by_words else self.spelling

    def located(self, start: int, by_words: bool) -> list[Word]:
        if not by_words:
            end = start + len(self.spelling)
            return [Word(*word, start, end, len(self.words) > 1) for word in self.words]
        located = []
        for word in self.words:
            end = start + len(spelling_of(word[0]))
            located.append(Word(*word, start, end, False))
            start = end
        return located


def spelling_of(text: str) -> str:
    """Return the form in which two texts are compared, with accents decomposed.

    CoNLL-U composes accents, and other formats may not. Spaces and zero-width characters are
    dropped, since a tokenizer may take one for the other.
    """
    if not text.isprintable():
        text = "".join([x for x in text if category(x) != "Cf"])
    return normalize("NFD", "".join(text.split()))


def lined_up(
    gold_sentences: Iterable[Passage], output: Iterable[Passage]
) -> Iterator[AlignedSentence]:
    """Yield each gold sentence with its part of an output, whose sentences may differ."""
    reader = _OutputCursor(output)
    for number, passage in enumerate(gold_sentences, 1):
        yield reader.share_of(_tokens(passage), number)
    if rest := reader.ahead(1, by_words=False)[0]:
        raise _different_text("After the last gold sentence", "", rest)


class _OutputCursor:
    """Reads an output's tokens, as far as each gold sentence in turn reaches."""

    def __init__(self, sentences: Iterable[Passage]) -> None:
        self.tokens = (token for sentence in sentences for token in _tokens(sentence))
        self.waiting: deque[_WrittenToken] = deque()
        self.offset = 0  # where the next gold sentence starts
        self.overhang = ""  # the part of the last token taken that lies past `offset`

    def ahead(self, length: int, by_words: bool) -> tuple[str, int]:
        """Return at least `length` characters from `offset` on, and their number of tokens."""
        pieces, size = [self.overhang], len(self.overhang)
        waiting = iter(list(self.waiting))
        is_open = False  # whether the last token's sentence goes on, maybe with invisible words
        while size < length or is_open:
            if (token := next(waiting, None)) is None:
                if (token := next(self.tokens, None)) is None:
                    break
                self.waiting.append(token)
            if size >= length and token.spelling:
                break
            is_open = not token.closes
            pieces.append(token.spelt(by_words))
            size += len(pieces[-1])
        return "".join(pieces), len(pieces) - 1

    def share_of(self, gold: list[_WrittenToken], number: int) -> AlignedSentence:
        """Take the output for gold sentence `number`, by its tokens or else by its words."""
        failures = []
        for gold_by_words, by_words in ((False, False), (True, False), (True, True)):
            expected = "".join([token.spelt(gold_by_words) for token in gold])
            found, count = self.ahead(len(expected), by_words)
            if spelling_of(found[: len(expected)]) == spelling_of(expected):
                sentence = self._take(gold, gold_by_words, count, by_words)
                self.offset += len(expected)
                self.overhang = found[len(expected) :]
                return sentence
            same = next((at for at, x in enumerate(found) if x != expected[at]), len(found))
            failures.append((same, expected[same:], found[same:]))
        _, expected, found = max(failures)  # of the reading that got furthest
        raise _different_text(f"Gold sentence {number}", expected, found)

    def _take(
        self, gold: list[_WrittenToken], gold_by_words: bool, count: int, by_words: bool
    ) -> AlignedSentence:
        sentence, start = AlignedSentence([], [], [], []), self.offset
        for token in gold:
            sentence.gold.extend(token.located(start, gold_by_words))
            start = sentence.gold[-1].end
        start = self.offset + len(self.overhang)
        for _ in range(count):
            token = self.waiting.popleft()
            sentence.found.extend(token.located(start, by_words))
            if token.opens:
                sentence.found_starts.append(start)
            start = sentence.found[-1].end
            if token.closes:
                sentence.found_ends.append(start)
        gold_words, found = sentence.gold, sentence.found
        return sentence._replace(gold=_parted(gold_words, found), found=_parted(found, gold_words))


def _parted(words: list[Word], others: list[Word]) -> list[Word]:
    """Split a token such as `au/ADP+DET` into its words, where the other side has them."""
    parts: dict[tuple[int, int], list[str]] = {}
    for other in others:
        if other.is_part:
            parts.setdefault(_offsets(other), []).append(other.text)
    parted: list[Word] = []
    for word in words:
        texts = parts.get(_offsets(word), ())
        if not word.is_part and len(texts) == word.tag.count(JOINER) + 1:
            cells = (shares_of(x, len(texts)) for x in (word.tag, word.lemma, word.features))
            rows = zip(texts, *cells, strict=True)
            parted += [Word._make((*row, *_offsets(word), True)) for row in rows]
        else:
            parted.append(word)
    return parted


def _tokens(sentence: Passage) -> list[_WrittenToken]:
    columns = (x or repeat("") for x in (sentence.tags, sentence.lemmas, sentence.features))
    words, written = zip(sentence.words, *columns, strict=False), sentence.written()
    return [
        _WrittenToken(spelling_of(text), [next(words) for _ in parts], n == 1, n == len(written))
        for n, (text, parts) in enumerate(written, 1)
    ]


def _different_text(where: str, expected: str, found: str) -> InputError:
    def shown(rest: str) -> str:
        return excerpt(normalize("NFC", rest), 20) if rest else "ended"

    return InputError(
        f"{where}: the gold text has {shown(expected)} where the output has {shown(found)}. Both "
        "must hold the same characters in the same order."
    )


def separable_runs(sentences: Iterable[AlignedSentence]) -> Iterator[list[AlignedSentence]]:
    """Group sentences into runs that both sides end with the same token, to pair each alone."""
    run = []
    for sentence in sentences:
        run.append(sentence)
        if sentence.found and _offsets(sentence.gold[-1]) == _offsets(sentence.found[-1]):
            yield run
            run = []
    if run:
        yield run


def paired(gold: Sequence[Word], found: Sequence[Word]) -> dict[int, int]:
    """Map the index of each gold word that has a partner to that partner's index in `found`.

    Partners cover the same characters or, around multiword tokens, are spelt the same.
    """
    pairs: dict[int, int] = {}
    at = found_at = 0
    while at < len(gold) and found_at < len(found):
        ours, theirs = gold[at], found[found_at]
        if ours.is_part or theirs.is_part:
            if not ours.is_part and ours.start < theirs.start:
                at += 1
            if not theirs.is_part and theirs.start < ours.start:
                found_at += 1
            limit = ours.end if ours.is_part else theirs.end
            end, found_end = _ends_of_overlap(gold, found, at, found_at, limit)
            common = _common_words(gold[at:end], found[found_at:found_end])
            pairs.update((at + one, found_at + other) for one, other in common)
            at, found_at = end, found_end
        elif _offsets(ours) == _offsets(theirs):
            pairs[at] = found_at
            at, found_at = at + 1, found_at + 1
        elif ours.start <= theirs.start:
            at += 1
        else:
            found_at += 1
    return pairs


def _offsets(word: Word) -> tuple[int, int]:
    return word.start, word.end


def _ends_of_overlap(
    gold: Sequence[Word], found: Sequence[Word], at: int, found_at: int, limit: int
) -> tuple[int, int]:
    """Walk both sides up to the offset `limit`, which each multiword token on the way pushes on."""

    def is_within(words: Sequence[Word], position: int) -> bool:
        if position == len(words):
            return False
        word = words[position]
        return word.start < limit if word.is_part else word.end <= limit

    while is_within(gold, at) or is_within(found, found_at):
        if found_at == len(found) or (at < len(gold) and gold[at].start <= found[found_at].start):
            word, at = gold[at], at + 1
        else:
            word, found_at = found[found_at], found_at + 1
        if word.is_part:
            limit = max(limit, word.end)
    return at, found_at


def _common_words(gold: Sequence[Word], found: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Yield the pairs of indices of a longest common subsequence, ignoring case."""
    ours, theirs = ([word.text.lower() for word in words] for words in (gold, found))
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]  # from each pair onwards
    for one in reversed(range(len(ours))):
        row, below = longest[one], longest[one + 1]
        for other in reversed(range(len(theirs))):
            is_same = ours[one] == theirs[other]
            row[other] = below[other + 1] + 1 if is_same else max(below[other], row[other + 1])
    one = other = 0
    while one < len(ours) and other < len(theirs):
        if ours[one] == theirs[other]:
            yield one, other
            one, other = one + 1, other + 1
        elif longest[one][other] == longest[one + 1][other]:
            one += 1
        else:
            other += 1
