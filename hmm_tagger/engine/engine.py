"""Runs plans on one model's parts.

Input goes to a workspace in batches: large enough to release the GIL for, and small enough to stay
in cache and to answer Ctrl-C.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import cython

from hmm_tagger.base.pieces import BATCH_LENGTH, piece_end
from hmm_tagger.document import Passage, as_list, as_text, as_words
from hmm_tagger.engine.borders import Split, border_in
from hmm_tagger.engine.plans import border_plan
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.workspace import Workspace
from hmm_tagger.hmm.signals import check_signals
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.tables import tagged_words_in

if not cython.compiled:
    from hmm_tagger.base.hints import prefetch_string

BATCH_WORDS = 4096
MAX_IDLE_LENGTH = 1 << 21  # a workspace that grew past this is dropped, to give its memory back
SEPARATOR = "\n\n"  # between the texts of a batch: nothing is read across a blank line


class Engine:
    """Runs plans. Threads can share it, since each call takes a workspace of its own.

    Where words are given, `fixed` is None, or has for each sentence a tag's number or 0 for each of
    its words.
    """

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.lemmatizer = parts.lemmatizer()  # for all workspaces, as it remembers what it finds
        self.idle: set[Workspace] = set()  # a list would be reallocated twice in each call
        self.spelling: Any = None

    def read(self, plan: Plan, text: Any, request: Any = None) -> list[Any]:
        """Return the results for one text. The plan's reader is given `request`."""
        string = text if type(text) is str else as_text(text)
        if len(string) > BATCH_LENGTH:
            return self.read_all(plan, [string], request)[0]
        workspace = self._take(plan)
        workspace.reader.request = request
        workspace.text.append(string)
        workspace.run()
        results = workspace.reader.read(string, 0, 0)
        self._give_back(workspace)
        return results

    def read_all(self, plan: Plan, texts: Iterable[Any], request: Any = None) -> list[list[Any]]:
        """Return the results for each text. The plan's reader is given `request`."""
        workspace = self._take(plan)
        workspace.reader.request = request
        all_results: list[list[Any]] = []
        pending = []
        for text in as_list(texts, "texts", "strings"):
            string = text if type(text) is str else as_text(text, len(all_results))
            all_results.append([])
            offset = 0
            while offset < len(string):
                piece = string
                if len(string) > BATCH_LENGTH:
                    piece = string[offset : self.piece_ends(plan.paragraphs)(string, offset)]
                base = workspace.text.length + workspace.text.shift
                pending.append((piece, base, offset, len(all_results) - 1))
                workspace.text.append(piece)
                workspace.text.append(SEPARATOR)
                offset += len(piece)
                if workspace.text.length > BATCH_LENGTH:
                    _finish_texts(workspace, pending, all_results)
        _finish_texts(workspace, pending, all_results)
        workspace.reader.request = None
        self._give_back(workspace)
        return all_results

    def read_sentence(self, plan: Plan, words: Any) -> list[Any]:
        """Return the results for the given words of one sentence."""
        _prefetch_words(words)
        # A list of our own, which no other thread can change.
        sentence = words[:] if type(words) is list else as_words(words)
        workspace = self._take(plan)
        count = workspace.add_sentence(sentence, -1)
        workspace.run()
        results = workspace.reader.read_given(sentence, count)
        self._give_back(workspace)
        return results

    def read_sentences(self, plan: Plan, sentences: Any, fixed: Any = None) -> list[list[Any]]:
        """Return the results for each list of given words. The reader is not shown the lists."""
        workspace = self._take(plan)
        all_results: list[list[Any]] = []
        counts: list[int] = []
        upcoming = sentences if type(sentences) is list else []
        for words in as_list(sentences, "sentences", "lists of words"):
            position = len(all_results) + len(counts)
            if position + 1 < len(upcoming):
                _prefetch_words(upcoming[position + 1])
            counts.append(workspace.add_sentence(words, position))
            if fixed is not None:
                workspace.fixed_tags.extend(fixed[position])
            if workspace.words.count > BATCH_WORDS:
                _finish_given(workspace, counts, None, all_results)
        _finish_given(workspace, counts, None, all_results)
        self._give_back(workspace)
        return all_results

    def read_passages(
        self, plan: Plan, passages: list[Passage], fixed: Any = None
    ) -> list[list[Any]]:
        """Return the results for each passage. All must have words and spans."""
        workspace = self._take(plan)
        all_results: list[list[Any]] = []
        counts = []
        fixed_rows = iter(fixed or ())
        for passage in passages:
            for sentence in passage.sentences():
                workspace.add_sentence(sentence.words, -1)
                workspace.fixed_tags.extend(next(fixed_rows, ()))
            counts.append(len(passage.words))
            if workspace.words.count > BATCH_WORDS:
                _finish_given(workspace, counts, passages, all_results)
        _finish_given(workspace, counts, passages, all_results)
        self._give_back(workspace)
        return all_results

    def on_text(self, plan: Plan, text: str) -> "ReaderContext":
        """Run a plan on all of `text` at once, and return a context that gives its reader."""
        workspace = self._take(plan)
        workspace.text.append(text)
        workspace.run()
        return ReaderContext(self, workspace)

    def on_words(
        self, plan: Plan, sentences: list[list[str]], fixed: Any = None
    ) -> "ReaderContext":
        """Run a plan on given words, and return a context that gives its reader."""
        workspace = self._take(plan)
        for words in sentences:
            workspace.add_sentence(words, -1)
        for numbers in fixed or ():
            workspace.fixed_tags.extend(numbers)
        workspace.run()
        return ReaderContext(self, workspace)

    def piece_ends(self, paragraphs: bool = False) -> Callable[[str, int], int]:
        """Return an `end_of` for `pieces_of` that cuts a long line where no result changes."""
        within_line = partial(border_in, partial(self._split, border_plan(bool(paragraphs))))
        return partial(piece_end, paragraphs=paragraphs, within_line=within_line)

    def character_model(self) -> Any:
        """Return the model of spellings that scores the words which the tagger lacks."""
        if self.spelling is None:
            from hmm_tagger.tagging.character_model import CharacterModel

            words = tagged_words_in(self.parts.require_tagger().arrays)
            self.spelling = CharacterModel(dict.fromkeys(word for word, _ in words))
        return self.spelling

    def _split(self, plan: Plan, text: str, start: int, end: int) -> Split:
        with self.on_text(plan, text[start:end]) as reader:
            return Split.of(reader.written, start)

    def _take(self, plan: Plan) -> Workspace:
        try:
            workspace = self.idle.pop()
        except KeyError:
            workspace = None
        if workspace is None:
            workspace = Workspace(self.parts, self.lemmatizer)
        workspace.follow(plan)
        return workspace

    def _give_back(self, workspace: Workspace) -> int:
        """Keep a workspace for later calls. One that raised may be half grown, so it is not."""
        if workspace.text.capacity <= MAX_IDLE_LENGTH:
            self.idle.add(workspace)
        return 0


class ReaderContext:
    """A context that gives a workspace's reader. Nothing of it may be used after the context."""

    def __init__(self, engine: Engine, workspace: Workspace) -> None:
        self.engine = engine
        self.workspace = workspace

    def __enter__(self) -> Any:
        return self.workspace.reader

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            self.engine._give_back(self.workspace)


def _finish_texts(workspace: Workspace, pending: list[Any], all_results: list[list[Any]]) -> int:
    """Give each pending piece's results to the text that has its number."""
    workspace.run()
    for piece, base, offset, number in pending:
        workspace.reader.document = number
        results = workspace.reader.read(piece, base, offset)
        if offset:
            all_results[number].extend(results)
        else:
            all_results[number] = results
    pending.clear()
    check_signals()
    return workspace.clear()


def _finish_given(
    workspace: Workspace, counts: list[int], passages: Any, all_results: list[list[Any]]
) -> int:
    """Add the results of the next items, each of which has so many words in the workspace."""
    workspace.run()
    for count in counts:
        passage = None if passages is None else passages[len(all_results)]
        all_results.append(workspace.reader.read_given(passage, count))
    counts.clear()
    check_signals()
    return workspace.clear()


def _prefetch_words(words: Any) -> None:
    """Start loading the strings, since fetching them one by one takes longer than tagging."""
    if type(words) is list:
        listed = words
        for position in range(len(listed)):
            prefetch_string(listed, position)
