"""Weighing a text's candidates, and choosing the best of them."""

from collections.abc import Set

import cython

from hmm_tagger.extraction.phrases import Phrases, Term

if not cython.compiled:
    from math import sqrt

# The factors in a term's weight were fitted to half of the abstracts in CSL's dev set.
# Those by length are for a term's `size`, against one of four or five characters.
ONE_CHARACTER = 0.17
TWO_CHARACTERS = 0.27
THREE_CHARACTERS = 0.8
LONG = 5  # characters
FURTHER_CHARACTER = 0.64  # for each after those, in a phrase
WHOLE = 1.3  # for a name or a listed term, which is rarer than its words
RECURRING_PHRASE = 1.3
PASSING_PHRASE = 0.8
NESTED = 0.6  # for a term that recurs only inside one longer phrase
SPREAD = 3.5  # the most that a term gains by recurring far from where it first occurs
NEAR = 150.0  # characters, at which it gains half of that
OPENING = 30.0  # characters, within which a term that starts there gains most
CLOSING = 1.2  # what a term gains by occurring at the very end
OVERLAP = 0.8  # for a term that is inside a better one, or around it

USER_WORD = 2.25


def best_terms(
    found: Phrases, count: int, stop_words: Set[str], phrases: bool
) -> list[tuple[str, float]]:
    """A term that overlaps a better one is dropped, or goes back in the queue with less weight."""
    queue = _weighed(found, phrases)
    for node in range(len(queue) // 2 - 1, -1, -1):
        _sink(queue, node)
    best: list[tuple[str, float]] = []
    while queue and len(best) < count:
        term = queue[0]
        part_count = _chosen_part_count(term)
        overlaps = term.covered > 0 or part_count > 0
        # A Chinese word that also occurs by itself is a term in its own right.
        is_repeat = term.is_spaced or term.covered >= term.count or 0 < part_count <= term.count
        if overlaps and not is_repeat and not term.is_lowered:
            term.is_lowered = True
            term.weight *= OVERLAP
            _sink(queue, 0)
            continue
        queue[0] = queue[len(queue) - 1]
        queue.pop()
        _sink(queue, 0)
        text = found.string[term.start : term.end]
        if not (overlaps and is_repeat) and not (stop_words and text.lower() in stop_words):
            best.append((text, term.weight))
            term.is_chosen = True
            _cover(term, term.count)
    return best


def _weighed(found: Phrases, phrases: bool) -> list[Term]:
    weighed = []
    for term in found.terms.values():
        if phrases and _is_candidate(term):
            term.weight = _prominence(term, len(found.string)) * _shape(term) / found.place_count
            weighed.append(term)
        elif not phrases and term.end - term.start > 1:
            term.weight = term.count * term.value / found.place_count
            weighed.append(term)
    return weighed


def _is_candidate(term: Term) -> bool:
    if term.part_count > 1 and (_is_taken(term.head, term) or _is_taken(term.tail, term)):
        return False
    if term.count == 1:  # in Chinese, nothing shows which part of a longer run is a phrase
        return term.is_sound and (term.is_spaced or term.part_count == 1 or not term.nested)
    return term.support > 0 and not (term.is_spaced and term.nested >= term.count)


def _is_taken(part: Term, phrase: Term) -> bool:
    """Whether a part is always in another phrase, which this one must then cut across."""
    return part.nested >= part.count > phrase.count


def _prominence(term: Term, length: int) -> float:
    """Favours terms that are rare, stand whole, and recur from the text's start to its end."""
    spread = term.latest - term.start
    weight = term.support / sqrt(term.count) * _value(term) / term.word_count
    weight *= 1 + SPREAD * spread / (spread + NEAR)
    weight *= (1 + OPENING / (OPENING + term.start)) * (1 + CLOSING * term.latest / length)
    return weight * NESTED if term.nested >= term.count > 1 else weight


def _shape(term: Term) -> float:
    """Favours terms of about two words."""
    weight = USER_WORD if term.is_own else 1.0
    if term.size == 1:
        return weight * ONE_CHARACTER
    if term.size < 4:
        weight *= TWO_CHARACTERS if term.size == 2 else THREE_CHARACTERS
    if term.part_count == 1:
        return weight * WHOLE if term.word_count > 1 else weight
    weight *= RECURRING_PHRASE if term.count > 1 else PASSING_PHRASE
    for _ in range(LONG, term.size):
        weight *= FURTHER_CHARACTER
    return weight


def _value(term: Term) -> float:
    """A phrase's is the sum of its words'."""
    return term.value if term.word_count == 1 else _value(term.head) + term.last.value


def _chosen_part_count(term: Term) -> int:
    """The count of the rarest chosen term inside this one, or 0."""
    least = 0
    while term.word_count > 1:
        least = _lesser_count(term.head, least)
        part = term
        while part.word_count > 1:
            part = part.tail
            least = _lesser_count(part, least)
        term = term.head
    return least


def _lesser_count(term: Term, least: int) -> int:
    return term.count if term.is_chosen and not 0 < least < term.count else least


def _cover(term: Term, count: int) -> None:
    if term.covered < count:
        term.covered = count
        if term.word_count > 1:
            _cover(term.head, count)
            _cover(term.tail, count)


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
