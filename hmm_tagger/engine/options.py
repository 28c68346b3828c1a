"""Turns the options of a call into the `steps` that a workspace is asked for."""

from hmm_tagger.engine import steps
from hmm_tagger.errors import InputError
from hmm_tagger.storage.parts import Parts


def cutting_steps(whole_names: bool, terms: bool) -> int:
    """To find words."""
    if terms:
        return steps.JOIN_TERMS
    return steps.JOIN_NAMES if whole_names else steps.SPLIT


def sentence_steps(paragraphs: bool, whole_names: bool, terms: bool) -> int:
    """To find words and sentences."""
    wanted = cutting_steps(whole_names, terms) | steps.SENTENCES
    return wanted | steps.PARAGRAPHS if paragraphs else wanted


def tagging_steps(parts: Parts, decoding: str) -> int:
    """To tag words that have been found or given."""
    if parts.tagger is None:
        raise cannot_tag()
    if decoding == "viterbi":
        return steps.TAG
    if decoding == "posterior":
        return steps.TAG | steps.POSTERIOR
    raise InputError(f'decoding is {decoding!r}. Give "viterbi" or "posterior".')


def analysis_steps(
    parts: Parts, paragraphs: bool, whole_names: bool, terms: bool, confidence: bool, decoding: str
) -> int:
    """To find words and sentences, and all that the model can say of each word."""
    wanted = tagging_steps(parts, decoding) | sentence_steps(paragraphs, whole_names, terms)
    wanted |= steps.FEATURES
    return wanted | steps.CONFIDENCE if confidence else wanted


def cannot_tag() -> InputError:
    return InputError(
        "This model only segments, because its corpus had no tags. Cut with it, or train on a "
        "tagged corpus."
    )
