"""The words for which folding traditional characters to simplified ones goes too far."""

# Each stands for several traditional characters with different meanings, as 发 for 發 and 髮.
MERGED = frozenset(
    "干后里面发台只复历钟松谷丑斗范余云几系冲准制征志致表板卜才出当丰刮合回汇获姜借尽卷克困了"
    "蒙千秋曲舍沈苏坛团涂向须佣游于吁郁御岳脏扎折症朱筑布采冬划伙家霉蔑朴仆签纤咸旋周注占凶托"
)
# These fold, yet simplified text has them too: the 乾 of 乾隆 is never written 干.
IN_BOTH_SCRIPTS = frozenset("乾藉徵瞭夥")


def has_false_variants(word: str, folded: str) -> bool:
    """Return whether a different word may fold to the same characters.

    In a longer word the neighbours settle which character is meant, unless the word is good
    simplified Chinese as it stands and folding still changes it.
    """
    if len(folded) == 1:
        return folded in MERGED
    return word != folded and IN_BOTH_SCRIPTS.issuperset(set(word) - set(folded) or word)
