"""From a treebank to raw text, beside UDPipe 1: scores by the CoNLL 2018 scorer, and speed.

UDPipe takes minutes to train. Its models and their training times are kept in the folder that
HMM_TAGGER_BENCHMARK_CACHE names, by default build/benchmarks. Training is timed in CPU seconds.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from timing import lemma_job, one_core, race, speed
from udtools import udeval
from ufal import udpipe

import hmm_tagger

TREEBANKS = ("French-Sequoia", "Czech-CLTT")
CACHE = Path(
    os.environ.get("HMM_TAGGER_BENCHMARK_CACHE") or Path(__file__).parents[1] / "build/benchmarks"
)
SENTENCES_PER_LINE = 10
ROUNDS = 5
UDPIPE_TOKENIZER, UDPIPE_TAGGER = "epochs=25", "iterations=10"
METRICS = ("Sentences", "Words", "UPOS", "Lemmas", "UFeats")


class Scores(NamedTuple):
    treebank: str
    system: str
    sentences: str
    words: str
    UPOS: str
    lemmas: str
    FEATS: str


def rows(data):
    speeds = []
    with one_core():
        for name in TREEBANKS:
            train, test = data.treebank(name, "train"), data.treebank(name, "test")
            theirs, their_training = trained_udpipe(name, train)
            trainings = [_cpu_seconds(hmm_tagger.train, train, features=True) for _ in range(3)]
            ours, our_training = trainings[0][0], median(x for _, x in trainings)
            text = running_text(test)
            yield scores_of(name, "hmm-tagger", test, our_conllu(ours, text))
            yield scores_of(name, "UDPipe 1", test, _their_conllu(theirs, text))
            speeds.append(speed(f"training, {name}", "UDPipe 1", our_training, their_training))
            models = {"tags and lemmas": hmm_tagger.train(train), "tags, lemmas and FEATS": ours}
            practice = running_text(data.treebank(name, "dev"))
            speeds += _raw_speeds(name, models, theirs, practice, text, sum(map(len, test)))
    yield from speeds


def _raw_speeds(name, models, theirs, practice, text, size):
    """UDPipe's tagger finds FEATS in the same pass as tags, so it has one time for both jobs."""
    jobs = [lemma_job(model, practice, [text], ROUNDS) for model in models.values()]
    *times, their_time = race(*jobs, lambda: _their_sentences(theirs, text), rounds=ROUNDS)
    return [
        speed(f"raw text to {job}, {name}", "UDPipe 1", seconds, their_time, size)
        for job, seconds in zip(models, times, strict=True)
    ]


def trained_udpipe(name, corpus):
    """UDPipe's tokenizer and tagger, and the seconds that training them took."""
    model, record = CACHE / f"{name}.udpipe", CACHE / f"{name}.json"
    if not record.exists():
        content, seconds = _cpu_seconds(_train_udpipe, corpus)
        CACHE.mkdir(parents=True, exist_ok=True)
        model.write_bytes(content)
        record.write_text(json.dumps({"seconds": seconds}))
    return udpipe.Model.load(str(model)), json.loads(record.read_text())["seconds"]


def _train_udpipe(corpus):
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(_content(corpus))
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    settings = UDPIPE_TOKENIZER, UDPIPE_TAGGER, udpipe.Trainer.NONE
    content = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), *settings, error
    )
    if error.occurred():
        raise RuntimeError(error.message)
    return content


def _cpu_seconds(function, *arguments, **settings):
    started = time.process_time()
    result = function(*arguments, **settings)
    return result, time.process_time() - started


def _content(corpus):
    return Path(corpus.files[0].path).read_text(encoding="utf-8")


def running_text(corpus):
    texts = [passage.text for passage in corpus.passages()]
    starts = range(0, len(texts), SENTENCES_PER_LINE)
    return "".join(" ".join(texts[x : x + SENTENCES_PER_LINE]) + "\n" for x in starts)


def our_conllu(model, text):
    """What the command writes."""
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model.hmm"))
        command = [sys.executable, "-m", "hmm_tagger", "tag", "-m", path, "-t", "conllu"]
        return subprocess.check_output(command, input=text, encoding="utf-8")


def _their_sentences(model, text):
    """Each line is a paragraph for UDPipe too. It is not timed writing its results out."""
    tokenizer, sentences = model.newTokenizer(model.DEFAULT), []
    tokenizer.setText(text.replace("\n", "\n\n"))
    while tokenizer.nextSentence(sentence := udpipe.Sentence()):
        model.tag(sentence, model.DEFAULT)
        sentences.append(sentence)
    return sentences


def _their_conllu(model, text):
    writer = udpipe.OutputFormat.newConlluOutputFormat()
    return "".join(map(writer.writeSentence, _their_sentences(model, text)))


def scores_of(name, system, gold, output):
    found = udeval.evaluate(_loaded(_content(gold)), _loaded(output))
    return Scores(name, system, *(f"{100 * found[metric].f1:.2f}" for metric in METRICS))


def _loaded(conllu):
    """The scorer wants a tree, so each word is hung from its sentence's first."""
    lines = [line.split("\t") for line in conllu.split("\n")]
    for cells in lines:
        if cells[0].isdigit():
            cells[6:9] = "0" if cells[0] == "1" else "1", "dep", "_"
    return udeval.load_conllu(io.StringIO("\n".join(map("\t".join, lines))), "text", {})
