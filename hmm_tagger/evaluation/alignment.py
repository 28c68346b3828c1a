"""Lines an output up with the gold text, and pairs its words with the gold words.

Offsets count characters through the whole text, without white space. Words are paired as the
scorer of the CoNLL 2018 shared task pairs them: https://universaldependencies.org/conll18/
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat, tee
from typing import NamedTuple
from unicodedata import category, normalize

from hmm_tagger.document import Passage
from hmm_tagger.errors import InputError
from hmm_tagger.formats.files import excerpt
from hmm_tagger.morphology.joined import JOINER, shares_of

# One side may have only the words of a multiword token. So a sentence is matched by its tokens,
# or else by the gold words, or else by the words of both sides.
READINGS = (False, False), (True, False), (True, True)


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
    found_starts: list[int]  # The output's sentences start at these offsets.
    found_ends: list[int]


class _WrittenToken(NamedTuple):
    """A token as it is written. With `by_words`, French `du` is read as its words, `de le`."""

    spelling: str
    words: list[tuple[str, str, str, str]]  # the text, tag, lemma and features of each
    opens_sentence: bool
    closes_sentence: bool

    def spelt(self, by_words: bool) -> str:
        return spelling_of("".join(x[0] for x in self.words)) if by_words else self.spelling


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
    tokens: Iterator[_WrittenToken] = (token for passage in output for token in _tokens(passage))
    offset = 0  # The next gold sentence starts here.
    overhang = ""  # This part of the last token that was taken lies past the offset.
    for number, gold in enumerate(map(_tokens, gold_sentences), 1):
        failures = []
        for gold_by_words, by_words in READINGS:
            expected = "".join([token.spelt(gold_by_words) for token in gold])
            tokens, ahead = tee(tokens)
            pieces = _spelt_ahead(ahead, len(expected) - len(overhang), by_words)
            found = overhang + "".join(pieces)
            if spelling_of(found[: len(expected)]) == spelling_of(expected):
                break
            same = next((at for at, x in enumerate(found) if x != expected[at]), len(found))
            failures.append((same, expected[same:], found[same:]))
        else:
            _, expected, found = max(failures)  # Report the reading that got furthest.
            raise _different_text(f"Gold sentence {number}", expected, found)
        ours = _located(gold, offset, gold_by_words)[0]
        taken = islice(tokens, len(pieces))
        theirs, starts, ends = _located(taken, offset + len(overhang), by_words)
        yield AlignedSentence(_parted(ours, theirs), _parted(theirs, ours), starts, ends)
        offset, overhang = offset + len(expected), found[len(expected) :]
    if rest := overhang or "".join(_spelt_ahead(tokens, 1, by_words=False)):
        raise _different_text("After the last gold sentence", "", rest)


def _spelt_ahead(tokens: Iterable[_WrittenToken], length: int, by_words: bool) -> list[str]:
    """Spell enough tokens for `length` characters, and any invisible rest of their sentence."""
    pieces, is_open = [], False
    for token in tokens:
        if length <= 0 and (token.spelling or not is_open):
            break
        pieces.append(token.spelt(by_words))
        length, is_open = length - len(pieces[-1]), not token.closes_sentence
    return pieces


def _located(
    tokens: Iterable[_WrittenToken], offset: int, by_words: bool
) -> tuple[list[Word], list[int], list[int]]:
    """Lay tokens out from `offset` on. Return their words, and where sentences start and end."""
    words, starts, ends = [], [], []
    for token in tokens:
        if token.opens_sentence:
            starts.append(offset)
        if by_words:
            for word in token.words:
                start, offset = offset, offset + len(spelling_of(word[0]))
                words.append(Word(*word, start, offset, False))
        else:
            start, offset = offset, offset + len(token.spelling)
            words += [Word(*word, start, offset, len(token.words) > 1) for word in token.words]
        if token.closes_sentence:
            ends.append(offset)
    return words, starts, ends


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
