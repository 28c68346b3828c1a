"""Learning from untagged text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from hmm_tagger.document import Passage, as_corpus, as_count, as_seed
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, option
from hmm_tagger.hmm.dense.parameters import MAX_STATES
from hmm_tagger.model import Model
from hmm_tagger.storage.parts import Parts
from hmm_tagger.training import checks
from hmm_tagger.training.counting import ModelCounts
from hmm_tagger.training.history import Iteration, Learning
from hmm_tagger.training.raw_text import Run, Shards
from hmm_tagger.training.semi_supervised import learn_checked, learn_unchecked
from hmm_tagger.training.supervised import train
from hmm_tagger.training.unsupervised import induce

MAX_ITERATIONS = 10_000
MIN_SENTENCES_TO_HOLD_OUT = 12  # with fewer tagged sentences, none is held out
MAX_HELD_OUT_SENTENCES = 1000


def baum_welch(
    raw: str | Iterable[str] | Iterable[Sequence[str]],
    *,
    states: int | None = None,
    dictionary: Mapping[str, Iterable[str]] | None = None,
    tagged: Iterable[Sequence[Any]] | None = None,
    base: Model | None = None,
    dev: Iterable[Sequence[Any]] | None = None,
    segment: bool = False,
    features: bool = False,
    tagset: str | None = None,
    iterations: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    on_iteration: Callable[[Iteration], object] | None = None,
) -> Learning[Model]:
    """Learn a model from `raw`: texts, which may be hard-wrapped, or sentences as lists of words.

    states        start from nothing, and induce this many states, from a start that `seed` fixes
    dictionary    start from the tags that each word may take; words it lacks may take any
    tagged        start from these sentences, as `train` does with `segment`, `features`, `tagset`
    base          go on from this model, keeping all that it has learnt
    dev           choose the iteration on these tagged sentences; by default, on part of `tagged`
    iterations    the most updates to make; by default 40 with no tagged text, 8 with held-out
                  text, and otherwise 1
    executor      where to run the E-step; by default, on a thread for each core
    on_iteration  is called with each `Iteration`, the start included

    Ctrl-C ends the run with the best model so far. Before there is one, it is raised as usual.
    """
    parts = Parts(None, None, {}) if base is None else checks.parts_of_base(base)
    checks.check_column_name(tagset, parts)
    is_supervised = tagged is not None or base is not None
    if states is not None and (is_supervised or dictionary is not None):
        raise InputError(
            "Induced states have no names, so they cannot be mixed with tags. Give one start."
        )
    if not is_supervised and states is None and dictionary is None:
        raise InputError("Say where to start: states, dictionary, tagged or base.")
    if segment and tagged is None and not parts.segmenter:
        raise InputError(
            "A segmenter starts from segmented text or from a model that segments. Give one."
        )
    if features and tagged is None and not parts.features:
        raise InputError(
            "Features are learnt from a treebank, and raw text has none. Give one as "
            f"{option('tagged')}, or leave out {option('features')}."
        )
    if tagset and not is_supervised:
        raise InputError("tagset is the column of `tagged`, which is not given. Leave it out.")
    run = Run(
        Shards(raw, base),
        None if dev is None else list(as_corpus(dev, "the held-out text")),
        None if iterations is None else as_count(iterations, "iterations", 1, MAX_ITERATIONS),
        executor,
        checks.as_callback(on_iteration, "on_iteration"),
    )
    listed = {} if dictionary is None else checks.as_dictionary(dictionary)
    if not is_supervised:
        count = None if states is None else as_count(states, "states", 1, MAX_STATES)
        return induce(run, count, listed, as_seed(seed))

    def trained(sentences: list[Passage] | None) -> Model:
        settings: dict[str, Any] = {"segment": segment, "features": features, "tagset": tagset}
        model: Any = base
        if sentences is not None:
            model = train(sentences, base=base, executor=executor, **settings)
        return _with_dictionary(model, listed) if listed else model

    sentences = None if tagged is None else list(as_corpus(tagged))
    start = trained(sentences)
    if run.dev is not None:
        return learn_checked(run, start, start, run.dev)
    if sentences is None or len(sentences) < MIN_SENTENCES_TO_HOLD_OUT:
        return learn_unchecked(run, start)
    size = min(len(sentences) // 3, MAX_HELD_OUT_SENTENCES)
    return learn_checked(run, start, trained(sentences[:-size]), sentences[-size:])


def _with_dictionary(model: Model, dictionary: dict[str, list[str]]) -> Model:
    if not model.tags:
        raise InputError(
            "A dictionary of tags is for a tagger, and this model only segments. Leave it out."
        )
    checks.check_same_tagset({tag for tags in dictionary.values() for tag in tags}, model)
    parts = parts_of(model)
    return Model(ModelCounts.of_model(parts).with_dictionary(dictionary).estimate(parts))
