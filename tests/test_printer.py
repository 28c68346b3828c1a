"""Templates are remembered, which must never show in what is printed."""

import random

from hmm_tagger import Token
from hmm_tagger.formats import slots
from hmm_tagger.formats.printer import Printer

WORDS = ["a", "ÿ", "北京", "👍", "\ud800", "\0", "x" * 200]


def test_tokens_are_printed_as_a_plain_format_string_would():
    def parts_of(token, case):
        own = f"{token.text}|{token.tag}|{token.features}|{token.lemma}|{token.confidence}|{case}"
        cells = [slots.WORD, own, slots.START, slots.END, slots.SENTENCE, slots.SHARED - 1, 1]
        return slots.row_of(cells, ";")

    chance, printer = random.Random(0), Printer(parts_of, "/", "<{}>".format)
    tokens = [
        Token(
            chance.choice(WORDS),
            chance.choice("AB"),
            *chance.choices([-20, 0, 2, 3, 92, 93, 10**12], k=3),
            *map(chance.choice, ([None, None, 0.5], ["l", "m"], [None, "F"])),
        )
        for _ in range(3000)
    ]
    cases = [chance.randrange(6) for _ in tokens]
    rows = [["", chance.choice([*WORDS, "", "1,5"]), "z"] for _ in tokens]
    expected = [
        f"{number};{x.text}|{x.tag}|{x.features}|{x.lemma}|{x.confidence}|{case};{x.start + 7};"
        f"{x.end + 7};{x.sentence + 1};é;{f'<{cell}>' if set(cell) & {',', chr(0)} else cell}"
        for number, (x, case, (_, cell, _)) in enumerate(zip(tokens, cases, rows, strict=True), 1)
    ]
    rows = list(map("/".join, rows))
    assert printer.text_of(tokens, cases, rows, ["", "é"], 7, 1).splitlines() == expected
