"""`jieba.posseg`: words with their tags."""

from collections import ChainMap
from collections.abc import Iterator
from typing import Any

from hmm_tagger.engine import engine_of
from hmm_tagger.integrations.jieba import tokenizer as cutting
from hmm_tagger.integrations.jieba.pairs import pair
from hmm_tagger.integrations.jieba.readers import PAIRS, flag_of
from hmm_tagger.integrations.jieba.tables import flags_of
from hmm_tagger.integrations.jieba.tokenizer import Tokenizer, strdecode
from hmm_tagger.model import Model

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class POSTokenizer:
    """Tags the words of a `Tokenizer`, and passes on calls such as `add_word` to it."""

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "tokenizer"), name)

    @property
    def word_tag_tab(self) -> ChainMap[str, str]:
        """Each word's commonest tag. One that is set here is always given."""
        return ChainMap(self.tokenizer.user_word_tag_tab, flags_of(self.tokenizer.model))

    def initialize(self, dictionary: Any = None) -> None:
        self.tokenizer.initialize(dictionary)

    def cut(self, sentence: Any, HMM: bool = True) -> Iterator[pair]:
        yield from self.lcut(sentence, HMM)

    def lcut(self, sentence: Any, HMM: bool = True) -> list[pair]:
        text = sentence if type(sentence) is str else strdecode(sentence)
        model = self.tokenizer.model_for(text)
        pairs = engine_of(model).read(PAIRS, text)
        if self.tokenizer.splits or not HMM:
            pairs = [part for whole in pairs for part in self._parts_of(whole, model, HMM)]
        if given := self.tokenizer.user_word_tag_tab:
            for item in pairs:
                item.flag = given.get(item.word, item.flag)
        return pairs

    def _parts_of(self, whole: pair, model: Model, new_words: bool) -> list[pair]:
        parts = list(self.tokenizer.parts_of(whole.word, model, new_words))
        if len(parts) == 1:
            return [whole]
        return [pair(word, flag_of(word, tag)) for word, tag in model.tag(parts)]


dt = POSTokenizer(cutting.dt)
initialize = dt.initialize


def cut(sentence: Any, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    return dt.cut(sentence, HMM)


def lcut(sentence: Any, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    return dt.lcut(sentence, HMM)
