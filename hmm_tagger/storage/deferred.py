"""Arrays from a user's file that are checked when they are first read, and not when it opens."""

from collections.abc import Callable, Collection

from hmm_tagger.base.buffers import Arrays, Buffer
from hmm_tagger.storage.container import refusing_damage


class DeferredArrays(dict[str, Buffer]):
    """A part's arrays. None of those named `deferred` can be read until `check` has passed.

    Unpacking counts takes NumPy and far longer than the rest of loading, and tagging needs none.
    """

    def __init__(
        self, arrays: Arrays, deferred: Collection[str], check: Callable[[], object], file: str
    ) -> None:
        super().__init__(arrays)
        self._deferred = deferred
        self._check = check
        self._file = file

    def __getitem__(self, name: str) -> Buffer:
        if name in self._deferred:
            with refusing_damage(self._file):
                self._check()
            self._deferred = ()
        return super().__getitem__(name)
