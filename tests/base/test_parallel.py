"""Work on threads: its order, its failures and what it imports."""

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


def test_a_late_result_keeps_its_place():
    overtaken, finished = threading.Event(), []
    in_order([partial(overtaken.wait, PATIENCE), overtaken.set], finished.append, 2)
    assert finished == [True, None]


def test_a_result_does_not_wait_for_the_next_task():
    finished = threading.Event()

    def slow_pipe():
        yield int
        assert finished.wait(PATIENCE)

    in_order(slow_pipe(), lambda _: finished.set(), 2)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("stage", ["reading", "working", "finishing"])
def test_all_before_a_failure_is_finished_and_nothing_after(stage, jobs):
    def passed(here, number):
        if (here, number) == (stage, 20):
            raise ValueError(stage)
        return number

    finished = []
    tasks = (partial(passed, "working", passed("reading", number)) for number in range(100))
    with pytest.raises(ValueError, match=stage):
        in_order(tasks, lambda number: finished.append(passed("finishing", number)), jobs)
    assert finished == list(range(20))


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
        in_order([int], print, 2)


def test_one_job_imports_no_executor():
    script = (
        "import sys, hmm_tagger.base.parallel as p; p.in_order([int], id, 1); print(*sys.modules)"
    )
    assert "concurrent" not in subprocess.check_output([sys.executable, "-c", script], text=True)
