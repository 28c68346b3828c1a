"""The Penn Treebank's spellings of quotation marks and brackets, and which way a mark faces."""

from array import array

from hmm_tagger.index import Index
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import Text

PLAIN_SPELLINGS = {
    "``": '"', "''": '"', "`": "'",
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    # Some keyboards invite an acute accent for the apostrophe.
    "n´t": "n't", "´s": "'s", "´re": "'re", "´ve": "'ve", "´ll": "'ll", "´d": "'d", "´m": "'m",
}  # fmt: skip
OPENING_TAG, CLOSING_TAG = "``", "''"
NO_WORD = -2  # equal to no shortlist, not even an unknown word's


def plain(word: str) -> str:
    """The spelling under which a tagger files a folded word."""
    return PLAIN_SPELLINGS.get(word, word)


class Marks:
    """What a decoder needs of one tagger to read these marks. Marks are told by their shortlists.

    keys[n], shortlists[n]       a spelling, and the shortlist of the mark that it stands for
    double_quote, single_quote   the shortlists of the marks whose direction matters to the tagset
    own_entry                    that of `''`, in a model that has it apart from `"`
    lacks_plain_quote            whether the model, of format 1, knows only the Penn pair
    """

    def __init__(self, known: Index, tag_ids: dict[str, int]) -> None:
        spellings = list(dict.fromkeys([*PLAIN_SPELLINGS.values(), *PLAIN_SPELLINGS]))
        self.keys, self.count = keys_of(spellings), len(spellings)
        own = {word: known.get(keys_of([word])[0]) for word in spellings}
        self.own_entry = own["''"]
        self.lacks_plain_quote = own['"'] < 0 and min(own["``"], own["''"]) >= 0
        for penn, word in PLAIN_SPELLINGS.items():
            own[word] = own[penn] if own[word] < 0 else own[word]
        self.shortlists = array("q", [own[plain(word)] for word in spellings])
        self.opening_tag = tag_ids.get(OPENING_TAG, 0)
        self.closing_tag = tag_ids.get(CLOSING_TAG, 0)
        if not (self.opening_tag and self.closing_tag):
            self.opening_tag = self.closing_tag = 0
        self.double_quote = own['"'] if self.opening_tag or self.lacks_plain_quote else NO_WORD
        self.single_quote = own["'"] if self.opening_tag else NO_WORD
        self.opening_tags = bytes([tag == self.opening_tag for tag in range(len(tag_ids) + 1)])
        self.other_tags = bytes([tag != self.opening_tag for tag in range(len(tag_ids) + 1)])

    def respelt(self, key: int, shortlist: int) -> int:
        """The shortlist of a word's plain spelling if it has one, or else its own."""
        for number in range(self.count):
            if self.keys[number] == key and self.shortlists[number] >= 0:
                return self.shortlists[number]
        return shortlist

    def shown_tag(self, text: Text, start: int, end: int) -> int:
        """The opening or the closing tag for a quotation mark that faces one way, or else 0."""
        if not 0 < end - start <= 2 or text.folded[start] != text.folded[end - 1]:
            return 0
        code = text.typed[start]
        if code in (ord("`"), ord("“"), ord("‘"), ord("„"), ord("‚"), ord("「"), ord("『")):
            return self.opening_tag
        is_pair = end - start == 2 and code == ord("'")
        is_closing = is_pair or code in (ord("”"), ord("’"), ord("」"), ord("』"))
        return self.closing_tag if is_closing else 0
