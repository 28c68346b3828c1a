"""Fits the weights of boundaries to their counts: logistic regression, with the rules as its prior.

The counted contexts are laid out as lines of text and put through the very code that reads a
user's text, which records the cues of each decision.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple
from unicodedata import category
from zlib import crc32

import numpy as np

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import build_index
from hmm_tagger.base.parallel import batches_of
from hmm_tagger.base.tallies import Tally
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.scripts import in_unspaced_script
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import TERMINAL
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words
from hmm_tagger.tokens import weights as layout
from hmm_tagger.tokens.evidence import Evidence
from hmm_tagger.tokens.revising import Reviser
from hmm_tagger.tokens.sentences import SentenceMarker
from hmm_tagger.tokens.tokenizer import Tokenizer
from hmm_tagger.tokens.word_rules import EVERY_HABIT, FUSED_MASK, RULES

# Looking for clitics slows every word, so slips of typing must not pass for them.
MIN_CLITIC_HOSTS = 5  # different words
MIN_CLITIC_RATE = 1e-3  # of all words, for one with fewer hosts
MIN_CLITIC_SHARE = 0.05  # of the words that start or end with its letters
MIN_SENTENCES = 100  # fewer say too little of what does not end one
PAIRINGS = 3  # each end of a sentence is tried before this many starts
WORD_PENALTY = 0.5  # the precision of the Gaussian prior on each weight
SENTENCE_PENALTY = 0.25
SWEEPS = 10
MOST_OVERTURNED = 0.005  # of the decisions with a first cue, for it to count as settled
LEAST_WEIGHT = 5  # in steps; smaller ones are left out
BATCH_LINES = 5000

RowsByKind = dict[str, dict[tuple[str, ...], int]]  # the tally, by the first item of each row


class Line(NamedTuple):
    """Some text, whether there is a boundary at each of some offsets, and how much that counts."""

    text: str
    answers: dict[int, bool]
    weight: float


class Decisions(NamedTuple):
    cues: Any  # [decision, cue]; 0 where it has fewer
    priors: Any
    answers: Any
    weights: Any


def estimate_weights(tally: Tally) -> Arrays:
    rows: RowsByKind = defaultdict(dict)
    for row, count in sorted(tally.items()):
        rows[row[0]][row[1:]] = count
    clitics = _clitics(rows["chunk"])
    shown = _shown(rows, clitics)
    arrays = {"shown": memoryview(bytes([shown]))}
    flags = array("Q", clitics.values())
    arrays |= build_index("clitics", keys_of(list(clitics)), flags, layout.CLITIC_BITS)
    untrained = layout.Weights(arrays | _weight_table({}))
    weights = _fit(_word_decisions(untrained, _word_lines(rows)), WORD_PENALTY)
    if shown & layout.HAS_SENTENCES:
        weights |= _fit(_sentence_decisions(untrained, _sentence_lines(rows)), SENTENCE_PENALTY)
    return arrays | _weight_table(weights)


def _weight_table(weights: dict[int, int]) -> Arrays:
    values = array("Q", (weight + layout.NEUTRAL for weight in weights.values()))
    return build_index("weights", array("Q", weights), values, layout.WEIGHT_BITS)


def _shown(rows: RowsByKind, clitics: dict[str, int]) -> int:
    in_number = {left[-1].isdigit() and right[0].isdigit() for left, right in rows["joined"]}
    return (
        layout.HAS_PROCLITICS * any(flags & layout.PROCLITIC for flags in clitics.values())
        | layout.HAS_ENCLITICS * any(flags & layout.ENCLITIC for flags in clitics.values())
        | layout.HAS_SPACED_NUMBERS * (True in in_number)
        | layout.HAS_SPACED_WORDS * (False in in_number)
        | layout.HAS_SENTENCES * (sum(rows["end"].values()) >= MIN_SENTENCES)
        | layout.HAS_WORDS * bool(rows["chunk"])
    )


def _clitics(chunks: dict[tuple[str, ...], int]) -> dict[str, int]:
    """Return the letters that are often cut from the start or the end of a run of letters.

    They are also counted beside each letter of a host: few Italian words in -ne hold the clitic
    `ne`, but most of those in -rne do.
    """
    cut: Counter[tuple[str, int, str]] = Counter()  # a clitic, its flag, and "" or its neighbour
    hosts: defaultdict[tuple[str, int, str], set[str]] = defaultdict(set)
    runs: Counter[str] = Counter()
    for (_, *words), count in chunks.items():
        runs[_letters_of(words)] += count
        for index in range(1, len(words)):
            if _is_new_cut(words[index - 1], words[index]):
                head, tail = _letters_of(words[:index]), _letters_of(words[index:])
                for key in _clitic_keys(head, tail):
                    cut[key] += count
                    hosts[key].add(head + tail)
    seen: Counter[tuple[str, int, str]] = Counter()
    for run, count in runs.items() if cut else ():
        for index in range(1, len(run)):
            seen.update(dict.fromkeys(_clitic_keys(run[:index], run[index:]), count))
    clitics: Counter[str] = Counter()
    least = max(MIN_CLITIC_HOSTS, MIN_CLITIC_RATE * runs.total())
    for key, count in cut.items():
        is_common = count >= least or len(hosts[key]) >= MIN_CLITIC_HOSTS
        if is_common and count >= MIN_CLITIC_SHARE * seen[key]:
            clitics[key[0]] |= key[1]
    return clitics


def _letters_of(words: list[str]) -> str:
    return "".join(filter(_is_letters, words)).lower()


def _clitic_keys(head: str, tail: str) -> Iterator[tuple[str, int, str]]:
    """Yield the keys of each side of a cut that is short enough for a clitic."""
    for clitic, flag, host in (
        (head, layout.PROCLITIC, tail[0]),
        (tail, layout.ENCLITIC, head[-1]),
    ):
        if len(clitic) <= layout.LONGEST_CLITIC:
            yield from ((clitic, flag, ""), (clitic, flag, host))


def _is_new_cut(left: str, right: str) -> bool:
    """Return whether a cut is among letters, and is not one that the rules make anyway."""
    if not (_is_letters(left) and _is_letters(right)):
        return False
    return max(RULES.get(keys_of([(left + right).lower()])[0]), 0) & FUSED_MASK != len(left)


def _is_letters(word: str) -> bool:
    """Return whether a word is all letters and marks, which many scripts use for vowels."""
    return word.isalpha() or all(category(character)[0] in "LM" for character in word)


def _word_lines(rows: RowsByKind) -> Iterator[Line]:
    """Yield examples of words. Counts are damped, since unseen words resemble rare ones."""
    for (following, *words), count in rows["chunk"].items():
        chunk = "".join(words)
        answers = dict.fromkeys(range(1, len(chunk)), False)
        answers.update(dict.fromkeys(accumulate(map(len, words[:-1])), True))
        # The kind "A" stands for any capital, but as a word it is one that starts sentences.
        yield Line(f"{chunk} {following.replace('A', 'Z')}", answers, count**0.5)
    for name in ("joined", "apart"):
        for (left, right), count in rows[name].items():
            yield Line(f"{left} {right}", {len(left): name == "apart"}, count**0.5)


def _sentence_lines(rows: RowsByKind) -> Iterator[Line]:
    """Yield examples of sentences. The counts have no order, so ends meet starts by chance.

    A tab parts words that touch, and takes up no offset.
    """

    def line(left: str, right: str, answer: bool, weight: float) -> Line:
        return Line(f"{left} {right}", {len(left) - left.count("\t") + 1: answer}, weight)

    for (left, right), count in rows["inside"].items():
        yield line(left, right, False, count)
    ends, starts = (
        [words for (words,), count in rows[name].items() for _ in range(count)]
        for name in ("end", "start")
    )
    ends, starts = _ends_before_spaces(ends) * PAIRINGS, starts * PAIRINGS
    order = sorted(range(len(starts)), key=lambda number: crc32(b"%d" % number))
    pairs = Counter(zip(ends, (starts[number] for number in order), strict=False))
    for (left, right), count in pairs.items():
        yield line(left, right, True, count / PAIRINGS)


def _ends_before_spaces(ends: list[str]) -> list[str]:
    """Return the ends that say what a space means.

    Thai parts its sentences by spaces. Chinese and Japanese part theirs by marks, so that an
    end without one is a heading's, and says nothing of what a space means there.
    """
    if not in_unspaced_script(" ".join(ends)):
        return ends
    marked = [end for end in ends if _has_terminal(Text(end))]
    return marked if 2 * len(marked) > len(ends) else ends


def _has_terminal(text: Text) -> bool:
    return any(traits & TERMINAL for traits in text.traits[: text.length])


def _word_decisions(untrained: layout.Weights, lines: Iterator[Line]) -> Iterator[Decisions]:
    """Yield the decisions about words, with no habits and with all, as those are unknown here."""
    for batch in batches_of(lines, BATCH_LINES):
        text, units, words = Text("\n".join(line.text for line in batch)), Units(), Words()
        units.read(text)
        reviser = Reviser(untrained, text, units)
        answers = _answers(batch)
        found = []
        for habits in (0, EVERY_HABIT):
            reviser.draft.reserve(text.length)
            words.reserve(text.length)
            reviser.evidence.record(text.length)
            Tokenizer(text, units, habits).split(reviser.draft)
            reviser.revise(words)
            found.append(_recorded(reviser.evidence, text, *answers))
        yield from (x._replace(weights=x.weights / len(found)) for x in found)


def _sentence_decisions(untrained: layout.Weights, lines: Iterator[Line]) -> Iterator[Decisions]:
    for batch in batches_of(lines, BATCH_LINES):
        shortened = [line._replace(text=line.text.replace("\t", "")) for line in batch]
        text, words = Text("\n".join(line.text for line in shortened)), Words()
        words.reserve(text.length)
        start = 0
        for word, gap in re.findall(r"([^ \t\n]+)([ \t\n]*)", "\n".join(x.text for x in batch)):
            first, end = text.position_of(start), text.position_of(start + len(word))
            if first < end:
                words.add(first, end)
            start += len(word) + len(gap) - gap.count("\t")
        marker = SentenceMarker(text, words, untrained)
        marker.evidence.record(words.count)
        marker.mark()
        yield _recorded(marker.evidence, text, *_answers(shortened))


def _answers(lines: list[Line]) -> tuple[Any, Any]:
    """Return the answer and the weight at each offset of the joined lines, or 0 for none."""
    size = sum(len(line.text) + 1 for line in lines)
    answers, weights = bytearray(size), array("d", bytes(8 * size))
    start = 0
    for text, given, weight in lines:
        for offset, answer in given.items():
            answers[start + offset], weights[start + offset] = answer, weight
        start += len(text) + 1
    return np.asarray(answers), np.asarray(weights)


def _recorded(evidence: Evidence, text: Text, answers: Any, weights: Any) -> Decisions:
    offsets = np.asarray(evidence.positions)[: evidence.row_count]
    if text.mapped or text.shift:
        offsets = np.fromiter(map(text.start_offset, offsets.tolist()), int)
    kept = np.flatnonzero(weights[offsets])
    cues = np.asarray(evidence.rows).reshape(-1, layout.CUES)[kept]
    priors = np.asarray(evidence.priors)[kept]
    return Decisions(cues, priors, answers[offsets[kept]], weights[offsets[kept]])


def _fit(batches: Iterable[Decisions], penalty: float) -> dict[int, int]:
    """Fit by Newton's method, one column of cues at a time: in one, no two weights interact."""
    listed = list(batches)
    if not listed:
        return {}
    cues, priors, answers, counts = map(np.concatenate, zip(*listed, strict=True))
    columns = [np.unique(column, return_inverse=True) for column in cues.T if column.any()]
    if not columns:  # the corpus has no doubtful boundary
        return {}
    weights = [np.zeros(len(keys)) for keys, _ in columns]
    log_odds = priors.astype(float)
    for _ in range(SWEEPS):
        for (_, owners), weight in zip(columns, weights, strict=True):
            chances = 1 / (1 + np.exp(-log_odds))
            slope = np.bincount(owners, counts * (answers - chances)) - penalty * weight
            curvature = np.bincount(owners, counts * chances * (1 - chances)) + penalty
            step = (slope / curvature).clip(-1, 1)  # a longer one can overshoot
            weight += step
            log_odds += step[owners]
    table: dict[int, int] = {}
    first_keys, firsts = columns[0]
    overturned = np.bincount(firsts, counts * ((log_odds > 0) != (priors > 0)))
    is_settled = overturned <= MOST_OVERTURNED * np.bincount(firsts, counts)
    is_open = ~is_settled[firsts]
    for (keys, owners), weight in zip(columns, weights, strict=True):
        steps = np.rint(weight * layout.STEPS_PER_NAT).astype(int)
        kept = (np.abs(steps) >= LEAST_WEIGHT) & (np.bincount(owners, is_open) > 0)
        table.update(zip(keys[kept].tolist(), steps[kept].tolist(), strict=True))
    return table | dict.fromkeys(first_keys[is_settled].tolist(), layout.SETTLED - layout.NEUTRAL)
