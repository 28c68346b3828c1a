"""Puts into sentences what a tagger knows of a word, from its counts or from its spelling."""

from collections import Counter
from collections.abc import Mapping, Sequence

from hmm_tagger.errors import option
from hmm_tagger.explanation.tables import count_of
from hmm_tagger.explanation.verdicts import quoted, times
from hmm_tagger.tagging.marks import plain
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import fold

TAGS_SHOWN, CUES_SHOWN = 4, 3
LEAST_CUE = 0.1  # nats
RETRAINING = (
    "To change {} in sentences like this one, train on the corrected sentence with this model as "
    f"{option('base')}."
)
CUE_NAMES = {  # by the names in `tagging.cues.KIND_NAMES`
    "bias": "how common the tag is among rare words",
    "shape": "its pattern of capitals, digits and signs",
    "length": "its length",
    "suffix": "its ending",
    "prefix": "its beginning",
    "characters": "its characters",
    "casing": "whether it is known in another case",
    "stem": "a known word that it extends",
    "derived": "a known word that extends it",
    "sibling": "a known word with the same stem",
    "first part": "its first part",
    "last part": "its last part",
}


def seen_tags(tagger: TagTables, word: str, shortlist: int) -> Counter[str]:
    """Return the training counts behind a word's `shortlist`, by tag.

    They are those of the casing that owns the shortlist, or of all casings if it merges them.
    """
    typed = plain(fold(word))
    casings = list(dict.fromkeys([typed, typed.lower(), typed.capitalize(), typed.upper()]))
    shortlists = map(tagger.words.get, keys_of(casings))
    owners = [casing for casing, own in zip(casings, shortlists, strict=True) if own == shortlist]
    counts: Counter[str] = Counter()
    for casing in owners or casings:
        counts.update(tagger.seen.of(casing))
    return +counts


def counts_sentence(word: str, counts: Counter[str], disputed: Sequence[str]) -> str:
    """Say how often a known word had its commonest tags, and the `disputed` ones."""
    if not counts:
        return f"{quoted(word)} has no counts: a dictionary or its spelling suggests its tags."
    tags = dict.fromkeys([*dict(counts.most_common(TAGS_SHOWN)), *disputed])
    total = counts.total()
    seen = [f"{x} {how_often(counts[x])} ({_share(counts[x] / total)})" for x in tags if counts[x]]
    never = [f"never {tag}" for tag in tags if not counts[tag]]
    return f"In training, {quoted(word)} was {', '.join(seen + never)}."


def guess_sentence(
    word: str, shares: Mapping[str, float], cues: Mapping[str, Mapping[str, float]], pair: list[str]
) -> str:
    """Say what an unknown word's spelling suggests, and which cues weigh most.

    shares   the probability of each plausible tag by spelling alone, the likeliest first
    cues     for each kind of cue, the nats that it gives each tag
    pair     the two tags to compare, or fewer if the word has no more
    """
    start = f"The model has to guess {quoted(word)}"
    if not cues:
        return f"{start}, and takes it for {next(iter(shares))} by its kind of characters alone."
    guesses = ", ".join(f"{tag} ({_share(share)})" for tag, share in [*shares.items()][:TAGS_SHOWN])
    sentence = f"{start}. Its spelling suggests {guesses}."
    ours = pair[0]
    others = {x: sum(cue[x] for cue in cues.values()) for x in cues["bias"] if x != ours}
    if not others:
        return sentence
    theirs = pair[1] if len(pair) > 1 else max(others, key=others.__getitem__)
    leads = {kind: cue[ours] - cue[theirs] for kind, cue in cues.items()}
    strongest = sorted(leads, key=lambda kind: -abs(leads[kind]))[:CUES_SHOWN]
    named = [
        f"{CUE_NAMES[kind]} ({ours if leads[kind] > 0 else theirs}, {times(abs(leads[kind]))})"
        for kind in strongest
        if abs(leads[kind]) >= LEAST_CUE
    ]
    between = f" Between {ours} and {theirs}, the strongest cues are: {'; '.join(named)}."
    return sentence + between * bool(named)


def how_often(count: float) -> str:
    return "once" if count == 1 else f"{count_of(count)} times"


def _share(share: float) -> str:
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
