"""The words that the tokenizer and the sentence splitter treat specially, in lower case."""

from array import array
from collections.abc import Mapping

from hmm_tagger.base.index import Index, build_index
from hmm_tagger.text.keys import keys_of

# A rule is some of these flags. Its lowest bits say where a fused form parts, as in can|not.
FUSED_MASK = 7
TITLE = 1 << 3  # keeps its full stop, which seldom ends a sentence if the word has a capital
ABBREVIATION = 1 << 4  # keeps its full stop
NUMBERED = 1 << 5  # keeps its full stop before a number
PREFIX = 1 << 6  # keeps its hyphen
CLITIC = 1 << 7  # is a word together with the apostrophe before it
ELIDED = 1 << 8  # is a word together with the apostrophe after it
MEASURE = 1 << 9  # parts from a number before it, in any language and in capitals too
STARTER = 1 << 10  # starts a sentence when it is capitalised, even after an abbreviation
CONNECTIVE = 1 << 11  # keeps its full stop, which seldom ends a sentence
ORDINAL = 1 << 12  # stays with a number before it
SLASHED = 1 << 13  # keeps its slash
RULE_BITS = 14

# Treebanks differ in these, so a tagger notes the habits of its corpus.
SPLITS_HYPHENS = 1
SPLITS_CLITICS = 2
SPLITS_FUSED = 4  # marks English, which parts dont and im, and has no elisions such as d'
USUAL_HABITS = SPLITS_HYPHENS | SPLITS_CLITICS
EVERY_HABIT = USUAL_HABITS | SPLITS_FUSED

_WORDS = {
    TITLE: """
        mr mrs ms messrs dr drs prof rev hon sen rep gov pres gen col maj capt lt sgt cpl pvt adm
        cmdr mt ft mme mlle
    """,
    CONNECTIVE: "vs v cf viz e.g i.e",
    ABBREVIATION: """
        etc inc corp co ltd bros dept univ assn jr sr esq st sts ave blvd rd hwy apt approx attn al
        jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri
        calif fla mich ariz colo conn minn tenn okla eds ps ext govt misc incl
    """,
    NUMBERED: "no nos vol vols p pp fig figs ch sec art op ca c mar tel est eq",
    PREFIX: """
        e re pre co non anti un mis mid semi sub multi inter intra ex vice post counter neo pseudo
        bi tri de cyber micro ultra quasi x
    """,
    CLITIC: "s m d ll re ve em",
    ELIDED: "c d j l m n s t qu jusqu lorsqu puisqu quoiqu dell dall nell sull all un",
    MEASURE: "am pm a.m p.m k m mm cm km kg mg ml min gb mb kb tb",
    SLASHED: "b/c w/o w/ n/a c/o",
    ORDINAL: "st nd rd th",
    STARTER: """
        the a an he she it they we you i this that these those there but however if in when what
        why how my his her our their please then so
    """,
}
_FUSED = """
    can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt is|nt are|nt was|nt were|nt has|nt
    have|nt had|nt ca|nt wo|nt ai|nt could|nt would|nt should|nt i|m i|ve you|re you|ve they|re
    that|s there|s what|s a|lot
"""


def habits_of(counts: Mapping[str, float]) -> int:
    """Return how a corpus with these counts of words was tokenized, or else the usual way."""
    clitics = ("n't", "'s")
    compounds = sum(n for word, n in counts.items() if "-" in word and _is_compound(word))
    contractions = sum(n for word, n in counts.items() if word[1:].endswith(clitics))
    return (
        SPLITS_HYPHENS * (compounds <= counts.get("-", 0))
        | SPLITS_CLITICS * (contractions <= sum(counts.get(clitic, 0) for clitic in clitics))
        | SPLITS_FUSED * (counts.get("n't", 0) > counts.get("cannot", 0))
    )


def _is_compound(word: str) -> bool:
    first, _, rest = word.partition("-")
    return first.isalpha() and rest[:1].isalpha() and first.lower() not in _WORDS[PREFIX].split()


def _rules() -> Index:
    rules = {form.replace("|", ""): form.index("|") for form in _FUSED.split()}
    for flag, words in _WORDS.items():
        for word in words.split():
            rules[word] = rules.get(word, 0) | flag
    arrays = build_index("rules", keys_of(list(rules)), array("Q", rules.values()), RULE_BITS)
    return Index(arrays, "rules", RULE_BITS)


RULES = _rules()
