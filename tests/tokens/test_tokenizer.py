"""Words and sentences from raw text, and what must hold for any string."""

import subprocess
import sys
from functools import reduce
from html import unescape
from html.entities import html5
from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import hmm_tagger
from hmm_tagger.base.index import extend
from hmm_tagger.extraction.atoms import search_spelling
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text

PIECES = [
    *"aAnts1'’.,-:/@#%+ \n\r\t\0\ud800中国人张明。，１Ａé",
    *'\u0301\u200d\u200b\ufe0f\u20e3\u0600🇨🇳👍🏽가\u1100\u1161क्…—!?)"',
    *[
        "http://",
        "www.",
        "n't",
        "Dr",
        "cannot",
        "U.S",
        "10am",
        "b/c",
        "\n\n",
        "l'",
        ":-",
        "555-1234",
    ],
    *"_`\\*>|[]",
    *["--", "io.py", "&eacute;", "&nbsp;", "&#769;", "ﬃ", "\xad", "-\n", "\n- ", "\n1."],
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


@pytest.fixture(scope="module", params=["en", "zh", "en with words", "zh with words"])
def model(request):
    name, *words = request.param.split()
    entries = ["a a", ("中国人", "X"), "1.", "é", "t'", ("中国", 0), "👍", "#"] if words else []
    return (
        hmm_tagger.load(name).with_words(entries, force=name == "zh")
        if words
        else hmm_tagger.load(name)
    )


@settings(max_examples=300)
@given(TEXTS)
def test_any_string(model, text):
    words = model.cut(text)
    assert "".join(words) == text
    assert all(words)
    assert set(accumulate(map(len, words))) <= {
        match.end() for match in regex.finditer(r"\X", text)
    }
    tokens = model.analyze(text)
    assert [token.text for token in tokens] == [text[token.start : token.end] for token in tokens]
    assert all(token.text.strip() for token in tokens)
    assert [word for word in words if word in {x.text for x in tokens}] == [x.text for x in tokens]
    assert all(search_spelling(text[a:b]) == term for term, a, b in model.search_spans(text))
    assert "".join(model.cut(text, whole_names=True)) == text
    assert model.format_lines(text, tags=True).count("\n") == text.count("\n")


@settings(max_examples=200)
@given(st.lists(TEXTS, max_size=4))
def test_one_call_equals_the_batch_call(model, texts):
    assert model.cut_batch(texts) == list(map(model.cut, texts))
    assert model.analyze_batch(texts) == list(map(model.analyze, texts))
    assert model.cut_for_search_batch(texts) == list(map(model.cut_for_search, texts))
    assert model.analyze_batch(texts, paragraphs=True, whole_names=True) == [
        model.analyze(text, paragraphs=True, whole_names=True) for text in texts
    ]


def test_a_long_text_gives_the_results_of_its_lines(model):
    line = "张明说：It isn't far. 我们在中国工作。\n"
    tokens = model.analyze(line * 3000)
    assert [(x.text, x.tag) for x in tokens] == [
        (x.text, x.tag) for x in model.analyze(line)
    ] * 3000
    assert tokens[-1].end == len(line) * 3000 - 1
    assert tokens[-1].sentence + 1 == 3000 * len(model.sentences(line))


@pytest.mark.parametrize(
    "expected",
    [
        "We| |wo|n't|,| |should|n’t| |and| |can|not|.",
        "Prof.| |J.| |Smith|'s| |Ph.D.| |is| |from| |Acme| |Inc.|,| |No.| |5",
        "a| |well|-|known| |e-mail| |from| |O'Neil| |at| |AT&T",
        "£|2,000.50|,| |12|%| |by| |9|pm| |on| |2031-07-04| |or| |3|-|5| |days",
        "(|see| |www.example.com/a_(b)|)| |or| |bo.li+x@mail.example.com|.",
        "Really|?!| |Yes|...| |:-)| |--| |@sam| |#news",
        "D'Angelo| |took| |20| |ms|.| |The| |rep.| |called| |dr.| |Li| |w/o| |555-1234",
        "C++| |writes| |to| |sys.stdout| |(|in| |v1| |(|beta|)|)",
        "&ldquo;|Yes|&rdquo;|&mdash;|the| |cat|&#39;s| |toy",
        "We| |ca|n´t| |and| |he|´s| |out",
        "AT&T|;| |B.| |subtilis",
        "5|hours|,| |8|GB|,| |the| |121st|,| |2FA| |and| |the| |1980s",
        "It| |was| |late|.|Then| |I| |left|.|I| |ran",
        "r&eacute;sum&eacute;|'s| |&Eacute;cole|&amp;|&|nosuch|;",
    ],
)
def test_english_words(en, expected):
    assert "|".join(en.cut(expected.replace("|", ""))) == expected


def test_every_sign_that_html_names_is_cut_as_the_sign_itself(en):
    names = [name for name, sign in html5.items() if name[-1] == ";" and sign.isprintable()]
    typed, meant = (
        [f"a{x}b {x}" for x in signs]
        for signs in zip(*((f"&{x}", html5[x]) for x in names), strict=True)
    )
    for text, clean in zip(typed, meant, strict=True):
        if not regex.search(r"\p{M}", clean):
            assert list(map(unescape, en.cut(text))) == en.cut(clean)


def test_a_sign_of_html_is_tagged_as_what_it_stands_for(en):
    typed = "&quot;Fish &amp; caf&eacute;s don&#39;t cost &lt; &#x24;5.&quot;"
    found, expected = (
        [(x.tag, x.lemma) for x in en.analyze(text)] for text in (typed, unescape(typed))
    )
    assert found == expected
    assert en.sentences("a&nbsp;b &#8203; &#0;") == [["a", "&nbsp;", "b", "&#8203;", "&#0;"]]


@pytest.mark.parametrize("gap", ["&nbsp;", "&nbsp; ", " &#160;", "&nbsp;&nbsp;", "&#10;"])
def test_a_blank_sign_parts_sentences_as_a_space_does(en, gap):
    text = gap.join(["It rained.", "Dr.", "Li asked “Why?”", "and left!", "We stayed."])
    assert [words[0] for words in en.sentences(text)] == ["It", "Dr.", "We"]


def test_only_a_model_of_another_language_parts_elisions():
    assert hmm_tagger.train([[("il", "X")]]).cut("l'homme") == ["l'", "homme"]


def test_the_names_of_html_wait_until_a_text_needs_them():
    script = "import sys, hmm_tagger; hmm_tagger.load('en').analyze('AT&T'); print(*sys.modules)"
    assert "html" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_model_splits_words_as_its_corpus_does():
    corpus = [[(word, "X") for word in ["don't", "dont", "well-known", "John's"]]]
    assert hmm_tagger.train(corpus).cut("can't dont far-off")[::2] == ["can't", "dont", "far-off"]


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("Mr. Li came. He left! Why? no idea", ["Mr.", "He", "Why", "no"]),
        ('"Why?" she asked. "Because." Then silence.', ['"', '"', "Then"]),
        ("It is in the U.S. The U.S. Army knows... and waits.", ["It", "The"]),
        ("one line\nanother\r\na third", ["one", "another", "a"]),
    ],
)
def test_english_sentences(en, text, firsts):
    assert [words[0] for words in en.sentences(text)] == firsts


def test_chinese_sentences(zh):
    assert ["".join(x) for x in zh.sentences("他说：“好。”真的吗？！是的")] == [
        "他说：“好。”",
        "真的吗？！",
        "是的",
    ]


def test_only_a_blank_line_ends_a_paragraph(en):
    assert en.sentences("a\r\nb\r\n \r\nc", paragraphs=True) == [["a", "b"], ["c"]]


@pytest.mark.parametrize(
    "unit", ["哈", "1", "1+", "a-", "a.", "a'", ".", "http://a@", "\u0301", " ", "张", "1,"]
)
def test_long_runs_finish(model, unit):
    text = unit * 200_000  # quadratic time would take hours
    assert "".join(model.cut(text)) == text
    assert len(model.cut_for_search(text)) <= 8 * len(text)


@pytest.mark.parametrize(
    "marked",
    [
        "The max. load is two tons.",
        "Write to the Mgr. Kowalski named.",
        "We had no time.--|Harriet sighed.",
        "Edit your .profile or use .NET instead.",
        "The mill shut.[7][8] |It reopened. [9] |Few came.² |Why?",
        "3. Drain the rice. |4.2. Serve it. |It was 1999. |Then we left.",
        "IV. Results",
        '"Go!" |Ann opened the window. |"Me!" he said.',
        "The job took 20 ms. |The fence is 6 ft. |We met Ms. Reed and Dr. He at Ft. Worth.",
        '"Is it far?" |Maria had no map with her.',
        'The banner read "Who pays?" |Siemens declined to comment.',
        "We chose plan B. |Nobody minded.",
        "It opens at 8 a.m. |Tickets are cheap.",
        "J. Smith found C. elegans there.",
        "We won.\u200b |They lost.",
    ],
)
def test_sentences_of_english_documents(en, marked):
    assert_sentences(en, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "3.检查线路。|4．合上开关。",
        "《谁来了？别怕！》很好看。|我也看了。",
        "那句“你好吗？”让她哭了。",
        "他走了（为什么？）又回来了。",
        "她问：“走吗？”|我们就走了。",
    ],
)
def test_sentences_of_chinese_documents(zh, marked):
    assert_sentences(zh, marked)


def assert_sentences(model, marked):
    found = ["".join(words) for words in model.sentences(marked.replace("|", ""))]
    assert found == marked.replace(" ", "").split("|")


def test_a_users_unit_parts_from_its_number(zh):
    model = zh.with_words(["mg/dL", "mmHg", "G", "km"])
    assert {"90", "mg/dL", "120", "mmHg", "5G", "A4km"} <= set(
        model.cut("测得90mg/dL，120mmHg，5G，A4km")
    )


def test_a_bracket_does_not_close_on_another_line(zh):
    assert len(zh.sentences("他说《好？走吧\n》")) == 3


@given(TEXTS | st.text("ab中", min_size=60, max_size=80), st.data())
def test_a_key_is_the_fingerprint_of_a_spelling_wherever_it_stands(string, data):
    text = Text(string)
    start, end = sorted(data.draw(st.integers(0, text.length)) for _ in range(2))
    expected = reduce(extend, map(ord, text.spelling(start, end)), 0)
    assert key_of(text, start, end, False) == expected
