"""Copies of labelled sentences, with made-up names and values in place of the real ones.

The tagger has met the real ones, so it cuts and tags them better than it will any other. And the
labelled text is mostly news and Wikipedia, so it lacks the forms of contracts, lists and chat.
"""

import random
import re
from bisect import bisect_left, bisect_right
from collections import Counter

from entity_values import made_up

from hmm_tagger.spans.tables import Marked

VALUE_COPIES = {"DATE": 9000, "TIME": 5000, "MONEY": 5000, "PERCENT": 2500, "QUANTITY": 3000}
SURNAMES = 150  # The commonest first characters of names are taken for surnames.
SCRIPT_CHANGE = re.compile("(?<=[一-鿿])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[一-鿿])")
CLAUSE_END = re.compile(r"[,;:，；：。]")

ENGLISH = {
    "firm": "{name}{comma} {form}|{name} {trade}{comma} {form}|{name} {trade}{comma} {form}"
    "|{name} & {name} {form}|{name} {name} {trade} Co., Ltd.|{name} {trade}|{name} & Co.",
    "comma": ",|",
    "form": "Inc.|Inc.|Inc|LLC|LLC|Ltd.|Ltd|LLP|Corp.|L.P.|PLC|GmbH|Limited|N.A.|S.A.|AG|Pty Ltd",
    "trade": "Holdings|Foods|Systems|Trading|Partners|Capital|Technologies|Logistics|Industries"
    "|Consulting|Services|Properties|Solutions|Labs|Energy|Media|Group|Pharmaceuticals|Software",
    "person": "{given} {name}|{given} {name} {junior}|{given} {name}, Jr.|{given} {name}-{name}"
    '|{given} "{given}" {name}|{given} {particle}{name}|{given} {initial}. {name}',
    "junior": "Jr.|Sr.|III",
    "particle": "van |van der |de |de la |von |al-|el-|bin |da |O'",
    "initial": "A|B|C|D|E|F|G|H|J|K|L|M|P|R|S|T|W",
    "title": "Mr|Mrs|Ms|Dr|Mr.|Ms.|Dr.|Prof|Prof.|Sgt|Det|Insp|Lt|Col|Capt|Rev|Cllr|Judge|Officer",
}
CHINESE = {
    "person": "{surname}{given}{given}|{surname}{given}{given}|{surname}{given}",
    "hidden": "{surname}某|{surname}某某|{surname}某{1-9}|{surname}某{given}|{surname}某甲",
    "party": "甲方|乙方|丙方|原告|被告|上诉人|被上诉人|申请人|被申请人|第三人|出租方|承租方|买方"
    "|卖方"
    "|供应商|中标人|采购人|委托人|借款人|保证人|被执行人",
    "role": "{party}|{party}|被告人|证人|被害人|联系人|法定代表人|负责人|审判员|书记员|经办人"
    "|患者|收件人",
    "colon": "||：",
    "verb": "任|现任|曾任|历任|兼任|担任|在|于|就职于|加入|收购|起诉|委托|持有|系|为",
}


def replaced(sentence, number, new, before=""):
    """Return a sentence with `new` in place of one span's text, and `before` in front of that."""
    text, spans = sentence
    kind, start, end = spans[number]
    shift = len(before) + len(new) - (end - start)
    own = kind, start + len(before), end + shift
    later = [(x, a + shift, b + shift) for x, a, b in spans[number + 1 :]]
    return Marked(text[:start] + before + new + text[end:], [*spans[:number], own, *later])


def clause_of(sentence, number):
    """Return the clause around one span, and that span's number in it."""
    text, spans = sentence
    borders = [x.end() for x in CLAUSE_END.finditer(text)]
    borders = [x for x in borders if not any(a < x < b for _, a, b in spans)]
    first = max([0, *(x for x in borders if x <= spans[number][1])])
    last = min([len(text), *(x for x in borders if x >= spans[number][2])])
    kept = [(kind, a - first, b - first) for kind, a, b in spans if first <= a < last]
    return Marked(text[first:last], kept), number - sum(a < first for _, a, _ in spans)


class Slots:
    """The spans of one type in some sentences, whose `texts` a copy replaces."""

    def __init__(self, sentences, kind, chance, pattern=""):
        self.chance = chance
        found = [
            (sentence, number, sentence.text[start:end])
            for sentence in sentences
            for number, (own, start, end) in enumerate(sentence.spans)
            if own == kind
        ]
        self.slots = [slot for slot in found if re.search(pattern, slot[2])]
        self.texts = sorted({text for _, _, text in self.slots})

    def filled(self, count, make, before=str):
        """Return clauses with a span's text changed by `make`, and `before()` in front of it."""
        return [
            replaced(*clause_of(sentence, number), make(text), before())
            for sentence, number, text in self.chance.choices(self.slots, k=count)
        ]


def with_made_up_values(sentences, grammar):
    """Return copies with other dates and amounts. A few are a value alone, as a table's cell is."""
    chance, copies = random.Random(0), []
    for kind, count in VALUE_COPIES.items():

        def make(_, kind=kind):
            return made_up(grammar, kind, chance)

        copies += Slots(sentences, kind, chance).filled(
            count, make, lambda: made_up(grammar, "before", chance)
        )
        copies += [Marked(x, [(kind, 0, len(x))]) for x in map(make, range(count // 10))]
    return copies


def lowered(sentences):
    return [
        Marked(x.text.lower(), x.spans) for x in sentences if len(x.text.lower()) == len(x.text)
    ]


def spaced(sentences):
    """Return copies of Chinese with spaces for commas, and around numbers and Latin words."""
    copies = []
    for text, spans in sentences:
        gaps = [found.start() for found in SCRIPT_CHANGE.finditer(text)]
        moved = [(x, a + bisect_right(gaps, a), b + bisect_left(gaps, b)) for x, a, b in spans]
        copies.append(Marked(re.sub("[，、]", " ", SCRIPT_CHANGE.sub(" ", text)), moved))
    return copies


def english_names(sentences):
    """Return copies with made-up firms and people, with titles, in capitals, and as headlines."""
    chance = random.Random(0)
    people = Slots(sentences, "PER", chance, "^[A-Z][a-z]+ [A-Z][a-z]+$")
    firms = Slots(sentences, "ORG", chance)
    givens, surnames = zip(*map(str.split, people.texts), strict=True)
    grammar = ENGLISH | {"given": "|".join(givens), "name": "|".join(surnames)}

    def maker(symbol, end=""):
        return lambda *_: made_up(grammar, symbol, chance) + end

    short = [x for x in sentences if x.text.isascii() and len(x.text) < 70]
    alone = [name for x in chance.sample(people.texts, 500) for name in (x, x.upper())]
    return [
        *firms.filled(4000, maker("firm")),
        *people.filled(3000, maker("person")),
        *people.filled(1000, str, maker("title", " ")),
        *(Marked(x, [("PER", 0, len(x))]) for x in alone),
        *(x._replace(text=x.text.upper()) for x in chance.sample(short, 1500)),
        *(x._replace(text=x.text.title().rstrip(" .") + " ") for x in chance.sample(short, 2500)),
    ]


def chinese_names(sentences):
    """Return copies with made-up people and brands, with their roles, and in spaced lists."""
    chance = random.Random(0)
    people = Slots(sentences, "PER", chance, "^[一-鿿]{2,3}$")
    firms = Slots(sentences, "ORG", chance, "^[一-鿿]{6,}(有限|责任|股份)公司$")
    starts = Counter(text[0] for text in people.texts if len(text) == 3)
    surnames = {x for x, _ in starts.most_common(SURNAMES)}
    names = [text for text in people.texts if text[0] in surnames]
    grammar = CHINESE | {
        "surname": "|".join(text[0] for text in names),
        "given": "|".join(x for text in names for x in text[1:]),
        "brand": "|".join(x for text in firms.texts for x in text[2:4]),
        "before_person": "{role}{colon}",
        "before_firm": "{party}{colon}",
    }

    def maker(symbol):
        return lambda *_: made_up(grammar, symbol, chance)

    def rebranded(text):
        brand = "".join(maker("brand")() for _ in range(chance.randint(2, 3)))
        place = text[: 3 if text[2] in "省市县" else 2]
        return chance.choice([place + brand] * 3 + [f"{brand}（{place}）"]) + text[len(place) + 2 :]

    def listed():
        text, spans = made_up(grammar, "role", chance) + "：", []
        for _ in range(chance.randint(1, 5)):
            name = maker("person")()
            spans.append(("PER", len(text), len(text) + len(name)))
            text += name + " "
        return Marked(text, spans)

    return [
        *people.filled(20_000, maker("person")),
        *people.filled(1500, maker("hidden")),
        *people.filled(1000, maker("hidden"), maker("before_person")),
        *people.filled(1500, maker("person"), maker("before_person")),
        *firms.filled(4000, rebranded),
        *firms.filled(1500, rebranded, maker("before_firm")),
        *firms.filled(1500, rebranded, maker("verb")),
        *(listed() for _ in range(600)),
    ]
