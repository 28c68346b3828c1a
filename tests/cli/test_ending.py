"""A command always ends, and leaves no process and no part of a file."""

import json
import os
import random
import select
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

PATIENCE = 30  # seconds, after which a wait has failed
LINE = json.dumps({"text": "Time flies like an arrow, and fruit flies like a banana. " * 20}) + "\n"
# A background job starts with Ctrl-C ignored, and the command would rightly leave it so.
PROGRAM = """
import signal, hmm_tagger.cli
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
hmm_tagger.cli.main()
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no signals to send")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has forked workers")


@contextmanager
def tagging(*options):
    """Tags whatever is written to it, in a process group of its own."""
    command = [sys.executable, "-c", PROGRAM, "tag", "-m", "en", *map(str, options)]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def feed(process):
    """Writes lines without end, until the returned event is set."""

    def write():
        with suppress(OSError, ValueError):
            while not paused.is_set():
                process.stdin.write(LINE.encode() * 100)

    paused = threading.Event()
    threading.Thread(target=write, daemon=True).start()
    return paused


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def workers_of(process):
    def parent_of(status):
        with suppress(OSError):
            return int(status.read_text().rpartition(")")[2].split()[1])

    statuses = Path("/proc").glob("[0-9]*/stat")
    return [int(x.parent.name) for x in statuses if parent_of(x) == process.pid]


def is_stalled(process):
    """Whether it has stopped taking input, because nobody takes its output."""
    return not select.select([], [process.stdin], [], 0.5)[1]


def ending_of(process):
    """Workers share its standard error, so reading that to the end waits for them too."""
    status = process.wait(PATIENCE)
    lines = process.stderr.read().decode().splitlines()
    return status, [x for x in lines if x and not x.startswith("hmm-tagger: reading")]


@posix_only
@pytest.mark.parametrize("seed", range(6))
def test_a_signal_at_any_moment_leaves_nothing(tmp_path, seed):
    chance = random.Random(seed)
    number = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP][seed % 3]
    with tagging("--jobs", 3, "-t", chance.choice(["jsonl", "lines"]), "-o", "out") as process:
        feed(process)
        wait_for(lambda: list(tmp_path.iterdir()))
        time.sleep(chance.uniform(0, 0.4))
        process.send_signal(number)
        if seed % 2:  # `timeout` signals the command and then its group.
            os.killpg(process.pid, number)
        assert ending_of(process) == (128 + number, [])
    assert not list(tmp_path.iterdir())


@posix_only
@pytest.mark.parametrize(
    ("name", "jobs", "output"),
    [("SIGINT", 1, "-"), ("SIGINT", 2, "-"), ("SIGTERM", 2, "-"), ("SIGTERM", 2, "pipe.gz")],
)
def test_a_signal_ends_it_while_its_reader_is_stalled(name, jobs, output):
    os.mkfifo("pipe.gz")
    reader = os.open("pipe.gz", os.O_RDONLY | os.O_NONBLOCK)
    with tagging("--jobs", jobs, "-o", output) as process:
        feed(process)
        if output == "-":  # Reading this much gives the workers time to start.
            wait_for(lambda: sum(len(process.stdout.read(1 << 16)) for _ in range(400)))
        else:
            wait_for(lambda: select.select([reader], [], [], 0)[0])
        wait_for(lambda: is_stalled(process))
        process.send_signal(getattr(signal, name))
        assert ending_of(process) == (128 + getattr(signal, name), [])
    os.close(reader)


@linux_only
@pytest.mark.parametrize("seed", range(4))
def test_a_killed_worker_ends_it_whether_busy_or_idle(tmp_path, seed):
    with tagging("--jobs", 2, "-o", "out.jsonl") as process:
        paused = feed(process)
        workers = wait_for(lambda: workers_of(process))
        if seed % 2:
            paused.set()
        time.sleep(random.Random(seed).uniform(0.1, 0.5))
        os.kill(workers[0], signal.SIGKILL)
        status, (message,) = ending_of(process)
    assert (status, "worker process was ended" in message) == (1, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("lines", [1, 3000])
def test_a_closed_pipe_ends_it_quietly(lines):
    with tagging("--jobs", 2) as process:
        feed(process)
        with open(process.stdout.fileno(), "rb", closefd=False) as output:
            assert all(output.readline() for _ in range(lines))
        process.stdout.close()
        assert ending_of(process) == (1, [])
