"""Runs a text model's stages on one sentence, and gathers a section from each that decided."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from hmm_tagger.document import Token, as_text, as_words
from hmm_tagger.engine import Engine, plans
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.splitting import LayUserWords, Segment
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.tagging import LookUp
from hmm_tagger.errors import InputError
from hmm_tagger.explanation.checks import Span, check_length, expected_labels, expected_spans
from hmm_tagger.explanation.cuts import Cut, CutTrellis, rule_sections
from hmm_tagger.explanation.result import Explanation
from hmm_tagger.explanation.sections import Section
from hmm_tagger.explanation.spans import entity_sections
from hmm_tagger.explanation.tags import Word, tag_sections
from hmm_tagger.explanation.verdicts import quoted


def _without(stages: plans.Stages, *left_out: type) -> Plan:
    return Plan(tuple(stage for stage in stages if stage not in left_out), Reader)


WORDS = Plan(plans.WORDS, Reader)
OWN_WORDS = _without(plans.WORDS, LayUserWords)
# These stop short of decoding, which would write over the record of which tags are fixed.
UNDECODED = _without((*plans.READY, *plans.TAGGING), *plans.DECODING)
GIVEN_UNDECODED = _without(plans.GIVEN_TAGGING, *plans.DECODING)


def explain(
    engine: Engine, sentence: Any, expected_tags: Any, expected_words: Any, types: Any = None
) -> Explanation:
    """Do the work of `Model.explain`, which describes the arguments."""
    is_text = isinstance(sentence, str)
    if engine.parts.tagger is None and (expected_tags is not None or not is_text):
        raise InputError("This model only segments. Give it a string, and expect no tags.")
    if not is_text:
        if expected_words is not None:
            raise InputError("The words are given, so no others can be expected. Give a string.")
        if types is not None:
            raise InputError("Entities are found in raw text. Give a string, or ask for no types.")
        return _of_words(engine, as_words(sentence), expected_tags)
    found = _of_text(engine, as_text(sentence), expected_tags, expected_words)
    if types is not None or engine.parts.span_types("entities").names:
        found.sections.extend(entity_sections(engine, found.text, types))
    return found


def _of_words(engine: Engine, words: list[str], expected_tags: Any) -> Explanation:
    check_length(len(words), "words")
    tags = [tag for _, tag in engine.read_sentence(plans.TAG, words)]
    expected = expected_labels(expected_tags, words, engine.parts.labels())
    with engine.on_words(GIVEN_UNDECODED, [words]) as reader:
        sections = _tags(engine, reader, list(map(Word, words, tags, expected)))
    return Explanation(" ".join(words), words, tags, [], sections)


def _of_text(engine: Engine, text: str, expected_tags: Any, expected_words: Any) -> Explanation:
    check_length(len(text), "characters")
    with engine.on_text(WORDS, text) as reader:
        spans = _spans(reader)
    chosen, wanted, expected_cut = Cut.of(text, spans), spans, None
    if expected_words is not None:
        wanted = expected_spans(text, spans, expected_words)
        expected_cut = Cut.of(text, wanted)
    sections = _words(engine, chosen, expected_cut) if spans else []
    tokens = []
    if engine.parts.tagger is not None:
        known = engine.parts.labels()
        labels = expected_labels(expected_tags, _strings(text, wanted), known, joined=True)
        expected = dict(zip(wanted, labels, strict=True))  # A word cut otherwise gets none.
        tokens = engine.read(plans.analysis_plan(), text)
        words = [word for x in tokens for word in _parts(x, expected.get((x.start, x.end)))]
        with engine.on_text(UNDECODED, text) as reader:
            sections += _tags(engine, reader, words)
    states = chosen.states() if engine.parts.segmenter else []
    return Explanation(text, _strings(text, spans), [x.tag for x in tokens], states, sections)


def _words(engine: Engine, chosen: Cut, expected: Cut | None) -> list[Section]:
    with engine.on_text(OWN_WORDS, chosen.text) as reader:
        own = Cut.of(chosen.text, _spans(reader))
        if segment := reader.stage(Segment):
            trellis = CutTrellis(engine.parts, segment.decoder, chosen.text)
            return [trellis.section(chosen, own, expected)]
    return rule_sections(chosen, own, expected)


def _tags(engine: Engine, reader: Reader, words: list[Word]) -> list[Section]:
    assert engine.parts.tagger is not None
    return tag_sections(engine.parts.tagger, reader.stage(LookUp).decoder, words)


def _parts(token: Token, expected: str | None) -> Iterator[Word]:
    """Yield the words that were tagged for a token: itself, or those that it stands for."""
    if not token.words:
        yield Word(token.text, token.tag, expected)
        return
    tags = expected.split("+") if expected else []
    is_unexpected = len(tags) not in (0, len(token.words))
    note = f"{quoted(token.text)} stands for {' + '.join(quoted(x.text) for x in token.words)}"
    note += f", so it cannot be {expected}." if is_unexpected else "."
    for word, tag in zip_longest(token.words, () if is_unexpected else tags):
        own_note = note * (word is token.words[0])
        yield Word(word.text, word.tag, tag, own_note, is_unexpected, is_part=True)


def _spans(reader: Reader) -> list[Span]:
    words = reader.written
    return [(words.starts[word], words.ends[word]) for word in range(words.count)]


def _strings(text: str, spans: list[Span]) -> list[str]:
    return [text[start:end] for start, end in spans]
