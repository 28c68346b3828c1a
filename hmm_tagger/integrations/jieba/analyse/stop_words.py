"""The words that jieba leaves out by default, which programs written for it expect to be gone."""

_OF_BOTH = (
    "an and are as at be by can for from have if in is it not of on or that the this to we with you"
)
FOR_KEYWORDS = frozenset(f"{_OF_BOTH} all has one then which".split())
FOR_SEARCH = frozenset(f"{_OF_BOTH} a may tbd us when will yet your 了 和 的".split())
