"""Makes model-labelled Chinese names consistent, by the structure that such names have.

The teacher of entities often stops short in a long name. The teacher of People's Daily's tags is
far surer, but it tags only a name's parts. So an organisation is taken to run from a proper noun
to a noun such as 公司, and an address over places that follow each other, as in Universal NER.
Spans here are (first word, end word, type).
"""

import re

TYPES = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
FIRM = re.compile("(有限|责任|股份)公司$|^事务所$")
BRANCH = re.compile("(公司|[分支]行|分所|厂)$")
BODY = re.compile(
    "(公司|集团|银行|[分支总]行|大学|学院|[中小]学|学校|[法医]院|检察院|[中高]院|研究[所院室]|设计院|科学院"
    "|委员会|[协学商工]会|联合会|基金会|促进会|研究会|常委会|[管组]委会|事务所|交易所|派出所|实验室|办公[室厅]"
    "|政府|人大|政协|议会|[参众]议院|[支大总]队|电视台|电台|[日晚时]报|出版社|[报分]社|合作社|通讯社|俱乐部"
    "|[使领]馆|领事馆|中心|海关|联盟|组织|证券|[^当格布结开大全时僵困骗变败平残]局|[^餐大客展歌舞]厅|[^部签]署"
    "|[^全内外东西南北中局干头腹胸面背顶底尾颈腰脸眼腿肺足总]部|[^评常主]委|[^工大设建]厂|[^关体联派星水语直嫡谱]系)$|^[局厅部委厂系队办]$"
)
# Nouns that end as a body's name does, but that refer to one or describe it.
GENERIC = re.compile(
    "^([子母该本贵]公司|上市|旗下|所属|下属|全资|当地|多家|有关|相关|各级|部门|企业|地区|境内)$"
)
ROLE = re.compile(
    "(记者|[^生成增]长|主任|书记|经理|总裁|主席|总理|总统|股东|教授|专家|[^工]人|员|[董监理]事|总监|[师官者生])$"
)
SITE = re.compile(
    "(机场|[车铁]站|公园|广场|大[厦桥道街楼]|[园新景社小城山发验护]区|街道|胡同|码头|水库|[博物术育书念]馆)$"
    "|^[省市县区镇乡村州路街巷站港湾岛山河湖寺]$"
)
OFFICIAL = {"国家", "中央", "全国", "最高", "国际", "世界", "中华", "省", "市", "县", "区"}
PROPER = {"ns", "nt", "nz", "j"}
NOMINAL = PROPER | {"n", "vn", "an", "b", "nx", "Ng", "l"}
IN_BRANDS = NOMINAL | {"nr", "a", "Ag", "Vg", "s", "z", "k", "i"}
LONGEST = 10  # words


def consistent(words, tags, taught=()):
    """The spans of a sentence, from its tags and any spans that the teacher of entities found."""
    spans = list(taught) or list(_tagged_names(words, tags))
    for end in range(1, len(words) + 1):
        if (first := _start_of_body(words, tags, end, spans)) is not None:
            spans = _with(spans, first, end, "ORG")
    return _with_addresses(words, tags, spans)


def _tagged_names(words, tags):
    index = 0
    while index < len(words):
        is_surname = tags[index : index + 2] == ["nr", "nr"] and len(words[index]) == 1
        if tags[index] in TYPES:
            yield index, index + 1 + is_surname, TYPES[tags[index]]
        index += 1 + is_surname


def _with(spans, first, end, kind):
    """A new span replaces those that it covers, but it does not cut one short."""
    if any(a < end < b for a, b, _ in spans):
        return spans
    first = min([first, *(a for a, b, _ in spans if a < first < b)])
    return sorted([*(x for x in spans if x[1] <= first or x[0] >= end), (first, end, kind)])


def _start_of_body(words, tags, end, spans):
    """Where the name of an organisation starts, if one ends at `end`."""
    last = words[end - 1]
    if not BODY.search(last) or GENERIC.match(last) or tags[end - 1] not in NOMINAL:
        return None
    is_firm = bool(FIRM.search(last))
    taught = {index for a, b, kind in spans if kind != "PER" for index in range(a, b)}
    start = end - 1 if tags[end - 1] in ("nt", "j") and len(last) > 2 else None
    for index in range(end - 2, max(end - 2 - LONGEST, -1), -1):
        word, tag = words[index], tags[index]
        if FIRM.search(word) and not BRANCH.search(last):
            return None  # a firm's department is no part of its name
        if GENERIC.match(word) or (tag == "n" and ROLE.search(word)):
            break
        is_proper = (tag in PROPER and len(word) > 1) or index in taught or word in OFFICIAL
        if is_proper or (is_firm and tag in IN_BRANDS and word not in ("股份", "有限", "责任")):
            if not word[0].isalnum():
                continue
            start = index
        elif not (tag in NOMINAL or _links(words, tags, index, is_firm)):
            break
    if start is not None and sum(map(words[start:end].count, "(（")) != sum(
        map(words[start:end].count, ")）")
    ):
        return None
    return start


def _links(words, tags, index, is_firm):
    """Whether a word that is no noun may stand inside a name, as in 第一, (上海) and 驻华."""
    word, before = words[index], tags[index - 1] if index else ""
    if word in "(（)）":
        inside = index + 1 if word in "(（" else index - 1
        is_closed = 0 < inside < len(words) - 1 and words[inside - 1] in "(（"
        return is_closed and words[inside + 1] in ")）" and tags[inside] in ("ns", "n")
    if word in "和与":  # 工业和信息化部
        return before in ("n", "vn") and words[index + 2 : index + 3] in (["部"], ["局"], ["厅"])
    is_verb = tags[index] == "v" and len(word) > 1
    return word[0] in "第驻" or (
        is_firm and is_verb and before in ("ns", "nz") and not _opens(tags, index)
    )


def _opens(tags, index):
    """Whether a verb stands before another name, and so is no part of one."""
    return tags[index + 1] in ("ns", "nt", "nz")


def _with_addresses(words, tags, spans):
    joined = []
    for first, end, kind in spans:
        if kind == "LOC":
            taken = {index for a, b, _ in spans for index in range(a, b)}
            while (more := _more_of_address(words, tags, end)) and taken.isdisjoint(
                range(end, more)
            ):
                end = more
            before = joined[-1] if joined else (0, 0, "")
            if before[1:] == (first, "LOC") and min(len(words[before[0]]), len(words[first])) > 1:
                first = joined.pop()[0]
        joined.append((first, end, kind))
    return joined


def _more_of_address(words, tags, end):
    """The end of what goes on with a place: 机场, 国际 机场, 建设 路 or 27 号."""
    if words[end + 1 : end + 2] == ["号"] and tags[end] == "m" and words[end - 1][-1] in "路街道巷":
        return end + 2
    for index in range(end, min(end + 2, len(words))):
        if tags[index] not in NOMINAL:
            break
        if SITE.search(words[index]):
            return index + 1
    return None
