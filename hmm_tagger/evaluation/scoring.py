"""Runs a model over gold sentences, or lines another tool's output up with them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.parallel import batches_of, shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.document import Passage, Token, sentences_of
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, InputTypeError, option
from hmm_tagger.evaluation.alignment import AlignedSentence, lined_up, spelling_of
from hmm_tagger.evaluation.gold import read_gold, read_words
from hmm_tagger.evaluation.marked import check_unused, checked_part, read_marked, with_types
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.segmentation import SegmentationScores
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.evaluation.states import StateScores, score_states
from hmm_tagger.evaluation.tagging import TaggingScores
from hmm_tagger.formats.tags import usual_spellings
from hmm_tagger.tagging.spans import Span, marks_spans

if TYPE_CHECKING:
    from hmm_tagger import Model

GOLD = "the gold text"
SENTENCES_PER_LINE = 10  # `raw` joins this many into running text.
BATCH_SENTENCES = 100 * SENTENCES_PER_LINE
MAX_FOREIGN_TAGS = 0.15  # A model of the same tagset may lack this share of the gold tags.


def evaluate(
    model: "Model",
    gold_sentences: Iterable[Any],
    *,
    raw: bool = False,
    decoding: str = "viterbi",
    spans: str | None = None,
    types: str | Iterable[str] | None = None,
    labels: Iterable[str] | None = None,
) -> Evaluation:
    """Score `model` on sentences of (word, tag) pairs, or of plain words.

    Tags are scored on the gold words. Words are scored too if the model segments, if the gold
    text has no tags, or with `raw`. That joins the sentences with spaces, ten to a line, and scores
    what the model makes of that text, sentence ends included.

    With `spans`, "entities" or "noun_phrases", only those are scored, from each sentence's raw
    text. The gold text then has labels such as B-PER, or trees for noun phrases. The types that it
    holds are scored, unless `types` names others. `labels` names numbered labels, from 0 on.
    """
    if not hasattr(model, "predict"):
        raise InputTypeError(f"Expected a model, not {type(model).__name__}. Get one from load().")
    if spans is not None:
        if decoding != "viterbi":
            raise InputError(f"Spans are always found by Viterbi. Leave out {option('decoding')}.")
        return _evaluate_mentions(model, gold_sentences, spans, types, labels)
    check_unused(types=types, labels=labels)
    tagging, segmentation = TaggingScores(), SegmentationScores(with_sentences=raw)
    induced: list[tuple[Passage, list[str]]] = []
    sentences = read_gold(gold_sentences, GOLD, parts_of(model)).sentences
    for batch in batches_of(sentences, BATCH_SENTENCES):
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
            if model.has_lemmas or model.has_features:
                _add_morphology(tagging, model, batch, decoding)
        if raw or model.segments or not has_tags:
            found = _found_in_text(model, batch, raw, decoding)
            if not has_tags or model.induced:
                found = [sentence._replace(tags=None) for sentence in found]
            segmentation.add(lined_up(batch, found), model.knows)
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

    Tags are scored on their own if the tool kept the gold words. If it changed the words or the
    sentences, it is scored as raw text is.
    """
    tagging, segmentation = TaggingScores(), SegmentationScores(with_sentences=True)

    def with_tags_scored(sentences: Iterator[AlignedSentence]) -> Iterator[AlignedSentence]:
        for sentence in sentences:
            gold, found = sentence.gold, sentence.found
            if len(gold) == len(found) and all(any(x.tag for x in side) for side in (gold, found)):
                words = [word.text for word in gold]
                tagging.add(words, [x.tag for x in gold], [x.tag for x in found], knows)
                for expected, word in zip(gold, found, strict=True):
                    tagging.lemmas.add(expected.lemma, word.lemma)
                    tagging.features.add(expected.features, word.features)
            yield sentence

    output = read_words(predicted_sentences, "the output").sentences
    aligned = lined_up(read_words(gold_sentences, GOLD).sentences, output)
    segmentation.add(with_tags_scored(aligned), knows)
    warnings = _tagset_warnings(tagging, {predicted for _, predicted in tagging.matrix})
    if len(tagging.tallies) < len(segmentation.tallies) or segmentation.f1 < 1:
        tagging = TaggingScores()  # The words differ, so tags count only together with them.
    elif segmentation.sentence_f1 == 1:
        segmentation = SegmentationScores()  # The tool was given the words, so found none.
    return _result(tagging, segmentation, None, warnings)


def _evaluate_mentions(
    model: "Model", corpus: Any, part: str, types: Any, labels: Any
) -> Evaluation:
    """Score exact spans of raw text. The words that the result counts are the model's own."""
    known = parts_of(model).require_spans(checked_part(part))
    (sentences,), scored = with_types([read_marked(corpus, GOLD, part, labels)], known, types)
    own = [name for name in scored if name in known.names]
    find: Any = model.noun_phrases_batch
    if part == "entities":
        find = partial(model.entities_batch, types=own or None)
    scores, words = SpanScores(), 0
    for shard in shards_of(sentences, BATCH_LENGTH, lambda x: len(x.text)):
        texts = [sentence.text for sentence in shard]
        words += sum(map(len, model.annotate(texts, tags=False)))
        for gold, found in zip(shard, find(texts), strict=True):
            spans = (Span(x.type, x.start, x.end) for x in found if x.type in own)
            scores.add(map(Span._make, gold.spans), spans)
    warnings = []
    if foreign := sorted(set(scored) - set(own)):
        warnings.append(
            "The gold text has types that the model lacks, which count as missed: "
            f"{', '.join(foreign[:8])}. Its own are {', '.join(known.names[:8])}."
        )
    return Evaluation(len(scores.tallies), words, None, None, None, warnings, scores)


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


def _add_morphology(
    tagging: TaggingScores, model: "Model", batch: list[Passage], decoding: str
) -> None:
    """Score the lemmas and features of the gold words, which follow from the model's own tags."""
    if not any(gold.lemmas or gold.features for gold in batch):
        return
    found = model.annotate([Passage(None, gold.words) for gold in batch], decoding=decoding)
    for gold, tokens in zip(batch, found, strict=True):
        for at, token in enumerate(tokens):
            tagging.lemmas.add(gold.lemmas[at] if gold.lemmas else "", token.lemma or "")
            tagging.features.add(gold.features[at] if gold.features else "", token.features or "")


def _found_in_text(model: "Model", batch: list[Passage], raw: bool, decoding: str) -> list[Passage]:
    """Return the sentences that `tag` writes for the text of these."""
    texts = [_raw_text(gold, "" if model.segments else " ") for gold in batch]
    if raw:
        starts = range(0, len(texts), SENTENCES_PER_LINE)
        texts = [" ".join(texts[start : start + SENTENCES_PER_LINE]) for start in starts]
    lines = model.annotate(texts, tags=bool(model.tags), decoding=decoding)
    return [_as_passage(sentence) for tokens in lines for sentence in sentences_of(tokens)]


def _raw_text(gold: Passage, separator: str) -> str:
    """Return its own text if its tokens spell that, or else the tokens joined."""
    tokens = [token for token, _ in gold.written()]
    if gold.text and spelling_of(gold.text) == spelling_of("".join(tokens)):
        return gold.text
    return separator.join(tokens)


def _as_passage(tokens: Iterable[Token]) -> Passage:
    words: list[Token] = []
    multiwords = []
    for token in tokens:
        if token.words:
            multiwords.append((len(words), len(words) + len(token.words) - 1, token.text))
        words += token.words or [token]
    return Passage(
        words=[word.text for word in words],
        tags=[word.tag for word in words],
        lemmas=[" ".join((word.lemma or "").split()) for word in words],
        features=[word.features or "" for word in words],
        multiwords=tuple(multiwords),
    )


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
    if marks_spans(tagging.per_tag().keys() - known) and not marks_spans(known):
        return [f"The gold tags mark spans. To score those, say {option('spans', 'entities')}."]
    return [
        f"The tagsets differ, so the tag scores mean little: {share:.0%} of the gold words have a "
        f"tag that is never predicted, such as {' '.join(list(foreign)[:4])}. Choose the other "
        "column with --tagset, or a model with the same tags."
    ]
