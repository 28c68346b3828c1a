"""Reads HTML's character references, such as &amp; and &#39;, which stay behind in scraped text.

Few texts have any, so this module is imported only when one is met.
"""

import re
from html import unescape
from html.entities import html5

REFERENCE = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")


def sign_at(string: str, offset: int) -> tuple[str, int]:
    """Return what the & at `offset` stands for, and where its reference ends.

    An & that starts no reference stands for itself.
    """
    match = REFERENCE.match(string, offset)
    if match and (match[1].startswith("#") or match[1] + ";" in html5):
        return unescape(match[0]), match.end()
    return "&", offset + 1
