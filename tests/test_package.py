"""The package as a whole: its two modes, its layers and its docs."""

import ast
import doctest
import gc
import graphlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hmm_tagger

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"errors", "version"},
    {"document"},
    {"base"},
    {"hmm", "formats", "text", "display"},
    {"tokens"},
    {"tagging", "segmentation"},
    {"lexicon", "morphology", "spans"},
    {"storage"},
    {"engine"},
    {"extraction"},
    {"explanation"},
    {"model"},
    {"evaluation"},
    {"training"},
    {"textbook"},
    {"loading"},
    {"integrations"},
    {"cli"},
]
FRACTION = r"(\d+\.\d+(?:e-\d+)?)"
EVERYTHING = """
import hashlib, sys, hmm_tagger as h
text = "Dr. Zorp doesn't pay $3.50 for cafe\\u0301s 👍🏽! 记者王小明在www.a.cn研究量子纠缠态。"
tagged = list(h.read_corpus(sys.argv[1]))
trained = h.train(tagged, segment=True)
learnt = h.baum_welch(text, base=trained).model
print(h.COMPILED, [hashlib.md5(x.to_bytes()).hexdigest() for x in (trained, learnt)])
for model in (h.load("en"), h.load("zh").with_words(["纠缠态", ("研究", 0)]), learnt):
    print(ascii([
        model.analyze(text, confidence=True, whole_names="nr" in model.tags),
        model.search_spans(text),
        model.format_lines(text, tags=True), model.n_best(text.split(), 3), model.score(text),
    ]))
named = h.train([[("Dr.", "O"), ("Zorp", "B-PER"), ("pays", "O")]], base=trained, spans="entities")
print(ascii([named.entities(text), h.load("zh").entities(text), h.load("en").noun_phrases(text)]))
hmm = h.HMM.random(5, 3)
steps = hmm.sample(300, seed=1).observations
print(hmm.viterbi(steps), hmm.backward(steps).log_likelihood)
print(hmm.baum_welch([steps, steps[:7]], 2).history)
"""


@pytest.mark.skipif(not hmm_tagger.COMPILED, reason="the package is not compiled")
def test_compiled_and_uncompiled_give_equal_results(samples, tmp_path):
    package = Path(hmm_tagger.__file__).parent
    shutil.copytree(
        package, tmp_path / "hmm_tagger", ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    if not (package / "models").is_dir():
        shutil.copytree(ROOT / "models", tmp_path / "models")
    script = [sys.executable, "-c", EVERYTHING, samples / "english-train.txt"]
    compiled, plain = (
        subprocess.run(
            script,
            cwd=samples,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": str(folder)},
            timeout=300,
        )
        for folder in (package.parent, tmp_path)
    )
    assert compiled.stdout.startswith("True"), compiled.stderr
    wanted = re.split(FRACTION, compiled.stdout.replace("True", "False", 1))
    found = re.split(FRACTION, plain.stdout)
    assert found[::2] == wanted[::2], plain.stderr
    tolerance = 1e-9 if os.name == "nt" else 0  # MinGW's exp and log are not Python's.
    fractions = list(map(float, wanted[1::2]))
    assert list(map(float, found[1::2])) == pytest.approx(fractions, rel=tolerance, abs=0)
    assert (compiled.stderr, plain.stderr.count("uncompiled")) == ("", 1)


def test_imports_point_down():
    level = {name: number for number, names in enumerate(LAYERS) for name in names}
    for path in (ROOT / "hmm_tagger").rglob("*.py"):
        own = path.relative_to(ROOT / "hmm_tagger").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if (
                own in level
                and isinstance(node, ast.ImportFrom)
                and node.module.startswith("hmm_tagger.")
            ):
                other = node.module.split(".")[1]
                assert other == own or level[other] < level[own], (path, other)


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and for type checking count too."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "hmm_tagger").rglob("*.py")
    }
    imports = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                modules = (f"{node.module}.{alias.name}" for alias in node.names)
                imports[name] |= {x if x in paths else node.module for x in modules}
            elif isinstance(node, ast.Import):
                imports[name] |= {alias.name for alias in node.names}
    del imports["hmm_tagger"]  # it only gathers the public names, which annotations may use
    graphlib.TopologicalSorter(imports).prepare()  # its error names the circle


def test_cutting_imports_nothing_heavy():
    script = "import sys, hmm_tagger; hmm_tagger.load('zh').analyze('中文'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "nltk", "typer"} & set(modules)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))], ids=lambda x: x.name
)
def test_examples_in_the_docs(page, samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    assert not doctest.DocTestRunner(optionflags=flags).run(examples).failed


@pytest.mark.skipif(not hmm_tagger.COMPILED, reason="the package is not compiled")
def test_results_give_the_cycle_collector_no_work(en):
    assert not any(map(gc.is_tracked, en.analyze("Time flies") + en.tag(["Time", "flies"])))
