"""Timing on a noisy machine: rivals take turns, and medians are compared."""

import gc
import os
import time
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from hmm_tagger.engine import parts_of

ROUNDS = 9


class Speed(NamedTuple):
    job: str
    peer: str
    ours: str
    theirs: str
    ratio: str


def seconds(job):
    gc.collect()
    started = time.perf_counter()
    result = job()  # freed after the clock stops
    elapsed = time.perf_counter() - started
    del result
    return elapsed


def race(*jobs, rounds=ROUNDS):
    """The median seconds of each job."""
    gc.collect()
    gc.freeze()  # or each collection would walk through the corpora
    times = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def speed(job, peer, ours, theirs, size=None):
    """A row from two times. With a `size`, they are shown as millions of items a second."""
    shown = [f"{size / x / 1e6:.3g} M/s" if size else f"{x:.3g} s" for x in (ours, theirs)]
    return Speed(job, peer, *shown, f"{theirs / ours:.2f}×")


def each(function, items):
    """A job that makes one call for each item, and keeps the results in a list."""
    return lambda: [function(item) for item in items]


def lemma_job(model, practice, texts, rounds):
    """A job that finds the lemmas of `texts`. A model remembers lemmas, so each round has a new
    one, which has met only the `practice` text."""
    copies = [type(model)(parts_of(model)) for _ in range(rounds)]
    for copy in copies:
        _lemmas(copy, [practice])
    unused = iter(copies)
    return lambda _alive=copies: _lemmas(next(unused), texts)


def _lemmas(model, texts):
    return [[token.lemma for token in model.analyze(text)] for text in texts]


@contextmanager
def one_core():
    """Where the system allows it, keep this process and its threads on one core."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
