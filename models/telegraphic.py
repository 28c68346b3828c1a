"""Orders, headlines and titles, put together from the phrases of tagged English prose.

Prose seldom opens with a bare verb or a bare subject, so a tagger that has counted only prose reads
`Update dependencies` and `Court blocks merger` as runs of nouns. Yet prose shows which words are
verbs, and what follows them. From `The board has updated its rules`, come

    an order      Update rules
    a headline    Court updates rules     with the subject of any other sentence

Titles, such as `Update schedule`, are compounds from the same prose. They keep a tagger from
finding a verb in every short line. Tags are UPOS|XPOS throughout.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt
from random import Random

from hmm_tagger import Passage

Phrase = tuple[tuple[str, str], ...]  # words with their tags

PLAIN, SINGULAR, PLURAL = "VERB|VB", "VERB|VBZ", "VERB|VBP"
FULL_STOP = ".", "PUNCT|."
# Each word of a sentence is spelt as a letter for its tag, so that patterns can find phrases.
LETTERS = {
    "NN": "N", "NNS": "S", "NNP": "R", "NNPS": "R", "JJ": "A", "JJR": "A", "JJS": "A", "CD": "C",
    "VB": "V", "VBP": "P", "VBZ": "Z", "VBD": "D", "VBG": "G", "VBN": "E",
    "DT": "d", "PRP$": "d", "IN": "i", "RP": "p", "RB": "r", "CC": "&", "HYPH": "-",
}  # fmt: skip
NOUN_END = "(?![NSR-])"
OBJECT = f"d?(?:[ACEGN]-?){{0,2}}(?:[NSR]-?){{0,2}}[NSR]{NOUN_END}"
PREDICATE = re.compile(rf"[VPZDG]p?i?{OBJECT}(?:r(?=\.))?")
SUBJECT = re.compile("(?:^|(?<=d))A?N?[NS](?=[PZD])")
COMPOUND = re.compile(f"(?<=[di])N[NS]{{1,3}}{NOUN_END}")

MIN_VERB_COUNT = 2  # in the plain form
MIN_RIVAL_SHARE = 0.05  # of a form's count as a verb, for its other tags to be a danger
MIN_SURE_COUNT = 10  # a verb that is seen less often is in doubt even without a rival
# A word gets copies by the square root of its counts, so that rare verbs have their share.
# More orders and headlines find more verbs, also in titles that have none, and in prose.
ORDER_RATE, HEADLINE_RATE, TITLE_RATE = 3, 2, 1
OPENING_WEIGHT = 10  # orders for each sentence that a word, if mostly a verb, opens as no verb
HARD_ORDER_WEIGHT = 4  # `Drop unused files` and `Wash hands often` look like a subject and a verb


def telegraphic_copies(prose: Iterable[Passage]) -> list[Passage]:
    """The same prose always gives the same copies."""
    phrases, random = Phrases(prose), Random(0)
    copies = [*phrases.orders(random), *phrases.headlines(random), *phrases.titles(random)]
    return list(map(_as_sentence, copies))


class Phrases:
    """What some prose says of each word, in lower case.

    sequels[verb]     what follows any form of a plain verb, up to the end of its object
    compounds[noun]   the runs of nouns that it opens
    as_verb           how often a word is a verb in the present
    as_rival          how often it is a noun or an adjective; `openings` counts first words only
    """

    def __init__(self, prose: Iterable[Passage]) -> None:
        self.subjects: list[Phrase] = []
        self.compounds: dict[str, list[Phrase]] = defaultdict(list)
        self.openings: Counter[str] = Counter()
        predicates: list[Phrase] = []
        uses: Counter[tuple[str, str]] = Counter()
        for sentence in prose:
            words = tuple(zip(sentence.words, sentence.tags or (), strict=True))
            letters = "".join([_letter(tag) for _, tag in words])
            uses.update(zip(map(str.lower, sentence.words), letters, strict=True))
            self.openings[words[0][0].lower()] += letters[0] in "NRA"
            predicates += _found(PREDICATE, letters, words)
            self.subjects += _found(SUBJECT, letters, words)
            for compound in _found(COMPOUND, letters, words):
                self.compounds[compound[0][0].lower()].append(compound)
        self.as_verb, self.as_rival = _counts(uses, "VPZ"), _counts(uses, "NSRA")
        plain_forms = _plain_forms(_counts(uses, "V"))
        self.sequels: dict[str, list[Phrase]] = defaultdict(list)
        for (form, tag), *sequel in predicates:
            if verb := plain_forms.get((form.lower(), _letter(tag))):
                self.sequels[verb].append(tuple(sequel))

    def orders(self, random: Random) -> Iterator[Phrase]:
        for verb, sequels in self.sequels.items():
            if self._is_in_doubt(verb):
                share = self.as_verb[verb] / (self.as_verb[verb] + self.as_rival[verb])
                count = min(len(sequels), ORDER_RATE * sqrt(len(sequels)))
                count += OPENING_WEIGHT * share * self.openings[verb]
                weights = [HARD_ORDER_WEIGHT if _is_hard(sequel) else 1 for sequel in sequels]
                for sequel in random.choices(sequels, weights, k=int(count)):
                    yield (verb, PLAIN), *sequel

    def headlines(self, random: Random) -> Iterator[Phrase]:
        for verb, sequels in self.sequels.items():
            if self.subjects and self._is_in_doubt(singular := _third_person(verb)):
                count = HEADLINE_RATE * (sqrt(len(sequels)) + sqrt(self.as_rival[singular]))
                for sequel in random.choices(sequels, k=int(min(count, 2 * len(sequels)))):
                    subject = random.choice(self.subjects)
                    is_plural = _letter(subject[-1][1]) == "S"
                    yield *subject, (verb, PLURAL) if is_plural else (singular, SINGULAR), *sequel

    def titles(self, random: Random) -> Iterator[Phrase]:
        for noun, compounds in self.compounds.items():
            if noun in self.sequels:
                yield from random.choices(compounds, k=int(TITLE_RATE * sqrt(len(compounds))))

    def _is_in_doubt(self, form: str) -> bool:
        """Copies of other verbs would only skew what the tagger knows of prose."""
        count = self.as_verb[form]
        return count < MIN_SURE_COUNT or self.as_rival[form] >= MIN_RIVAL_SHARE * count


@cache
def _letter(tag: str) -> str:
    universal, penn = tag.split("|")
    if universal == "PUNCT" and penn != "HYPH":
        return "."
    return "x" if universal == "AUX" else LETTERS.get(penn, "x")


def _found(pattern: re.Pattern[str], letters: str, words: Phrase) -> Iterator[Phrase]:
    """The phrases that match, without their determiners."""
    for match in pattern.finditer(letters):
        yield tuple(words[index] for index in range(*match.span()) if letters[index] != "d")


def _is_hard(sequel: Phrase) -> bool:
    """Whether it opens with a participle or ends in an adverb."""
    return _letter(sequel[0][1]) in "EG" or _letter(sequel[-1][1]) == "r"


def _counts(uses: Counter[tuple[str, str]], letters: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for (word, letter), count in uses.items():
        if letter in letters:
            counts[word] += count
    return counts


def _plain_forms(verbs: Counter[str]) -> dict[tuple[str, str], str]:
    """The verb of each regular form with its letter. The commoner wins: `hoping` is not `hop`."""
    forms = {}
    for verb, count in reversed(verbs.most_common()):
        if count >= MIN_VERB_COUNT and verb.isalpha():
            forms[verb, "V"] = forms[verb, "P"] = forms[_third_person(verb), "Z"] = verb
            for stem in (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)):
                forms[stem + "ed", "D"] = forms[stem + "ing", "G"] = verb
    return forms


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")) and not verb.endswith("oo"):
        return verb + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + "s"


def _as_sentence(phrase: Phrase) -> Passage:
    """Without a full stop, so many copies would teach that a line's last word is seldom a name."""
    (first, *rest), tags = zip(*phrase, FULL_STOP, strict=True)
    return Passage(words=[first[0].upper() + first[1:], *rest], tags=list(tags))
