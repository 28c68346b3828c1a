"""WordNet's lemmas and irregular forms, as a dictionary for the English models.

WordNet lists every word that a form could come from, however rare: `cola` is a plural of `colon`.
The model-labelled text shows which of them are in use.
"""

import lzma
import re
from collections import Counter
from functools import cache

from hmm_tagger.morphology.dictionary import WordClass, packed_dictionary
from hmm_tagger.morphology.lemmas import Lemmas

# For each of WordNet's files: the universal tag, Penn's of plain and of inflected forms, and the
# regular endings.
CLASSES = {
    "noun": ("NOUN", ["NN"], ["NNS"], ["s"]),
    "verb": ("VERB", ["VB", "VBP"], ["VBD", "VBG", "VBN", "VBZ"], ["s", "ed", "ing"]),
    "adj": ("ADJ", ["JJ"], ["JJR", "JJS"], ["er", "est"]),
    "adv": ("ADV", ["RB"], ["RBR", "RBS"], ["er", "est"]),
}
FAR_COMMONER = 10  # times
LONGEST_SYMBOL = 2  # letters. WordNet has `dy`, which would pass for the singular of `dies`
IN_USE = 10  # times, for so short a word to be kept
SHORTEST_PREFIX = 2
ATTESTED = 2  # times, for the text to vouch for a word
LONGEST_GAIN = 2  # letters. WordNet gives `bok` the lemma `boschbok`
SLIP = 2  # times: a lemma that EWT has no more often may be a slip
# English spelling: each regular ending, and what a lemma has in its place.
STEMS = {
    "s": [(r"(?<!s)s$", ""), (r"(?<=[sxzho])es$", ""), (r"ies$", "y")],
    "ed": [(r"ed$", "e"), (r"ied$", "y"), (r"(.)\1ed$", r"\1"), (r"(?<=[^aeiou]{2})ed$", "")],
    "ing": [(r"ing$", "e"), (r"(.)\1ing$", r"\1"), (r"(?<=[^aeiou]{2})ing$", "")],
    "er": [(r"er$", "e"), (r"ier$", "y"), (r"(.)\1er$", r"\1")],
    "est": [(r"est$", "e"), (r"iest$", "y"), (r"(.)\1est$", r"\1")],
}


def with_wordnet(parts, corpora):
    """Return the parts of an English model with a dictionary for its lemmas."""
    classes = [_word_class(corpora, name, parts.tagset) for name in CLASSES]
    draft = parts._replace(lemmas=parts.lemmas.with_dictionary(packed_dictionary(classes)))
    lemma_of, tally = draft.lemmatizer().lemma_of, parts.lemmas.tally()
    overruled = {}
    for name, word_class in zip(CLASSES, classes, strict=True):
        for tag, irregular in word_class.irregular.items():
            attested = _attested_lemmas(corpora, name, tag, lemma_of, word_class)
            word_class.irregular[tag] = irregular | attested
            overruled |= {(tag, form): lemma for form, lemma in attested.items()}
    # The text overrules EWT's `veggy`. Its tags alone overrule only what EWT seldom has.
    kept = {
        (tag, word, lemma): count
        for (tag, word, lemma), count in tally.items()
        if (better := overruled.get((tag, word.lower()))) is None
        or (better == word.lower() and count > SLIP)
    }
    dictionary = packed_dictionary([*classes, _names(corpora, parts.tagset)])
    return parts._replace(lemmas=Lemmas.estimate(Counter(kept)).with_dictionary(dictionary))


def _attested_lemmas(corpora, name, tag, lemma_of, word_class):
    """Return the forms for which the text uses another lemma far more than that of `lemma_of`."""
    universal, plain_tags, inflected_tags, endings = CLASSES[name]
    plain, inflected = _uses(corpora, plain_tags), _uses(corpora, inflected_tags)
    words = [word for word, count in plain.items() if count >= ATTESTED]
    forms = [] if tag in plain_tags else [*inflected, *(x + "s" for x in words if "s" in endings)]
    irregular, listed = word_class.irregular[tag], set(word_class.lemmas.split())
    chosen = {}
    for form in filter(_is_lower_word, forms):
        rules = (rule for ending in endings if form.endswith(ending) for rule in STEMS[ending])
        stems = [re.sub(old, new, form) for old, new in rules if re.search(old, form)]
        best = max(stems, key=plain.__getitem__, default="")
        is_attested = plain[best] >= ATTESTED and len(best) > LONGEST_SYMBOL
        is_open = form not in irregular and form not in listed
        if is_attested and is_open and plain[best] > FAR_COMMONER * plain[lemma_of(form, tag)]:
            chosen[form] = best
    if tag == universal or tag in plain_tags:
        for word in filter(_is_lower_word, words):
            if plain[word] > FAR_COMMONER * inflected[word] and lemma_of(word, tag).lower() != word:
                chosen[word] = word
    return dict(sorted(chosen.items()))


def _is_lower_word(word):
    return word.isascii() and word.isalpha() and word.islower()


def _names(corpora, tagset):
    """Return a class without lemmas, so that a name keeps its form unless it is a listed plural."""
    singular, plural = _uses(corpora, ["NNP"]), _uses(corpora, ["NNPS"])
    nouns = _uses(corpora, ["NN"])
    plurals = {}
    for form in sorted(x for x in plural if x.istitle() and plural[x] > 2 * singular[x]):
        stems = [re.sub(old, new, form) for old, new in STEMS["s"] if re.search(old, form)]
        uses = {stem: singular[stem] + nouns[stem.lower()] for stem in stems}
        if uses and max(uses.values()) * FAR_COMMONER > plural[form]:
            plurals[form] = max(uses, key=uses.__getitem__)
    return WordClass("", {"PROPN": plurals} if tagset == "upos" else {"NNP": {}, "NNPS": plurals})


def _word_class(corpora, name, tagset):
    universal, plain_tags, inflected_tags, endings = CLASSES[name]
    plain, inflected = _uses(corpora, plain_tags), _uses(corpora, inflected_tags)
    lemmas = {
        lemma
        for lemma in _lines(corpora / f"wordnet/{name}.txt")
        if lemma.replace("-", "").isalpha()
        and (len(lemma) > LONGEST_SYMBOL or plain[lemma] >= IN_USE)
    }
    irregular = _exceptions(corpora / f"wordnet/{name}.exc", lemmas, plain, endings)
    irregular = _compounds(irregular, lemmas, plain, inflected) | irregular
    irregular = _with_silent_e(irregular, lemmas, [x for x in endings if x != "s"]) | irregular
    if name == "noun":
        irregular = _singular_in_s(lemmas, plain) | irregular
    if tagset == "xpos":
        by_tag = {tag: {} for tag in plain_tags} | dict.fromkeys(inflected_tags, irregular)
    else:  # the tag does not tell whether the word is inflected
        mostly_plain = {x for x in irregular if x in lemmas and plain[x] > inflected[x]}
        by_tag = {universal: irregular | {form: form for form in sorted(mostly_plain)}}
    return WordClass(" ".join(sorted(_as_written(x, plain) for x in lemmas)), by_tag)


def _as_written(lemma, plain):
    """WordNet's lists are in lower case, but `Dutch` is not."""
    capitalised = lemma.capitalize()
    return (
        capitalised
        if plain[capitalised] > FAR_COMMONER * (plain[lemma] - plain[capitalised] + 1)
        else lemma
    )


def _exceptions(path, lemmas, plain, endings):
    """Each form's first lemma, unless another that could have that form is far commoner."""
    listed = {}
    for form, *choices in (line.split() for line in _lines(path) if "_" not in line):
        if related := [x for x in choices if len(x) <= len(form) + LONGEST_GAIN]:
            listed.setdefault(form, []).extend(related)
    chosen = {}
    for form, choices in listed.items():
        stems = [form.removesuffix(ending) for ending in endings if form.endswith(ending)]
        rivals = [x for x in (*choices, form, *stems, *(x + "e" for x in stems)) if x in lemmas]
        first = next((x for x in choices if x in lemmas), choices[0])
        rival = max(rivals, key=plain.__getitem__, default=first)
        chosen[form] = rival if plain[rival] > FAR_COMMONER * plain[first] else first
    return chosen


def _compounds(irregular, lemmas, plain, inflected):
    """Forms such as `resold`, which WordNet lacks, where the text also has the lemma."""
    return {
        form: lemma
        for form in sorted(inflected)
        if form.islower() and form not in lemmas
        for cut in range(SHORTEST_PREFIX, len(form) - LONGEST_SYMBOL)
        if form[cut:] in irregular and plain[lemma := form[:cut] + irregular[form[cut:]]]
    }


def _with_silent_e(irregular, lemmas, endings):
    """Since `star` has `starred`, `stared` belongs to `stare`."""
    return {
        lemma + ending: lemma + "e"
        for form, lemma in irregular.items()
        if form.startswith(lemma + lemma[-1]) and lemma + "e" in lemmas
        for ending in endings
    }


def _singular_in_s(lemmas, plain):
    """Nouns such as `physics`, which is commoner as a singular than `physic` is."""
    return {
        noun: noun
        for noun in sorted(lemmas)
        if noun.endswith("s") and noun[:-1] in lemmas and plain[noun] > plain[noun[:-1]]
    }


def _uses(corpora, penn_tags):
    """A word in lower case counts its other cases too."""
    uses = Counter()
    for token, count in _labelled_tokens(corpora).items():
        if token.rpartition("|")[2] in penn_tags:
            word = token.rpartition("/")[0]
            uses.update(dict.fromkeys((word, word.lower()), count))
    return uses


@cache
def _labelled_tokens(corpora):
    """Counts of word/UPOS|XPOS."""
    tokens = Counter()
    for path in sorted((corpora / "model-labelled/en").glob("*.xz")):
        tokens.update(lzma.decompress(path.read_bytes()).decode().split())
    return tokens


def _lines(path):
    return path.read_text(encoding="utf-8").splitlines()
