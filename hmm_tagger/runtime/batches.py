"""Feeds input to a workspace in batches: large enough to release the GIL for, and small enough
to stay in cache and to answer Ctrl-C."""

from collections.abc import Iterable
from typing import Any

import cython

from hmm_tagger.document import Passage, Token, as_list, as_text, as_words
from hmm_tagger.hmm.signals import check_signals
from hmm_tagger.parallel import shards_of
from hmm_tagger.pieces import BATCH_LENGTH, piece_end
from hmm_tagger.runtime.results import Reader, TokenReader
from hmm_tagger.runtime.steps import PARAGRAPHS, TAG
from hmm_tagger.runtime.workspace import Pool, Workspace

if not cython.compiled:
    from hmm_tagger.hints import untrack

BATCH_WORDS = 4096
SEPARATOR = "\n\n"  # between the texts of a batch: nothing is read across a blank line


def process(pool: Pool, text: Any, steps: int, kind: type[Reader]) -> list[Any]:
    """The results for one text."""
    string = text if type(text) is str else as_text(text)
    if len(string) > BATCH_LENGTH:
        return process_all(pool, [string], steps, kind)[0]
    results: list[Any] = []
    workspace = pool.take()
    workspace.load(string)
    workspace.run(steps)
    reader = kind()
    reader.start(workspace, steps)
    reader.read(string, 0, 0, results)
    pool.give_back(workspace)
    return results


def process_all(
    pool: Pool, texts: Iterable[Any], steps: int, kind: type[Reader]
) -> list[list[Any]]:
    """The results for each text."""
    workspace = pool.take()
    workspace.text.clear()
    all_results: list[list[Any]] = []
    pending = []
    reader = kind()
    for text in as_list(texts, "texts", "strings"):
        string = text if type(text) is str else as_text(text, len(all_results))
        results: list[Any] = []
        all_results.append(results)
        offset = 0
        while offset < len(string):
            piece = (
                string
                if len(string) <= BATCH_LENGTH
                else string[offset : piece_end(string, offset, steps & PARAGRAPHS != 0)]
            )
            pending.append((piece, workspace.text.length, offset, results))
            workspace.text.append(piece)
            workspace.text.append(SEPARATOR)
            offset += len(piece)
            if workspace.text.length > BATCH_LENGTH:
                _finish(workspace, pending, steps, reader)
    _finish(workspace, pending, steps, reader)
    pool.give_back(workspace)
    return all_results


def _finish(workspace: Workspace, pending: list[Any], steps: int, reader: Reader) -> None:
    workspace.run(steps)
    reader.start(workspace, steps)
    for piece, base, offset, results in pending:
        reader.read(piece, base, offset, results)
    pending.clear()
    workspace.text.clear()
    check_signals()


def tag_one(pool: Pool, words: Any) -> list[tuple[str, str]]:
    """Each word of one sentence with its tag."""
    sentence = _checked(words, -1)
    workspace = pool.take()
    workspace.load_sentences([sentence])
    workspace.run(TAG)
    pairs = []
    for word in range(len(sentence)):
        pair = (sentence[word], workspace.tag_names[workspace.tagger.tags[word]])
        untrack(pair)
        pairs.append(pair)
    pool.give_back(workspace)
    return pairs


def tag_all(pool: Pool, sentences: Any, steps: int, fixed: Any) -> list[list[str]]:
    """The tags of each sentence. `fixed` is None, or has a tag's number or 0 for each word."""
    workspace = pool.take()
    all_tags: list[list[str]] = []
    batch: list[list[str]] = []
    size = 0
    for words in as_list(sentences, "sentences", "lists of words"):
        sentence = _checked(words, len(all_tags) + len(batch))
        batch.append(sentence)
        size += len(sentence)
        if size > BATCH_WORDS:
            _tag_batch(workspace, batch, steps, fixed, all_tags)
            size = 0
    _tag_batch(workspace, batch, steps, fixed, all_tags)
    pool.give_back(workspace)
    return all_tags


def annotate_words(
    pool: Pool, passages: list[Passage], steps: int, fixed: Any
) -> list[list[Token]]:
    """The tokens of passages that have words and spans. `fixed` is as for `tag_all`."""
    workspace = pool.take()
    reader = TokenReader()
    all_tokens: list[list[Token]] = []
    done = 0  # sentences
    for batch in shards_of(passages, BATCH_WORDS, _word_count):
        sentences = [_checked(x.words, -1) for passage in batch for x in passage.sentences()]
        _run_on_words(workspace, sentences, steps, fixed, done)
        done += len(sentences)
        reader.start(workspace, steps)
        word = 0
        for passage in batch:
            tokens: list[Token] = []
            sentence = -1
            for text, (start, end) in zip(passage.words, passage.spans or (), strict=True):
                sentence += workspace.words.opens[word]
                tokens.append(reader.token(word, str(text), start, end, sentence))
                word += 1
            all_tokens.append(tokens)
    pool.give_back(workspace)
    return all_tokens


def _word_count(passage: Passage) -> int:
    return len(passage.words)


def _run_on_words(
    workspace: Workspace, batch: list[list[str]], steps: int, fixed: Any, first: int
) -> None:
    """`batch` starts with the sentence that has the number `first` in `fixed`."""
    workspace.load_sentences(batch)
    if fixed is not None:
        word = 0
        for numbers in fixed[first : first + len(batch)]:
            for number in numbers:
                workspace.tagger.tags[word] = number
                word += 1
    workspace.run(steps)
    check_signals()


def _tag_batch(
    workspace: Workspace, batch: list[list[str]], steps: int, fixed: Any, all_tags: list[list[str]]
) -> None:
    _run_on_words(workspace, batch, steps, fixed, len(all_tags))
    word = 0
    for tags in batch:  # each list is our own copy, so its words can give way to their tags
        for position in range(len(tags)):
            tags[position] = workspace.tag_names[workspace.tagger.tags[word]]
            word += 1
        all_tags.append(tags)
    batch.clear()


def _checked(words: Any, number: int) -> list[str]:
    """`words` as a list of plain strings of our own, which no other thread can change."""
    if type(words) is list:
        sentence = words[:]
        for word in sentence:
            if type(word) is not str:
                break
        else:
            return sentence
    return as_words(words, number)
