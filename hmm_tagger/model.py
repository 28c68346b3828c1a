"""Defines `Model`, which is a tagger, a segmenter or both, with any user words."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import (
    Passage,
    Token,
    as_aligned,
    as_count,
    as_passages,
    as_sentences,
    as_text,
    as_words,
)
from hmm_tagger.engine import Engine, columns, plans, probabilities
from hmm_tagger.engine.fixed_tags import tag_numbers
from hmm_tagger.engine.lines import joined_lines
from hmm_tagger.engine.multiwords import by_words
from hmm_tagger.engine.passages import as_documents, read_mixed
from hmm_tagger.engine.plans import CUT, TAG
from hmm_tagger.engine.probabilities import Score, Tagging
from hmm_tagger.engine.results import SentenceReader, SentenceTextReader, TokenReader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import InputError
from hmm_tagger.extraction import search
from hmm_tagger.lexicon.user_words import WordList, as_entries, check_lengths
from hmm_tagger.storage.container import refusing_damage
from hmm_tagger.storage.parts import Parts, parts_from_bytes

if TYPE_CHECKING:
    from hmm_tagger.explanation.result import Explanation
    from hmm_tagger.extraction.doubts import UnsureSentence
    from hmm_tagger.extraction.finding import WordFinder
    from hmm_tagger.extraction.frequencies import Frequencies
    from hmm_tagger.extraction.layers import MentionFinder
    from hmm_tagger.tagging.inspection import Inspector, Overview, WordFacts
    from hmm_tagger.tagging.spans import Mention

MAX_TAGGINGS = 100_000
MAX_SAMPLES = 10_000_000


class Model:
    """A trained model, as `load`, `train` or `baum_welch` gives it.

    It never changes, so threads can share it. Calls that read raw text share these switches:

    paragraphs    lines are hard-wrapped, so only a blank line is sure to end a sentence
    whole_names   a Chinese surname and given name are one word
    terms         so are those, and so are neighbouring words that make a listed term
    """

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._engine = Engine(parts)

    @property
    def tags(self) -> tuple[str, ...]:
        """The tagset, which is empty if the model only segments."""
        return self._parts.tagger.tags if self._parts.tagger else ()

    @property
    def labels(self) -> tuple[str, ...]:
        """The tagset, and any other tags that user words have."""
        return self._parts.labels()

    @property
    def segments(self) -> bool:
        """Whether words come from a trained segmenter, and not from the rule-based tokenizer."""
        return self._parts.segmenter is not None

    @property
    def has_lemmas(self) -> bool:
        """Whether the model gives each token a lemma."""
        return self._parts.lemmas is not None

    @property
    def has_features(self) -> bool:
        """Whether the model gives each token morphological features."""
        return self._parts.features is not None

    @property
    def entity_types(self) -> tuple[str, ...]:
        """The types that `entities` can find, with those that it finds by default first."""
        return self._parts.span_types("entities").names

    @property
    def has_noun_phrases(self) -> bool:
        """Whether the model has learnt to find noun phrases."""
        return self._parts.noun_phrases is not None

    @property
    def induced(self) -> bool:
        """Whether the tags are states found in raw text, which have no names."""
        return self._parts.induced

    @property
    def tagset(self) -> str | None:
        """The CoNLL-U column that the tags belong in, "upos" or "xpos", if that is known."""
        return self._parts.tagset

    @property
    def about(self) -> dict[str, Any]:
        """A description of what the model was trained on."""
        from copy import deepcopy

        return deepcopy(self._parts.about)

    def knows(self, word: str) -> bool:
        """Return whether `word` is one of the training words or user words."""
        with self._engine.on_text(plans.NOTHING, as_text(word)) as reader:
            return reader.lexicon.knows(0, reader.text.length)

    def is_term(self, word: str) -> bool:
        """Return whether `word` is one of the listed terms or user words."""
        with self._engine.on_text(plans.NOTHING, as_text(word)) as reader:
            return reader.lexicon.is_term(0, reader.text.length)

    def tag(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """Return each of the `words` of one sentence, paired with its tag."""
        return self._engine.read_sentence(TAG, words)

    def predict(
        self,
        sentences: Iterable[Iterable[str]],
        *,
        decoding: str = "viterbi",
        fixed: Iterable[Sequence[str | None] | None] | None = None,
    ) -> list[list[str]]:
        """Return a list of tags for each of `sentences`, which are lists of words.

        `decoding` is "viterbi" for the likeliest sequence, or "posterior" for each word's likeliest
        tag. `fixed` has, for each sentence, a tag or None for each word. Those tags stay, and the
        others are chosen to suit them.
        """
        plan = plans.prediction_plan(self._by_posterior(decoding))
        if fixed is None:
            return self._engine.read_sentences(plan, sentences)
        checked = as_sentences(sentences)
        numbers = tag_numbers(self._parts.require_tagger(), checked, fixed)
        return self._engine.read_sentences(plan, checked, numbers)

    def probabilities(
        self, words: Iterable[str], *, fixed: Sequence[str | None] | None = None
    ) -> list[dict[str, float]]:
        """Return the probability of each plausible tag, for each of one sentence's `words`.

        `fixed` has a tag or None for each word. The probabilities are then given those tags.
        """
        checked = as_words(words)
        (numbers,) = tag_numbers(self._parts.require_tagger(), [checked], [fixed])
        return probabilities.tag_probabilities(self._engine, checked, numbers)

    def confidences(
        self,
        sentences: Iterable[Iterable[str]],
        tags: Iterable[Sequence[str]],
        *,
        fixed: Iterable[Sequence[str | None] | None] | None = None,
    ) -> list[list[float]]:
        """Return the probability of each of `tags`, which has a list for each of `sentences`.

        If the tags came from `predict`, give the same `fixed`.
        """
        checked = as_sentences(sentences)
        given = as_aligned(checked, [None] * len(checked) if fixed is None else fixed, "fixed")
        rows = zip(checked, as_aligned(checked, tags, "tags"), given, strict=True)
        return [
            [
                odds.get(tag, 0.0)
                for odds, tag in zip(self.probabilities(words, fixed=kept), row, strict=True)
            ]
            for words, row, kept in rows
        ]

    def n_best(self, words: Iterable[str], n: int) -> list[Tagging]:
        """Return the `n` likeliest taggings of a sentence's `words`, or all if there are fewer."""
        count = as_count(n, "n", 1, MAX_TAGGINGS)
        return probabilities.best_taggings(self._engine, as_words(words), count)

    def explain(
        self,
        sentence: str | Iterable[str],
        *,
        expected_tags: Iterable[str | None] | None = None,
        expected_words: Iterable[str] | None = None,
        types: str | Iterable[str] | None = None,
    ) -> Explanation:
        """Say why `sentence`, which is raw text or a list of words, is cut and tagged as it is.

        The best path is set beside the runner-up, or beside what was expected. `expected_tags` has
        a tag, or None for any, for each of the `expected_words` or else of the model's words.
        Entity `types`, as for `entities`, are explained even where none is found.
        """
        from hmm_tagger.explanation.text import explain

        return explain(self._engine, sentence, expected_tags, expected_words, types)

    def cut(self, text: str, *, whole_names: bool = False, terms: bool = False) -> list[str]:
        """Return the words of `text` and the white space between them, which join back to it.

        `whole_names` joins a Chinese surname and given name. `terms` does that too, and joins
        neighbours that make a listed term.
        """
        plan = plans.cut_plan(whole_names, terms) if whole_names or terms else CUT
        return self._engine.read(plan, text)

    def cut_batch(
        self, texts: Iterable[str], *, whole_names: bool = False, terms: bool = False
    ) -> list[list[str]]:
        """Return `cut` of each of `texts`, more quickly than single calls would."""
        return self._engine.read_all(plans.cut_plan(whole_names, terms), texts)

    def cut_for_search(self, text: str) -> list[str]:
        """Return the terms to index `text` under: its words, terms and names, and their parts.

        They are in lower case, half width and simplified characters, and none is punctuation.
        """
        return self._engine.read(search.INDEX_TERMS, text)

    def cut_for_search_batch(self, texts: Iterable[str]) -> list[list[str]]:
        """Return `cut_for_search` of each of `texts`."""
        return self._engine.read_all(search.INDEX_TERMS, texts)

    def search_spans(self, text: str) -> list[tuple[str, int, int]]:
        """Return the terms of `cut_for_search`, each with its start and end in `text`."""
        return self._engine.read(search.INDEX_SPANS, text)

    def cut_query(self, text: str) -> list[str]:
        """Return the terms that find the query `text` in an index made with `cut_for_search`."""
        return search.query_terms(self._engine, text)

    def known_spans(self, text: str) -> list[tuple[str, int, int]]:
        """Return every known word and term of several characters in `text`, with its offsets."""
        return self._engine.read(search.KNOWN_SPANS, text)

    def sentences(self, text: str, *, paragraphs: bool = False) -> list[list[str]]:
        """Return the words of each sentence of `text`.

        With `paragraphs`, lines are taken to be hard-wrapped, and a line break ends no sentence.
        """
        return self._engine.read(plans.sentence_plan(SentenceReader, paragraphs), text)

    def split_sentences(self, text: str, *, paragraphs: bool = False) -> list[str]:
        """Return the same sentences as `sentences` finds, each as one string, as it was typed."""
        return self._engine.read(plans.sentence_plan(SentenceTextReader, paragraphs), text)

    def tokenize(
        self, text: str, *, paragraphs: bool = False, whole_names: bool = False, terms: bool = False
    ) -> list[Token]:
        """Return the words of `text` as tokens with offsets and sentence numbers, but no tags.

        `paragraphs` is as for `sentences`, and `whole_names` and `terms` are as for `cut`.
        """
        plan = plans.sentence_plan(TokenReader, paragraphs, whole_names, terms)
        return self._engine.read(plan, text)

    def analyze(
        self,
        text: str,
        *,
        paragraphs: bool = False,
        whole_names: bool = False,
        terms: bool = False,
        confidence: bool = False,
        decoding: str = "viterbi",
    ) -> list[Token]:
        """Return the words of `text` as tokens with tags, offsets and sentence numbers.

        With `confidence`, each token has the probability of its tag. `decoding` is as for
        `predict`, `paragraphs` as for `sentences`, and `whole_names` and `terms` as for `cut`.
        """
        plan = self._analysis_plan(paragraphs, whole_names, terms, confidence, decoding)
        return self._engine.read(plan, text)

    def analyze_batch(
        self,
        texts: Iterable[str],
        *,
        paragraphs: bool = False,
        whole_names: bool = False,
        terms: bool = False,
        confidence: bool = False,
        decoding: str = "viterbi",
    ) -> list[list[Token]]:
        """Return `analyze` of each of `texts`, more quickly than single calls would."""
        plan = self._analysis_plan(paragraphs, whole_names, terms, confidence, decoding)
        return self._engine.read_all(plan, texts)

    def annotate(
        self,
        passages: Iterable[Passage | str],
        *,
        tags: bool = True,
        keep_tags: bool = False,
        paragraphs: bool = False,
        whole_names: bool = False,
        terms: bool = False,
        confidence: bool = False,
        decoding: str = "viterbi",
    ) -> list[list[Token]]:
        """Return the tokens of each of `passages`: its own words, or else those of its text.

        Without `tags`, the tokens are not tagged. With `keep_tags`, the tags that a passage has
        stay, and the others suit them. The other switches are those of `analyze`.
        """
        listed = list(as_passages(passages))
        if tags:
            raw = self._analysis_plan(paragraphs, whole_names, terms, confidence, decoding)
        else:
            raw = plans.sentence_plan(TokenReader, paragraphs, whole_names, terms)
        given = plans.given_analysis_plan(tags, raw.by_posterior, raw.confidence)
        annotate = partial(read_mixed, self._engine, raw=raw, given=given)
        if not tags:
            return annotate(listed)
        return by_words(self._parts, partial(annotate, keep_tags=keep_tags), listed)

    def least_sure(
        self, passages: Iterable[Passage | str], count: int, *, paragraphs: bool = False
    ) -> list[UnsureSentence]:
        """Return the `count` sentences most worth correcting, best first, with no near repeats.

        `passages` and `paragraphs` are as for `annotate`. They are read once, in bounded memory.
        """
        from hmm_tagger.extraction.doubts import least_sure

        analyze = partial(self.annotate, paragraphs=paragraphs, confidence=True)
        return least_sure(passages, count, analyze)

    def format_lines(
        self, block: str, *, tags: bool, whole_names: bool = False, terms: bool = False
    ) -> str:
        """Return a line of words, or with `tags` of word/TAG, for each line of `block`.

        This is the fastest way to either. `whole_names` and `terms` are as for `cut`.
        """
        return joined_lines(self._engine.read(plans.line_plan(tags, whole_names, terms), block))

    def entities(
        self,
        text: str | Passage,
        *,
        types: str | Iterable[str] | None = None,
        paragraphs: bool = False,
    ) -> list[Mention]:
        """Return the entities in `text`, which is raw text or a passage with its own words.

        `types` is a list of `entity_types`, such as ["DATE", "MONEY"], or "all". The default is
        people, places, organisations and any types of your own. `paragraphs` is as for `sentences`.
        """
        return self._entities.find(text, types, paragraphs)

    def entities_batch(
        self,
        texts: Iterable[str | Passage],
        *,
        types: str | Iterable[str] | None = None,
        paragraphs: bool = False,
    ) -> list[list[Mention]]:
        """Return `entities` of each of `texts`."""
        return self._entities.find_all(texts, types, paragraphs)

    def noun_phrases(self, text: str | Passage, *, paragraphs: bool = False) -> list[Mention]:
        """Return each noun or pronoun of `text` with the words that modify it from the left.

        The type of each is "NP". `text` and `paragraphs` are as for `entities`.
        """
        return self._noun_phrases.find(text, None, paragraphs)

    def noun_phrases_batch(
        self, texts: Iterable[str | Passage], *, paragraphs: bool = False
    ) -> list[list[Mention]]:
        """Return `noun_phrases` of each of `texts`."""
        return self._noun_phrases.find_all(texts, None, paragraphs)

    def table(
        self,
        texts: Iterable[Passage | str | None],
        *,
        of: str = "tokens",
        types: str | Iterable[str] | None = None,
        paragraphs: bool = False,
        whole_names: bool = False,
        terms: bool = False,
        confidence: bool = False,
        decoding: str = "viterbi",
        keep_tags: bool = False,
    ) -> dict[str, list[Any]]:
        """Return the "tokens", "entities" or "noun_phrases" `of` texts as equally long columns.

        pandas, polars, Arrow and `json` take the result as it is. `texts` is a list or a column, in
        which a missing value is an empty text. The column `document` has each row's text by its
        position, and the others have the fields of `Token` or `Mention`. `types` is as for
        `entities`. The switches are those of `annotate`, and all but `paragraphs` are for tokens.
        """
        listed = list(as_documents(texts))
        if types is not None and of != "entities":
            raise InputError('types is for entities. Give of="entities", or leave it out.')
        if of in ("entities", "noun_phrases"):
            if whole_names or terms or keep_tags or decoding != "viterbi":
                raise InputError(f"A table of {of} takes no switch but paragraphs. Leave it out.")
            finder = self._entities if of == "entities" else self._noun_phrases
            return columns.of_objects(finder.find_all(listed, types, paragraphs), columns.MENTION)
        if of != "tokens":
            raise InputError(f'of is {of!r}. Give "tokens", "entities" or "noun_phrases".')
        fields = columns.token_fields(self._parts, confidence)
        if columns.can_be_read(self._parts, listed):
            switches = paragraphs, whole_names, terms, self._by_posterior(decoding), confidence
            return columns.read(self._engine, switches, listed, fields)
        tokens = self.annotate(
            listed,
            tags=bool(self.tags or confidence),
            keep_tags=keep_tags,
            paragraphs=paragraphs,
            whole_names=whole_names,
            terms=terms,
            confidence=confidence,
            decoding=decoding,
        )
        return columns.of_objects(tokens, fields)

    def content_words(
        self,
        text: str | Passage,
        *,
        tags: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        lemmas: bool = True,
        terms: bool = True,
        paragraphs: bool = False,
    ) -> list[str]:
        """Return the nouns, names, verbs and adjectives of `text`, in order.

        A word has one spelling in any text: its lemma, folded, and in lower case unless it is a
        name. `tags` chooses other words, by the model's tags. `stop_words` are left out, and may be
        in a file or at its path. Without `lemmas`, words keep their endings. `terms` is as for
        `cut`, and `paragraphs` as for `sentences`.
        """
        finder = self._word_finder
        return finder.spellings(text, finder.choice(tags, stop_words, lemmas), terms, paragraphs)

    def content_words_batch(
        self,
        texts: Iterable[Passage | str | None],
        *,
        tags: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        lemmas: bool = True,
        terms: bool = True,
        paragraphs: bool = False,
    ) -> list[list[str]]:
        """Return `content_words` of each of `texts`, which are as for `table`."""
        finder, listed = self._word_finder, list(as_documents(texts))
        choice = finder.choice(tags, stop_words, lemmas)
        return finder.find(listed, choice, terms, paragraphs, as_spellings=True)

    def keywords(
        self,
        text: str,
        count: int = 20,
        *,
        method: str = "tfidf",
        tags: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        frequencies: Frequencies | None = None,
        phrases: bool = True,
    ) -> list[tuple[str, float]]:
        """Return the `count` terms that say most about `text`, with their weights, best first.

        `method` is "tfidf", by the model's own `frequencies` unless others are given, or
        "textrank". `tags` and `stop_words` are as for `content_words`. Without `phrases`, each term
        is a single word.
        """
        from hmm_tagger.extraction.keywords import keywords

        return keywords(
            self._word_finder, text, count, method, tags, stop_words, frequencies, phrases
        )

    def count_words(
        self,
        texts: str | Iterable[Passage | str | None],
        *,
        tags: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        by_tag: bool = False,
        lemmas: bool = True,
        terms: bool = True,
        paragraphs: bool = False,
    ) -> Counter[Any]:
        """Return how often each content word occurs in one text or many, commonest first.

        `texts` are read once, in bounded memory. With `by_tag`, a key is a word and its tag. The
        other arguments are those of `content_words`.
        """
        from hmm_tagger.extraction.counting import WordCounter, merged

        counter = WordCounter(self, tags, stop_words, lemmas, terms, paragraphs)
        counter.add([texts] if isinstance(texts, str) else texts)
        return merged([counter], by_tag).get(None, Counter())

    def with_words(
        self,
        words: Iterable[Any] | str | os.PathLike[str],
        *,
        force: bool = False,
        encoding: str | None = None,
    ) -> Model:
        """Return a model that also knows `words`: a list, or a file in jieba's format or its path.

        An entry is a word, or a tuple of a word and its frequency, its tag or both. It comes out
        whole unless it would cut across words that the context clearly prefers, and with `force` it
        always does. A frequency of 0 splits the word instead. `encoding` is the file's.
        """
        from hmm_tagger.formats.word_lists import is_word_file, read_user_words

        if is_word_file(words):
            entries = read_user_words(words, encoding=encoding, encoding_option="encoding=")
        else:
            entries = as_entries(words)
        check_lengths(entries)
        return Model(self._parts.with_word_lists(WordList(entries, bool(force))))

    def score(self, text: str | Iterable[str]) -> Score:
        """Return the log-likelihood and perplexity of raw `text`, or of one sentence's words."""
        if self.segments and (isinstance(text, str) or not self.tags):
            joined = as_text(text) if isinstance(text, str) else "".join(as_words(text))
            return probabilities.score_characters(self._engine, joined)
        sentences = self.sentences(text) if isinstance(text, str) else [as_words(text)]
        return probabilities.score_words(self._engine, sentences)

    def sample(self, count: int = 1, *, seed: int | None = None) -> list[list[tuple[str, str]]]:
        """Return `count` tagged sentences drawn from the model. A `seed` makes them repeatable."""
        return self._inspector.sample(as_count(count, "count", 0, MAX_SAMPLES), seed)

    def inspect(self) -> Overview:
        """Return the model's data, tags and transitions, and the commonest words of each tag."""
        from hmm_tagger.tagging.inspection import Overview

        if not self.tags:
            return Overview(self.about, (), [], [], {})
        return self._inspector.overview(self.about)

    def inspect_word(self, word: str) -> WordFacts:
        """Return what the tagger knows of `word`: its counts, and its plausible tags."""
        return self._inspector.word_facts(as_text(word))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to `path`, with its counts and user words. A failure changes no file."""
        from hmm_tagger.formats.files import as_paths, atomic_write
        from hmm_tagger.storage.hmm_file import is_json

        if is_json(as_paths([path])[0]):
            raise InputError(f"{path}: only a textbook HMM is saved as JSON. End the name in .hmm.")
        content = self.to_bytes()
        with atomic_write(path) as file:
            file.write(content)

    def to_bytes(self) -> bytes:
        """Return the bytes that `save` writes."""
        return self._parts.to_bytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> Model:
        """Return the model whose `to_bytes` is `content`, after checking it as `load` does."""
        return checked_model(parts_from_bytes(content), "bytes")

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self._parts,)

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        jobs = ["segments"] if self.segments else []
        if self.tags:
            jobs.append(f"{len(self.tags)} tags")
        return f"<Model {self._parts.shipped_name or 'trained'}: {', '.join(jobs)}>"

    def _by_posterior(self, decoding: str) -> bool:
        """Check that the model can tag in this way."""
        self._parts.require_tagger()
        if decoding not in ("viterbi", "posterior"):
            raise InputError(f'decoding is {decoding!r}. Give "viterbi" or "posterior".')
        return decoding == "posterior"

    def _analysis_plan(
        self, paragraphs: bool, whole_names: bool, terms: bool, confidence: bool, decoding: str
    ) -> Plan:
        by_posterior = self._by_posterior(decoding)
        return plans.analysis_plan(paragraphs, whole_names, terms, by_posterior, confidence)

    @cached_property
    def _entities(self) -> MentionFinder:
        from hmm_tagger.extraction.layers import MentionFinder

        return MentionFinder(self._engine, "entities")

    @cached_property
    def _noun_phrases(self) -> MentionFinder:
        from hmm_tagger.extraction.layers import MentionFinder

        return MentionFinder(self._engine, "noun_phrases")

    @cached_property
    def _inspector(self) -> Inspector:
        from hmm_tagger.tagging.inspection import Inspector

        return Inspector(self._parts.require_tagger())

    @cached_property
    def _word_finder(self) -> WordFinder:
        from hmm_tagger.extraction.finding import WordFinder

        return WordFinder(self)


def checked_model(parts: Parts, name: str) -> Model:
    """Return the model of `parts` from the file `name`. Using the arrays checks their types."""
    model = Model(parts)
    with refusing_damage(name):
        model._engine.read(plans.analysis_plan(terms=True), "")
    return model
