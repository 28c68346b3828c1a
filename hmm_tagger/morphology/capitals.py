"""Which small letter each capital stands for. Turkish `I` is `ı`, and its treebanks show that."""

from collections import Counter
from collections.abc import Iterable

SmallLetters = dict[int, str]  # for `str.translate`: those that `str.lower` would get wrong

HINT = 0.5  # the votes of a letter that only begins words in lower case


def small_letters(words_and_lemmas: Iterable[tuple[str, str]]) -> SmallLetters:
    """Learn the small letters from capitalised words whose lemmas are in lower case."""
    initials = Counter((word[:1], lemma[:1]) for word, lemma in words_and_lemmas)
    votes: dict[tuple[str, str], float] = {("İ", "i"): HINT}  # `lower` adds a second dot
    for (first, small), count in initials.items():
        if small.islower() and len(capital := small.upper()) == 1:
            if first == capital:
                votes[capital, small] = count
            elif capital.lower() != small:
                votes.setdefault((capital, small), HINT)
    winners = dict(sorted(votes, key=votes.__getitem__))
    return {ord(capital): small for capital, small in winners.items() if capital.lower() != small}
