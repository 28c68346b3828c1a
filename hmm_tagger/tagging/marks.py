"""The Penn Treebank's spellings of quotation marks and brackets, and which way a mark faces."""

from array import array

from hmm_tagger.base.index import Index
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
    """Return the spelling under which a tagger files a folded word."""
    return PLAIN_SPELLINGS.get(word, word)


class Marks:
    """Recognises these marks for one tagger, by their shortlists.

    keys[n], shortlists[n]       a spelling, and the shortlist of the mark that it stands for
    double_quote, single_quote   the shortlists of the marks whose direction matters to the tagset
    """

    def __init__(self, known: Index, tag_ids: dict[str, int]) -> None:
        self.keys = keys_of(list(PLAIN_SPELLINGS))
        self.shortlists = array("q", map(known.get, keys_of(list(PLAIN_SPELLINGS.values()))))
        self.opening_tag = tag_ids.get(OPENING_TAG, 0)
        self.closing_tag = tag_ids.get(CLOSING_TAG, 0)
        if not (self.opening_tag and self.closing_tag):
            self.opening_tag = self.closing_tag = 0
        double_quote, single_quote = map(known.get, keys_of(['"', "'"]))
        self.double_quote = double_quote if self.opening_tag else NO_WORD
        self.single_quote = single_quote if self.opening_tag else NO_WORD
        self.opening_tags = bytes([tag == self.opening_tag for tag in range(len(tag_ids) + 1)])
        self.other_tags = bytes([tag != self.opening_tag for tag in range(len(tag_ids) + 1)])

    def plain_shortlist(self, key: int) -> int:
        """Return the shortlist of the mark that an unknown word stands for, or -1."""
        for number in range(len(self.keys)):
            if self.keys[number] == key:
                return self.shortlists[number]
        return -1

    def shown_tag(self, text: Text, start: int, end: int) -> int:
        """Return the opening or closing tag for a quotation mark that faces one way, or 0."""
        if not 0 < end - start <= 2 or text.folded[start] != text.folded[end - 1]:
            return 0
        code = text.typed[start]
        if code in (ord("`"), ord("“"), ord("‘"), ord("„"), ord("‚"), ord("「"), ord("『")):
            return self.opening_tag
        is_pair = end - start == 2 and code == ord("'")
        is_closing = is_pair or code in (ord("”"), ord("’"), ord("」"), ord("』"))
        return self.closing_tag if is_closing else 0
