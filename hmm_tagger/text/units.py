"""Units: the pieces of a text that the segmenter never cuts, such as a URL or one Han character."""

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.text.text import Text

if not cython.compiled:
    from hmm_tagger.text.paths import flag_end, path_end
    from hmm_tagger.text.patterns import (
        date_end,
        decimal_end,
        domain_end,
        is_in_number,
        latin_end,
        mailbox_end,
        url_end,
    )
    from hmm_tagger.text.traits import (
        ADDRESS_SYMBOL,
        ALONE,
        ATTACHED,
        BOUNDARY,
        DATE_SYMBOL,
        DECIMAL_SYMBOL,
        DIGIT,
        DIGITS_SYMBOL,
        EMOJI,
        EMOJI_SYMBOL,
        HAN,
        LATIN,
        LATIN_SYMBOL,
        LETTERS,
        LETTERS_SYMBOL,
        LONGEST_DIGITS,
        MOST_LETTERS,
        NUMBER,
        OTHER,
        SIMPLIFIED_ZHE,
        SPACE,
        SPACED,
        TRADITIONAL_ZHE,
        WHITESPACE,
    )


class Units:
    """Reusable scratch space. Unit i is [starts[i], starts[i + 1]); traits.py lists the kinds."""

    def __init__(self) -> None:
        self.capacity = -1
        self.reserve(0)

    def reserve(self, size: int) -> None:
        """Forget all units, and make room to scan `size` characters."""
        self.count = 0
        if size > self.capacity:
            self.capacity = max(size, 2 * self.capacity, 64)
            self.starts = zeros("i", self.capacity + 1)
            self.kinds = zeros("B", self.capacity + 1)
            self.symbols = zeros("I", self.capacity + 1)

    def read(self, text: Text) -> None:
        """Make room for the whole of `text`, and scan it."""
        self.reserve(text.length)
        self.scan(text)

    def scan(self, text: Text) -> None:
        """Replace the units by those of `text`, for which there must be room."""
        self.count = self.no_mailbox_before = start = 0
        while start < text.length:
            if text.traits[start] & HAN:
                start = self.scan_han(text, start)
            else:
                self.starts[self.count] = start
                start = self.scan_one(text, start)
                self.count += 1
        self.starts[self.count] = text.length

    def scan_han(self, text: Text, start: int) -> int:
        count, length = self.count, text.length
        while start < length and text.traits[start] & (HAN | ATTACHED) == HAN:
            self.starts[count] = start
            self.kinds[count] = OTHER
            code = text.folded[start]
            self.symbols[count] = SIMPLIFIED_ZHE if code == TRADITIONAL_ZHE else code
            count += 1
            start += 1
        self.count = count
        return text.run_end(start, 0)

    def scan_one(self, text: Text, start: int) -> int:
        """Give the next unit its kind and symbol, and return its end."""
        traits = text.traits[start]
        if traits & (SPACE | ATTACHED):
            return self.found(WHITESPACE, BOUNDARY, text.run_end(start, SPACE))
        if traits & EMOJI:
            return self.found(ALONE, EMOJI_SYMBOL, text.cluster_end(start))
        if traits & (SPACED | DIGIT):
            return self.scan_alphanumeric(text, start)
        code = text.folded[start]
        if code == ord("-") and (flag := flag_end(text, start)) > start:
            return self.found(ALONE, ADDRESS_SYMBOL, flag)
        if _may_start_path(text, start) and (path := path_end(text, start)) > start:
            return self.found(ALONE, ADDRESS_SYMBOL, path)
        if code in (ord("…"), ord("—"), ord("─"), ord("―"), ord("~")):
            return self.found(OTHER, code, text.repeat_end(start))
        if code == ord(".") and text.code_at(start + 1) == code:
            return self.found(OTHER, ord("…"), text.repeat_end(start))
        return self.found(OTHER, code, text.cluster_end(start))

    def scan_alphanumeric(self, text: Text, start: int) -> int:
        if text.traits[start] & DIGIT:
            stop = self.scan_number(text, start)
        else:
            stop = self.found_run(start, latin_end(text, start))
        goes_on = stop < text.length and text.traits[stop] & (SPACE | HAN) == 0
        if not goes_on and not _starts_with_www(text, start, stop):
            return stop
        address = self.address_end(text, start, stop)
        return self.found(ALONE, ADDRESS_SYMBOL, address) if address >= stop else stop

    def scan_number(self, text: Text, start: int) -> int:
        stop = date_end(text, start)
        symbol = DATE_SYMBOL
        if stop == start:
            stop = decimal_end(text, start)
            symbol = DECIMAL_SYMBOL
            if stop == text.run_end(start, DIGIT):
                symbol = DIGITS_SYMBOL + min(stop - start, LONGEST_DIGITS) - 1
        if text.has(stop, SPACED):
            return self.found_run(start, latin_end(text, stop))
        return self.found(ALONE if symbol == DATE_SYMBOL else NUMBER, symbol, stop)

    def address_end(self, text: Text, start: int, stop: int) -> int:
        """Return the end of a URL, e-mail address or path that begins with [start, stop)."""
        if start >= self.no_mailbox_before:
            at = mailbox_end(text, start)
            if text.code_at(at) == ord("@"):
                domain = domain_end(text, at + 1)
                if domain > at + 1:
                    return domain
            self.no_mailbox_before = at  # or 1+1+1+… would take quadratic time
        if _starts_url(text, start, stop):
            return url_end(text, start)
        return path_end(text, start) if _may_start_path(text, stop) else start

    def found_run(self, start: int, end: int) -> int:
        if end - start <= MOST_LETTERS:
            return self.found(LETTERS, LETTERS_SYMBOL + end - start - 1, end)
        return self.found(LATIN, LATIN_SYMBOL, end)

    def found(self, kind: int, symbol: int, end: int) -> int:
        self.kinds[self.count] = kind
        self.symbols[self.count] = symbol
        return end


def _may_start_path(text: Text, sign: int) -> bool:
    """Test a path's first sign quickly. Most punctuation fails."""
    code = text.lowered[sign]
    if code in (ord("/"), ord("\\"), ord(":"), ord("_"), ord("~"), ord("*"), ord("$")):
        return True
    return code in (ord("."), ord("-")) and sign + 1 < text.length and not text.has(sign + 1, SPACE)


def _starts_with_www(text: Text, start: int, stop: int) -> bool:
    if start + 3 >= stop or text.lowered[start + 3] != ord("."):
        return False
    return text.lowered[start] == text.lowered[start + 1] == text.lowered[start + 2] == ord("w")


def _starts_url(text: Text, start: int, stop: int) -> bool:
    """Return whether the run [start, stop) is a scheme or a host."""
    if text.code_at(stop) == ord(":") and text.code_at(stop + 1) == ord("/"):
        return text.code_at(stop + 2) == ord("/")
    return _starts_with_www(text, start, stop)


def may_cut(text: Text, position: int) -> bool:
    """Return whether a position is outside every cluster, Latin word and number."""
    if position <= 0 or position >= text.length:
        return True
    after = text.traits[position]
    if after & ATTACHED:
        return False
    if after & text.traits[position - 1] & HAN:  # the commonest case, answered early
        return True
    previous = text.cluster_start(position)
    before = text.traits[previous]
    if before & (SPACED | DIGIT) and after & (SPACED | DIGIT):
        return False
    return not (is_in_number(text, position) or is_in_number(text, previous))
