"""Chooses between the lemmas of a word such as `'s`, by the two words that follow it.

Every form of a lemma shows what follows that lemma, so `has been` teaches how to read `'s been`.
A row of these counts is (tag, the word with a cue, lemma).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from hmm_tagger.base.tallies import Tally
from hmm_tagger.document import Passage
from hmm_tagger.text.text import plain

SEPARATOR = "\t"  # between a word and a cue
REACH = 2  # words
MIN_USES = 5  # of a word with each of two lemmas, for it to be in doubt
MIN_CUES = 2  # a rarer cue is not kept
SMOOTHING = 0.5
ALONE = ""  # the cue that counts the word's own uses
ANY = "*"  # and the one that counts those of all the forms of a lemma

Word = tuple[str, str, str]  # with its tag and its lemma
Choices = Mapping[str, Mapping[str, float]]  # for one word and tag: lemmas' counts, by cue


def cue_form(word: str) -> str:
    """Return the spelling under which the cues count a word."""
    return plain(word).lower().replace("’", "'")


def has_cue(row: tuple[str, ...]) -> bool:
    return SEPARATOR in row[1]


def cues_of(following: Sequence[Word]) -> list[str]:
    """Return cues from the next two words, their tags and, if inflected, their last letters."""
    ends = [("", "", "")] * REACH
    (first, kind), (second, second_kind) = (
        (cue_form(word), f"{tag}:{cue_form(word)[-1:] * (cue_form(word) != cue_form(lemma))}")
        for word, tag, lemma in [*following, *ends][:REACH]
    )
    return [f"1 {first}", f"2 {kind} {second}", f"3 {kind} {second_kind}"]


def exact_cue(following: Sequence[Word]) -> str:
    """Return the cue under which only corrections are counted. It overrules the others."""
    return " ".join(["=", *(cue_form(word) for word, _, _ in following)])


def chosen(choices: Choices, following: Sequence[Word]) -> str:
    """Choose a lemma by naive Bayes, from the cues that training had."""
    if corrected := choices.get(exact_cue(following)):
        return max(corrected, key=corrected.__getitem__)
    odds, totals = dict(choices[ALONE]), choices.get(ANY, {})
    for counts in filter(None, map(choices.get, cues_of(following))):
        for lemma in odds:
            odds[lemma] *= (counts.get(lemma, 0) + SMOOTHING) / totals.get(lemma, 1)
    return max(odds, key=odds.__getitem__)


def count_cues(sentences: Sequence[Passage], lemmas: Tally) -> Tally:
    """Count the cues of the words to which the sentences' own `lemmas` give more than one."""
    tally: Tally = Counter()
    words_of = defaultdict(list)
    for (tag, word, lemma), count in _in_doubt(lemmas).items():
        tally[tag, word + SEPARATOR + ALONE, lemma] = count
        words_of[tag, lemma].append(word)
    for sentence in sentences if words_of else ():
        for (_, tag, lemma), following in _with_following(sentence):
            for word in words_of.get((tag, lemma), ()):
                cues = ANY, *cues_of(following)
                tally.update((tag, word + SEPARATOR + cue, lemma) for cue in cues)
    return Counter({row: count for row, count in tally.items() if count >= MIN_CUES})


def corrected_cues(
    cues: Tally,
    sentences: Sequence[Passage],
    lemma_before: Callable[[list[tuple[str, str]], str, str], str],
) -> Tally:
    """Return `cues` with what the sentences correct in the answers of `lemma_before`.

    Another of a word's usual lemmas holds before the same words. A new lemma ends the doubt.
    """
    in_doubt = {row[:2] for row in cues}
    corrections: dict[tuple[str, ...], str] = {}
    settled = set()
    for (word, tag, lemma), following in chain.from_iterable(map(_with_following, sentences)):
        key = cue_form(word) + SEPARATOR
        is_asked = lemma and (tag, key + ALONE) in in_doubt
        if is_asked and lemma != lemma_before([x[:2] for x in following], word, tag):
            corrections[tag, key + exact_cue(following)] = lemma
            if (tag, key + ALONE, lemma) not in cues:
                settled.add((tag, cue_form(word)))
    rows = {row: count for row, count in cues.items() if row[:2] not in corrections}
    rows |= {(*question, lemma): 1 for question, lemma in corrections.items()}
    return Counter(
        {x: n for x, n in rows.items() if (x[0], x[1].partition(SEPARATOR)[0]) not in settled}
    )


def _with_following(sentence: Passage) -> Iterator[tuple[Word, list[Word]]]:
    if sentence.tags and sentence.lemmas:
        words = list(zip(sentence.words, sentence.tags, sentence.lemmas, strict=True))
        for after, word in enumerate(words, 1):
            yield word, words[after : after + REACH]


def _in_doubt(lemmas: Tally) -> Tally:
    """Return the counts of the words with several usual lemmas that differ beyond case."""
    uses: Tally = Counter()
    for (tag, word, lemma), count in lemmas.items():
        uses[tag, cue_form(word), lemma] += count
    usual = [row for row, count in uses.items() if count >= MIN_USES]
    rivals: Tally = Counter(
        row[:2] for row in {(tag, word, cue_form(lemma)) for tag, word, lemma in usual}
    )
    return Counter({row: uses[row] for row in usual if rivals[row[:2]] > 1})
