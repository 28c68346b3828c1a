"""Running a model over gold sentences, or lining another tool's output up with them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import Passage, as_corpus
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.segmentation import Cutting, SegmentationScores, without_spaces
from hmm_tagger.evaluation.states import StateScores, score_states
from hmm_tagger.evaluation.tagging import TaggingScores
from hmm_tagger.formats.files import excerpt
from hmm_tagger.formats.tags import usual_spellings

if TYPE_CHECKING:
    from hmm_tagger import Model

GOLD = "the gold text"
BATCH_SENTENCES = 1000
MAX_FOREIGN_TAGS = 0.15  # the share of gold tags that a model of the same tagset may lack


def evaluate(
    model: "Model", gold_sentences: Iterable[Any], *, raw: bool = False, decoding: str = "viterbi"
) -> Evaluation:
    """Score `model` on sentences of (word, tag) pairs, or of plain words.

    Tags are scored on the gold words. Words are scored too if the model segments, if the gold
    text has no tags, or if `raw` asks for the tokenizer to be scored.
    """
    if not hasattr(model, "predict"):
        raise InputTypeError(f"Expected a model, not {type(model).__name__}. Get one from load().")
    tagging, segmentation = TaggingScores(), SegmentationScores()
    induced: list[tuple[Passage, list[str]]] = []
    sentences = as_corpus(gold_sentences, GOLD)
    while batch := list(islice(sentences, BATCH_SENTENCES)):
        has_tags = bool(batch[0].tags and model.tags)
        if has_tags:
            names = usual_spellings({tag for gold in batch for tag in gold.tags or ()}, model.tags)
            batch = [gold._replace(tags=[names[tag] for tag in gold.tags or ()]) for gold in batch]
            predictions = model.predict([gold.words for gold in batch], decoding=decoding)
            for gold, predicted in zip(batch, predictions, strict=True):
                if model.induced:
                    induced.append((gold, predicted))
                else:
                    tagging.add(gold.words, gold.tags or [], predicted, model.knows)
        if raw or model.segments or not has_tags:
            found = _find_words(model, batch, with_tags=has_tags and not model.induced)
            for gold, words in zip(batch, found, strict=True):
                segmentation.add(Cutting(gold.words, gold.tags), words, model.knows)
    if induced:
        return _result(tagging, segmentation, _map_states(induced, tagging, model.knows), [])
    warnings = _tagset_warnings(tagging, model.tags)
    if not tagging.tallies and not model.segments:
        warnings.append("The gold text has no tags, so only the model's tokenizer was scored.")
    return _result(tagging, segmentation, None, warnings)


def evaluate_output(
    predicted_sentences: Iterable[Any],
    gold_sentences: Iterable[Any],
    *,
    knows: Callable[[str], bool] | None = None,
) -> Evaluation:
    """Score another tool's words or tags. It may break sentences elsewhere than the gold text.

    Tags are scored alone if the tool kept the gold words, and otherwise together with the words.
    """
    tagging, segmentation = TaggingScores(), SegmentationScores()
    for gold, found in _align(
        as_corpus(gold_sentences, GOLD), as_corpus(predicted_sentences, "the output")
    ):
        segmentation.add(Cutting(gold.words, gold.tags), found, knows)
        if gold.tags and found.tags and len(found.tags) == len(gold.tags):
            tagging.add(gold.words, gold.tags, found.tags, knows)
    warnings = _tagset_warnings(tagging, {predicted for _, predicted in tagging.matrix})
    if tagging.tallies and segmentation.f1 == 1:
        return _result(tagging, SegmentationScores(), None, warnings)
    return _result(TaggingScores(), segmentation, None, warnings)


def _result(
    tagging: TaggingScores,
    segmentation: SegmentationScores,
    states: StateScores | None,
    warnings: list[str],
) -> Evaluation:
    return Evaluation(
        max(len(tagging.tallies), len(segmentation.tallies)),
        max(tagging.matrix.total(), segmentation.words.expected),
        tagging if tagging.tallies else None,
        segmentation if segmentation.tallies else None,
        states,
        warnings,
    )


def _find_words(model: "Model", batch: list[Passage], *, with_tags: bool) -> list[Cutting]:
    texts = [_raw_text(gold, "" if model.segments else " ") for gold in batch]
    if not with_tags:
        return [Cutting([x for x in words if x.strip()], None) for words in model.cut_batch(texts)]
    return [
        Cutting([token.text for token in tokens], [token.tag for token in tokens])
        for tokens in model.analyze_batch(texts)
    ]


def _raw_text(gold: Passage, separator: str) -> str:
    """Its own text if the words spell that (French `du` is `de le`), or the words joined."""
    if gold.text and without_spaces(gold.text) == without_spaces("".join(gold.words)):
        return gold.text
    return separator.join(gold.words)


def _map_states(
    induced: list[tuple[Passage, list[str]]], tagging: TaggingScores, knows: Callable[[str], bool]
) -> StateScores:
    """Score the states, and count them in `tagging` as the tags they map to."""
    pairs = (pair for gold, states in induced for pair in zip(gold.tags or [], states, strict=True))
    scores = score_states(Counter(pairs))
    for gold, states in induced:
        tagging.add(gold.words, gold.tags or [], [scores.mapping[x] for x in states], knows)
    return scores


def _tagset_warnings(tagging: TaggingScores, tags: Collection[str]) -> list[str]:
    known = set(tags)
    foreign = {tag: x.expected for tag, x in tagging.per_tag().items() if tag not in known}
    share = sum(foreign.values()) / max(1, tagging.matrix.total())
    if share <= MAX_FOREIGN_TAGS:
        return []
    return [
        f"The tagsets differ, so the tag scores mean little: {share:.0%} of the gold words have a "
        f"tag that is never predicted, such as {' '.join(list(foreign)[:4])}. Choose the other "
        "column with --tagset, or a model with the same tags."
    ]


def _align(
    gold_sentences: Iterator[Passage], output: Iterator[Passage]
) -> Iterator[tuple[Passage, Cutting]]:
    """Each gold sentence with the predicted words that start inside it."""
    tokens = (pair for x in output for pair in zip(x.words, x.tags or repeat(""), strict=False))
    overhang = ""  # the part of a predicted word that reaches past a gold sentence's end
    for number, gold in enumerate(gold_sentences, 1):
        expected = without_spaces("".join(gold.words))
        words, tags, length = [], [], len(overhang)
        while length < len(expected) and (token := next(tokens, None)):
            words.append(token[0])
            tags.append(token[1])
            length += len(without_spaces(token[0]))
        found = overhang + without_spaces("".join(words))
        if not found.startswith(expected):
            same = next((at for at, x in enumerate(found) if x != expected[at]), len(found))
            raise _different_text(f"Gold sentence {number}", expected[same:], found[same:])
        yield gold, Cutting(words, tags if any(tags) else None, len(overhang))
        overhang = found[len(expected) :]
    if rest := overhang or next(tokens, ("", ""))[0]:
        raise _different_text("After the last gold sentence", "", rest)


def _different_text(place: str, expected: str, found: str) -> InputError:
    return InputError(
        f"{place}: the gold text has {excerpt(expected, 20) if expected else 'ended'} where the "
        f"output has {excerpt(found, 20) if found else 'ended'}. Both must hold the same "
        "characters in the same order."
    )
