"""Part-of-speech tagging and Chinese word segmentation with hidden Markov models."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hmm_tagger.base import index
from hmm_tagger.errors import Error
from hmm_tagger.version import __version__

if TYPE_CHECKING:
    from hmm_tagger.document import Passage, Token
    from hmm_tagger.evaluation import evaluate
    from hmm_tagger.extraction.discovery import discover_words
    from hmm_tagger.extraction.frequencies import Frequencies
    from hmm_tagger.formats.corpus import RawText, read_corpus
    from hmm_tagger.loading import load
    from hmm_tagger.model import Model
    from hmm_tagger.tagging.spans import Mention, Span, spans_of_tags, spans_of_tokens
    from hmm_tagger.textbook import HMM
    from hmm_tagger.training.learning import baum_welch
    from hmm_tagger.training.supervised import train

__all__ = [
    "COMPILED", "HMM", "Error", "Frequencies", "Mention", "Model", "Passage", "RawText", "Span",
    "Token", "__version__", "baum_welch", "discover_words", "evaluate", "load", "read_corpus",
    "spans_of_tags", "spans_of_tokens", "train",
]  # fmt: skip

COMPILED = not index.__file__.endswith(".py")
if not COMPILED:
    warnings.warn(
        "hmm-tagger is running uncompiled, 100 to 250 times slower, and slower than jieba. "
        "Install a wheel that was built for this Python and system (see Installing in the "
        "README), or install a C compiler and then hmm-tagger again.",
        RuntimeWarning,
        stacklevel=2,
    )

# Each name is imported when first used, so that tagging starts without NumPy.
_HOMES = {
    "Frequencies": "extraction.frequencies",
    "HMM": "textbook",
    "Model": "model",
    "Passage": "document",
    "RawText": "formats.corpus",
    "Mention": "tagging.spans",
    "Span": "tagging.spans",
    "Token": "document",
    "baum_welch": "training.learning",
    "discover_words": "extraction.discovery",
    "evaluate": "evaluation",
    "load": "loading",
    "read_corpus": "formats.corpus",
    "spans_of_tags": "tagging.spans",
    "spans_of_tokens": "tagging.spans",
    "train": "training.supervised",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
