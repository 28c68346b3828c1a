"""models/teach.py. Its encoders here are tiny and random, so nothing is downloaded."""

import lzma
import random
import string
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import hmm_tagger

MODELS = Path(__file__).parents[2] / "models"
WINDOW = 24
LEXICON = {
    "the": ("DET", "DT"),
    "dog": ("NOUN", "NN"),
    "cats": ("NOUN", "NNS"),
    "saw": ("VERB", "VBD"),
    "big": ("ADJ", "JJ"),
}
CHINESE = {"我": "r", "喜欢": "v", "图书馆": "n", "的": "u", "Ａ": "nx", "１": "m"}
QUICK = ["--epochs", 6, "--learning-rate", 0.01, "--batch", 128]


def script(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(MODELS)
        return import_module(name)


@pytest.fixture(scope="module")
def teach():
    pytest.importorskip("torch", reason="needs the extra `teach`")
    pytest.importorskip("transformers", reason="needs the extra `teach`")
    script("teach_teacher")
    app = script("teach").app
    return lambda *arguments: app(list(map(str, arguments)), standalone_mode=False)


@pytest.fixture(scope="module")
def folder(teach, tmp_path_factory):
    """It holds an encoder and two corpora. Words that are not nouns take several pieces."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("teach")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK_64]", "dog", "cats", "1"]
    pieces += [*string.ascii_lowercase, *(f"##{x}" for x in string.ascii_lowercase)]
    pieces += "我喜欢图书馆的"
    BertTokenizer(vocab={x: n for n, x in enumerate(pieces)}).save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": WINDOW}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=1, num_attention_heads=2, **sizes)
    BertModel(config).save_pretrained(folder / "encoder")
    rows = (
        "".join(
            f"{n}\t{word}\t_\t{LEXICON[word][0]}\t{LEXICON[word][1]}\t_\t_\t_\t_\t_\n"
            for n, word in enumerate(words, 1)
        )
        for words in drawn(LEXICON)
    )
    (folder / "en.conllu").write_text("\n".join(rows), encoding="utf-8")
    lines = (" ".join(f"{word}/{CHINESE[word]}" for word in words) for words in drawn(CHINESE))
    (folder / "zh.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def english(teach, folder):
    options = ["--encoder", folder / "encoder", "--tagset", "both", "--seeds", 2, *QUICK]
    teach("fine-tune", folder / "en.conllu", *options, "-o", folder / "english")
    return folder / "english"


def drawn(words):
    generator = random.Random(0)
    return [generator.choices(list(words), k=generator.randint(1, 30)) for _ in range(60)]


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_sentences_of_any_length_get_the_right_tags(teach, english, tmp_path):
    generator = random.Random(1)
    sentences = [generator.choices(list(LEXICON), k=n) for n in [*range(1, 2 * WINDOW), 900]]
    raw = saved(tmp_path / "raw.txt", "\n".join(map(" ".join, sentences)))
    teach("label", english, raw, "--input-format", "tokenized", "-o", tmp_path / "both.txt.xz")
    assert lzma.decompress((tmp_path / "both.txt.xz").read_bytes()).decode().splitlines() == [
        " ".join(f"{word}/{'|'.join(LEXICON[word])}" for word in words) for words in sentences
    ]
    teach("label", english, tmp_path / "both.txt.xz", "--tagset", "xpos", "-o", tmp_path / "x.gz")
    assert list(hmm_tagger.read_corpus(tmp_path / "x.gz")) == [
        [(word, LEXICON[word][1]) for word in words] for words in sentences
    ]


def test_words_are_the_tokenizers_however_odd(teach, english, en, tmp_path):
    text = f"The dog's [SEP] and/or 👍🏽 \ue000 {'ab' * 40} fell. It can't be."
    teach("label", english, saved(tmp_path / "raw.txt", text), "-o", tmp_path / "out.txt")
    found = hmm_tagger.read_corpus(tmp_path / "out.txt")
    assert [[word for word, _ in sentence] for sentence in found] == en.sentences(text)


def test_seeds_differ_and_are_averaged(english):
    teacher = script("teach_teacher").Teacher.load(english)
    words = list("cefghijklmnopqruvwxyz")  # unseen, so the seeds disagree
    first, second = (x.log_probabilities([words]) for x in teacher.encoders)
    (found,) = teacher.label([words])
    assert found == teacher.task.decode(words, first + second)
    assert found not in [teacher.task.decode(words, first), teacher.task.decode(words, second)]


def test_unspaced_text_is_cut_and_tagged(teach, folder, tmp_path, capfd):
    dev = saved(tmp_path / "dev.txt", "我/r 喜欢/v 图书馆/n\n图书馆/n 的/u 我/n 喜欢/v\n")
    options = ["--encoder", folder / "encoder", "--segment", "--seeds", 1, "--dev", dev, *QUICK]
    teach("fine-tune", folder / "zh.txt", *options, "-o", tmp_path / "teacher")
    assert capfd.readouterr().out == "word F1: 100.00\nF1 with tags: 85.71\n"
    raw = saved(tmp_path / "raw.txt", "我喜欢图书馆的" * 20 + "\n我AAA111 1的\n")
    teach("label", tmp_path / "teacher", raw)
    assert capfd.readouterr().out.splitlines() == [
        " ".join(["我/r 喜欢/v 图书馆/n 的/u"] * 20),
        "我/r AAA/nx 111/m 1/m 的/u",  # the corpus cuts after every letter and digit
    ]


def test_a_corpus_without_tags_teaches_cutting(teach, folder, tmp_path, capfd):
    words = saved(tmp_path / "words.txt", "\n".join(map(" ".join, drawn(CHINESE))))
    options = ["--encoder", folder / "encoder", "--seeds", 1, *QUICK, "-o", tmp_path / "teacher"]
    with pytest.raises(hmm_tagger.Error, match="has no tags"):
        teach("fine-tune", words, *options)
    teach("fine-tune", words, "--segment", *options)
    teach("label", tmp_path / "teacher", saved(tmp_path / "raw.txt", "我喜欢图书馆"))
    assert capfd.readouterr().out == "我 喜欢 图书馆\n"


def test_mistakes_are_explained_and_leave_nothing(teach, folder, english, tmp_path):
    raw = saved(tmp_path / "raw.txt", "Write to me@example.org.")
    tune = ["fine-tune", folder / "zh.txt", "--encoder", folder / "encoder"]
    new = ["-o", tmp_path / "new"]
    for arguments, message in [
        ([*tune, "-o", english], "exists already"),
        ([*tune, "-o", tmp_path / "no" / "new"], "cannot be written"),
        ([*tune, "--tagset", "both", *new], "only one tag column"),
        ([*tune, "--encoder", folder, *new], "cannot be loaded as an encoder"),
        (["label", folder / "encoder", raw, *new], "not a whole teacher"),
        (["label", english, raw, "-o", raw], "also an input"),
        (["label", english, raw, *new], "no sentence is left"),
    ]:
        with pytest.raises(hmm_tagger.Error, match=message):
            teach(*arguments)
        assert list(tmp_path.iterdir()) == [raw]


def test_the_script_needs_no_module_of_the_command_line():
    program = "import teach; assert 'hmm_tagger.cli' not in sys.modules"
    command = [sys.executable, "-c", f"import sys; sys.path.append({str(MODELS)!r}); {program}"]
    subprocess.run(command, check=True)


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    raw = saved(tmp_path / "raw.txt", "It rains.")
    (link := tmp_path / "link.txt").hardlink_to(raw)
    with pytest.raises(hmm_tagger.Error, match="also an input"):
        script("teach").app(["label", "teacher", str(raw), "-o", str(link)], standalone_mode=False)


def test_without_the_extra_the_script_says_what_to_install():
    program = "import sys, teach; sys.modules['torch'] = None; teach.main()"
    command = [sys.executable, "-c", f"import sys; sys.path.append({str(MODELS)!r}); {program}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith('pip install "hmm-tagger[teach]"\n')


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("Ask a.b@example.co.uk first", False),
        ("Call (212) 555-0147 now", False),
        ("Call 212.555.0147 now", False),
        ("Ring +44 20 7946 0958", False),
        ("Tel.020 7946 0958", False),
        ("电话１３８００１３８０００", False),
        ("电话010-12345678", False),
        ("From 1914-1918, 12,345,678 people paid $1 000 000", True),
        ("On 2024-01-15 @sam got 0.0123456789012 and 3.14159265358", True),
    ],
)
def test_contact_details_are_dropped(en, line, is_kept):
    assert bool(list(script("teach_text").Selection(en).sentences([line]))) == is_kept


def test_repeats_and_held_out_text_are_dropped(en):
    long = "the old ferry doesn't leave the northern harbour before sunrise"
    selection = script("teach_text").Selection(en, [en.sentences(long)[0], "Well/UH done/VBN"])
    lines = ["It rains. It rains.", f"We hear {long.upper()} today", "Well done!", "Well done, Al"]
    assert list(selection.sentences(lines)) == [["It", "rains", "."], ["Well", "done", ",", "Al"]]
    assert sorted(selection.dropped.values()) == [1, 2]


def test_unspaced_sentences_keep_their_closing_marks():
    held_out = ["北边 港口 的 旧 渡轮 在 日出 之前 不会 离开"]
    selection = script("teach_text").Selection(None, held_out)
    lines = ["他\n说：“好！？”用 A\nB。听说北边港口的旧渡轮在日出之前不会离开呢。完", " "]
    assert list(selection.sentences(lines)) == [["他说：“好！？”"], ["用", "A", "B。"], ["完"]]
