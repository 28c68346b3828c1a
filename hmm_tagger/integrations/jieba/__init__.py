"""The interface of jieba 0.42.1, over your model or `zh`, which is loaded at first use.

As in jieba, the functions here share one tokenizer, `dt`. Nothing outside this package sees it.
"""

import logging
import sys
from types import ModuleType
from typing import Any

from hmm_tagger.errors import InputError
from hmm_tagger.integrations.jieba import analyse, posseg
from hmm_tagger.integrations.jieba.tokenizer import Tokenizer, dt, strdecode

__all__ = [
    "Tokenizer", "add_word", "analyse", "cut", "cut_for_search", "default_logger", "del_word",
    "disable_parallel", "dt", "enable_paddle", "enable_parallel", "get_DAG", "get_FREQ",
    "initialize", "install", "lcut", "lcut_for_search", "load_userdict", "posseg", "setLogLevel",
    "set_dictionary", "strdecode", "suggest_freq", "tokenize", "user_word_tag_tab",
]  # fmt: skip
__version__ = "0.42.1"  # of the interface, for libraries that check it

DEFAULT_DICT = None
default_logger = logging.getLogger(__name__)

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_DAG = dt.get_DAG
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize
user_word_tag_tab = dt.user_word_tag_tab


def install(model: Any = None) -> None:
    """Make every later `import jieba` in this process get this package.

    With `model`, which is a `Model`, a name or a path, the functions here use that from now on.
    """
    if model is not None:
        dt.model = model
    sys.modules["jieba"] = sys.modules[__name__]
    sys.modules["jieba.posseg"] = posseg
    for name in ("jieba.analyse", "jieba.analyse.tfidf", "jieba.analyse.textrank"):
        sys.modules[name] = analyse
    sys.modules.pop("jieba.analyse.analyzer", None)  # it needs Whoosh, so it waits to be imported


def get_FREQ(k: str, d: int | None = None) -> int | None:
    return dt.FREQ.get(k, d)


def setLogLevel(log_level: int | str) -> None:
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Changes nothing: handing text to other processes would take longer than cutting it."""


def disable_parallel() -> None:
    """Changes nothing, like `enable_parallel`."""


def enable_paddle() -> None:
    """Changes nothing: one model does all the cutting, with `use_paddle` or without."""


class _GuardedModule(ModuleType):
    """Refuses the settings that jieba's modules heed and these cannot."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("re_"):
            raise InputError(
                f"{name} cannot be set, since no regular expression cuts the text. Leave it out: "
                "an added word matches even with spaces or marks inside."
            )
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = posseg.__class__ = _GuardedModule
