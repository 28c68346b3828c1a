"""jieba's analyzer for Whoosh."""

from collections.abc import Callable, Iterator, Set
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from hmm_tagger.integrations.jieba.analyse.stop_words import FOR_SEARCH as STOP_WORDS
from hmm_tagger.integrations.jieba.tokenizer import dt
from hmm_tagger.integrations.whoosh import Tokenizer


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Holds no model, so an index that stores it goes by the words added when it is used."""

    def __call__(self, text: str, **kargs: Any) -> Iterator[Any]:
        return Tokenizer(dt.model_for(text))(text, **kargs)


def ChineseAnalyzer(
    stoplist: Set[str] = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    """Return an analyzer that folds terms, leaves out stop words and stems English."""
    # A term's position is its first character, which must not change when others are left out.
    stopper = analysis.StopFilter(stoplist, minsize, renumber=False)
    stemmer = analysis.StemFilter(stemfn, cachesize=cachesize)
    return ChineseTokenizer() | stopper | stemmer
