"""A file with a right checksum and wrong arrays gives our own error, or none, in every use."""

import json
import pickle
import random
import subprocess
import sys
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import hmm_tagger
from hmm_tagger import Error, Model, baum_welch, read_corpus, train
from hmm_tagger.base.buffers import deflated_json
from hmm_tagger.engine import parts_of
from hmm_tagger.hmm.trigram_counts import MAX_ID, TrigramCounts, pack
from hmm_tagger.lexicon.terms import Terms
from hmm_tagger.morphology.clitics import Clitics
from hmm_tagger.spans.classes import WordClasses
from hmm_tagger.storage import container
from hmm_tagger.storage.parts import TAGGERS, UNDESCRIBED
from hmm_tagger.tagging import counts, summary
from hmm_tagger.tagging.tables import TagTables

TREEBANK = Path(__file__).parents[1] / "data" / "treebank.conllu"
TEXT = "Il voit le zorp au chat. 我们在北京工作。"
TRIALS = 10
ODD_VALUES = (None, -1, 0, 1.5, 1e300, float("nan"), "", "zz", [], {}, [[]], ["a", "b"])
USES = {
    "analyze": lambda model: [x.lemma for x in model.analyze(TEXT, terms=True, confidence=True)],
    "search": lambda model: model.cut_for_search(TEXT),
    "mentions": lambda model: (
        model.entity_types and (model.entities(TEXT, types="all"), model.noun_phrases(TEXT))
    ),
    "keywords": lambda model: model.keywords(TEXT),
    "score": lambda model: (model.score(TEXT), model.score(["il", "zorp"])),
    "inspect": lambda model: (model.inspect(), model.inspect_word("il"), model.inspect_word("zz")),
    "sample": lambda model: model.sample(2, seed=0),
    "pickle": lambda model: pickle.loads(pickle.dumps(model)),
    "adapt": lambda model: train([[("zorp", model.tags[0])]], base=model),
    "learn": lambda model: baum_welch(TEXT, base=model),
}
SPAN_PARTS = ("entities", "noun_phrases", "word_classes")
SPAN_USES = {name: USES[name] for name in ("mentions", "keywords", "pickle")} | {
    "teach": lambda model: train([[("le", "B-X"), ("zorp", "B-Y")]], base=model, spans="entities")
}


@pytest.fixture(scope="module")
def models(tagged_chinese):
    """Between them, these have every part and every array of counts."""
    french = train(read_corpus(TREEBANK), features=True)
    clitics = Clitics.estimate(Counter({("PRON", "-il", "joined"): 1}))
    classes = WordClasses.of({"chat": (1, 2)})
    french = Model(parts_of(french)._replace(clitics=clitics, word_classes=classes))
    marked = [("le", "B-X"), ("chat", "I-X"), ("dort", "O")]
    french = train([marked], base=french, spans="entities")
    (layer,) = parts_of(french).entities
    layer = layer.with_samples([("le chat", [("X", 0, 2)])]).with_on_request(["X"])
    french = Model(parts_of(french).with_layers("entities", [layer]))
    french = train(
        [[(x, y.replace("X", "NP")) for x, y in marked]], base=french, spans="noun_phrases"
    )
    chinese = baum_welch(
        TEXT, tagged=tagged_chinese[:3], segment=True, dictionary={"猫": "n"}
    ).model
    chinese = Model(parts_of(chinese)._replace(terms=Terms.of({"北京工作": "n"}))).with_words(
        ["京工"]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(summary, "MAX_KEPT_TRIPLES", 0)
        patch.setattr(counts, "MIN_EMPHASISED_BASE", 0)
        large = train([[("王", "nr"), ("明", "nr")], *tagged_chinese[:3]])
        large = train([tagged_chinese[0][:3]], base=large)
    return {"french": french, "chinese": chinese, "large": large}


def with_odd_item(value, generator):
    if isinstance(value, dict) and value and generator.random() < 0.9:
        key = generator.choice(sorted(value))
        return {**value, key: with_odd_item(value[key], generator)}
    if not (isinstance(value, list) and value) or generator.random() < 0.1:
        return generator.choice(ODD_VALUES)
    at = generator.randrange(len(value))
    item = value[at]
    replacement = generator.choice([[], [item, item], *[[with_odd_item(item, generator)]] * 3])
    return value[:at] + replacement + value[at + 1 :]


def with_odd_triples(table, generator):
    """Well packed, so that only their meaning is wrong."""
    columns, values = np.stack(table.columns()), table.values.copy()
    at = generator.randrange(len(table))
    match generator.randrange(4):
        case 0:
            return table.where(np.arange(len(table)) < at * generator.randrange(2))
        case 1:
            values[at] = generator.choice([-1, 0, 1e-40, 1e12, 3e38, np.nan])
        case 2:
            columns[generator.randrange(3), at] = generator.choice([0, 1, columns.max(), MAX_ID])
        case 3:
            columns = columns[generator.sample(range(3), 3)]
    return TrigramCounts.of(pack(*columns), values)


def mutated(array, generator):
    """Each layer is damaged in turn: the bytes, what they inflate to, and what that says."""
    content = bytes(array)
    if generator.random() < 0.8:
        with suppress(ValueError):
            return memoryview(json.dumps(with_odd_item(json.loads(content), generator)).encode())
        with suppress(ValueError, zlib.error):
            value = with_odd_item(json.loads(zlib.decompress(content)), generator)
            return memoryview(zlib.compress(json.dumps(value).encode()))
        with suppress(ValueError):
            table = TrigramCounts.from_arrays({"": array}, "")
            return with_odd_triples(table, generator).arrays("")[""]
    damaged = np.array(array)
    if generator.random() < 0.3 or not len(damaged):
        return damaged[: generator.randrange(len(damaged) + 1)]
    damaged.view(np.uint8)[generator.randrange(damaged.nbytes)] = generator.randrange(256)
    return damaged


def failures(content, uses=USES):
    """The uses that end in an error which is not ours."""
    with suppress(Error):
        model = Model.from_bytes(content)
        for name, use in uses.items():
            try:
                use(model)
            except Error:
                pass
            except Exception as error:
                yield f"{name}: {error!r}"


def test_the_models_have_every_part_and_work_undamaged(models):
    names = {x for model in models.values() for x in container.unpack(model.to_bytes(), "")[1]}
    assert {name.partition("/")[0] for name in names} >= {*TAGGERS, *UNDESCRIBED}
    assert set(TagTables.COUNTS) == {"tagged_words", *counts.TABLES, "corrections"}
    assert names >= {f"tagger/{name}" for name in TagTables.COUNTS}
    for model in models.values():
        for use in USES.values():
            use(Model.from_bytes(model.to_bytes()))


@pytest.mark.parametrize("kind", ["french", "chinese", "large"])
def test_no_use_of_a_damaged_array_gives_a_foreign_error(models, kind):
    description, arrays = container.unpack(models[kind].to_bytes(), "")
    found = set()
    for name, array in sorted(arrays.items()):
        generator = random.Random(name)
        others = {other: x for other, x in arrays.items() if other != name}
        # No other use reads the arrays of spans, though each carries them along as pickling does.
        uses = SPAN_USES if name.startswith(SPAN_PARTS) else USES
        trials = TRIALS if array.format == "B" else 1  # counts and strings are bytes
        for mutant in [{}, *({name: mutated(array, generator)} for _ in range(trials))]:
            content = container.pack(description, others | mutant)
            found |= {f"{name}, {failure}" for failure in failures(content, uses)}
    generator = random.Random(kind)
    for _ in range(TRIALS * 5):
        if isinstance(odd := with_odd_item(description, generator), dict):
            found |= {f"description, {x}" for x in failures(container.pack(odd, arrays))}
    assert not found, "\n".join(sorted(found))


def test_a_lemma_without_its_word_is_refused(models):
    description, arrays = container.unpack(models["french"].to_bytes(), "")
    arrays["lemmas/tally"] = deflated_json([["NOUN", "chat", 1]])
    with pytest.raises(Error, match="damaged"):
        USES["analyze"](Model.from_bytes(container.pack(description, arrays)))


def test_damage_is_named_at_each_use_and_tagging_goes_on(models, tmp_path):
    description, arrays = container.unpack(models["french"].to_bytes(), "")
    path = tmp_path / "bad.hmm"
    path.write_bytes(container.pack(description, {**arrays, "tagger/observed": memoryview(b"?")}))
    model = hmm_tagger.load(path)
    for name in ("keywords", "inspect", "sample", "adapt", "learn"):
        with pytest.raises(Error, match=r"bad\.hmm: the model file is damaged"):
            USES[name](model)
    assert model.analyze(TEXT) == models["french"].analyze(TEXT)


def test_opening_a_file_and_tagging_import_no_numpy(models, tmp_path):
    for kind, model in models.items():
        model.save(tmp_path / f"{kind}.hmm")
    program = (
        "import sys, hmm_tagger\n"
        "for path in sys.argv[1:]: hmm_tagger.load(path).analyze('au chat')[0].lemma\n"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, *tmp_path.iterdir()], check=True)
