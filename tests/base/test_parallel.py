"""Work on threads and forks: its order, its failures and what it imports."""

import os
import signal
import subprocess
import sys
import threading
from functools import partial
from operator import add

import pytest

from hmm_tagger import Error
from hmm_tagger.base import parallel
from hmm_tagger.base.parallel import in_order, map_shards

PATIENCE = 30  # seconds, after which a wait has failed


FORKS = pytest.mark.skipif(not parallel.CAN_FORK, reason="this system does not fork")


@pytest.fixture(autouse=True)
def _workers_start_after_the_first_result(monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)


def test_a_late_result_keeps_its_place():
    overtaken, finished = threading.Event(), []
    in_order([lambda: 1, partial(overtaken.wait, PATIENCE), overtaken.set], finished.append, 2)
    assert finished == [1, True, None]


@pytest.mark.parametrize("forks", [False, True])
def test_a_result_does_not_wait_for_the_next_task(forks):
    finished = threading.Semaphore(0)

    def slow_pipe():
        for number in range(1, 5):
            yield number
            assert finished.acquire(timeout=PATIENCE)

    in_order(slow_pipe(), lambda _: finished.release(), 2, work=str, forks=forks)


@pytest.mark.parametrize(("jobs", "forks"), [(1, False), (3, False), (3, True)])
@pytest.mark.parametrize("stage", ["reading", "working", "finishing"])
def test_all_before_a_failure_is_finished_and_nothing_after(stage, jobs, forks):
    def passed(here, number):
        if (here, number) == (stage, 20):
            raise ValueError(stage)
        return number

    def finish(number):
        finished.append(passed("finishing", number))

    finished = []
    numbers = (passed("reading", number) for number in range(100))
    with pytest.raises(ValueError, match=stage):
        in_order(numbers, finish, jobs, work=partial(passed, "working"), forks=forks)
    assert finished == list(range(20))


@FORKS
def test_by_default_other_cores_join_after_the_first_result(monkeypatch):
    monkeypatch.setattr(parallel, "core_count", lambda: 2)
    found = []
    in_order(range(5), found.append, work=lambda _: os.getpid(), forks=True)
    assert [x == os.getpid() for x in found] == [True, False, False, False, False]


@FORKS
def test_a_worker_that_is_killed_is_explained():
    def work(number):
        return number if number < 3 else signal.raise_signal(signal.SIGKILL)

    with pytest.raises(Error, match="was ended"):
        in_order(range(9), id, 2, work=work, forks=True)


@FORKS
def test_workers_end_when_their_parent_is_killed():
    """They hold its standard output open, so reading that to the end waits for them."""
    script = (
        "import signal, hmm_tagger.base.parallel as p; p.SECONDS_ALONE = 0;"
        "finish = lambda number: number == 9 and signal.raise_signal(signal.SIGKILL);"
        "p.in_order(range(99), finish, 2, work=int, forks=True)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert done.returncode == -signal.SIGKILL


@FORKS
def test_threads_do_the_work_of_forks_that_are_refused(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    found = []
    in_order(range(9), found.append, 2, work=int, forks=True)
    assert found == list(range(9))


def test_what_is_too_deep_to_send_is_done_here():
    deep, found = [], []
    for _ in range(sys.getrecursionlimit() * 20):
        deep = [deep]
    in_order([[1], [1, 2], deep, []], found.append, 2, work=len, forks=True)
    assert found == [1, 2, 1, 0]


def test_shards_are_read_only_a_few_ahead(monkeypatch):
    monkeypatch.setattr(parallel, "core_count", lambda: 2)
    read = []
    shards = (read.append(number) or number for number in range(200))
    for number, result in enumerate(map_shards(add, shards, shared=1000)):
        assert result == 1000 + number
        assert len(read) <= number + 5
    assert number == 199


def test_a_lack_of_threads_is_explained(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(parallel, "core_count", lambda: 2)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(Error, match="another thread"):
        list(map_shards(add, range(5), shared=0))
    with pytest.raises(Error, match="another thread"):
        in_order([object, object], id, 2)


def test_a_small_input_imports_no_executor():
    script = (
        "import sys, hmm_tagger.base.parallel as p; p.SECONDS_ALONE = 30;"
        "p.in_order([object] * 9, id, 2); print(*sys.modules)"
    )
    assert "concurrent" not in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_shard_is_not_lost_to_a_failure_after_it():
    def items():
        yield from "abc"
        raise Error("unreadable")

    shards = parallel.shards_of(items(), 2)
    assert [next(shards), next(shards)] == [["a", "b"], ["c"]]
    with pytest.raises(Error, match="unreadable"):
        next(shards)
