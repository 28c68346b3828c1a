"""Feeds input to a workspace in batches: large enough to release the GIL for, and small enough
to stay in cache and to answer Ctrl-C."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import cython

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH, piece_end
from hmm_tagger.document import Passage, Token, as_list, as_text, as_words
from hmm_tagger.engine.borders import border_in
from hmm_tagger.engine.results import Reader, TokenReader
from hmm_tagger.engine.steps import PARAGRAPHS, TAG
from hmm_tagger.engine.workspace import Pool, Workspace
from hmm_tagger.hmm.signals import check_signals

if not cython.compiled:
    from hmm_tagger.base.hints import prefetch_string, untrack

BATCH_WORDS = 4096
SEPARATOR = "\n\n"  # between the texts of a batch: nothing is read across a blank line


def process(pool: Pool, text: Any, steps: int, kind: type[Reader]) -> list[Any]:
    """The results for one text."""
    string = text if type(text) is str else as_text(text)
    if len(string) > BATCH_LENGTH:
        return process_all(pool, [string], steps, kind)[0]
    workspace = pool.take()
    workspace.load(string)
    workspace.run(steps)
    reader = kind()
    reader.start(workspace, steps)
    results = reader.read(string, 0, 0)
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
        all_results.append([])
        offset = 0
        while offset < len(string):
            piece = string
            if len(string) > BATCH_LENGTH:
                within_line = partial(border_in, pool, steps)
                end = piece_end(string, offset, steps & PARAGRAPHS != 0, within_line)
                piece = string[offset:end]
            pending.append((piece, workspace.text.length, offset, len(all_results) - 1))
            workspace.text.append(piece)
            workspace.text.append(SEPARATOR)
            offset += len(piece)
            if workspace.text.length > BATCH_LENGTH:
                _finish(workspace, pending, steps, reader, all_results)
    _finish(workspace, pending, steps, reader, all_results)
    pool.give_back(workspace)
    return all_results


def _finish(
    workspace: Workspace,
    pending: list[Any],
    steps: int,
    reader: Reader,
    all_results: list[list[Any]],
) -> None:
    """Give each pending piece's results to the text that has its number."""
    workspace.run(steps)
    reader.start(workspace, steps)
    for piece, base, offset, number in pending:
        results = reader.read(piece, base, offset)
        if offset:
            all_results[number].extend(results)
        else:
            all_results[number] = results
    pending.clear()
    workspace.text.clear()
    check_signals()


def tag_one(pool: Pool, words: Any) -> list[Any]:
    """Each word of one sentence with its tag."""
    _prefetch_words(words)
    # A list of our own, which no other thread can change.
    sentence = words[:] if type(words) is list else as_words(words)
    workspace = pool.take()
    workspace.clear()
    pairs: list[Any] = [None] * workspace.add_sentence(sentence, -1)
    _run_on_words(workspace, TAG, None, 0, 1)
    for word in range(len(pairs)):
        text = sentence[word]
        tag = workspace.tag_names[workspace.tagger.tags[word]]
        pairs[word] = pair = text if type(text) is str else as_text(text), tag
        untrack(pair)
    pool.give_back(workspace)
    return pairs


def tag_all(pool: Pool, sentences: Any, steps: int, fixed: Any) -> list[list[str]]:
    """The tags of each sentence. `fixed` is None, or has a tag's number or 0 for each word."""
    workspace = pool.take()
    workspace.clear()
    all_tags: list[list[str]] = []
    done = 0  # sentences
    upcoming = sentences if type(sentences) is list else []
    for words in as_list(sentences, "sentences", "lists of words"):
        position = len(all_tags)
        if position + 1 < len(upcoming):
            _prefetch_words(upcoming[position + 1])
        all_tags.append([""] * workspace.add_sentence(words, position))
        if workspace.words.count > BATCH_WORDS:
            _tag_batch(workspace, steps, fixed, all_tags, done)
            done = len(all_tags)
    _tag_batch(workspace, steps, fixed, all_tags, done)
    pool.give_back(workspace)
    return all_tags


def _prefetch_words(words: Any) -> None:
    """Strings lie all over memory, so fetching them one by one would take longer than tagging."""
    if type(words) is list:
        listed = words
        for position in range(len(listed)):
            prefetch_string(listed, position)


def _tag_batch(
    workspace: Workspace, steps: int, fixed: Any, all_tags: list[list[str]], first: int
) -> None:
    """Fill the lists from number `first` on, whose sentences the workspace has."""
    _run_on_words(workspace, steps, fixed, first, len(all_tags))
    word = 0
    for number in range(first, len(all_tags)):
        tags = all_tags[number]
        for position in range(len(tags)):
            tags[position] = workspace.tag_names[workspace.tagger.tags[word]]
            word += 1
    workspace.clear()
    check_signals()


def annotate_words(
    pool: Pool, passages: list[Passage], steps: int, fixed: Any
) -> list[list[Token]]:
    """The tokens of passages that have words and spans. `fixed` is as for `tag_all`."""
    workspace = pool.take()
    reader = TokenReader()
    all_tokens: list[list[Token]] = []
    done = 0  # sentences
    for batch in shards_of(passages, BATCH_WORDS, _word_count):
        sentences = [x.words for passage in batch for x in passage.sentences()]
        workspace.clear()
        for words in sentences:
            workspace.add_sentence(words, -1)
        _run_on_words(workspace, steps, fixed, done, done + len(sentences))
        check_signals()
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


def _run_on_words(workspace: Workspace, steps: int, fixed: Any, first: int, end: int) -> None:
    """The workspace has the sentences whose fixed tags, if any, are `fixed[first:end]`."""
    if workspace.has_tagger:
        workspace.tagger.open_tags()
    if fixed is not None:
        word = 0
        for numbers in fixed[first:end]:
            for number in numbers:
                workspace.tagger.tags[word] = number
                word += 1
    workspace.run(steps)
