"""Adds a corpus's counts to a model's, so that what the corpus corrects is not outvoted."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from hmm_tagger.base.tallies import Tally
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError
from hmm_tagger.model import Model
from hmm_tagger.morphology.cues import corrected_cues, has_cue
from hmm_tagger.morphology.features import feature_tags
from hmm_tagger.morphology.joined import JoinedTokens
from hmm_tagger.morphology.lemmas import Lemmas, count_words
from hmm_tagger.morphology.lemmatizer import Lemmatizer
from hmm_tagger.morphology.multiwords import Multiwords, with_examples
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.counts import BASE_WORDS_PER_EMPHASIS, MAX_CORRECTED_WORDS, TaggedSentence
from hmm_tagger.training.checks import check_same_tagset
from hmm_tagger.training.counting import ModelCounts

MIN_SEGMENTED_SHARE = 0.5  # of a base model's words, for a corpus to give it a segmenter


def adapted(
    base: Model, new: ModelCounts, latest: Iterable[Passage], names: Mapping[str, str]
) -> ModelCounts:
    """Add `new` to the base's counts. `names` gives the usual spelling of each of the new tags.

    `latest` are the corpus's last sentences, which the result must get right.
    """
    _check_no_joined_tag(new, base)
    check_same_tagset(set(names.values()), base)
    own = ModelCounts.of_model(parts_of(base))
    _check_new_segmenter(new, own)
    tagged = [x._replace(tags=[names.get(tag, tag) for tag in x.tags]) for x in latest if x.tags]
    meant = list(_without_stale_cells(tagged, base)) if base.tags else []
    total = ModelCounts.total([x._replace(tags=None, cuts=None, features=None) for x in (own, new)])
    tags = _sum(own.tags, new.tags, [sentence.items() for sentence in tagged])
    tallies = total.tallies
    if new.words <= max(MAX_CORRECTED_WORDS, own.words / BASE_WORDS_PER_EMPHASIS):
        if "lemmas" in tallies:
            tallies["lemmas"] = _corrected_lemmas(parts_of(base), tallies["lemmas"], tagged, meant)
        if "multiwords" in tallies and tags is not None:
            tally = _overruled(tallies["multiwords"], Multiwords.count(tagged), Multiwords.question)
            tallies["multiwords"] = with_examples(tally, tagged, tags.tagged_words)
    featured = [list(zip(x.words, feature_tags(x), strict=True)) for x in meant if x.features]
    features = _sum(own.features, new.features, featured)
    return total._replace(tags=tags, cuts=_sum(own.cuts, new.cuts), features=features)


def _sum(own: Any, new: Any, *corrections: list[TaggedSentence]) -> Any:
    """Add a tagger's or a segmenter's counts, which either side may lack."""
    if own is None or new is None:
        return new if own is None else own
    return own.adapted_to(new, *corrections)


def _overruled(total: Tally, new: Tally, question: Callable[[tuple[str, ...]], Hashable]) -> Tally:
    """Raise counts in `total` until the commonest answer in `new` wins each question.

    Of two answers that are as common, the one that the base gave less is the correction.
    """
    ranked = sorted(new, key=lambda row: (new[row], -total[row], row))
    winners = {question(row): row for row in ranked}
    overruled = Counter(total)
    for row, count in total.items():
        if (winner := winners.get(question(row), row)) != row:
            overruled[winner] = max(overruled[winner], count + 1)
    return overruled


def _corrected_lemmas(
    base: Parts, total: Tally, tagged: list[Passage], meant: list[Passage]
) -> Tally:
    """Return the lemma counts with the corrections winning, and with no cue that is new.

    Cues from a few sentences would change words that they do not correct.
    """
    words = Counter({row: count for row, count in total.items() if not has_cue(row)})
    words = _overruled(words, count_words(meant), Lemmas.question)
    if base.lemmas is None or base.tagger is None:
        return words
    lemmatizer = Lemmatizer(base.lemmas, base.tagger.words)
    cues = Counter({row: count for row, count in base.lemmas.tally().items() if has_cue(row)})
    cues = corrected_cues(cues, meant, lemmatizer.lemma_before)
    return words + _guessed_lemmas(lemmatizer, tagged, words) + cues


def _guessed_lemmas(base: Lemmatizer, sentences: list[Passage], known: Tally) -> Tally:
    """Count the base's lemma for new words without one, or each would pass for its own."""
    uses = {(tag, word) for sentence in sentences for word, tag in sentence.items()}
    answered = set(map(Lemmas.question, known))
    new = [use for use in uses if Lemmas.question(use) not in answered]
    return Counter((tag, word, base.lemma_of(word, tag)) for tag, word in new)


def _without_stale_cells(sentences: list[Passage], base: Model) -> Iterator[Passage]:
    """Drop the lemmas and features that were left over from a tag that a user corrected."""
    filled = [sentence for sentence in sentences if sentence.lemmas or sentence.features]
    found = base.annotate([Passage(None, sentence.words) for sentence in filled])
    for sentence, tokens in zip(filled, found, strict=True):
        lemmas, features = list(sentence.lemmas or ()), sentence.features
        for index, (token, tag) in enumerate(zip(tokens, sentence.tags or (), strict=True)):
            if token.tag == tag:
                continue
            if lemmas and lemmas[index] == token.lemma:
                lemmas[index] = ""
            if features and token.features and features[index] == token.features:
                features = None
        yield sentence._replace(lemmas=lemmas, features=features)


def _check_new_segmenter(corpus: ModelCounts, base: ModelCounts) -> None:
    """Refuse to give a large base a segmenter that would learn from a small corpus alone."""
    is_new = corpus.cuts is not None and base.cuts is None
    if is_new and corpus.words < MIN_SEGMENTED_SHARE * base.words:
        raise InputError(
            f"The base model does not segment, so a segmenter would learn from the corpus's "
            f"{corpus.words:,} words alone, not from the base's {base.words:,}, and would split "
            "text badly. Leave out segment=True (--segment), or use a base that segments."
        )


def _check_no_joined_tag(counts: ModelCounts, base: Model) -> None:
    """Refuse a tag such as ADP+DET on a token whose words the model cannot work out."""
    if counts.tags is None or not (parts_of(base).multiwords or base.tagset == "upos"):
        return
    joined = JoinedTokens(base.tags, None)
    for word, tag in counts.tags.tagged_words:
        if joined.tags_in(tag):
            raise InputError(
                f"The corpus has {word!r:.60} with the tags {tag}, but the model does not know its "
                "words. Give it one tag, or give its words in a lemma column (à+le) or in CoNLL-U."
            )
