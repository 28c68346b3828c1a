"""What the tags and states in an explanation mean."""

from collections.abc import Iterable

from hmm_tagger.explanation.verdicts import quoted
from hmm_tagger.tagging.tables import TagTables

MIN_LISTED_SHARE = 0.8  # of a model's tags, for it to count as using one of the TAGSETS
EXAMPLE_WORDS = 3


def _glossary(entries: str) -> dict[str, str]:
    """Parse entries that are separated by |, each a label and then its meaning."""
    return {label: " ".join(words) for label, *words in map(str.split, entries.split("|"))}


CUT_STATES = _glossary("B begins a word | M is in the middle of one | E ends one | S stands alone")
UNIVERSAL = """
    ADJ adjective | ADP preposition or postposition | ADV adverb | AUX auxiliary verb or copula |
    CCONJ coordinating conjunction | DET determiner | INTJ interjection | NOUN noun | NUM numeral |
    PART particle | PRON pronoun | PROPN proper noun | PUNCT punctuation |
    SCONJ subordinating conjunction | SYM symbol | VERB verb | X other, such as a foreign word
"""
PENN = """
    $ currency sign | `` opening quote | '' closing quote | , comma | . end of a sentence |
    : colon or dash | -LRB- opening bracket | -RRB- closing bracket | ADD web or e-mail address |
    AFX affix | CC coordinating conjunction | CD number | DT determiner | EX existential “there” |
    FW foreign word | GW part of a split word | HYPH hyphen | JJ adjective | LS list marker |
    IN preposition or subordinating conjunction | JJR comparative adjective | MD modal verb |
    JJS superlative adjective | NFP decorative punctuation | NN singular or mass noun |
    NNS plural noun | NNP singular proper noun | NNPS plural proper noun | PDT predeterminer |
    POS possessive ending | PRP personal pronoun | PRP$ possessive pronoun | RB adverb |
    RBR comparative adverb | RBS superlative adverb | RP particle | SYM symbol |
    TO infinitive “to” | UH interjection | VB verb in its base form | VBD verb in the past tense |
    VBG gerund or present participle | VBN past participle | VBZ present verb, as in “she goes” |
    VBP present verb, as in “we go” | WDT wh-determiner | WP wh-pronoun | WP$ “whose” |
    WRB wh-adverb
"""
PEKING = """
    a adjective | ad adjective used as an adverb | an adjective used as a noun | c conjunction |
    b non-predicate adjective | d adverb | e interjection | f direction word | h prefix | i idiom |
    j abbreviation | k suffix | l fixed phrase | m numeral | n noun | nr person's name |
    ns place name | nt organisation | nx foreign letters | nz other proper noun | o onomatopoeia |
    p preposition | q measure word | r pronoun | s location word | t time word | u particle |
    v verb | vd verb used as an adverb | vn verb used as a noun | w punctuation | z state word |
    y modal particle | Ag adjective morpheme | Bg non-predicate morpheme | Dg adverb morpheme |
    Mg numeral morpheme | Ng noun morpheme | Rg pronoun morpheme | Tg time morpheme |
    Vg verb morpheme | Yg modal morpheme
"""
TAGSETS = tuple(map(_glossary, (UNIVERSAL, PENN, PEKING)))


def tag_glossary(tagger: TagTables, shown: Iterable[str]) -> list[tuple[str, str]]:
    """Return each shown tag with its meaning or, outside the usual tagsets, its commonest words."""
    least = MIN_LISTED_SHARE * len(tagger.tags)
    meanings = next((x for x in TAGSETS if len(x.keys() & set(tagger.tags)) >= least), {})

    def examples(tag: str) -> str:
        return "as in " + ", ".join(map(quoted, tagger.seen.commonest_words(tag, EXAMPLE_WORDS)))

    return [(tag, meanings.get(tag) or examples(tag)) for tag in sorted(set(shown))]
