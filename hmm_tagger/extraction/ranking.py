"""Weighing a text's candidates, and choosing the best of them."""

from collections.abc import Set

import cython

from hmm_tagger.extraction.phrases import Phrases, Term

if not cython.compiled:
    from math import sqrt

# The factors in a term's weight were chosen on half of the abstracts in CSL's dev set.
NESTED = 0.4  # the share lost by each occurrence inside the same longer phrase
PLENTY = 14.0  # occurrences, past which more add ever less
SINGLE = 0.8  # for a term of one word
FURTHER_WORD = 0.55  # for each word after the second
LISTED = 2.25  # for a listed term or a user word
TWO_CHARACTERS = 0.25  # for so short a term, unless it is a word that the model lacks
LATE = 0.5  # for a term that first occurs far from the start
OPENING = 30.0  # characters, after which half of that applies
OVERLAP = 0.7  # for a term that is inside a better one, or around it

FRAGMENT = 0.8  # a spaced word that is this often inside a chosen phrase, as San is, is left out


def best_terms(
    found: Phrases, count: int, stop_words: Set[str], phrases: bool
) -> list[tuple[str, float]]:
    """A term that overlaps a better one goes back into the queue, once, with less weight."""
    queue = _weighed(found, phrases)
    for node in range(len(queue) // 2 - 1, -1, -1):
        _sink(queue, node)
    best: list[tuple[str, float]] = []
    singulars = set()
    while queue and len(best) < count:
        term = queue[0]
        if not term.is_lowered and (term.is_covered or _holds_chosen(term)):
            term.is_lowered = True
            term.weight *= OVERLAP
            _sink(queue, 0)
            continue
        queue[0] = queue[len(queue) - 1]
        queue.pop()
        _sink(queue, 0)
        text = found.string[term.start : term.end]
        if stop_words and text.lower() in stop_words:
            continue
        if phrases and ord(text[len(text) - 1]) < 128:  # ends in ASCII, so is spaced text
            singular = text.lower().removesuffix("s")
            if singular in singulars or _is_fragment(term):
                continue
            singulars.add(singular)
        best.append((text, term.weight))
        term.is_chosen = True
        _cover(term)
    return best


def _weighed(found: Phrases, phrases: bool) -> list[Term]:
    weighed = []
    for term in found.terms.values():
        if term.end - term.start > 1 and (term.support or not phrases):
            weight = _phrase_weight(term) if phrases else term.count * term.value
            term.weight = weight / found.place_count
            weighed.append(term)
    return weighed


def _phrase_weight(term: Term) -> float:
    """Favours terms that recur, stand whole, are rare, are listed or come early."""
    own = term.support * (1 - NESTED * min(term.nested, term.count) / term.count)
    weight = own * sqrt(own * _value(term)) / (1 + own / PLENTY)
    weight *= LATE + (1 - LATE) * OPENING / (OPENING + term.start)
    if term.word_count == 1:
        weight *= SINGLE
    for _ in range(2, term.word_count):
        weight *= FURTHER_WORD
    if term.end - term.start == 2:
        is_ordinary = term.word_count > 1 or term.is_known  # or else a name or a new term
        return weight * TWO_CHARACTERS if is_ordinary else weight
    return weight * LISTED if term.is_listed else weight


def _value(term: Term) -> float:
    """A phrase's is the sum of its words'."""
    return term.value if term.word_count == 1 else _value(term.head) + term.last.value


def _is_fragment(term: Term) -> bool:
    return term.is_covered and term.nested >= FRAGMENT * term.count


def _holds_chosen(term: Term) -> bool:
    if term.word_count == 1:
        return False
    if term.head.is_chosen or term.tail.is_chosen:
        return True
    return _holds_chosen(term.head) or _holds_chosen(term.tail)


def _cover(term: Term) -> None:
    term.is_covered = True
    if term.word_count > 1:
        _cover(term.head)
        _cover(term.tail)


def _sink(heap: list[Term], node: int) -> None:
    """Restore a binary heap below `node`. `heapq` would need a tuple for each term."""
    while (child := 2 * node + 1) < len(heap):
        if child + 1 < len(heap) and _is_better(heap[child + 1], heap[child]):
            child += 1
        if not _is_better(heap[child], heap[node]):
            break
        heap[node], heap[child] = heap[child], heap[node]
        node = child


def _is_better(term: Term, other: Term) -> bool:
    if term.weight != other.weight:
        return term.weight > other.weight
    return term.start < other.start
