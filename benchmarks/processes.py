"""Whole processes: starting up, streaming a large file, and using two cores."""

import compileall
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from timing import Speed, race, speed

import hmm_tagger

FILE_BYTES = 100_000_000
LINES_IN_BATCH = 2000
COMMAND = [sys.executable, "-m", "hmm_tagger"]
# A child's own peak would count the memory of the process that forked it, so a small one does.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def run(*arguments):
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def rows(data):
    compileall.compile_dir(Path(hmm_tagger.__file__).parent, quiet=2)  # as installing it does
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        yield from _start_up(path)
        chinese = data.chinese()["Wikipedia"]
        english = data.english_paragraphs()
        yield from _streaming(path, chinese, "segment", "zh", "cut_batch")
        yield from _streaming(path, english, "tag", "en", "analyze_batch")
        yield _chinese_tags(path, chinese)
        yield _cores(path, english, "entities -m en", FILE_BYTES // 5)
        yield _cores(path, chinese, "keywords -m zh --lines", FILE_BYTES // 10)


def _start_up(path):
    path.write_text("我来到北京\n", encoding="utf-8")
    python = [sys.executable, "-c"]
    library = [*python, "import hmm_tagger; hmm_tagger.load('zh').cut('我来到北京')"]
    contests = [
        ("library", "rjieba", library, [*python, "import rjieba; rjieba.cut('我来到北京')"]),
        ("library", "jieba", library, [*python, "import jieba; jieba.lcut('我来到北京')"]),
        ("CLI", "jieba", [*COMMAND, "segment", path], [sys.executable, "-m", "jieba", path]),
    ]
    for name, peer, ours, theirs in contests:
        times = race(partial(run, *ours), partial(run, *theirs))
        yield speed(f"a new process to its first result, {name}", peer, *times)
        if sys.platform == "linux":
            peaks = [
                int(subprocess.check_output([*python, PEAK, *x])) / 1024 for x in (ours, theirs)
            ]
            row = speed(f"its peak memory, {name}", peer, *peaks)
            yield Speed(*row[:2], *(f"{peak:.0f} MiB" for peak in peaks), row.ratio)


def _repeated(path, paragraphs, size):
    """Write about `size` bytes, and return their lines."""
    lines = paragraphs * (size // len("\n".join(paragraphs).encode()) + 1)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return lines


def _streaming(path, paragraphs, command, name, method):
    lines = _repeated(path, paragraphs, FILE_BYTES)
    size = sum(map(len, lines))
    call = getattr(hmm_tagger.load(name), method)
    batches = [lines[i : i + LINES_IN_BATCH] for i in range(0, len(lines), LINES_IN_BATCH)]

    def on_threads(count):
        with ThreadPoolExecutor(count) as threads:
            return sum(threads.map(lambda batch: len(call(batch)), batches))

    cli = partial(run, *COMMAND, command, "-m", name, path)
    one, every, library, threaded = race(
        partial(cli, "--jobs", "1"), cli, partial(on_threads, 1), partial(on_threads, 2), rounds=3
    )
    yield speed(f"`{command} --jobs 1` on 100 MB", f"our `{method}`", one, library, size)
    yield speed(f"`{command}` on every core", "one core", every, one, size)
    yield speed(f"`{method}` on two threads", "one thread", threaded, library, size)


def _chinese_tags(path, paragraphs):
    size = sum(map(len, _repeated(path, paragraphs, 30_000_000)))
    jobs = (partial(run, *COMMAND, x, "-m", "zh", "--jobs", "1", path) for x in ("tag", "segment"))
    return speed("`tag --jobs 1` on 30 MB of Chinese", "`segment`", *race(*jobs, rounds=5), size)


def _cores(path, paragraphs, job, file_bytes):
    size = sum(map(len, _repeated(path, paragraphs, file_bytes)))
    cli = partial(run, *COMMAND, *job.split(), path)
    times = race(cli, partial(cli, "--jobs", "1"), rounds=3)
    return speed(f"`{job}` on every core", "one core", *times, size)
