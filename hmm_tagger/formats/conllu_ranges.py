"""Joins words such as `do` and `n't` into the one token that CoNLL-U gives a range line."""

from collections.abc import Sequence

from hmm_tagger.document import Token


def with_clitics_joined(
    tokens: Sequence[Token], clitics: frozenset[tuple[str, str]]
) -> Sequence[Token]:
    """`clitics` holds the keys of the words that belong to the token which they touch."""
    if not clitics:
        return tokens
    joined: list[Token] = []
    end = -1
    for token in tokens:
        if token.start == end and clitic_key(token.text, token.tag) in clitics:
            host = joined[len(joined) - 1]
            if can_host(host.text) and not token.words:
                words = (*(host.words or [host]), token)
                text = joined.pop().text + token.text
                token = Token(text, "", host.start, token.end, token.sentence, words=words)
        joined.append(token)
        end = token.end
    return joined


def clitic_key(word: str, tag: str) -> tuple[str, str]:
    return tag, word.lower().replace("’", "'")


def can_host(word: str) -> bool:
    """Tell whether a clitic can join a word. A range line may not hold a space or a bracket."""
    return any(map(str.isalnum, word)) and len(word.split()) == 1
