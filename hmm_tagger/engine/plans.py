"""Lists the stages that each call runs. A model skips those that its parts do not call for."""

from functools import cache

from hmm_tagger.engine.joining import JoinNames, JoinTerms, RequireNames
from hmm_tagger.engine.lines import LineReader
from hmm_tagger.engine.morphology import ChooseFeatures, Expand
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.results import CutReader, PairReader, TagReader, TokenReader
from hmm_tagger.engine.splitting import (
    FindUnits,
    LayUserWords,
    MarkSentences,
    Revise,
    Segment,
    Tokenize,
)
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import (
    Decode,
    FixUserTags,
    LookUp,
    OpenTags,
    RequireTagger,
    RestoreUserTags,
    SetAsideUserTags,
    TakeFixedTags,
)

Stages = tuple[type[Stage], ...]

WORDS: Stages = (FindUnits, Segment, Tokenize, Revise, LayUserWords)
SENTENCES: Stages = (*WORDS, MarkSentences)
READY: Stages = (*SENTENCES, OpenTags, FixUserTags)  # users' tags bear on what is a name
NAMES: Stages = (*READY, RequireNames, JoinNames)
TERMS: Stages = (*READY, JoinNames, JoinTerms)
DECODING: Stages = (SetAsideUserTags, Decode, RestoreUserTags)
TAGGING: Stages = (LookUp, Expand, *DECODING)  # after READY, NAMES or TERMS
GIVEN_TAGGING: Stages = (RequireTagger, TakeFixedTags, FixUserTags, LookUp, *DECODING)

CUT = Plan(WORDS, CutReader)
TAG = Plan(GIVEN_TAGGING, PairReader)
# For `Engine.on_text` and `on_words`, whose callers read a stage's decoder or the lexicon.
NOTHING = Plan((), Reader)
CUTS = Plan((FindUnits, Segment), Reader)
LOOKED_UP = Plan((TakeFixedTags, LookUp), Reader)
GIVEN_TAGS = Plan(GIVEN_TAGGING, Reader)


def _joined(whole_names: bool, terms: bool, otherwise: Stages) -> Stages:
    return TERMS if terms else NAMES if whole_names else otherwise


@cache
def cut_plan(whole_names: bool, terms: bool) -> Plan:
    return Plan(_joined(whole_names, terms, WORDS), CutReader)


@cache
def sentence_plan(
    reader: type[Reader], paragraphs: bool, whole_names: bool = False, terms: bool = False
) -> Plan:
    return Plan(_joined(whole_names, terms, SENTENCES), reader, paragraphs)


@cache
def analysis_plan(
    paragraphs: bool = False,
    whole_names: bool = False,
    terms: bool = False,
    by_posterior: bool = False,
    confidence: bool = False,
    reader: type[Reader] = TokenReader,
) -> Plan:
    """Return the plan that finds all that a model can say of each word of raw text."""
    stages = (*_joined(whole_names, terms, READY), *TAGGING, ChooseFeatures)
    return Plan(stages, reader, paragraphs, by_posterior, confidence)


@cache
def given_analysis_plan(tags: bool, by_posterior: bool, confidence: bool) -> Plan:
    stages = (*GIVEN_TAGGING, ChooseFeatures) if tags else ()
    return Plan(stages, TokenReader, False, by_posterior, confidence)


@cache
def prediction_plan(by_posterior: bool) -> Plan:
    return Plan(GIVEN_TAGGING, TagReader, by_posterior=by_posterior)


@cache
def line_plan(tags: bool, whole_names: bool, terms: bool) -> Plan:
    if tags:
        return Plan((RequireTagger, *_joined(whole_names, terms, READY), *TAGGING), LineReader)
    return Plan(_joined(whole_names, terms, WORDS), LineReader)


@cache
def border_plan(paragraphs: bool) -> Plan:
    """Return the plan that makes the longest words, so that a border between those parts none."""
    return Plan(TERMS, Reader, paragraphs)
