"""A text's result is its own: alone, in a batch, in a file, on threads, and after any other text.

The calls and commands are found by their signatures, so a new one needs no new test.
"""

import inspect
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import pytest
from typer.main import get_command

from hmm_tagger import Error, Model, Token
from hmm_tagger.base import pieces
from hmm_tagger.cli.app import make_app
from hmm_tagger.engine import parts_of

FAMILY = "👨\u200d👩\u200d👧"
AWKWARD = [
    "1.1 ", "2. ", "b. ", "IV. ", "Mr. ", "etc.", "U.S.", "...", ".", "?", "。", ":", "-", "'", '"',
    "(", ")", "《", "》", "[3]", "²", "7", "3,5", "l'", "au ", "n't", "What ", "X.", "No.", "a",
    "王", "北京", "www.a.cn", "a@b.fr",
    " ", "  ", "\xa0", "\u0301", "\u200d", "\u200b", "🇫", FAMILY, "Ａ", "ก",
]  # fmt: skip
LINE_BREAKS = ["\n", "\r", "\r\n", "\n\n"]
TOKEN_FIELDS = (
    "text",
    "tag",
    "start",
    "end",
    "sentence",
    "confidence",
    "lemma",
    "features",
    "words",
)
METHODS = {
    name: list(inspect.signature(method).parameters.values())[1:]
    for name, method in inspect.getmembers(Model, callable)
    if not name.startswith("_")
}
TEXT_METHODS = [name for name, x in METHODS.items() if x and x[0].name in ("text", "block")]
COMMANDS = get_command(make_app()).commands


def spellings_of(command):
    return {spelling for parameter in command.params for spelling in parameter.opts}


STREAMING = [name for name, x in COMMANDS.items() if {"--text", "--jobs"} <= spellings_of(x)]
STREAMING.remove("count")  # It adds its lines up.


def texts_of(subject, count, awkward=AWKWARD):
    """Real sentences, the same with something awkward at an end or inside, and awkward strings."""
    chance = random.Random(count)
    texts = subject.sentences[-4:]
    while len(texts) < count:
        sentence = chance.choice(subject.sentences)
        place = chance.choice([0, len(sentence), chance.randrange(len(sentence))])
        odd = "".join(chance.choices(awkward, k=chance.randint(1, 4)))
        texts += [sentence, sentence[:place] + odd + sentence[place:], sentence[:place] + odd, odd]
    chance.shuffle(texts)
    return texts


def calls_of(model, names):
    """Each method, as it is and with each switch turned, unless the model refuses that."""
    for name in names:
        switches = {x.name: x.default for x in METHODS[name] if x.annotation == "bool"}
        required = {key: True for key, value in switches.items() if not isinstance(value, bool)}
        for turned in [{}, *({key: not value} for key, value in switches.items())]:
            options = required | turned
            try:
                getattr(model, name)("a", **options)
            except Error:
                continue
            yield name, options


def plain(result):
    """All that a result holds, in a form that compares."""
    if isinstance(result, Token):
        return [plain(getattr(result, field)) for field in TOKEN_FIELDS]
    if isinstance(result, list | tuple):
        return [plain(item) for item in result]
    return result


def assert_same(texts, found, expected, call):
    for text, one, other in zip(texts, found, expected, strict=True):
        assert plain(one) == plain(other), (call, text)


def test_the_calls_and_commands_are_found():
    assert {"cut", "analyze", "keywords", "format_lines"} <= set(TEXT_METHODS)
    assert {"tag", "segment"} <= set(STREAMING)


def test_a_batch_gives_what_single_calls_give(subject):
    model, texts = subject.model, ["", *texts_of(subject, 200, AWKWARD + LINE_BREAKS)]
    for name, options in calls_of(model, [x for x in TEXT_METHODS if f"{x}_batch" in METHODS]):
        alone = [getattr(model, name)(text, **options) for text in texts]
        assert_same(
            texts, getattr(model, f"{name}_batch")(texts, **options), alone, (name, options)
        )


def test_passages_and_given_words_are_their_own(subject):
    model, texts = subject.model, texts_of(subject, 200)
    annotate = partial(model.annotate, tags=bool(model.tags))
    assert_same(texts, annotate(texts), [annotate([text])[0] for text in texts], "annotate")
    if model.tags:
        sentences = [text.split() for text in texts]
        for decoding in ("viterbi", "posterior"):
            predict = partial(model.predict, decoding=decoding)
            assert_same(texts, predict(sentences), [predict([x])[0] for x in sentences], decoding)


def test_earlier_texts_and_other_threads_change_nothing(subject):
    texts = texts_of(subject, 40, AWKWARD + LINE_BREAKS)
    texts += [" ".join(texts), "\n".join(texts)]  # long enough to release the GIL
    for name, options in calls_of(subject.model, TEXT_METHODS):
        forwards = list(map(partial(getattr(subject.model, name), **options), texts))
        unused = Model(parts_of(subject.model)) if not options else subject.model
        with ThreadPoolExecutor(3) as threads:
            backwards = list(threads.map(partial(getattr(unused, name), **options), texts[::-1]))
        assert_same(texts, backwards[::-1], forwards, (name, options))


def test_a_line_is_read_as_if_it_stood_alone(subject):
    model, lines = subject.model, texts_of(subject, 1000)
    alone = chain.from_iterable(map(model.sentences, lines))
    assert model.sentences("\n".join(lines)) == list(alone)
    write = partial(model.format_lines, tags=bool(model.tags))
    assert_same(lines, write("\n".join(lines)).split("\n"), map(write, lines), "format_lines")


@pytest.mark.parametrize("command", STREAMING)
def test_a_file_gives_what_its_lines_give(subject, command, run, tmp_path, monkeypatch):
    if command == "tag" and not subject.model.tags:
        pytest.skip("the model only segments")
    if command == "entities" and not subject.model.entity_types:
        pytest.skip("the model finds no entities")
    options = ["-m", subject.name, "--input-format", "text"]
    options += ["--lines"] * ("--lines" in spellings_of(COMMANDS[command]))
    options += ["-t", "lines"] * (command == "entities")  # a table has a header and line numbers
    parts = [subject.sentences[-4:-3], texts_of(subject, 20), subject.sentences[-1:]]

    def output(lines, *more):
        path = tmp_path / "lines.txt"
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return run(command, path, *options, *more)

    alone = list(map(output, parts))
    assert output(chain(*parts[::-1])) == "".join(alone[::-1])
    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", 256)  # for several tasks
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LOAD_LENGTH", 256)
    assert output(chain(*parts * 3), "--jobs", 3) == "".join(alone * 3)


@pytest.mark.parametrize("gap", [" ", "\n", " \r\n\n "], ids=["one line", "lines", "paragraphs"])
def test_borders_between_pieces_change_nothing(subject, gap, monkeypatch):
    model, text = subject.model, gap.join(texts_of(subject, 160))
    text = (text + gap) * (pieces.BATCH_LENGTH // len(text) + 1)
    if model.segments and gap == " ":
        text = text.replace("。 ", "。")
    monkeypatch.setattr(pieces, "BATCH_LENGTH", 1000)
    for name, options in calls_of(model, TEXT_METHODS):
        monkeypatch.setattr(pieces, "LONGEST_PIECE", 2000)
        found = getattr(model, name)(text, **options)
        with monkeypatch.context() as whole:
            whole.setattr(pieces, "BATCH_LENGTH", len(text))
            expected = getattr(model, name)(text, **options)
        is_same = found == expected  # too long for pytest to show how they differ
        assert is_same, (name, options)


def test_a_numbered_heading_is_one_sentence_wherever_it_stands(en):
    heading = "1.1 What is Government?"
    assert en.analyze_batch(["Hi", heading])[1] == en.analyze(heading)
    assert len(en.sentences(heading)) == 1


def test_a_tie_between_user_words_falls_one_way_whatever_follows(zh):
    chance, characters = random.Random(0), "研究生命起源大学"
    model = zh.with_words(["".join(chance.choices(characters, k=2 + n % 2)) for n in range(150)])
    texts = ["".join(chance.choices(characters, k=25)) for _ in range(10_000)]
    assert_same(texts, model.cut_batch(texts), map(model.cut, texts), "cut")


def test_only_wrapped_text_is_read_past_a_line_break(en):
    text = "It is due to X.\nSmith says so."
    assert en.sentences(text)[0][-2:] == ["X", "."]
    assert en.sentences(text, paragraphs=True) == en.sentences(text.replace("\n", " "))


@pytest.mark.parametrize(
    ("word", "gap"),
    [("云原生平台", "，"), ("云原生平台", ""), ("哈哈哈", ""), ("Yahoo! Mail", " ")],
)
def test_no_border_parts_a_user_word(zh, word, gap):
    model, count = zh.with_words([word], force=True), 100_000
    text = (word + gap) * count
    assert model.cut(text).count(word) == count
    assert model.format_lines(text, tags=False).count(word.replace(" ", "\xa0")) == count


@pytest.mark.parametrize("cluster", [FAMILY, "🇫🇷", "❤\ufe0f", "👍🏽"])
def test_no_border_parts_a_grapheme_cluster(zh, cluster, monkeypatch):
    monkeypatch.setattr(pieces, "BATCH_LENGTH", 500)
    monkeypatch.setattr(pieces, "LONGEST_PIECE", 1001)
    text = cluster * 10_000
    assert set(zh.cut(text)) == {cluster}
    assert {x[: len(cluster)] for _, x in pieces.pieces_of(text, pieces.piece_end)} == {cluster}


@pytest.mark.parametrize(
    "sentence",
    ["Then Mr. Lee met Dr. Wu in the U.S. Senate today. ", "他读了《你好！世界》这本书。"],
)
def test_no_border_ends_a_sentence(en, zh, sentence):
    model, count = en if sentence.isascii() else zh, 600_000 // len(sentence)
    text, expected = sentence * count, model.sentences(sentence) * count
    assert model.sentences(text) == expected
    guessed = pieces.pieces_of(text, pieces.piece_end)
    assert [x for _, piece in guessed for x in model.sentences(piece)] == expected
